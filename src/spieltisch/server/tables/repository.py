"""Tables on disk."""

import hashlib
import time
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite

from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import moves, notices, packs, seats, tables
from spieltisch.server.errors import StoreFailed
from spieltisch.server.tables.changes import Draft, Move, Notice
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


class Store:
    def __init__(self, database: Database) -> None:
        self._run = database.run

    async def add(self, table_id: str, host_hash: str, opening: Draft) -> None:
        await self._run(lambda connection: _add(connection, table_id, host_hash, opening))

    async def change(self, table_id: str, version: int, draft: Draft) -> None:
        """Store the draft as the version after `version`."""
        await self._run(lambda connection: _change(connection, table_id, version, draft))

    async def add_rematch(
        self, table_id: str, version: int, draft: Draft, host_hash: str, opening: Draft
    ) -> None:
        """Store a change and the new table that it names, both or neither."""

        def both(connection: sa.Connection) -> None:
            assert draft.rematch is not None
            _add(connection, draft.rematch, host_hash, opening)
            _change(connection, table_id, version, draft)

        await self._run(both)

    async def delete(self, table_id: str) -> None:
        await self._run(lambda connection: _delete(connection, table_id))

    async def has(self, table_id: str) -> bool:
        query = sa.select(tables.c.id).where(tables.c.id == table_id)
        return await self._run(lambda connection: connection.scalar(query) is not None)

    async def read(self, table_id: str) -> StoredTable | None:
        return await self._run(lambda connection: _read(connection, table_id))

    async def due(self) -> list[str]:
        """The tables at which the server has the next move, the latest first."""
        query = sa.select(tables.c.id).where(tables.c.due).order_by(tables.c.changed.desc())
        return await self._run(lambda connection: list(connection.scalars(query)))


def _add(connection: sa.Connection, table_id: str, host_hash: str, opening: Draft) -> None:
    setup = opening.state.game.setup
    digest = hashlib.sha256(setup.pack.encode()).hexdigest()
    connection.execute(
        sqlite.insert(packs).on_conflict_do_nothing(), {"digest": digest, "content": setup.pack}
    )
    heading = {
        "id": table_id,
        "game": setup.box.name,
        "revision": setup.revision,
        "options": setup.options,
        "pack": digest,
        "host_hash": host_hash,
    }
    connection.execute(tables.insert(), heading | _standing(FIRST_VERSION, opening))
    _add_seats(connection, table_id, opening)
    _add_moves(connection, table_id, opening)


def _change(connection: sa.Connection, table_id: str, version: int, draft: Draft) -> None:
    standing = {"table": table_id, "before": version, **_standing(version + 1, draft)}
    if connection.execute(_ADVANCE, standing).rowcount != 1:
        raise StoreFailed("The database was changed behind the server's back. Restart the server.")
    if draft.taken_back:
        connection.execute(_CUT_MOVES, {"table": table_id, "kept": draft.kept_moves})
    _add_moves(connection, table_id, draft)
    if draft.reseated:
        for part in (seats, notices):
            connection.execute(part.delete().where(part.c.table_id == table_id))
        _add_seats(connection, table_id, draft)
        connection.execute(
            notices.insert(),
            [{"table_id": table_id, "number": at, **each._asdict()} for at, each in enumerate(draft.notices)],
        )


def _delete(connection: sa.Connection, table_id: str) -> None:
    """The copy of a pack goes with its last table."""
    digest = connection.scalar(sa.select(tables.c.pack).where(tables.c.id == table_id))
    connection.execute(tables.delete().where(tables.c.id == table_id))
    connection.execute(
        packs.delete().where(packs.c.digest == digest, ~sa.exists().where(tables.c.pack == digest))
    )


def _add_seats(connection: sa.Connection, table_id: str, draft: Draft) -> None:
    connection.execute(
        seats.insert(),
        [{"table_id": table_id, "number": at, **asdict(seat)} for at, seat in enumerate(draft.seats)],
    )


def _standing(version: int, draft: Draft) -> dict[str, Any]:
    return {
        "version": version,
        "hold": draft.hold,
        "held": draft.held,
        "due": draft.due,
        "changed": int(time.time()),
        "rematch": draft.rematch,
        "open_choices": len(draft.marks),
        "lesson": draft.course.name if draft.course else None,
        "hints": draft.hints,
    }


def _add_moves(connection: sa.Connection, table_id: str, draft: Draft) -> None:
    rows = [
        {"table_id": table_id, "number": number, **move._asdict()}
        for number, move in enumerate(draft.moves, draft.kept_moves)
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
        seats=tuple(Seat(seat.name, seat.bot, seat.token_hash) for seat in seated),
        moves=tuple(Move(move.text, move.chosen) for move in played),
        notices=tuple(Notice(notice.moves, notice.seat, notice.bot, notice.kind) for notice in noted),
        rematch=row.rematch,
        open_choices=row.open_choices,
        lesson=row.lesson,
        hints=row.hints,
    )
