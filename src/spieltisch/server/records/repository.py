"""The SQL for uploaded records and for reviews."""

from typing import Literal, NamedTuple

import sqlalchemy as sa

from spieltisch.lab.analysis.findings import METHOD
from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import reviews, tables, uploads
from spieltisch.server.db.statements import insert_if_new, lock_until_commit
from spieltisch.server.records.schemas import UploadListed


class GameSource(NamedTuple):
    """Where a game comes from: a table of this server, or an uploaded record."""

    kind: Literal["tables", "records"]
    id: str

    @property
    def api(self) -> str:
        return f"/api/{self.kind}/{self.id}"

    @property
    def page(self) -> str:
        return f"/tables/{self.id}/replay" if self.kind == "tables" else f"/records/{self.id}"


class RecordRepository:
    def __init__(self, database: Database) -> None:
        self._run = database.run
        self._read = database.read
        self._rows = database.rows

    async def add_upload(
        self, upload_id: str, token_hash: str, person_id: str | None, content: str, most_bytes: int
    ) -> bool:
        """Store a record, unless all uploads together would exceed `most_bytes`.

        Returns whether it was stored.
        """

        def add(connection: sa.Connection) -> bool:
            lock_until_commit(connection, "uploads")
            if (connection.scalar(sa.select(sa.func.sum(uploads.c.size))) or 0) + len(content) > most_bytes:
                return False
            row = {"id": upload_id, "token_hash": token_hash, "size": len(content), "content": content}
            connection.execute(uploads.insert(), row | {"person_id": person_id, "added": clock.now()})
            return True

        return await self._run(add)

    async def owner(self, upload_id: str) -> tuple[str, str | None] | None:
        """The hash of the upload's token, and its person."""
        query = sa.select(uploads.c.token_hash, uploads.c.person_id).filter_by(id=upload_id)
        return next((tuple(row) for row in await self._rows(query)), None)

    async def uploads_of(self, person_id: str) -> list[UploadListed]:
        query = sa.select(uploads.c.id, uploads.c.added).filter_by(person_id=person_id)
        return [
            {"id": row.id, "added": row.added} for row in await self._rows(query.order_by(sa.desc("added")))
        ]

    async def content(self, upload_id: str) -> str | None:
        return await self._text(sa.select(uploads.c.content).where(uploads.c.id == upload_id))

    async def delete_upload(self, upload_id: str) -> None:
        await self._run(lambda connection: connection.execute(uploads.delete().filter_by(id=upload_id)))

    async def review(self, source: GameSource) -> str | None:
        """The stored review as JSON. None if there is none, or if another version of the method made it."""
        return await self._text(sa.select(reviews.c.content).filter_by(method=METHOD, **_owner(source)))

    async def add_pending_review(self, source: GameSource) -> None:
        """Store that a review was requested, so that any process can make it, also after a restart."""

        def note(connection: sa.Connection) -> None:
            own = reviews.delete().filter_by(**_owner(source))
            if _exists(connection, source):
                connection.execute(own.where(reviews.c.method != METHOD))
                insert_if_new(connection, reviews, method=METHOD, **_owner(source))

        await self._run(note)

    async def delete_pending_review(self, source: GameSource) -> None:
        statement = reviews.delete().filter_by(content=None, **_owner(source))
        await self._run(lambda connection: connection.execute(statement))

    async def pending_reviews(self) -> list[GameSource]:
        owners = sa.select(reviews.c.table_id, reviews.c.upload_id)
        query = owners.where(reviews.c.content.is_(None)).order_by(reviews.c.number)
        rows = await self._rows(query)
        return [
            GameSource("tables", table) if table else GameSource("records", upload) for table, upload in rows
        ]

    async def save_review(self, source: GameSource, content: str) -> None:
        """Store a finished review, unless its game was deleted while it ran."""
        statement = reviews.update().filter_by(content=None, **_owner(source))
        values = {"method": METHOD, "content": content}
        await self._run(lambda connection: connection.execute(statement, values))

    async def _text(self, query: sa.Select[str]) -> str | None:
        return await self._read(lambda connection: connection.scalar(query))


def _owner(source: GameSource) -> dict[str, str]:
    return {"table_id" if source.kind == "tables" else "upload_id": source.id}


def _exists(connection: sa.Connection, source: GameSource) -> bool:
    ids = (tables if source.kind == "tables" else uploads).c.id
    return connection.scalar(sa.select(ids).where(ids == source.id)) is not None
