"""What the features need from a database: storing, notifying other processes, and claiming work."""

import asyncio
import contextlib
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa

from spieltisch.server.db.schema import tables
from spieltisch.server.errors import DatabaseFailed

POLL_SECONDS = 2.0
RECONNECTED = "reconnected"
"""The topic on which a process tells itself that notifications from it or to it may have been lost."""

Result = TypeVar("Result")
Work = Callable[[sa.Connection], Result]


@dataclass
class Claim:
    """The right to do a piece of work. It lapses if the process loses its connection to the database."""

    held: bool = False


class Database(ABC):
    """All methods are for the event loop, and raise `DatabaseFailed` if the database cannot be used."""

    shared: bool
    """Whether other processes change the data too, so that what is in memory may be out of date."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._handlers: defaultdict[str, list[Callable[..., None]]] = defaultdict(list)

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await asyncio.to_thread(self.close)

    @abstractmethod
    def close(self) -> None:
        """Blocks until the work under way is done."""

    # Storing.

    @abstractmethod
    async def run(self, work: Work[Result]) -> Result:
        """Run `work` in a transaction, in another thread. Other writes may wait for it, so keep it short."""

    @abstractmethod
    async def read(self, work: Work[Result]) -> Result:
        """Run `work`, which only reads, on one snapshot. It sees each earlier commit, and waits for none."""

    async def rows(self, query: sa.Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        """As `read`, for a single statement."""
        return await self.read(lambda connection: connection.execute(query, values).all())

    async def check_readable(self) -> None:
        await self.rows(sa.select(tables.c.id).limit(1))

    # Notifying.

    @abstractmethod
    def notify(self, topic: str, *values: object) -> None:
        """Have the other processes call their handlers for `topic` with these values of JSON.

        It returns at once. A notification can be lost, so `keep_checking` what must not be missed.
        """

    def subscribe(self, topic: str, handler: Callable[..., None]) -> None:
        self._handlers[topic].append(handler)

    async def keep_checking(self, check: Callable[[], Awaitable[None]]) -> None:
        """Call `check` now. While other processes may change the data, or if it fails, call it again."""
        while True:
            with contextlib.suppress(DatabaseFailed):
                await check()
                if not self.shared:
                    return
            await asyncio.sleep(POLL_SECONDS)

    def _deliver(self, topic: str, *values: object) -> None:
        for handler in self._handlers.get(topic, ()):
            handler(*values)

    # Claiming.

    @abstractmethod
    def claim(self, name: str) -> contextlib.AbstractAsyncContextManager[Claim]:
        """Try to claim the work with this name for the `with` block. A process that dies loses its claims."""

    @abstractmethod
    async def unclaimed(self, names: Collection[str]) -> list[str]:
        """Those of the names that no process has claimed, in their order."""
