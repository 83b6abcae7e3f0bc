"""The SQL for tables, with their seats, moves and notices."""

import hashlib
import time
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import moves, notices, packs, seats, tables
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.tables import messages
from spieltisch.server.tables.changes import Move, Notice, TableChange
from spieltisch.server.tables.options import TableOptions
from spieltisch.server.tables.seats import Seat

FIRST_VERSION = 1

# Built once, since building a statement costs more than running it.
_ADVANCE = tables.update().where(
    tables.c.id == sa.bindparam("table"), tables.c.version == sa.bindparam("before")
)
_CUT_MOVES = moves.delete().where(
    moves.c.table_id == sa.bindparam("table"), moves.c.number >= sa.bindparam("kept")
)
_ADD_MOVES = moves.insert()


@dataclass(frozen=True)
class StoredTable:
    game: str
    revision: int
    options: str
    pack: str
    host_hash: str
    version: int
    hold: bool
    held: bool
    seats: tuple[Seat, ...]
    moves: tuple[Move, ...]
    notices: tuple[Notice, ...]
    rematch: str | None
    open_choices: int | None
    lesson: str | None
    hints: bool | None
    table_options: TableOptions
    last_move: Move | None


class TableRepository:
    def __init__(self, database: Database) -> None:
        self._run = database.run
        self._read = database.read

    async def add(self, table_id: str, host_hash: str, opening: TableChange) -> None:
        await self._run(lambda connection: _add(connection, table_id, host_hash, opening))

    async def update(self, table_id: str, version: int, change: TableChange) -> None:
        """Store the change as the version after `version`."""
        await self._run(lambda connection: _update(connection, table_id, version, change))

    async def add_rematch(
        self, table_id: str, version: int, change: TableChange, host_hash: str, opening: TableChange
    ) -> None:
        """Store a change and the rematch's new table in one transaction."""

        def both(connection: sa.Connection) -> None:
            assert change.rematch is not None
            _add(connection, change.rematch, host_hash, opening)
            _update(connection, table_id, version, change)

        await self._run(both)

    async def delete(self, table_id: str) -> None:
        await self._run(lambda connection: _delete(connection, table_id))

    async def has(self, table_id: str) -> bool:
        query = sa.select(tables.c.id).where(tables.c.id == table_id)
        return await self._read(lambda connection: connection.scalar(query) is not None)

    async def read(self, table_id: str) -> StoredTable | None:
        return await self._read(lambda connection: _read(connection, table_id))

    async def due(self) -> list[str]:
        """The ids of the tables at which the server has the next move, the most recently changed first."""
        query = sa.select(tables.c.id).where(tables.c.due).order_by(tables.c.changed.desc())
        return await self._read(lambda connection: list(connection.scalars(query)))


def _add(connection: sa.Connection, table_id: str, host_hash: str, opening: TableChange) -> None:
    setup = opening.state.game.setup
    digest = hashlib.sha256(setup.pack.encode()).hexdigest()
    connection.execute(
        sqlite.insert(packs).on_conflict_do_nothing(), {"digest": digest, "content": setup.pack}
    )
    fixed_columns = {
        "id": table_id,
        "game": setup.box.name,
        "revision": setup.revision,
        "options": setup.options,
        "pack": digest,
        "host_hash": host_hash,
        **asdict(opening.options),
    }
    connection.execute(tables.insert(), fixed_columns | _mutable_columns(FIRST_VERSION, opening))
    _add_seats(connection, table_id, opening)
    _add_moves(connection, table_id, opening)


def _update(connection: sa.Connection, table_id: str, version: int, change: TableChange) -> None:
    values = {"table": table_id, "before": version, **_mutable_columns(version + 1, change)}
    if connection.execute(_ADVANCE, values).rowcount != 1:
        raise DatabaseFailed(messages.DATABASE_CHANGED())
    if change.undone:
        connection.execute(_CUT_MOVES, {"table": table_id, "kept": change.kept_moves})
    _add_moves(connection, table_id, change)
    if change.seats_changed:
        for part in (seats, notices):
            connection.execute(part.delete().where(part.c.table_id == table_id))
        _add_seats(connection, table_id, change)
        _add_notices(connection, table_id, change)


def _delete(connection: sa.Connection, table_id: str) -> None:
    """Delete a table, and its copy of the pack if no other table uses that."""
    digest = connection.scalar(sa.select(tables.c.pack).where(tables.c.id == table_id))
    connection.execute(tables.delete().where(tables.c.id == table_id))
    connection.execute(
        packs.delete().where(packs.c.digest == digest, ~sa.exists().where(tables.c.pack == digest))
    )


def _add_seats(connection: sa.Connection, table_id: str, change: TableChange) -> None:
    connection.execute(
        seats.insert(),
        [{"table_id": table_id, "number": at, **asdict(seat)} for at, seat in enumerate(change.seats)],
    )


def _add_notices(connection: sa.Connection, table_id: str, change: TableChange) -> None:
    rows = [{"table_id": table_id, "number": at, **each._asdict()} for at, each in enumerate(change.notices)]
    if rows:
        connection.execute(notices.insert(), rows)


def _mutable_columns(version: int, change: TableChange) -> dict[str, Any]:
    return {
        "version": version,
        "hold": change.hold,
        "held": change.held,
        "due": change.due,
        "changed": int(time.time()),
        "rematch": change.rematch,
        "open_choices": len(change.undo_points),
        "lesson": change.active_lesson.name if change.active_lesson else None,
        "hints": change.hints,
        "last_move": change.last_move.text if change.last_move else None,
        "last_move_chosen": change.last_move.chosen if change.last_move else None,
    }


def _add_moves(connection: sa.Connection, table_id: str, change: TableChange) -> None:
    rows = [
        {"table_id": table_id, "number": number, **move._asdict()}
        for number, move in enumerate(change.moves, change.kept_moves)
    ]
    if rows:
        connection.execute(_ADD_MOVES, rows)


def _read(connection: sa.Connection, table_id: str) -> StoredTable | None:
    row = connection.execute(
        sa.select(tables, packs.c.content).join(packs).where(tables.c.id == table_id)
    ).first()
    if row is None:
        return None
    seated = connection.execute(seats.select().where(seats.c.table_id == table_id).order_by(seats.c.number))
    played = connection.execute(moves.select().where(moves.c.table_id == table_id).order_by(moves.c.number))
    noted = connection.execute(
        notices.select().where(notices.c.table_id == table_id).order_by(notices.c.number)
    )
    return StoredTable(
        game=row.game,
        revision=row.revision,
        options=row.options,
        pack=row.content,
        host_hash=row.host_hash,
        version=row.version,
        hold=row.hold,
        held=row.held,
        seats=tuple(Seat(seat.name, seat.bot, seat.token_hash, seat.hold) for seat in seated),
        moves=tuple(Move(move.text, move.chosen) for move in played),
        notices=tuple(Notice(notice.moves, notice.seat, notice.bot, notice.kind) for notice in noted),
        rematch=row.rematch,
        open_choices=row.open_choices,
        lesson=row.lesson,
        hints=row.hints,
        table_options=TableOptions(row.auto_moves, row.hold_last_move),
        last_move=None if row.last_move is None else Move(row.last_move, row.last_move_chosen),
    )
