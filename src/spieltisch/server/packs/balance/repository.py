"""The SQL for balance reports."""

from typing import Any

import sqlalchemy as sa

from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import balance_reports as reports
from spieltisch.server.db.schema import uploaded_packs
from spieltisch.server.db.statements import insert_if_new, lock_until_commit
from spieltisch.server.limits import Capacity
from spieltisch.server.packs.balance.jobs import Report
from spieltisch.server.packs.balance.schemas import PackVersion


class BalanceRepository:
    def __init__(self, database: Database) -> None:
        self._run = database.run
        self._rows = database.rows

    async def pending(self) -> list[PackVersion]:
        query = sa.select(reports.c.pack_id, reports.c.version).where(reports.c.place.is_not(None))
        return [PackVersion(*row) for row in await self._rows(query.order_by(reports.c.place))]

    async def counts(self, about: PackVersion) -> tuple[int, int]:
        """The games in the stored report, and those last asked for."""
        query = sa.select(reports.c.games, reports.c.wanted).filter_by(**about._asdict())
        return next((tuple(row) for row in await self._rows(query)), (0, 0))

    async def html(self, about: PackVersion) -> str | None:
        query = sa.select(reports.c.content).filter_by(**about._asdict())
        return next((row.content for row in await self._rows(query)), None)

    async def add_pending(self, about: PackVersion, wanted: int, capacity: Capacity) -> None:
        """Store that a report was requested, so that any process can make it, also after a restart."""

        def add(connection: sa.Connection) -> None:
            lock_until_commit(connection, "balance reports")
            pack = sa.select(uploaded_packs.c.id).filter_by(id=about.pack_id).with_for_update()
            if connection.scalar(pack) is None:
                return
            queue = sa.select(sa.func.count(reports.c.place), sa.func.max(reports.c.place))
            count, last = connection.execute(queue).one()
            capacity.check(count)
            insert_if_new(connection, reports, wanted=wanted, games=0, **about._asdict())
            connection.execute(
                _change(about).filter_by(place=None).values(wanted=wanted, place=(last or 0) + 1)
            )

        await self._run(add)

    async def finish(self, about: PackVersion, report: Report | None) -> None:
        """End the wait, and store the report unless the stored one has more games."""

        def finish(connection: sa.Connection) -> None:
            connection.execute(_change(about).values(place=None))
            if report:
                smaller = _change(about).where(reports.c.games <= report.games)
                connection.execute(smaller.values(games=report.games, content=report.html))

        await self._run(finish)


def _change(about: PackVersion) -> Any:
    return reports.update().filter_by(**about._asdict())
