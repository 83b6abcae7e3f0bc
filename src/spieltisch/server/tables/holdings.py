"""The SQL for the tokens that people hold. A table itself knows only tokens, and no people."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import holdings, seats, tables
from spieltisch.server.db.statements import insert_if_new
from spieltisch.server.tokens import Keys

_HELD = sa.select(holdings.c.token_hash, holdings.c.hidden).where(
    holdings.c.person_id == sa.bindparam("person"), holdings.c.table_id == sa.bindparam("table")
)


class Holding(NamedTuple):
    person_id: str
    token_hash: str
    host: bool = False


class HoldingRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keys(self, person_id: str, table_id: str, visit: bool = False) -> Keys:
        """A `visit` puts the table back on the person's list, if they have taken it off."""
        rows = await self._database.rows(_HELD, {"person": person_id, "table": table_id})
        if visit and any(row.hidden for row in rows):
            shown = holdings.update().filter_by(person_id=person_id, table_id=table_id).values(hidden=False)
            await self._database.run(lambda connection: connection.execute(shown))
        return frozenset(row.token_hash for row in rows)

    async def add(self, table_id: str, holding: Holding) -> None:
        """Hold a token at a table, and at the rematches in which it still works."""

        def add(connection: sa.Connection) -> None:
            chain: list[str] = []
            at: str | None = table_id
            while at and at not in chain and _works_at(connection, at, holding):
                add_holdings(connection, at, [holding])
                chain.append(at)
                at = connection.scalar(sa.select(tables.c.rematch).filter_by(id=at))

        await self._database.run(add)

    async def people_at(self, table_id: str) -> set[str]:
        rows = await self._database.rows(sa.select(holdings.c.person_id).filter_by(table_id=table_id))
        return {row.person_id for row in rows}


def add_holdings(connection: sa.Connection, table_id: str, new: Iterable[Holding]) -> None:
    """A person who holds a seat at the table already keeps that one."""
    for each in new:
        insert_if_new(
            connection, holdings, table_id=table_id, since=clock.now(), hidden=False, **each._asdict()
        )


def copy_holdings(connection: sa.Connection, table_id: str, rematch: str) -> None:
    held = connection.execute(holdings.select().filter_by(table_id=table_id))
    if rows := [row._asdict() | {"table_id": rematch, "hidden": False} for row in held]:
        connection.execute(holdings.insert(), rows)


def drop_lapsed_holdings(connection: sa.Connection, table_id: str, valid: Sequence[str]) -> None:
    """After a new link, the old token holds no seat."""
    own = holdings.delete().filter_by(table_id=table_id, host=False)
    connection.execute(own.where(holdings.c.token_hash.not_in(valid)))


def _works_at(connection: sa.Connection, table_id: str, holding: Holding) -> bool:
    if holding.host:
        query = sa.select(tables.c.id).filter_by(id=table_id, host_hash=holding.token_hash)
    else:
        query = sa.select(seats.c.table_id).filter_by(table_id=table_id, token_hash=holding.token_hash)
    return connection.execute(query).first() is not None
