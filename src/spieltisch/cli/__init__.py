"""The command line. Results go to standard output; bad input gets a message and exit status 2."""

import sys
from typing import Annotated

import typer

from spieltisch.cli import arena, balance, pack, selfplay, train
from spieltisch.cli.flags import BAD_INPUT
from spieltisch.cli.owner import owner
from spieltisch.cli.records import replay, review
from spieltisch.cli.repeated_flags import GroupWithoutRepeats
from spieltisch.cli.server import backup, copy, prune, serve
from spieltisch.core.build import COMPILED, VERSION
from spieltisch.core.errors import Error

app = typer.Typer(
    cls=GroupWithoutRepeats,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"spieltisch {VERSION} ({'compiled' if COMPILED else 'interpreted'})")
        raise typer.Exit


@app.callback()
def spieltisch(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the release and build."),
    ] = False,
) -> None:
    """Modern board games on a table of your own. Without a command, it serves."""


for command in (
    serve,
    backup,
    copy,
    owner,
    prune,
    replay,
    review,
    arena.arena,
    balance.balance,
    selfplay.selfplay,
    train.train,
):
    app.command()(command)
app.add_typer(pack.app, name="pack")


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--version", "--help", "-h")):
        arguments = ["serve", *arguments]
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        # A name that the terminal's encoding lacks is no reason to fail.
        reconfigure(errors="replace")
    try:
        app(arguments, prog_name="spieltisch")
    except Error as error:
        print(f"spieltisch: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
