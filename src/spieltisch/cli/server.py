"""The commands for the server and its data."""

import contextlib
import os
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.entrants import player_factory
from spieltisch.cli.plurals import counted_noun
from spieltisch.core.errors import BadOption, quoted
from spieltisch.core.util.files import MEGABYTE
from spieltisch.lab.agents import Factory, is_import_path

DataFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder that keeps the games.")]
DATABASE_VARIABLE = "SPIELTISCH_DATABASE"
DATABASE_OPTION = typer.Option(
    metavar="URL", envvar=DATABASE_VARIABLE, help="PostgreSQL instead of SQLite: postgresql://USER@HOST/NAME."
)
MOST_WORKERS = 64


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
    database: Annotated[str | None, DATABASE_OPTION] = None,
    workers: Annotated[
        int, typer.Option(min=1, max=MOST_WORKERS, help="Server processes; more than one needs --database.")
    ] = 1,
    metrics: Annotated[
        str | None,
        typer.Option(metavar="[HOST:]PORT", help="Serve Prometheus metrics there."),
    ] = None,
    password: Annotated[
        str | None,
        typer.Option(envvar="SPIELTISCH_PASSWORD", help="The club's password, for the whole server."),
    ] = None,
    channel: Annotated[
        list[str] | None,
        typer.Option(
            metavar="URL",
            envvar="SPIELTISCH_CHANNEL",
            help="An Apprise URL that is told whose turn it is. Repeatable.",
        ),
    ] = None,
    channel_language: Annotated[str, typer.Option(metavar="en|de", help="Of the channel's messages.")] = "en",
    push_origin: Annotated[
        list[str] | None, typer.Option(metavar="ORIGIN", help="Allow a further push service. Repeatable.")
    ] = None,
) -> None:
    """Start the table and open it in the browser."""
    from spieltisch.server.club import Club
    from spieltisch.server.roster import Roster
    from spieltisch.server.serve import serve as run

    run(
        host,
        port,
        data,
        browser,
        public_url=public_url,
        roster=Roster([*map(_agent, bot or ())]),
        database_url=database,
        workers=workers,
        metrics=metrics,
        club=Club(password, tuple(channel or ()), channel_language, tuple(push_origin or ())),
    )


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
    from spieltisch.server.db.sqlite.backup import back_up
    from spieltisch.server.folder import default_folder

    if data is None and os.environ.get(DATABASE_VARIABLE):
        raise BadOption(
            f"{DATABASE_VARIABLE} says that your data is in PostgreSQL. Back it up with pg_dump, "
            "or name an SQLite folder with --data."
        )
    tables = back_up(default_folder() if data is None else data, file, overwrite)
    print(f"Saved {counted_noun(tables, 'table')} to {file}")


def copy(database: Annotated[str, DATABASE_OPTION], data: DataFolder = None) -> None:
    """Copy a data folder into an empty PostgreSQL database, and check the copy. Stop the server first."""
    from spieltisch.server.db.connecting import require_postgres
    from spieltisch.server.folder import default_folder

    require_postgres()
    from spieltisch.server.db.postgres.copy import copy_folder
    from spieltisch.server.db.postgres.engine import Address

    address = Address(database)
    rows = copy_folder(default_folder() if data is None else data, address)
    nouns = {"tables": "table", "uploads": "record", "uploaded_packs": "pack", "reviews": "review"}
    counts = ", ".join(counted_noun(rows[name], noun) for name, noun in nouns.items())
    print(f"Copied to {address}: {counts}. Checked {counted_noun(sum(rows.values()), 'row')}.")


def prune(
    days: Annotated[
        int, typer.Option(min=0, max=100_000, help="The least days since a table's last change.")
    ] = 90,
    finished: Annotated[
        bool, typer.Option("--finished", help="Also finished tables, and those that cannot be opened.")
    ] = False,
    remove: Annotated[
        bool, typer.Option("--remove", help="Remove them. A server on SQLite must be stopped.")
    ] = False,
    data: DataFolder = None,
    database: Annotated[str | None, DATABASE_OPTION] = None,
) -> None:
    """List abandoned tables. With --remove, delete them and shrink the database."""
    from spieltisch.server.db import prune as pruning
    from spieltisch.server.folder import default_folder

    folder = default_folder() if data is None else data
    with pruning.locked_for_removal(folder) if remove and database is None else contextlib.nullcontext():
        old = pruning.old_tables(folder, days, database)
        chosen = [table for table in old if finished or table.status == "unfinished"]
        for table in chosen:
            changed, moves = date.fromtimestamp(table.changed), counted_noun(table.moves, "move")
            print(f"{table.id}  {changed}  {table.game}, {table.status}, {moves}")
        if kept := len(old) - len(chosen):
            print(f"Keeping {counted_noun(kept, 'finished or unreadable table')}, unless you add --finished.")
        age = f"unchanged for {counted_noun(days, 'day')}"
        if not remove:
            advice = " Add --remove to do it." if chosen else ""
            print(f"Would remove {counted_noun(len(chosen), 'table')} {age}.{advice}")
            return
        before = pruning.database_bytes(folder)
        removed = pruning.remove_tables(folder, chosen, database)
        print(f"Removed {counted_noun(removed, 'table')} {age}.", flush=True)
        if database is not None:
            return
        pruning.shrink(folder)
        after = pruning.database_bytes(folder)
        print(f"The database took {before / MEGABYTE:.1f} MB, and now takes {after / MEGABYTE:.1f} MB.")
