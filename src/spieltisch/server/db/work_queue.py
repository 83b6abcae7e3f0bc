"""Long work waits in the database. Each process does one piece at a time: the oldest that is unclaimed."""

import asyncio
import contextlib
import logging
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import AsyncIterator, Callable
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from spieltisch.server.db.database import Database
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.tasks import running

REMEMBERED_FAILURES = 100
RETRY_SECONDS = 2.0
WATCH_SECONDS = 2.0

Item = TypeVar("Item", bound=tuple[Any, ...])
Result = TypeVar("Result")

log = logging.getLogger(__name__)


class UnderWay(NamedTuple):
    status: Literal["waiting", "running"]
    progress: float = 0
    ahead: int = 0


class Withdrawn(Exception):
    """The item that is being worked on is no longer wanted."""


class WorkQueue(ABC, Generic[Item, Result]):
    """An item is a named tuple of JSON values. Work that a restart has interrupted begins again.

    Work on an item that is no longer pending ends when it next reports progress.
    """

    def __init__(self, database: Database, topic: str, item_type: Callable[..., Item]) -> None:
        self._database = database
        self._topic = topic
        self._item_type = item_type
        self._progress: dict[Item, float] = {}
        """Of the items that run in any process."""
        self._failed: deque[Item] = deque(maxlen=REMEMBERED_FAILURES)
        self._wanted: Item | None = None
        """The item that this process works on, unless it has been withdrawn."""
        self._work_waits = asyncio.Event()
        database.subscribe(topic, self._note)

    @abstractmethod
    async def _pending(self) -> list[Item]:
        """The items that wait or run, the oldest first."""

    @abstractmethod
    async def _make(self, item: Item, progress: Callable[[int, int], None]) -> Result:
        """Do the work. Any thread may call `progress` with the steps done and the steps in all.

        `progress` raises `Withdrawn` to end the work.
        """

    @abstractmethod
    async def _save(self, item: Item, result: Result) -> None:
        """Store the result, so that the item is no longer pending."""

    @abstractmethod
    async def _drop(self, item: Item) -> None:
        """Store that an item is no longer pending, although it has no result."""

    @contextlib.asynccontextmanager
    async def _working(self) -> AsyncIterator[None]:
        async with running(self._work(), self._database.keep_checking(self._look_for_work)):
            yield

    async def _under_way(self, item: Item) -> UnderWay | None:
        pending = await self._pending()
        if item not in pending:
            return None
        ahead = pending.index(item)
        if ahead and item not in self._progress:
            return UnderWay("waiting", ahead=ahead)
        return UnderWay("running", self._progress.get(item, 0))

    def _has_failed(self, item: Item) -> bool:
        return item in self._failed

    def _announce(self, item: Item) -> None:
        """Tell all processes that the item has become pending."""
        self._tell(item, "waiting")

    async def _withdraw(self, item: Item) -> None:
        """Take the item out of the queue, and end any process's work on it."""
        await self._drop(item)
        self._tell(item, "withdrawn")

    def _tell(self, item: Item, status: str, progress: float = 0.0) -> None:
        self._note(status, progress, *item)
        self._database.notify(self._topic, status, progress, *item)

    def _note(self, status: str, progress: float, *values: object) -> None:
        item = self._item_type(*values)
        self._progress.pop(item, None)
        if item in self._failed:
            self._failed.remove(item)
        if status == "running":
            self._progress[item] = progress
        elif status == "failed":
            self._failed.append(item)
        elif status == "waiting":
            self._work_waits.set()
        elif status == "withdrawn" and item == self._wanted:
            self._wanted = None

    async def _look_for_work(self) -> None:
        self._work_waits.set()

    async def _work(self) -> None:
        while await self._work_waits.wait():
            self._work_waits.clear()
            try:
                for item in await self._pending():
                    async with self._database.claim(self._name(item)) as claim:
                        if claim.held and item in await self._pending():
                            await self._work_on(item)
            except DatabaseFailed:
                await asyncio.sleep(RETRY_SECONDS)
                self._work_waits.set()

    async def _work_on(self, item: Item) -> None:
        loop = asyncio.get_running_loop()

        def progress(done: int, total: int) -> None:
            if item != self._wanted:
                raise Withdrawn
            loop.call_soon_threadsafe(self._tell, item, "running", done / max(total, 1))

        self._wanted = item
        self._tell(item, "running")
        try:
            async with running(self._watch(item)):
                result = await self._make(item, progress)
        except Withdrawn:
            self._tell(item, "done")
            return
        except DatabaseFailed:
            raise
        except Exception as failure:
            log.warning("The %s failed: %s", self._name(item), failure)
            self._tell(item, "failed")
            await self._drop(item)
            return
        while not await self._saved(item, result):
            await asyncio.sleep(RETRY_SECONDS)
        self._tell(item, "done")

    async def _watch(self, item: Item) -> None:
        """Notice when the item stops being pending because its game or pack has been deleted."""
        while item == self._wanted:
            await asyncio.sleep(WATCH_SECONDS)
            with contextlib.suppress(DatabaseFailed):
                if item not in await self._pending():
                    self._wanted = None

    async def _saved(self, item: Item, result: Result) -> bool:
        try:
            await self._save(item, result)
        except DatabaseFailed:
            return False
        return True

    def _name(self, item: Item) -> str:
        return f"{self._topic} of {'/'.join(map(str, item))}"
