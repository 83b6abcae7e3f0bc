"""Find the tables that nobody has changed for long, remove them, and shrink the database's file."""

import contextlib
import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, Literal, NamedTuple

from spieltisch.core.errors import Error
from spieltisch.core.registry import box_named
from spieltisch.core.state import OVER
from spieltisch.server.db.engine import DATABASE, check_database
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
    _require_database(folder)
    try:
        return lock_folder(folder)
    except FolderInUse:
        raise PruneFailed(
            f"A server is using the data folder {folder}. Stop it first. Nothing is removed."
        ) from None


def _require_database(folder: Path) -> None:
    if not (folder / DATABASE).is_file():
        raise PruneFailed(f"There is no database in {folder}. Name the server's folder with --data.")


def old_tables(folder: Path, days: int) -> list[OldTable]:
    """The tables whose last change is at least `days` ago, the oldest first. A server may be running."""
    query = "SELECT id, game, changed FROM tables WHERE changed <= ? ORDER BY changed, id"
    found = []
    _require_database(folder)
    with _connected(folder, "read") as connection:
        check_database(folder / DATABASE)
        for table_id, game, changed in connection.execute(query, (time.time() - days * DAY,)).fetchall():
            rows = connection.execute(
                "SELECT text FROM moves WHERE table_id = ? ORDER BY number", (table_id,)
            )
            moves = [text for (text,) in rows]
            found.append(OldTable(table_id, game, changed, len(moves), _status(connection, table_id, moves)))
    return found


def remove_tables(folder: Path, table_ids: Sequence[str]) -> None:
    """Remove all of these tables or none, with all that belongs to them. The caller locks the folder."""
    with _connected(folder, "change") as connection, connection:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.executemany("DELETE FROM tables WHERE id = ?", [(each,) for each in table_ids])
        connection.execute("DELETE FROM packs WHERE digest NOT IN (SELECT pack FROM tables)")
    removed = set(table_ids)
    for record in (folder / AGENT_FAILURES).glob("*.json"):
        if record.stem.rpartition("-")[0] in removed:
            with contextlib.suppress(OSError):
                record.unlink()


def shrink(folder: Path) -> None:
    """Give the unused space in the database's file back to the disk."""
    with _connected(folder, "shrink") as connection:
        connection.execute("VACUUM")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def database_bytes(folder: Path) -> int:
    """The size of the database together with its write-ahead log."""
    files = (folder / DATABASE, folder / f"{DATABASE}-wal")
    return sum(file.stat().st_size for file in files if file.exists())


def _status(connection: sqlite3.Connection, table_id: str, moves: Sequence[str]) -> Status:
    """Replay the table, since the database does not say whether its game is over."""
    query = "SELECT game, revision, options, content FROM tables JOIN packs ON pack = digest WHERE id = ?"
    try:
        [(game, revision, options, pack)] = connection.execute(query, (table_id,))
        box = box_named(game)
        if revision > box.revision:
            return "unreadable"
        state = box.load(json.loads(options), json.loads(pack), revision).start()
        for move in moves:
            state.play(move)
    except (Error, ValueError, TypeError):
        return "unreadable"
    return "finished" if state.actor == OVER else "unfinished"


@contextlib.contextmanager
def _connected(folder: Path, verb: str) -> Iterator[sqlite3.Connection]:
    try:
        with contextlib.closing(sqlite3.connect(folder / DATABASE)) as connection:
            yield connection
    except sqlite3.Error as failure:
        raise PruneFailed(f"Cannot {verb} the database {folder / DATABASE}: {failure}.") from None
