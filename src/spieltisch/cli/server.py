"""The commands for the server and its data."""

from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.flags import player_factory
from spieltisch.cli.plurals import counted_noun
from spieltisch.core.errors import BadOption, quoted
from spieltisch.lab.agents import Factory, is_import_path


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 for your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port; 8765 unless given, and 0 for any free one."),
    ] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="The folder that keeps the games.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the start page in the browser.")] = True,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="ORIGIN", help="The address behind a reverse proxy: https://games.example.org."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=MODULE:FACTORY", help="Offer your own agent as an opponent. Repeatable."),
    ] = None,
) -> None:
    """Start the table and open it in the browser."""
    from spieltisch.server.roster import Roster
    from spieltisch.server.serve import serve as run

    run(host, port, data, browser, public_url=public_url, roster=Roster([*map(_agent, bot or ())]))


def _agent(setting: str) -> tuple[str, Factory]:
    name, equals, code = setting.partition("=")
    factory = player_factory(code) if equals and is_import_path(code) else None
    if not isinstance(factory, Factory):
        raise BadOption(f"Write --bot as NAME=package.module:factory, not {quoted(setting)}.")
    return " ".join(name.split()), factory


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy to write.")],
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="The folder that keeps the games.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy all tables into one file. The server may be running."""
    from spieltisch.server.db.backup import back_up
    from spieltisch.server.folder import default_folder

    tables = back_up(default_folder() if data is None else data, file, overwrite)
    print(f"Saved {counted_noun(tables, 'table')} to {file}")
