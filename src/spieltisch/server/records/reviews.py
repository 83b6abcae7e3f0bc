"""Reviews, which are made in the background."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

from spieltisch.lab.analysis.findings import Review
from spieltisch.server.db.database import Database
from spieltisch.server.db.work_queue import WorkQueue
from spieltisch.server.limits import Capacity, Limits
from spieltisch.server.records import jobs, messages
from spieltisch.server.records.replays import Replay
from spieltisch.server.records.repository import GameSource, RecordRepository
from spieltisch.server.records.schemas import ReviewSeen
from spieltisch.server.workers.pool import ProgressCallback, WorkerPool


class ReviewQueue(WorkQueue[GameSource, str]):
    def __init__(
        self,
        database: Database,
        repository: RecordRepository,
        limits: Limits,
        replay_of: Callable[[GameSource], Awaitable[Replay]],
    ) -> None:
        super().__init__(database, "review", GameSource)
        self._repository = repository
        self._limits = limits
        self._replay_of = replay_of
        self._pool = WorkerPool("reviews")
        self._capacity = Capacity(limits.reviews, messages.MANY_REVIEWS(), 60)

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(self._pool.close)
            await stack.enter_async_context(self._working())
            yield

    async def status(self, source: GameSource) -> ReviewSeen:
        if under_way := await self._under_way(source):
            if under_way.status == "waiting":
                return ReviewSeen(status="waiting", ahead=under_way.ahead)
            return ReviewSeen(status="running", progress=under_way.progress)
        if content := await self._repository.review(source):
            return ReviewSeen(status="done", progress=1, review=Review.model_validate_json(content))
        return ReviewSeen(status="failed" if self._has_failed(source) else "none")

    async def start(self, source: GameSource) -> ReviewSeen:
        """Queue a review, unless it is already waiting, running or done."""
        seen = await self.status(source)
        if seen.status not in ("none", "failed"):
            return seen
        self._capacity.check(len(await self._pending()))
        await self._repository.add_pending_review(source)
        try:
            return await self.status(source)
        finally:
            self._announce(source)

    async def _pending(self) -> list[GameSource]:
        return await self._repository.pending_reviews()

    async def _make(self, item: GameSource, progress: ProgressCallback) -> str:
        return await self._pool.run(
            jobs.review_record,
            (await self._replay_of(item)).record,
            self._limits.review_iterations,
            seconds=self._limits.review_seconds,
            progress=progress,
        )

    async def _save(self, item: GameSource, result: str) -> None:
        await self._repository.save_review(item, result)

    async def _drop(self, item: GameSource) -> None:
        await self._repository.delete_pending_review(item)
