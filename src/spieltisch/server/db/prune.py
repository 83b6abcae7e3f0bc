"""Find the tables that nobody has changed for long, remove them, and shrink the database's file."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

import sqlalchemy as sa

from spieltisch.core.errors import Error
from spieltisch.core.registry import box_named
from spieltisch.core.state import OVER
from spieltisch.server.db.deleting import delete_table
from spieltisch.server.db.direct import explained, require_database, transaction
from spieltisch.server.db.schema import moves, packs, tables
from spieltisch.server.db.sqlite.engine import DATABASE
from spieltisch.server.errors import FolderInUse, PruneFailed
from spieltisch.server.folder import AGENT_FAILURES, lock_folder

DAY = 24 * 3600

Status = Literal["unfinished", "finished", "unreadable"]


class OldTable(NamedTuple):
    id: str
    game: str
    changed: int
    """Seconds since 1970."""
    moves: int
    status: Status


def locked_for_removal(folder: Path) -> BinaryIO:
    """Lock the folder as a server does, since a server that runs keeps tables in memory."""
    require_database(folder, PruneFailed)
    try:
        return lock_folder(folder)
    except FolderInUse:
        raise PruneFailed(
            f"A server is using the data folder {folder}. Stop it first. Nothing is removed."
        ) from None


def old_tables(folder: Path, days: int, url: str | None = None) -> list[OldTable]:
    """The tables whose last change is at least `days` ago, the oldest first. A server may be running."""
    columns = sa.select(tables.c.id, tables.c.game, tables.c.changed)
    query = columns.where(tables.c.changed <= time.time() - days * DAY).order_by("changed", "id")
    found = []
    with transaction(folder, url, "read", PruneFailed) as connection:
        for table_id, game, changed in connection.execute(query).all():
            texts = sa.select(moves.c.text).filter_by(table_id=table_id).order_by(moves.c.number)
            made = connection.scalars(texts).all()
            found.append(OldTable(table_id, game, changed, len(made), _status(connection, table_id, made)))
    return found


def remove_tables(folder: Path, chosen: Sequence[OldTable], url: str | None = None) -> int:
    """Remove these tables in one transaction, but for any that has changed since. Returns their number.

    With SQLite, the caller locks the folder.
    """
    with transaction(folder, url, "change", PruneFailed) as connection:
        removed = {
            each.id for each in chosen if delete_table(connection, each.id, tables.c.changed == each.changed)
        }
    for record in (folder / AGENT_FAILURES).glob("*.json"):
        if record.stem.rpartition("-")[0] in removed:
            with contextlib.suppress(OSError):
                record.unlink()
    return len(removed)


def shrink(folder: Path) -> None:
    """Give the unused space in the database's file back to the disk."""
    with (
        explained(folder, "shrink", PruneFailed),
        contextlib.closing(sqlite3.connect(folder / DATABASE)) as connection,
    ):
        connection.execute("VACUUM")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def database_bytes(folder: Path) -> int:
    """The size of the database together with its write-ahead log."""
    files = (folder / DATABASE, folder / f"{DATABASE}-wal")
    return sum(file.stat().st_size for file in files if file.exists())


def _status(connection: sa.Connection, table_id: str, made: Sequence[str]) -> Status:
    """Replay the table, since the database does not say whether its game is over."""
    columns = sa.select(tables.c.game, tables.c.revision, tables.c.options, packs.c.content).join(packs)
    try:
        [(game, revision, options, pack)] = connection.execute(columns.where(tables.c.id == table_id))
        box = box_named(game)
        if revision > box.revision:
            return "unreadable"
        state = box.load(json.loads(options), json.loads(pack), revision).start()
        for move in made:
            state.play(move)
    except (Error, ValueError, TypeError):
        return "unreadable"
    return "finished" if state.actor == OVER else "unfinished"
