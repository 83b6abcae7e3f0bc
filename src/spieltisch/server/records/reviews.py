"""Reviews are made one at a time, in the order in which they were asked for, and then stored."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Awaitable, Callable

from spieltisch.lab.analysis.findings import Review
from spieltisch.server.errors import Refusal
from spieltisch.server.limits import Capacity, Limits
from spieltisch.server.records import jobs, messages
from spieltisch.server.records.replays import Replay
from spieltisch.server.records.repository import GameSource, RecordRepository
from spieltisch.server.records.schemas import ReviewSeen
from spieltisch.server.workers.pool import WorkerPool

REMEMBERED_FAILURES = 100

log = logging.getLogger(__name__)


class ReviewQueue:
    def __init__(
        self,
        repository: RecordRepository,
        limits: Limits,
        replay_of: Callable[[GameSource], Awaitable[Replay]],
    ) -> None:
        self._repository = repository
        self._limits = limits
        self._replay_of = replay_of
        self._pool = WorkerPool("reviews")
        self._capacity = Capacity(limits.reviews, messages.MANY_REVIEWS(), 60)
        self._queue: deque[GameSource] = deque()
        """The games to review. The review of the first is running."""
        self._progress = 0.0
        self._failed: deque[GameSource] = deque(maxlen=REMEMBERED_FAILURES)
        self._working: asyncio.Task[None] | None = None

    async def status(self, source: GameSource) -> ReviewSeen:
        if source in self._queue:
            ahead = self._queue.index(source)
            if ahead:
                return ReviewSeen(status="waiting", ahead=ahead)
            return ReviewSeen(status="running", progress=self._progress)
        if content := await self._repository.review(source):
            return ReviewSeen(status="done", progress=1, review=Review.model_validate_json(content))
        if source in self._queue:
            return await self.status(source)
        return ReviewSeen(status="failed" if source in self._failed else "none")

    async def start(self, source: GameSource) -> ReviewSeen:
        """Queue a review, unless it is already waiting, running or done."""
        seen = await self.status(source)
        if seen.status not in ("none", "failed"):
            return seen
        self._capacity.check(len(self._queue))
        self._enqueue(source)
        await self._repository.add_pending_review(source)
        return await self.status(source)

    async def resume(self) -> None:
        """Queue the reviews that were waiting or running when the server stopped."""
        for source in await self._repository.pending_reviews():
            self._enqueue(source)

    async def close(self) -> None:
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working])
        await self._pool.close()

    def _enqueue(self, source: GameSource) -> None:
        self._queue.append(source)
        if len(self._queue) == 1:
            self._working = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._queue:
            source = self._queue[0]
            try:
                await self._review(source)
            except Exception as failure:
                log.warning("The review of %s failed: %s", source.api, failure)
                self._failed.append(source)
                with contextlib.suppress(Refusal):
                    await self._repository.delete_pending_review(source)
            self._queue.popleft()
            self._progress = 0.0

    async def _review(self, source: GameSource) -> None:
        if not await self._repository.has(source):
            return
        content = await self._pool.run(
            jobs.review_record,
            (await self._replay_of(source)).record,
            self._limits.review_iterations,
            seconds=self._limits.review_seconds,
            progress=self._set_progress,
        )
        await self._repository.save_review(source, content)

    def _set_progress(self, done: int, total: int) -> None:
        self._progress = done / max(total, 1)
