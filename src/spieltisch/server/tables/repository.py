"""The SQL for tables, with their seats, moves and notices."""

import hashlib
import time
from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa

from spieltisch.server.db.database import Database
from spieltisch.server.db.deleting import delete_table
from spieltisch.server.db.schema import hints, moves, notices, packs, seats, tables
from spieltisch.server.db.statements import insert_if_new, lock_until_commit
from spieltisch.server.tables.changes import Move, Notice, TableChange
from spieltisch.server.tables.errors import Outdated
from spieltisch.server.tables.options import TableOptions
from spieltisch.server.tables.seats import Seat

FIRST_VERSION = 1
CHANGES = "table"
"""The topic on which a table's id and its new version are sent. The version of a deleted table is None."""

# Built once, since building a statement costs more than running it.
_ADVANCE = tables.update().where(
    tables.c.id == sa.bindparam("table"), tables.c.version == sa.bindparam("before")
)
_CUT_MOVES = moves.delete().where(
    moves.c.table_id == sa.bindparam("table"), moves.c.number >= sa.bindparam("kept")
)
_ADD_MOVES = moves.insert()
_VERSION = sa.select(tables.c.version).where(tables.c.id == sa.bindparam("table"))
_ROW = tables.select().where(tables.c.id == sa.bindparam("table"))
_SEATS, _NOTICES, _MOVES = (
    part.select()
    .where(part.c.table_id == sa.bindparam("table"), part.c.number >= sa.bindparam("first", 0))
    .order_by(part.c.number)
    for part in (seats, notices, moves)
)


@dataclass(frozen=True)
class StoredTable:
    game: str
    revision: int
    options: str
    pack: str
    """Empty if only the later moves were read."""
    host_hash: str
    version: int
    hold: bool
    held: bool
    seats: tuple[Seat, ...]
    first_move: int
    moves: tuple[Move, ...]
    """Those from `first_move` on."""
    notices: tuple[Notice, ...]
    rematch: str | None
    open_choices: int | None
    lesson: str | None
    hints: bool | None
    table_options: TableOptions
    last_move: Move | None


class TableRepository:
    def __init__(self, database: Database) -> None:
        self.shared = database.shared
        self._database = database

    async def add(self, table_id: str, host_hash: str, opening: TableChange) -> None:
        await self._database.run(lambda connection: _add(connection, table_id, host_hash, opening))

    async def update(self, table_id: str, version: int, change: TableChange) -> None:
        """Store the change as the version after `version`. Raises `Outdated` if another is stored."""
        await self._database.run(lambda connection: _update(connection, table_id, version, change))
        self._database.notify(CHANGES, table_id, version + 1)

    async def add_rematch(
        self, table_id: str, version: int, change: TableChange, host_hash: str, opening: TableChange
    ) -> None:
        """As `update`, with the rematch's new table in the same transaction."""

        def both(connection: sa.Connection) -> None:
            assert change.rematch is not None
            _add(connection, change.rematch, host_hash, opening)
            _update(connection, table_id, version, change)

        await self._database.run(both)
        self._database.notify(CHANGES, table_id, version + 1)

    async def delete(self, table_id: str) -> None:
        await self._database.run(lambda connection: delete_table(connection, table_id))
        self._database.notify(CHANGES, table_id, None)

    async def version(self, table_id: str) -> int | None:
        """None if there is no such table."""
        rows = await self._database.rows(_VERSION, {"table": table_id})
        return rows[0].version if rows else None

    async def versions(self, table_ids: Collection[str]) -> dict[str, int]:
        query = sa.select(tables.c.id, tables.c.version).where(tables.c.id.in_(table_ids))
        return dict(await self._database.rows(query)) if table_ids else {}

    async def read(self, table_id: str, first_move: int | None = None) -> StoredTable | None:
        """With `first_move`, the pack and the moves before that one are left out."""
        return await self._database.read(lambda connection: _read(connection, table_id, first_move))

    async def due(self) -> dict[str, int]:
        """The versions of the tables at which the server has the next move, the latest changed first."""
        query = sa.select(tables.c.id, tables.c.version).filter_by(due=True).order_by(tables.c.changed.desc())
        return dict(await self._database.rows(query))

    async def hints(self, table_id: str, version: int) -> str | None:
        query = sa.select(hints.c.content).filter_by(table_id=table_id, version=version)
        return next((row.content for row in await self._database.rows(query)), None)

    async def add_hints(self, table_id: str, version: int, content: str) -> None:
        """Store hints in place of older ones, unless the table has changed or has hints for this version."""

        def add(connection: sa.Connection) -> None:
            if connection.scalar(_VERSION.with_for_update(), {"table": table_id}) == version:
                connection.execute(
                    hints.delete().where(hints.c.table_id == table_id, hints.c.version != version)
                )
                insert_if_new(connection, hints, table_id=table_id, version=version, content=content)

        await self._database.run(add)


def _add(connection: sa.Connection, table_id: str, host_hash: str, opening: TableChange) -> None:
    setup = opening.state.game.setup
    digest = hashlib.sha256(setup.pack.encode()).hexdigest()
    lock_until_commit(connection, f"pack {digest}")
    insert_if_new(connection, packs, digest=digest, content=setup.pack)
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
        raise Outdated
    if change.undone:
        connection.execute(_CUT_MOVES, {"table": table_id, "kept": change.kept_moves})
    _add_moves(connection, table_id, change)
    if change.seats_changed:
        for part in (seats, notices):
            connection.execute(part.delete().where(part.c.table_id == table_id))
        _add_seats(connection, table_id, change)
        _add_notices(connection, table_id, change)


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


def _read(connection: sa.Connection, table_id: str, first_move: int | None) -> StoredTable | None:
    own = {"table": table_id}
    row = connection.execute(_ROW, own).first()
    if row is None:
        return None
    whole = first_move is None
    pack = connection.scalar(sa.select(packs.c.content).filter_by(digest=row.pack)) if whole else None
    seated, noted = connection.execute(_SEATS, own).all(), connection.execute(_NOTICES, own).all()
    played = connection.execute(_MOVES, own | {"first": first_move or 0})
    return StoredTable(
        game=row.game,
        revision=row.revision,
        options=row.options,
        pack=pack or "",
        host_hash=row.host_hash,
        version=row.version,
        hold=row.hold,
        held=row.held,
        seats=tuple(Seat(seat.name, seat.bot, seat.token_hash, seat.hold) for seat in seated),
        first_move=first_move or 0,
        moves=tuple(Move(move.text, move.chosen) for move in played),
        notices=tuple(Notice(notice.moves, notice.seat, notice.bot, notice.kind) for notice in noted),
        rematch=row.rematch,
        open_choices=row.open_choices,
        lesson=row.lesson,
        hints=row.hints,
        table_options=TableOptions(row.auto_moves, row.hold_last_move),
        last_move=None if row.last_move is None else Move(row.last_move, row.last_move_chosen),
    )
