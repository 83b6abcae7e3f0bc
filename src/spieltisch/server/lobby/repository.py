"""The SQL for lists of tables. It reads what each change has noted, and replays no game."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import (
    holdings,
    invitations,
    invited_seats,
    people,
    results,
    seats,
    tables,
    uploaded_packs,
    uploads,
)
from spieltisch.server.lobby.schemas import SeatListed, TableListed
from spieltisch.server.tables.seats import colours_of
from spieltisch.server.tokens import hashed

MOST_LISTED = 24

_COLUMNS = sa.select(
    *tables.c["id", "game", "origin", "chance", "awaited", "result", "changed", "finished", "deadline"]
)


class LobbyRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def running(self, person_id: str) -> list[TableListed]:
        """With the invitations. The latest changed come first."""
        invited = sa.select(invited_seats.c.invitation_id).filter_by(person_id=person_id)
        hosted = sa.select(invitations.c.id).filter_by(host_id=person_id)
        waiting = invitations.select().where(invitations.c.id.in_(invited.union(hosted)))
        return await self._both(waiting, _held_by(person_id), person_id)

    async def listed(self, person_id: str | None) -> list[TableListed]:
        waiting = invitations.select().filter_by(listed=True).limit(MOST_LISTED)
        return await self._both(waiting, _COLUMNS.filter_by(listed=True).limit(MOST_LISTED), person_id)

    async def finished(self, person_id: str, skip: int, most: int) -> tuple[list[TableListed], int]:
        """The latest first, and the number of all of them."""
        over = _held_by(person_id).where(tables.c.finished.is_not(None))
        page = over.order_by(tables.c.finished.desc(), tables.c.id).offset(skip).limit(most)

        def read(connection: sa.Connection) -> tuple[list[TableListed], int]:
            count = connection.scalar(sa.select(sa.func.count()).select_from(over.subquery()))
            return _tables(connection, page, person_id), count or 0

        return await self._database.read(read)

    async def hide(self, person_id: str, table_id: str) -> bool:
        statement = holdings.update().filter_by(person_id=person_id, table_id=table_id).values(hidden=True)
        return await self._database.run(lambda connection: bool(connection.execute(statement).rowcount))

    async def adopt(self, person_id: str, packs: Mapping[str, str], records: Mapping[str, str]) -> list[str]:
        """Give the person those packs and uploads whose tokens are right. Returns these tokens."""

        def adopt(connection: sa.Connection) -> list[str]:
            adopted = []
            for things, tokens in ((uploaded_packs, packs), (uploads, records)):
                dated = {"added": sa.func.coalesce(uploads.c.added, clock.now())} if things is uploads else {}
                for key, token in tokens.items():
                    own = things.update().filter_by(id=key, token_hash=hashed(token))
                    if connection.execute(own.values(person_id=person_id, **dated)).rowcount:
                        adopted.append(token)
            return adopted

        return await self._database.run(adopt) if packs or records else []

    async def holdings_of(self, person_id: str) -> Sequence[Any]:
        """Each token that the person holds, and whether someone else holds it too."""
        other = holdings.alias()
        shared = sa.exists().where(
            other.c.table_id == holdings.c.table_id,
            other.c.token_hash == holdings.c.token_hash,
            other.c.person_id != person_id,
        )
        query = sa.select(holdings.c.table_id, holdings.c.token_hash, shared.label("shared"))
        return await self._database.rows(query.where(holdings.c.person_id == person_id))

    async def delete_person(self, person_id: str) -> bool:
        """With all that they have uploaded or entered. Their seats at others' invitations are open again."""

        def delete(connection: sa.Connection) -> bool:
            if connection.scalar(sa.select(people.c.id).filter_by(id=person_id)) is None:
                return False
            for things in (uploaded_packs, uploads, results):
                connection.execute(things.delete().filter_by(person_id=person_id))
            taken = invited_seats.update().filter_by(person_id=person_id)
            connection.execute(taken.values(person_id=None, name=None, colour=None))
            connection.execute(people.delete().filter_by(id=person_id))
            return True

        return await self._database.run(delete)

    async def _both(self, waiting: sa.Select[Any], begun: Any, person_id: str | None) -> list[TableListed]:
        waiting = waiting.order_by(invitations.c.created.desc())
        running = begun.where(tables.c.finished.is_(None)).order_by(tables.c.changed.desc())
        return await self._database.read(
            lambda connection: (
                _invitations(connection, waiting, person_id) + _tables(connection, running, person_id)
            )
        )


def _held_by(person_id: str) -> Any:
    return _COLUMNS.where(
        tables.c.id.in_(sa.select(holdings.c.table_id).filter_by(person_id=person_id, hidden=False))
    )


def _seats_by(
    connection: sa.Connection, query: Any, key: sa.Column[str], rows: Sequence[Any]
) -> dict[str, list[Any]]:
    found = defaultdict(list)
    for seat in (
        connection.execute(query.where(key.in_([row.id for row in rows])).order_by("number")) if rows else ()
    ):
        found[getattr(seat, key.name)].append(seat)
    return found


def _listed_seats(rows: Sequence[Any]) -> list[SeatListed]:
    colours = colours_of([row.colour for row in rows])
    return [
        {"name": row.name, "bot": row.bot, "colour": colours[at % len(colours)]}
        for at, row in enumerate(rows)
    ]


def _tables(connection: sa.Connection, query: Any, person_id: str | None) -> list[TableListed]:
    rows = connection.execute(query).all()
    held = sa.exists().where(
        holdings.c.person_id == person_id,
        holdings.c.table_id == seats.c.table_id,
        holdings.c.token_hash == seats.c.token_hash,
    )
    seated = _seats_by(connection, sa.select(seats, held.label("own")), seats.c.table_id, rows)
    results = [json.loads(row.result or "{}") for row in rows]
    return [
        TableListed(
            id=row.id,
            game=row.game,
            status="running" if row.finished is None else "finished",
            origin=row.origin,
            chance=row.chance,
            seats=_listed_seats(seated[row.id]),
            you=[seat.number for seat in seated[row.id] if seat.own],
            opponents=result.get("opponents", []),
            awaited=row.awaited,
            scores=result.get("scores", []),
            winners=result.get("winners", []),
            changed=row.finished or row.changed,
            deadline=row.deadline,
        )
        for row, result in zip(rows, results, strict=True)
    ]


def _invitations(connection: sa.Connection, query: Any, person_id: str | None) -> list[TableListed]:
    rows = connection.execute(query).all()
    seated = _seats_by(connection, invited_seats.select(), invited_seats.c.invitation_id, rows)
    return [
        TableListed(
            id=row.id,
            game=row.game,
            status="open",
            origin="new",
            chance=json.loads(row.request).get("chance", "drawn"),
            seats=_listed_seats(seated[row.id]),
            you=[seat.number for seat in seated[row.id] if person_id and seat.person_id == person_id],
            opponents=[],
            awaited=None,
            scores=[],
            winners=[],
            changed=row.created,
            deadline=None,
        )
        for row in rows
    ]
