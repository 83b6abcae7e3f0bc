"""The study itself: it takes uploads, and keeps the replays that were last looked at in memory."""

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
from spieltisch.server.errors import Forbidden, NoRoom
from spieltisch.server.limits import Limits, TableQuota
from spieltisch.server.records import jobs
from spieltisch.server.records.errors import HeavyRecord, NoSuchUpload, NotOver
from spieltisch.server.records.replays import Replay
from spieltisch.server.records.repository import Archive, Source
from spieltisch.server.records.reviews import Reviews
from spieltisch.server.tables.service import Hall
from spieltisch.server.tokens import hashed, new_id, new_token
from spieltisch.server.workers.errors import JobFailed, JobTimedOut
from spieltisch.server.workers.pool import WorkerPool

REPLAYS_IN_MEMORY = 16
HOUR = 3600

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Upload(NamedTuple):
    source: Source
    token: str
    checked: jobs.Checked


class Study:
    def __init__(self, database: Database, limits: Limits, hall: Hall) -> None:
        self._hall = hall
        self._limits = limits
        self._archive = Archive(database)
        self._quota = TableQuota(limits.uploads_a_minute, "uploaded {} files")
        self._pool = WorkerPool("record-checks")
        # One thread, so that however many people scrub, the event loop shares the interpreter with one.
        self._thread = ThreadPoolExecutor(1, "study")
        self._replays: OrderedDict[Source, Replay] = OrderedDict()
        self._loading = asyncio.Lock()
        self.reviews = Reviews(self._archive, limits, self.replay)

    @contextlib.asynccontextmanager
    async def opened(self) -> AsyncIterator[None]:
        try:
            await self.reviews.resume()
            yield
        finally:
            await self.reviews.close()
            await self._pool.close()
            await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)

    async def aside(self, work: Callable[..., Result], *values: object) -> Result:
        """Do some replaying or drawing off the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, *values)

    async def replay(self, source: Source) -> Replay:
        """A table has one only once its game is over. Nothing that is deleted is served from memory."""
        if source.kind == "records":
            await self._token_hash(source.id)
        elif (await self._hall.table(source.id)).state.actor != OVER:
            raise NotOver("The game is still running. Ask again when it is over.")
        if source not in self._replays:
            async with self._loading:
                if source not in self._replays:
                    self._replays[source] = await self.aside(Replay, await self._record(source))
                    if len(self._replays) > REPLAYS_IN_MEMORY:
                        self._replays.popitem(last=False)
        self._replays.move_to_end(source)
        return self._replays[source]

    async def finished(self, source: Source) -> Replay:
        replay = await self.replay(source)
        if not replay.over:
            raise NotOver("This record stops before the end of its game. Upload the whole game.")
        return replay

    async def upload(self, raw: bytes, client: str) -> Upload:
        """The server's own process never reads a file that the checker has not got through in time."""
        self._quota.take(client)
        limits = self._limits
        try:
            checked = await self._pool.run(
                jobs.check, raw, limits.record_moves, limits.record_seconds, seconds=limits.check_seconds
            )
        except JobTimedOut:
            raise HeavyRecord(jobs.TOO_SLOW) from None
        except JobFailed as failure:
            log.warning("The check of an upload failed: %s", failure)
            raise BadRecord("The record could not be checked. The server's log says why.") from None
        source, token = Source("records", new_id()), new_token()
        if not await self._archive.add_upload(source.id, hashed(token), checked.content, limits.upload_bytes):
            raise NoRoom("The server has no room for more uploads. Delete some of the earlier ones.", HOUR)
        return Upload(source, token, checked)

    async def is_uploader(self, upload_id: str, token: str | None) -> bool:
        return await self._token_hash(upload_id) == hashed(token or "")

    async def delete(self, upload_id: str, token: str | None) -> None:
        if not await self.is_uploader(upload_id, token):
            raise Forbidden("Only the uploader can do this. Send `token` as `Authorization: Bearer TOKEN`.")
        await self._archive.delete_upload(upload_id)
        self._replays.pop(Source("records", upload_id), None)

    async def _record(self, source: Source) -> Record:
        if source.kind == "tables":
            return await (await self._hall.table(source.id)).record()
        return await self.aside(Record.parse, _found(await self._archive.content(source.id), source.id))

    async def _token_hash(self, upload_id: str) -> str:
        return _found(await self._archive.token_hash(upload_id), upload_id)


def _found(stored: str | None, upload_id: str) -> str:
    if stored is None:
        raise NoSuchUpload(f"There is no record {quoted(upload_id)} on this server. Check the link.")
    return stored
