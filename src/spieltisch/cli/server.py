"""The commands for the server and its data."""

import contextlib
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.flags import player_factory
from spieltisch.cli.plurals import counted_noun
from spieltisch.core.errors import BadOption, quoted
from spieltisch.core.util.files import MEGABYTE
from spieltisch.lab.agents import Factory, is_import_path

DataFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder that keeps the games.")]


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 for your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port; 8765 unless given, and 0 for any free one."),
    ] = None,
    data: DataFolder = None,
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
    data: DataFolder = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy all tables into one file. The server may be running."""
    from spieltisch.server.db.backup import back_up
    from spieltisch.server.folder import default_folder

    tables = back_up(default_folder() if data is None else data, file, overwrite)
    print(f"Saved {counted_noun(tables, 'table')} to {file}")


def prune(
    days: Annotated[
        int, typer.Option(min=0, max=100_000, help="The least days since a table's last change.")
    ] = 90,
    finished: Annotated[
        bool, typer.Option("--finished", help="Also finished tables, and those that cannot be opened.")
    ] = False,
    remove: Annotated[
        bool, typer.Option("--remove", help="Remove them. The server must be stopped.")
    ] = False,
    data: DataFolder = None,
) -> None:
    """List abandoned tables. With --remove, delete them and shrink the database."""
    from spieltisch.server.db import prune as pruning
    from spieltisch.server.folder import default_folder

    folder = default_folder() if data is None else data
    with pruning.locked_for_removal(folder) if remove else contextlib.nullcontext():
        old = pruning.old_tables(folder, days)
        chosen = [table for table in old if finished or table.status == "unfinished"]
        for table in chosen:
            changed, moves = date.fromtimestamp(table.changed), counted_noun(table.moves, "move")
            print(f"{table.id}  {changed}  {table.game}, {table.status}, {moves}")
        if kept := len(old) - len(chosen):
            print(f"Keeping {counted_noun(kept, 'finished or unreadable table')}, unless you add --finished.")
        tables = f"{counted_noun(len(chosen), 'table')} unchanged for {counted_noun(days, 'day')}"
        if not remove:
            print(f"Would remove {tables}." + (" Add --remove to do it." if chosen else ""))
            return
        before = pruning.database_bytes(folder)
        pruning.remove_tables(folder, [table.id for table in chosen])
        print(f"Removed {tables}.", flush=True)
        pruning.shrink(folder)
        after = pruning.database_bytes(folder)
        print(f"The database took {before / MEGABYTE:.1f} MB, and now takes {after / MEGABYTE:.1f} MB.")
