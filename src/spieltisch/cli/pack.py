"""The commands that write and check packs."""

import json
import sys
from pathlib import Path
from typing import Annotated, get_args

import typer

from spieltisch.cli.flags import GameName
from spieltisch.core.errors import BadOption, BadPack, strip_controls
from spieltisch.core.packs.components import pack_origins
from spieltisch.core.packs.json_schema import file_json_schema
from spieltisch.core.packs.labelling import labelled
from spieltisch.core.packs.lines import naming_lines
from spieltisch.core.packs.model import LARGEST_PACK, Source, read_pack
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.packs.writing import as_commented_toml
from spieltisch.core.registry import box_for_pack, box_named
from spieltisch.core.util.files import read_text

app = typer.Typer(help="Export and check packs: a game's cards, boards and numbers.", no_args_is_help=True)

Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file instead.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the file of --out if it exists.")]


@app.command()
def export(
    game: GameName,
    pack: Annotated[Path | None, typer.Option(metavar="FILE", help="Export this pack, made whole.")] = None,
    out: Out = None,
    overwrite: Overwrite = False,
) -> None:
    """Print the built-in pack as commented TOML, to start your own from."""
    box = box_named(game)
    if pack is None:
        text = box.builtin_pack()
    else:
        text = as_commented_toml(box.pack_schema(), box.whole_pack(read_pack(pack), f"The pack {pack}"))
    _write(text, out, overwrite)


@app.command()
def check(file: Annotated[Path, typer.Argument(metavar="FILE", help="A pack's TOML file.")]) -> None:
    """List all mistakes in a pack, and play some quick games with it."""
    from spieltisch.lab.vetting import vet

    text, what = read_text(file, LARGEST_PACK, BadPack), strip_controls(f"The pack {file}")
    data = parse_pack(text, what)
    box = box_for_pack(data, what)
    with naming_lines(text, what):
        vetted = vet(box, data, what)
    whole = labelled(box, vetted.whole, strip_controls(file.name))
    origins = pack_origins(box, whole)
    sources = ", ".join(f"{origins[source]} {source}" for source in get_args(Source) if origins[source])
    print(f"{what} is fine: “{whole['name']}” for {box.title}.")
    print(f"Components: {origins.total()} ({sources}). Stand-ins: {origins['house']}.")
    print(f"Quick games played to the end: {vetted.games}.")
    for note in vetted.notes:
        print(f"Note: {strip_controls(note)}")


@app.command()
def schema(game: GameName, out: Out = None, overwrite: Overwrite = False) -> None:
    """Print the JSON Schema of a game's packs, for your text editor."""
    _write(json.dumps(file_json_schema(box_named(game)), indent=1) + "\n", out, overwrite)


def _write(text: str, out: Path | None, overwrite: bool) -> None:
    """Write to the file or to standard output, in UTF-8 whatever the terminal's encoding."""
    if out is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
        return
    try:
        with out.open("wb" if overwrite else "xb") as file:
            file.write(text.encode())
    except OSError as failure:
        name = strip_controls(str(out))
        if isinstance(failure, FileExistsError) and out.is_file():
            raise BadOption(f"{name} exists already. Choose another name, or add --overwrite.") from None
        cause = "It is a folder" if out.is_dir() else failure.strerror
        raise BadOption(f"Cannot write {name}: {cause}. Check the path.") from None
    print(strip_controls(f"Wrote {out}."), file=sys.stderr)
