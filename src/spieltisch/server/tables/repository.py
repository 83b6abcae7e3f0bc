"""The SQL for tables, with their seats, moves and notices."""

import hashlib
import json
from collections.abc import Callable, Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import sqlalchemy as sa

from spieltisch.core.state import OVER
from spieltisch.server import clock
from spieltisch.server.db.database import Database, Work
from spieltisch.server.db.deleting import delete_table
from spieltisch.server.db.schema import Id, hints, moves, notices, packs, seats, tables
from spieltisch.server.db.statements import insert_if_new, lock_until_commit
from spieltisch.server.tables.changes import Move, TableChange
from spieltisch.server.tables.errors import Outdated
from spieltisch.server.tables.holdings import Holding, add_holdings, copy_holdings, drop_lapsed_holdings
from spieltisch.server.tables.notices import Notice
from spieltisch.server.tables.options import TableOptions
from spieltisch.server.tables.seats import Seat, winners_of
from spieltisch.server.tables.turns import FIRST_NOTICE_SECONDS, Turn
from spieltisch.server.tables.uptime import Uptime, start_beating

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
    turn: Turn | None
    entries: str | None
    summarised: bool
    """Whether the columns for lists are filled in. An older release has left them empty."""


GameEnd = Callable[[sa.Connection, str, TableChange], None]


class TableRepository:
    def __init__(self, database: Database) -> None:
        self.shared = database.shared
        self.uptime = Uptime(database)
        self.on_game_end: list[GameEnd] = []
        """Each is called with a table's id and the change that ends its game, in that transaction."""
        self._database = database

    async def add(
        self,
        table_id: str,
        host_hash: str,
        opening: TableChange,
        first: Work[Sequence[Holding]] | None = None,
    ) -> None:
        """`first` runs in the same transaction, and names the people who hold the table's tokens."""
        columns = await self._columns(FIRST_VERSION, opening)

        def add(connection: sa.Connection) -> None:
            held = first(connection) if first else ()
            _add(connection, table_id, host_hash, opening, columns)
            add_holdings(connection, table_id, held)

        await self._database.run(add)

    async def update(self, table_id: str, version: int, change: TableChange) -> None:
        """Store the change as the version after `version`. Raises `Outdated` if another is stored."""
        columns = await self._columns(version + 1, change)

        def update(connection: sa.Connection) -> None:
            _update(connection, table_id, change, columns)
            if "finished" in columns:
                for note_end in self.on_game_end:
                    note_end(connection, table_id, change)

        await self._database.run(update)
        self._database.notify(CHANGES, table_id, version + 1)

    async def add_rematch(
        self, table_id: str, version: int, change: TableChange, host_hash: str, opening: TableChange
    ) -> None:
        """As `update`, with the rematch's new table in the same transaction."""
        old, new = await self._columns(version + 1, change), await self._columns(FIRST_VERSION, opening)

        def both(connection: sa.Connection) -> None:
            assert change.rematch is not None
            _add(connection, change.rematch, host_hash, opening, new)
            _update(connection, table_id, change, old)
            copy_holdings(connection, table_id, change.rematch)

        await self._database.run(both)
        self._database.notify(CHANGES, table_id, version + 1)

    async def summarise(self, table_id: str, version: int, change: TableChange) -> None:
        """Fill in the columns for lists at a table of an older release, without a new version."""
        ended = {"finished": tables.c.changed} if change.state.actor == OVER else {}
        statement = tables.update().filter_by(id=table_id, version=version).values(_summary(change) | ended)
        await self._database.run(lambda connection: connection.execute(statement))

    async def _columns(self, version: int, change: TableChange) -> dict[str, Any]:
        """Those that a change sets. This also starts the clock of a turn that the change begins."""
        await self.uptime.catch_up()
        begun = change.begin_turn(uptime := self.uptime.now())
        columns = _mutable_columns(version, change)
        if begun:
            columns["notice_at"] = uptime + FIRST_NOTICE_SECONDS
        turn, limit = change.turn, change.options.turn_seconds
        if turn is None or turn.by_bot:
            columns["notice_at"] = None
        if change.state.actor == OVER and change.moves:
            columns["finished"] = columns["changed"]
        return columns | {
            "turn_seat": turn and turn.seat,
            "turn_began": turn and turn.began,
            "turn_by_bot": bool(turn and turn.by_bot),
            "deadline": turn.began + limit if turn and limit and not turn.by_bot else None,
        }

    async def overdue(self) -> list[str]:
        query = sa.select(tables.c.id).where(tables.c.deadline <= self.uptime.now())
        return [row.id for row in await self._database.rows(query)]

    async def rematch_of(self, table_id: str) -> str | None:
        """The rematch of a table, which itself may be gone."""
        query = sa.select(tables.c.id).where(tables.c.follows == sa.literal(table_id, Id))
        return next((row.id for row in await self._database.rows(query)), None)

    async def delete(self, table_id: str) -> bool:
        deleted = await self._database.run(lambda connection: delete_table(connection, table_id))
        self._database.notify(CHANGES, table_id, None)
        return deleted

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


