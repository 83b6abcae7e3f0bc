"""Run the editors' jobs in a worker process of their own, so that no table waits for them."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Callable
from typing import Any

from spieltisch.server.editors import messages
from spieltisch.server.errors import BadRequest
from spieltisch.server.limits import Capacity, Limits, RateLimiter
from spieltisch.server.workers.errors import JobFailed, JobTimedOut
from spieltisch.server.workers.pool import WorkerPool

log = logging.getLogger(__name__)

LINES_A_DRAFT = 4
"""A line is read at each key, so a client may send so many times more of them than drafts."""


class EditorService:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._pool = WorkerPool("drafts", most_bytes=limits.check_bytes)
        self._rate_limiter = RateLimiter(limits.drafts_a_minute, "sent {} drafts")
        self._line_limiter = RateLimiter(LINES_A_DRAFT * limits.drafts_a_minute, "sent {} drafts")
        self._line_turn = asyncio.Lock()
        self._capacity = Capacity(limits.drafts_at_once, messages.MANY_DRAFTS(), 1)

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await self._pool.close()

    async def run_at_once(
        self, client: str, job: Callable[..., dict[str, Any]], *values: object
    ) -> dict[str, Any]:
        """Run a job of a few milliseconds in one thread, where it waits for no check of a draft."""
        self._line_limiter.take(client)
        async with self._line_turn:
            return await asyncio.to_thread(job, *values)

    async def run_job(
        self, client: str, job: Callable[..., dict[str, Any]], *values: object
    ) -> dict[str, Any]:
        with self._capacity.slot():
            self._rate_limiter.take(client)
            try:
                return await self._pool.run(job, *values, seconds=self._limits.check_seconds)
            except JobTimedOut:
                raise BadRequest(messages.SLOW_CHECK()) from None
            except JobFailed as failure:
                log.error("The work on a draft failed: %s", failure)
                raise BadRequest(messages.CHECK_FAILED()) from None
