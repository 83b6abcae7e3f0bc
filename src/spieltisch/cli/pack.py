"""The commands that write and check packs."""

import json
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, get_args

import typer

from spieltisch.cli.flags import GameName
from spieltisch.core.box import Box
from spieltisch.core.errors import BadOption, did_you_mean, quoted, strip_controls
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.packs.components import pack_origins
from spieltisch.core.packs.files import read_pack, read_pack_file
from spieltisch.core.packs.json_schema import file_json_schema
from spieltisch.core.packs.labelling import labelled
from spieltisch.core.packs.model import Source
from spieltisch.core.packs.writing import as_commented_toml
from spieltisch.core.registry import box_for_pack, box_named

app = typer.Typer(
    help="Export, convert and check packs: a game's cards, boards and numbers.", no_args_is_help=True
)

Out = Annotated[Path | None, typer.Option(metavar="FILE", help="Write to this file instead.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the file of --out if it exists.")]
PackPath = Annotated[Path, typer.Argument(metavar="FILE", help="A pack as TOML, .xlsx or .ods.")]
Language = Annotated[str, typer.Option(metavar="en|de", help="Of a workbook's headings and notation.")]

UNWRITTEN = (".ods", ".xls", ".csv")


@app.command()
def export(
    game: GameName,
    pack: Annotated[Path | None, typer.Option(metavar="FILE", help="Export this pack, made whole.")] = None,
    out: Out = None,
    overwrite: Overwrite = False,
    language: Language = LANGUAGES[0],
) -> None:
    """Print the built-in pack as commented TOML, to start your own from. --out X.xlsx writes a workbook."""
    box = box_named(game)
    whole = None if pack is None else box.whole_pack(read_pack(pack), f"The pack {pack}")
    _write(_content(box, whole, out, language), out, overwrite)


@app.command()
def convert(
    file: PackPath,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A workbook if it ends in .xlsx, or else TOML.")],
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace OUT if it exists.")] = False,
    language: Language = LANGUAGES[0],
) -> None:
    """Turn a pack's TOML into a workbook, or a workbook into TOML."""
    read, what = read_pack_file(file), strip_controls(f"The pack {file}")
    box = box_for_pack(read.data, what)
    with read.naming_places():
        whole = labelled(box, box.whole_pack(read.data, what), strip_controls(file.name))
    _write(_content(box, whole, out, language), out, overwrite)
    for note in read.notes:
        print(f"Note: {note}", file=sys.stderr)


@app.command()
def check(file: PackPath) -> None:
    """List all mistakes in a pack, and play some quick games with it."""
    from spieltisch.lab.vetting import vet

    read, what = read_pack_file(file), strip_controls(f"The pack {file}")
    box = box_for_pack(read.data, what)
    with read.naming_places():
        vetted = vet(box, read.data, what)
    whole = labelled(box, vetted.whole, strip_controls(file.name))
    origins = pack_origins(box, whole)
    sources = ", ".join(f"{origins[source]} {source}" for source in get_args(Source) if origins[source])
    print(f"{what} is fine: “{whole['name']}” for {box.title}.")
    print(f"Components: {origins.total()} ({sources}). Stand-ins: {origins['house']}.")
    print(f"Quick games played to the end: {vetted.games}.")
    for note in (*read.notes, *vetted.notes):
        print(f"Note: {strip_controls(note)}")


@app.command()
def schema(game: GameName, out: Out = None, overwrite: Overwrite = False) -> None:
    """Print the JSON Schema of a game's packs, for your text editor."""
    _write(f"{json.dumps(file_json_schema(box_named(game)), indent=1)}\n".encode(), out, overwrite)


def _content(box: Box, whole: Mapping[str, Any] | None, out: Path | None, language: str) -> bytes:
    """A whole pack, or else the built-in one, in the format that the name of `out` asks for."""
    ending = out.suffix.lower() if out else ""
    if language not in LANGUAGES:
        raise BadOption(f"There is no language {quoted(language)}. {did_you_mean(language, LANGUAGES)}")
    if ending in UNWRITTEN:
        raise BadOption(f"A pack cannot be written as {ending}. Choose .xlsx, which every spreadsheet opens.")
    if ending == ".xlsx":
        from spieltisch.core.workbooks.writing import as_workbook

        return as_workbook(box, whole or box.builtin_data(), language)
    return (as_commented_toml(box.pack_schema(), whole) if whole else box.builtin_pack()).encode()


def _write(content: bytes, out: Path | None, overwrite: bool) -> None:
    """Write to the file or to standard output, whatever the terminal's encoding."""
    if out is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
        return
    try:
        with out.open("wb" if overwrite else "xb") as file:
            file.write(content)
    except OSError as failure:
        name = strip_controls(str(out))
        if isinstance(failure, FileExistsError) and out.is_file():
            raise BadOption(f"{name} exists already. Choose another name, or add --overwrite.") from None
        cause = "It is a folder" if out.is_dir() else failure.strerror
        raise BadOption(f"Cannot write {name}: {cause}. Check the path.") from None
    print(strip_controls(f"Wrote {out}."), file=sys.stderr)
