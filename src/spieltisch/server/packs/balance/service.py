"""Queue balance reports, make them and hand them out."""

import contextlib
import re
from collections.abc import AsyncIterator

from spieltisch.server.db.database import Database
from spieltisch.server.db.work_queue import WorkQueue
from spieltisch.server.errors import BadRequest, NotFound
from spieltisch.server.limits import Capacity, Limits
from spieltisch.server.packs import messages
from spieltisch.server.packs.balance import jobs
from spieltisch.server.packs.balance.repository import BalanceRepository
from spieltisch.server.packs.balance.schemas import BalanceSeen, PackVersion
from spieltisch.server.packs.service import PackService
from spieltisch.server.people.service import Credential
from spieltisch.server.workers.pool import ProgressCallback, WorkerPool

# For the game that is under way when the time is up, and for writing the report.
GRACE_SECONDS = 120.0
# Users' text cannot match this, since its angle brackets are escaped.
DOCUMENT = re.compile(r'<!doctype html>\s*<html lang="(\w+)">.*?</html>', re.DOTALL)


class BalanceService(WorkQueue[PackVersion, jobs.Report]):
    """Where a `version` is None, the newest is meant."""

    def __init__(self, database: Database, limits: Limits, packs: PackService) -> None:
        super().__init__(database, "balance report", PackVersion)
        self._repository = BalanceRepository(database)
        self._limits = limits
        self._packs = packs
        self._pool = WorkerPool("balance-reports")
        self._capacity = Capacity(limits.balance_reports, messages.MANY_REPORTS(), 60)

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(self._pool.close)
            await stack.enter_async_context(self._working())
            yield

    async def status(self, pack_id: str, version: int | None) -> BalanceSeen:
        about = await self._about(pack_id, version)
        under_way = await self._under_way(about)
        games, wanted = await self._repository.counts(about)
        seen = BalanceSeen(
            status="none", version=about.version, progress=0, ahead=0, games=games, wanted=wanted
        )
        if under_way:
            seen["status"], seen["progress"], seen["ahead"] = under_way
        elif self._has_failed(about):
            seen["status"] = "failed"
        elif games:
            seen["status"], seen["progress"] = "done", 1
        return seen

    async def start(self, pack_id: str, version: int | None, games: int) -> BalanceSeen:
        """Queue a report, unless one is waiting or running, or the stored one has that many games."""
        if games > self._limits.balance_games:
            raise BadRequest(messages.MANY_GAMES(most=self._limits.balance_games))
        seen = await self.status(pack_id, version)
        if seen["status"] in ("waiting", "running") or seen["games"] >= games:
            return seen
        about = PackVersion(pack_id, seen["version"])
        await self._repository.add_pending(about, games, self._capacity)
        try:
            return await self.status(*about)
        finally:
            self._announce(about)

    async def cancel(self, pack_id: str, version: int | None, credential: Credential) -> BalanceSeen:
        """End a report that is waiting or running. A stored one stays."""
        await self._packs.check_owner(pack_id, credential)
        about = await self._about(pack_id, version)
        await self._withdraw(about)
        return await self.status(*about)

    async def html(self, pack_id: str, version: int | None, language: str) -> str:
        """The report in this language. One that was stored in English alone stays so."""
        if (html := await self._repository.html(await self._about(pack_id, version))) is None:
            raise NotFound(messages.NO_REPORT())
        return next((each[0] for each in DOCUMENT.finditer(html) if each[1] == language), html)

    async def _about(self, pack_id: str, version: int | None) -> PackVersion:
        return PackVersion(pack_id, (await self._packs.get(pack_id, version))["version"])

    async def _pending(self) -> list[PackVersion]:
        return await self._repository.pending()

    async def _make(self, item: PackVersion, progress: ProgressCallback) -> jobs.Report:
        game, whole = (await self._packs.get(*item))["game"], await self._packs.whole_json(*item)
        _, wanted = await self._repository.counts(item)
        seconds = self._limits.balance_seconds
        return await self._pool.run(
            jobs.balance_report,
            game,
            whole,
            wanted,
            seconds,
            seconds=seconds + GRACE_SECONDS,
            progress=progress,
        )

    async def _save(self, item: PackVersion, result: jobs.Report) -> None:
        await self._repository.finish(item, result)

    async def _drop(self, item: PackVersion) -> None:
        await self._repository.finish(item, None)
