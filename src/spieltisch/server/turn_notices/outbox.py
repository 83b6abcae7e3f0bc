"""Send to other services in the background, so that a slow one holds up nothing but its own notices."""

import asyncio
import concurrent.futures
import contextlib
import logging
import threading
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from spieltisch.server.turn_notices.schemas import Outcome

MOST_WAITING = 1000
RETRY_SECONDS = (5.0, 30.0, 120.0)
LONGEST_PAUSE = 600.0

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    """The result of one attempt."""

    outcome: Outcome
    cause: str = ""
    """For the log, and so without an address."""
    retry_after: float | None = None
    """The least pause before another attempt. None means that there is no use in one."""


class Outbox:
    """The queue of one service."""

    def __init__(self, name: str, at_once: int) -> None:
        self._name = name
        self._slots = asyncio.Semaphore(at_once)
        self._waiting = 0

    async def deliver(
        self, attempt: Callable[[], Answer], is_wanted: Callable[[], Awaitable[bool]] | None = None
    ) -> Outcome:
        """Make an attempt, which blocks, in its turn. With `is_wanted`, repeat it while that holds."""
        if self._waiting >= MOST_WAITING:
            answer = Answer("failed", "too many notices wait for it")
        else:
            self._waiting += 1
            try:
                answer = await self._attempts(attempt, is_wanted)
            finally:
                self._waiting -= 1
        if answer.cause:
            log.warning("A turn notice was not sent to %s: %s.", self._name, answer.cause)
        return answer.outcome

    async def _attempts(
        self, attempt: Callable[[], Answer], is_wanted: Callable[[], Awaitable[bool]] | None
    ) -> Answer:
        pauses = list(RETRY_SECONDS if is_wanted else ())
        while True:
            async with self._slots:
                if is_wanted and not await is_wanted():
                    return Answer("failed")
                answer = await _in_daemon_thread(attempt)
            if answer.retry_after is None or answer.retry_after > LONGEST_PAUSE or not pauses:
                return answer
            await asyncio.sleep(max(pauses.pop(0), answer.retry_after))


async def _in_daemon_thread(attempt: Callable[[], Answer]) -> Answer:
    """A pool's threads would be missed by other work, and would be waited for when the server stops."""
    answer: concurrent.futures.Future[Answer] = concurrent.futures.Future()

    def run() -> None:
        try:
            result = attempt()
        except Exception as failure:
            # Its text may hold the address, which is a secret.
            result = Answer("failed", type(failure).__name__)
        with contextlib.suppress(concurrent.futures.InvalidStateError):
            answer.set_result(result)

    threading.Thread(target=run, name="turn notice", daemon=True).start()
    return await asyncio.wrap_future(answer)
