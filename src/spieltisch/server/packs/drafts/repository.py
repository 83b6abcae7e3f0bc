"""The SQL for drafts."""

import json
from collections.abc import Mapping
from typing import Any, cast

import sqlalchemy as sa

from spieltisch.core.util.files import MEGABYTE
from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import drafts
from spieltisch.server.db.statements import lock_until_commit
from spieltisch.server.errors import Conflict, StorageFull
from spieltisch.server.limits import Limits
from spieltisch.server.packs import messages
from spieltisch.server.packs.drafts.schemas import DraftListed, DraftSeen, Precondition

HOUR = 3600

_LISTED = sa.select(*drafts.c["id", "game", "name", "pack", "version", "revision", "changed"])


class DraftRepository:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._run = database.run
        self._rows = database.rows
        self._limits = limits

    async def all(self, person_id: str) -> list[DraftListed]:
        query = _LISTED.filter_by(person_id=person_id).order_by(drafts.c.changed.desc(), drafts.c.id)
        return [row._asdict() for row in await self._rows(query)]

    async def get(self, person_id: str, draft_id: str) -> DraftSeen | None:
        query = _LISTED.add_columns(drafts.c.content).filter_by(person_id=person_id, id=draft_id)
        for row in await self._rows(query):
            return cast(DraftSeen, row._asdict() | {"content": json.loads(row.content)})
        return None

    async def keep(
        self, person_id: str, draft_id: str, known: Precondition, values: Mapping[str, Any]
    ) -> DraftListed:
        size = len(values["content"])

        def keep(connection: sa.Connection) -> DraftListed:
            stored = _checked(connection, person_id, draft_id, known)
            if stored is None and known.revision:
                raise Conflict(messages.NEWER_DRAFT())
            self._check_room(connection, person_id, stored, size)
            row = {**values, "writer": known.writer, "changed": clock.now(), "size": size}
            if stored:
                connection.execute(
                    drafts.update().filter_by(id=draft_id), row | {"revision": stored.revision + 1}
                )
            else:
                connection.execute(
                    drafts.insert(), row | {"id": draft_id, "person_id": person_id, "revision": 1}
                )
            return cast(DraftListed, connection.execute(_LISTED.filter_by(id=draft_id)).one()._asdict())

        return await self._run(keep)

    async def delete(self, person_id: str, draft_id: str, known: Precondition) -> None:
        def delete(connection: sa.Connection) -> None:
            if _checked(connection, person_id, draft_id, known):
                connection.execute(drafts.delete().filter_by(id=draft_id))

        await self._run(delete)

    def _check_room(self, connection: sa.Connection, person_id: str, stored: Any, size: int) -> None:
        most, most_bytes = self._limits.kept_drafts, self._limits.kept_draft_bytes
        count = sa.select(sa.func.count()).where(drafts.c.person_id == person_id)
        if stored is None and (connection.scalar(count) or 0) >= most:
            raise StorageFull(messages.MANY_KEPT_DRAFTS(most=most), HOUR)
        growth = size - (stored.size if stored else 0)
        if (
            growth > 0
            and (connection.scalar(sa.select(sa.func.sum(drafts.c.size))) or 0) + growth > most_bytes
        ):
            raise StorageFull(messages.DRAFTS_FULL(size=most_bytes // MEGABYTE), HOUR)


def _checked(connection: sa.Connection, person_id: str, draft_id: str, known: Precondition) -> Any:
    """The stored draft, if there is one. Raises `Conflict` unless the sender has seen all that is in it."""
    lock_until_commit(connection, "drafts")
    query = sa.select(*drafts.c["person_id", "revision", "writer", "size"]).filter_by(id=draft_id)
    if stored := connection.execute(query).first():
        seen = stored.revision == known.revision or (known.writer and stored.writer == known.writer)
        if stored.person_id != person_id or not seen:
            raise Conflict(messages.NEWER_DRAFT())
    return stored
