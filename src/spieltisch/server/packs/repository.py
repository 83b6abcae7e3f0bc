"""The SQL for uploaded packs and their earlier versions."""

import itertools
import json
from typing import Any, cast

import sqlalchemy as sa

from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import balance_reports, pack_versions, uploaded_packs
from spieltisch.server.db.statements import lock_until_commit
from spieltisch.server.errors import Conflict
from spieltisch.server.limits import Limits
from spieltisch.server.packs import messages
from spieltisch.server.packs.jobs import CheckedPack
from spieltisch.server.packs.schemas import PackSeen, VersionSeen

_SELECT_FACTS = sa.select(*uploaded_packs.c["id", "changed", "version", "facts"])
_COUNT = sa.select(sa.func.count(uploaded_packs.c.id))


class PackRepository:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._limits = limits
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

    async def replace(self, pack_id: str, checked: CheckedPack, version: int | None) -> PackSeen | None:
        """Store a pack's next version. Raises `Conflict` if a `version` is given and is not the newest.

        Returns None if the pack was deleted while the new file was being checked.
        """

        def replace(connection: sa.Connection) -> PackSeen | None:
            own = uploaded_packs.c["version", "changed", "facts", "whole", "text"]
            old = connection.execute(sa.select(*own).filter_by(id=pack_id).with_for_update()).first()
            if old is None:
                return None
            check_version(version, old.version)
            size = len(old.whole) + len(old.text.encode())
            connection.execute(pack_versions.insert(), old._asdict() | {"pack_id": pack_id, "size": size})
            new = _contents(checked) | {"version": old.version + 1}
            connection.execute(uploaded_packs.update().filter_by(id=pack_id), new)
            self._drop_oldest_versions(connection, pack_id)
            return _one(connection, pack_id)

        return await self._run(replace)

    def _drop_oldest_versions(self, connection: sa.Connection, pack_id: str) -> None:
        query = sa.select(pack_versions.c.version, pack_versions.c.size).filter_by(pack_id=pack_id)
        rows = connection.execute(query.order_by(pack_versions.c.version.desc())).all()
        totals = itertools.accumulate(row.size for row in rows)
        fitting = sum(total <= self._limits.pack_version_bytes for total in totals)
        if dropped := rows[min(max(fitting, 1), self._limits.pack_versions) :]:
            for table in (pack_versions, balance_reports):
                older = table.delete().filter_by(pack_id=pack_id).where(table.c.version <= dropped[0].version)
                connection.execute(older)

    async def delete(self, pack_id: str) -> None:
        await self._run(lambda connection: connection.execute(uploaded_packs.delete().filter_by(id=pack_id)))

    async def all(self) -> list[PackSeen]:
        query = _SELECT_FACTS.order_by(uploaded_packs.c.changed.desc(), uploaded_packs.c.number.desc())
        return [
            _from_row(row) for row in await self._read(lambda connection: connection.execute(query).all())
        ]

    async def get(self, pack_id: str, version: int | None) -> PackSeen | None:
        row = await self._version(pack_id, version, "changed", "facts")
        return None if row is None else _from_row(row)

    async def versions(self, pack_id: str) -> list[VersionSeen]:
        """All that are kept, the newest first."""
        kept = _all_versions(pack_id, "changed", "facts")
        report = sa.and_(balance_reports.c.pack_id == pack_id, balance_reports.c.version == kept.c.version)
        query = sa.select(kept, balance_reports.c.games).outerjoin_from(kept, balance_reports, report)
        rows = await self._read(
            lambda connection: connection.execute(query.order_by(kept.c.version.desc())).all()
        )
        return [VersionSeen(**_from_row(row), balance_games=row.games or 0) for row in rows]

    async def owner(self, pack_id: str) -> tuple[str, str | None] | None:
        """The hash of the pack's token, and its person."""
        query = sa.select(uploaded_packs.c.token_hash, uploaded_packs.c.person_id).filter_by(id=pack_id)
        return await self._read(lambda connection: connection.execute(query).first())

    async def column(self, pack_id: str, version: int | None, name: str) -> str | None:
        row = await self._version(pack_id, version, name)
        return None if row is None else str(getattr(row, name))

    async def contents(self, pack_id: str, version: int) -> CheckedPack | None:
        row = await self._version(pack_id, version, "text", "whole", "facts")
        return None if row is None else CheckedPack(row.text, row.whole, json.loads(row.facts))

    async def _version(self, pack_id: str, version: int | None, *columns: str) -> Any:
        """These columns of a version, or of the newest."""
        if version is None:
            query = _newest(pack_id, *columns)
        else:
            query = sa.select(_all_versions(pack_id, *columns)).filter_by(version=version)
        return await self._read(lambda connection: connection.execute(query).first())


def check_version(version: int | None, newest: int) -> None:
    if version not in (None, newest):
        raise Conflict(messages.NEWER_VERSION(version=version, newest=newest))


def _newest(pack_id: str, *columns: str) -> sa.Select[Any]:
    return sa.select(*uploaded_packs.c["id", "version", *columns]).filter_by(id=pack_id)


def _all_versions(pack_id: str, *columns: str) -> sa.Subquery:
    earlier = sa.select(*pack_versions.c["pack_id", "version", *columns]).filter_by(pack_id=pack_id)
    return sa.union_all(_newest(pack_id, *columns), earlier).subquery()


def _contents(checked: CheckedPack) -> dict[str, Any]:
    facts = json.dumps(checked.facts)
    return {"changed": clock.now(), "facts": facts, "whole": checked.whole, "text": checked.text}


def _one(connection: sa.Connection, pack_id: str) -> PackSeen | None:
    row = connection.execute(_SELECT_FACTS.filter_by(id=pack_id)).first()
    return None if row is None else _from_row(row)


def _from_row(row: Any) -> PackSeen:
    return cast(
        PackSeen, {"id": row.id, **json.loads(row.facts), "changed": row.changed, "version": row.version}
    )