def _add(
    connection: sa.Connection, table_id: str, host_hash: str, opening: TableChange, columns: dict[str, Any]
) -> None:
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
        "earlier_scores": None
        if (earlier := opening.options.earlier_scores) is None
        else json.dumps(earlier),
    }
    connection.execute(tables.insert(), fixed_columns | columns)
    if columns["deadline"] is not None:
        start_beating(connection)
    _add_seats(connection, table_id, opening)
    _add_notices(connection, table_id, opening)
    _add_moves(connection, table_id, opening)


def _update(connection: sa.Connection, table_id: str, change: TableChange, columns: dict[str, Any]) -> None:
    values = {"table": table_id, "before": columns["version"] - 1, **columns}
    if connection.execute(_ADVANCE, values).rowcount != 1:
        raise Outdated
    if columns["deadline"] is not None:
        start_beating(connection)
    if change.undone or change.rewritten:
        connection.execute(_CUT_MOVES, {"table": table_id, "kept": change.kept_moves})
    _add_moves(connection, table_id, change)
    if change.seats_changed:
        for part in (seats, notices):
            connection.execute(part.delete().where(part.c.table_id == table_id))
        _add_seats(connection, table_id, change)
        _add_notices(connection, table_id, change)
        drop_lapsed_holdings(connection, table_id, [seat.token_hash or "" for seat in change.seats])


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
        "changed": clock.now(),
        "rematch": change.rematch,
        "open_choices": len(change.undo_points),
        "lesson": change.active_lesson.name if change.active_lesson else None,
        "hints": change.hints,
        "last_move": change.last_move.text if change.last_move else None,
        "last_move_chosen": change.last_move.chosen if change.last_move else None,
        "entries": change.stored_entries,
        **_summary(change),
    }


def _summary(change: TableChange) -> dict[str, Any]:
    state, game = change.state, change.state.game
    opponents = game.box.opponents(game) if len(state.scores) > game.players else []
    result = {"scores": state.scores, "winners": winners_of(state, change.seats), "opponents": opponents}
    return {"awaited": change.awaited, "result": json.dumps(result)}


def _add_moves(connection: sa.Connection, table_id: str, change: TableChange) -> None:
    rows = [
        {"table_id": table_id, "number": number, **move._asdict()}
        for number, move in enumerate(change.moves, change.kept_moves)
    ]
    if rows:
        connection.execute(_ADD_MOVES, rows)


def seat_from(row: Any) -> Seat:
    return Seat(row.name, row.bot, row.token_hash, row.hold, row.colour, row.departure)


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
        seats=tuple(map(seat_from, seated)),
        first_move=first_move or 0,
        moves=tuple(Move(move.text, move.chosen, move.made) for move in played),
        notices=tuple(Notice(notice.moves, notice.seat, notice.bot, notice.kind) for notice in noted),
        rematch=row.rematch,
        open_choices=row.open_choices,
        lesson=row.lesson,
        hints=row.hints,
        table_options=TableOptions(
            row.auto_moves,
            row.hold_last_move,
            row.turn_seconds,
            row.listed,
            row.origin,
            row.follows,
            row.earlier_scores and tuple(map(tuple, json.loads(row.earlier_scores))),
            row.chance,
        ),
        entries=row.entries,
        turn=None if row.turn_seat is None else Turn(row.turn_seat, row.turn_began, row.turn_by_bot),
        summarised=row.result is not None,
        last_move=None if row.last_move is None else Move(row.last_move, row.last_move_chosen),
    )
