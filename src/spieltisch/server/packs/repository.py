"""The SQL for uploaded packs."""

import json
from typing import Any, cast

import sqlalchemy as sa

from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import uploaded_packs
from spieltisch.server.db.statements import lock_until_commit
from spieltisch.server.packs.jobs import CheckedPack
from spieltisch.server.packs.schemas import PackSeen

_SELECT_FACTS = sa.select(uploaded_packs.c.id, uploaded_packs.c.changed, uploaded_packs.c.facts)
_COUNT = sa.select(sa.func.count(uploaded_packs.c.id))


class PackRepository:
    def __init__(self, database: Database) -> None:
        self._run = database.run
        self._read = database.read

    async def count(self) -> int:
        return await self._read(lambda connection: connection.scalar(_COUNT) or 0)

    async def add(
        self, pack_id: str, token_hash: str, person_id: str | None, checked: CheckedPack, most_packs: int
    ) -> PackSeen | None:
        """Store a new pack. Returns None if there are `most_packs` already."""
        row = {"id": pack_id, "token_hash": token_hash, "person_id": person_id, **_contents(checked)}

        def add(connection: sa.Connection) -> PackSeen | None:
            lock_until_commit(connection, "uploaded packs")
            if (connection.scalar(_COUNT) or 0) >= most_packs:
                return None
            last = connection.scalar(sa.select(sa.func.max(uploaded_packs.c.number))) or 0
            connection.execute(uploaded_packs.insert(), row | {"number": last + 1})
            return _one(connection, pack_id)

        return await self._run(add)

    async def replace(self, pack_id: str, checked: CheckedPack) -> PackSeen | None:
        """Replace a pack's content.

        Returns None if the pack was deleted while the new file was being checked.
        """

        def replace(connection: sa.Connection) -> PackSeen | None:
            connection.execute(uploaded_packs.update().filter_by(id=pack_id), _contents(checked))
            return _one(connection, pack_id)

        return await self._run(replace)

    async def delete(self, pack_id: str) -> None:
        await self._run(lambda connection: connection.execute(uploaded_packs.delete().filter_by(id=pack_id)))

    async def all(self) -> list[PackSeen]:
        query = _SELECT_FACTS.order_by(uploaded_packs.c.changed.desc(), uploaded_packs.c.number.desc())
        return [
            _from_row(row) for row in await self._read(lambda connection: connection.execute(query).all())
        ]

    async def get(self, pack_id: str) -> PackSeen | None:
        return await self._read(lambda connection: _one(connection, pack_id))

    async def owner(self, pack_id: str) -> tuple[str, str | None] | None:
        """The hash of the pack's token, and its person."""
        query = sa.select(uploaded_packs.c.token_hash, uploaded_packs.c.person_id).filter_by(id=pack_id)
        return await self._read(lambda connection: connection.execute(query).tuples().first())

    async def column(self, pack_id: str, name: str) -> str | None:
        query: sa.Select[str] = sa.select(uploaded_packs.c[name]).filter_by(id=pack_id)
        return await self._read(lambda connection: connection.scalar(query))


def _contents(checked: CheckedPack) -> dict[str, Any]:
    facts = json.dumps(checked.facts)
    return {"changed": clock.now(), "facts": facts, "whole": checked.whole, "text": checked.text}


def _one(connection: sa.Connection, pack_id: str) -> PackSeen | None:
    row = connection.execute(_SELECT_FACTS.filter_by(id=pack_id)).first()
    return None if row is None else _from_row(row)


def _from_row(row: Any) -> PackSeen:
    return cast(PackSeen, {"id": row.id, **json.loads(row.facts), "changed": row.changed})
