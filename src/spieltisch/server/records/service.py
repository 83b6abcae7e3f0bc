"""Check and store uploaded records, and cache the most recently used replays."""

import asyncio
import contextlib
import logging
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from spieltisch.core.errors import BadRecord, quoted
from spieltisch.core.records import Record
from spieltisch.core.state import OVER
from spieltisch.server.db.database import Database
from spieltisch.server.errors import Forbidden, StorageFull
from spieltisch.server.limits import Limits, RateLimiter
from spieltisch.server.people.service import Credential
from spieltisch.server.records import jobs, messages
from spieltisch.server.records.errors import NoSuchUpload, NotOver, RecordTooCostly
from spieltisch.server.records.replays import Replay
from spieltisch.server.records.repository import GameSource, RecordRepository
from spieltisch.server.records.reviews import ReviewQueue
from spieltisch.server.records.schemas import UploadListed
from spieltisch.server.tables.service import TableService
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import hashed, new_id, new_token
from spieltisch.server.workers.errors import JobFailed, JobTimedOut
from spieltisch.server.workers.pool import WorkerPool

REPLAYS_IN_MEMORY = 16
HOUR = 3600

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Upload(NamedTuple):
    source: GameSource
    token: str
    checked: jobs.CheckedRecord


class RecordService:
    def __init__(self, database: Database, limits: Limits, tables: TableService) -> None:
        self._tables = tables
        self._limits = limits
        self._repository = RecordRepository(database)
        self._rate_limiter = RateLimiter(limits.uploads_a_minute, "uploaded {} files")
        self._pool = WorkerPool("record-checks", most_bytes=limits.check_bytes)
        # Only one thread, so that many people viewing replays cannot crowd out the event loop.
        self._thread = ThreadPoolExecutor(1, "replays")
        self._replays: OrderedDict[GameSource, Replay] = OrderedDict()
        self._loading = asyncio.Lock()
        self.reviews = ReviewQueue(database, self._repository, limits, self.replay)

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        try:
            async with self.reviews.lifespan():
                yield
        finally:
            await self._pool.close()
            await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)

    async def run_in_thread(self, work: Callable[..., Result], *values: object) -> Result:
        """Run replaying or drawing in the service's own thread, so that the event loop stays free."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *values)

    async def replay(self, source: GameSource) -> Replay:
        """The replay of an upload or a finished table.

        It checks that the game still exists and that a table's names are current, even if it is cached.
        """
        if source.kind == "records":
            await self._owner(source.id)
        elif (table := await self._tables.get(source.id)).state.actor != OVER:
            raise NotOver(messages.STILL_RUNNING())
        elif (cached := self._replays.get(source)) and not _same_names(cached.record, table):
            del self._replays[source]
        if source not in self._replays:
            async with self._loading:
                if source not in self._replays:
                    self._replays[source] = await self.run_in_thread(Replay, await self._record(source))
                    if len(self._replays) > REPLAYS_IN_MEMORY:
                        self._replays.popitem(last=False)
        self._replays.move_to_end(source)
        return self._replays[source]

    async def reviewable(self, source: GameSource, so_far: bool) -> Replay:
        """The replay of a game that may be reviewed and played on. With `so_far`, it may be unfinished."""
        replay = await self.replay(source)
        if replay.hides_secrets:
            raise NotOver(messages.UNFINISHED())
        if not replay.over and not so_far:
            raise NotOver(messages.NOT_SO_FAR())
        return replay

    async def upload(
        self, raw: bytes, client: str, person_id: str | None, pack_json: str | None = None
    ) -> Upload:
        """Check a file in the worker process and store it.

        The server's own process parses only checked records.
        """
        self._rate_limiter.take(client)
        limits = self._limits
        try:
            checked = await self._pool.run(
                jobs.check_record,
                raw,
                limits.record_moves,
                limits.record_seconds,
                pack_json,
                seconds=limits.check_seconds,
            )
        except JobTimedOut:
            raise RecordTooCostly(jobs.TOO_SLOW) from None
        except JobFailed as failure:
            log.warning("The check of an upload failed: %s", failure)
            raise BadRecord(messages.CHECK_FAILED()) from None
        source, token = GameSource("records", new_id()), new_token()
        if not await self._repository.add_upload(
            source.id, hashed(token), person_id, checked.content, limits.upload_bytes
        ):
            raise StorageFull(messages.STORAGE_FULL(), HOUR)
        return Upload(source, token, checked)

    async def uploads_of(self, person_id: str) -> list[UploadListed]:
        return await self._repository.uploads_of(person_id)

    async def is_uploader(self, upload_id: str, credential: Credential) -> bool:
        return credential.owns(*await self._owner(upload_id))

    async def delete(self, upload_id: str, credential: Credential) -> None:
        if not await self.is_uploader(upload_id, credential):
            raise Forbidden(messages.ONLY_UPLOADER())
        await self._repository.delete_upload(upload_id)
        self._replays.pop(GameSource("records", upload_id), None)

    async def _record(self, source: GameSource) -> Record:
        if source.kind == "tables":
            return await (await self._tables.get(source.id)).record(history=True)
        return await self.run_in_thread(
            Record.parse, _or_not_found(await self._repository.content(source.id), source.id)
        )

    async def _owner(self, upload_id: str) -> tuple[str, str | None]:
        return _or_not_found(await self._repository.owner(upload_id), upload_id)


def _same_names(record: Record, table: Table) -> bool:
    return [seat.name for seat in record.seats] == [seat.name for seat in table.seats]


def _or_not_found(stored: Result | None, upload_id: str) -> Result:
    if stored is None:
        raise NoSuchUpload(messages.NO_UPLOAD(record=quoted(upload_id)))
    return stored
