"""Reviews wait in the database. Each process makes one at a time: the oldest that no other has claimed."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Literal

from spieltisch.lab.analysis.findings import Review
from spieltisch.server.db.database import Database
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.limits import Capacity, Limits
from spieltisch.server.records import jobs, messages
from spieltisch.server.records.replays import Replay
from spieltisch.server.records.repository import GameSource, RecordRepository
from spieltisch.server.records.schemas import ReviewSeen
from spieltisch.server.tasks import running
from spieltisch.server.workers.pool import WorkerPool

REMEMBERED_FAILURES = 100
RETRY_SECONDS = 2.0
TOPIC = "review"

log = logging.getLogger(__name__)


class ReviewQueue:
    def __init__(
        self,
        database: Database,
        repository: RecordRepository,
        limits: Limits,
        replay_of: Callable[[GameSource], Awaitable[Replay]],
    ) -> None:
        self._database = database
        self._repository = repository
        self._limits = limits
        self._replay_of = replay_of
        self._pool = WorkerPool("reviews")
        self._capacity = Capacity(limits.reviews, messages.MANY_REVIEWS(), 60)
        self._progress: dict[GameSource, float] = {}
        """Of the reviews that run in any process."""
        self._failed: deque[GameSource] = deque(maxlen=REMEMBERED_FAILURES)
        self._work_waits = asyncio.Event()
        database.subscribe(TOPIC, self._note)

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        try:
            async with running(self._work(), self._database.keep_checking(self._look_for_work)):
                yield
        finally:
            await self._pool.close()

    async def status(self, source: GameSource) -> ReviewSeen:
        pending = await self._repository.pending_reviews()
        if source in pending:
            ahead = pending.index(source)
            if ahead and source not in self._progress:
                return ReviewSeen(status="waiting", ahead=ahead)
            return ReviewSeen(status="running", progress=self._progress.get(source, 0))
        if content := await self._repository.review(source):
            return ReviewSeen(status="done", progress=1, review=Review.model_validate_json(content))
        return ReviewSeen(status="failed" if source in self._failed else "none")

    async def start(self, source: GameSource) -> ReviewSeen:
        """Queue a review, unless it is already waiting, running or done."""
        seen = await self.status(source)
        if seen.status not in ("none", "failed"):
            return seen
        self._capacity.check(len(await self._repository.pending_reviews()))
        await self._repository.add_pending_review(source)
        try:
            return await self.status(source)
        finally:
            self._tell(source, "waiting")

    def _tell(self, source: GameSource, status: str, progress: float = 0.0) -> None:
        self._note(*source, status, progress)
        self._database.notify(TOPIC, *source, status, progress)

    def _note(self, kind: Literal["tables", "records"], game: str, status: str, progress: float) -> None:
        source = GameSource(kind, game)
        self._progress.pop(source, None)
        if status == "running":
            self._progress[source] = progress
        elif status == "failed":
            self._failed.append(source)
        elif status == "waiting":
            self._work_waits.set()

    async def _look_for_work(self) -> None:
        self._work_waits.set()

    async def _work(self) -> None:
        while await self._work_waits.wait():
            self._work_waits.clear()
            try:
                for source in await self._repository.pending_reviews():
                    async with self._database.claim(f"review {source.api}") as claim:
                        if claim.held and source in await self._repository.pending_reviews():
                            await self._review(source)
            except DatabaseFailed:
                await asyncio.sleep(RETRY_SECONDS)
                self._work_waits.set()

    async def _review(self, source: GameSource) -> None:
        loop = asyncio.get_running_loop()

        def progress(done: int, total: int) -> None:
            loop.call_soon_threadsafe(self._tell, source, "running", done / max(total, 1))

        self._tell(source, "running")
        try:
            content = await self._pool.run(
                jobs.review_record,
                (await self._replay_of(source)).record,
                self._limits.review_iterations,
                seconds=self._limits.review_seconds,
                progress=progress,
            )
        except DatabaseFailed:
            raise
        except Exception as failure:
            log.warning("The review of %s failed: %s", source.api, failure)
            self._tell(source, "failed")
            await self._repository.delete_pending_review(source)
            return
        while not await self._saved(source, content):
            await asyncio.sleep(RETRY_SECONDS)
        self._tell(source, "done")

    async def _saved(self, source: GameSource, content: str) -> bool:
        try:
            await self._repository.save_review(source, content)
        except DatabaseFailed:
            return False
        return True
