"""Reviews are made one at a time, in the order in which they were asked for, and then stored."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Awaitable, Callable

from spieltisch.lab.analysis.findings import Review
from spieltisch.server.errors import Refusal
from spieltisch.server.limits import Capacity, Limits
from spieltisch.server.records import jobs
from spieltisch.server.records.replays import Replay
from spieltisch.server.records.repository import Archive, Source
from spieltisch.server.records.schemas import ReviewSeen
from spieltisch.server.workers.pool import WorkerPool

REMEMBERED_FAILURES = 100

log = logging.getLogger(__name__)


class Reviews:
    def __init__(
        self, archive: Archive, limits: Limits, replay_of: Callable[[Source], Awaitable[Replay]]
    ) -> None:
        self._archive = archive
        self._limits = limits
        self._replay_of = replay_of
        self._pool = WorkerPool("reviews")
        self._capacity = Capacity(limits.reviews, "Too many reviews are waiting. Try again in a minute.", 60)
        self._queue: deque[Source] = deque()
        """The first one is running."""
        self._progress = 0.0
        self._failed: deque[Source] = deque(maxlen=REMEMBERED_FAILURES)
        self._working: asyncio.Task[None] | None = None

    async def seen(self, source: Source) -> ReviewSeen:
        if source in self._queue:
            ahead = self._queue.index(source)
            if ahead:
                return ReviewSeen(status="waiting", ahead=ahead)
            return ReviewSeen(status="running", progress=self._progress)
        if content := await self._archive.review(source):
            return ReviewSeen(status="done", progress=1, review=Review.model_validate_json(content))
        if source in self._queue:
            return await self.seen(source)
        return ReviewSeen(status="failed" if source in self._failed else "none")

    async def start(self, source: Source) -> ReviewSeen:
        """Asking again changes nothing, unless the last try has failed."""
        seen = await self.seen(source)
        if seen.status not in ("none", "failed"):
            return seen
        self._capacity.check(len(self._queue))
        self._line_up(source)
        await self._archive.note_wish(source)
        return await self.seen(source)

    async def resume(self) -> None:
        """Take up those that were waiting or running when the server stopped."""
        for source in await self._archive.wishes():
            self._line_up(source)

    async def close(self) -> None:
        if self._working:
            self._working.cancel()
            await asyncio.wait([self._working])
        await self._pool.close()

    def _line_up(self, source: Source) -> None:
        self._queue.append(source)
        if len(self._queue) == 1:
            self._working = asyncio.create_task(self._work())

    async def _work(self) -> None:
        while self._queue:
            source = self._queue[0]
            try:
                await self._make(source)
            except Exception as failure:
                log.warning("The review of %s failed: %s", source.api, failure)
                self._failed.append(source)
                with contextlib.suppress(Refusal):
                    await self._archive.drop_wish(source)
            self._queue.popleft()
            self._progress = 0.0

    async def _make(self, source: Source) -> None:
        if not await self._archive.has(source):
            return
        content = await self._pool.run(
            jobs.reviewed,
            (await self._replay_of(source)).record,
            self._limits.review_iterations,
            seconds=self._limits.review_seconds,
            progress=self._advance,
        )
        await self._archive.keep_review(source, content)

    def _advance(self, done: int, total: int) -> None:
        self._progress = done / max(total, 1)
