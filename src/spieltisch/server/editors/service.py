"""Where drafts are checked and drawn: in a process of their own, so that no table waits for them."""

import contextlib
import logging
from collections.abc import AsyncIterator, Callable
from typing import Any

from spieltisch.server.errors import BadRequest, TooMuch
from spieltisch.server.limits import Limits, TableQuota
from spieltisch.server.workers.pool import ErrandFailed, Errands, Overrun

log = logging.getLogger(__name__)


class Desk:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._errands = Errands("drafts")
        self._quota = TableQuota(limits.drafts_a_minute, "sent {} drafts")
        self._waiting = 0

    @contextlib.asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await self._errands.close()

    async def work(self, client: str, job: Callable[..., dict[str, Any]], *values: object) -> dict[str, Any]:
        if self._waiting >= self._limits.drafts_at_once:
            raise TooMuch("The server has too many drafts to check. Try again in a moment.", 1)
        self._quota.take(client)
        self._waiting += 1
        try:
            return await self._errands.run(job, *values, seconds=self._limits.check_seconds)
        except Overrun:
            raise BadRequest("Checking this draft takes too long. Undo your last change.") from None
        except ErrandFailed as failure:
            log.error("The work on a draft failed: %s", failure)
            raise BadRequest("This draft cannot be checked. Undo your last change.") from None
        finally:
            self._waiting -= 1
