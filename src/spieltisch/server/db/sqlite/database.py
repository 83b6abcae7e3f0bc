"""The server's two connections to its SQLite file. No other process uses it, so nobody needs notifying."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import sqlalchemy as sa

from spieltisch.server import messages
from spieltisch.server.db.database import Claim, Database, Result, Work
from spieltisch.server.db.sqlite.engine import engine_for, is_locked, migrated_engine
from spieltisch.server.db.sqlite.writer import Writer
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.folder import lock_folder

log = logging.getLogger(__name__)


class SqliteDatabase(Database):
    """Locks the data folder, and keeps its database open until `close`."""

    shared = False

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self._lock = lock_folder(folder)
        try:
            self._engine = migrated_engine(folder)
        except BaseException:
            self._lock.close()
            raise
        self._writer = Writer(self._engine)
        self._reading_engine = engine_for(folder)
        self._reader = ThreadPoolExecutor(1, "database-reads")
        self._claimed: set[str] = set()

    def close(self) -> None:
        self._reader.shutdown()
        self._reading_engine.dispose()
        self._writer.close()
        self._engine.dispose()
        self._lock.close()

    async def run(self, work: Work[Result]) -> Result:
        return await _result_of(self._writer.submit(work))

    async def read(self, work: Work[Result]) -> Result:
        def transaction() -> Result:
            with self._reading_engine.begin() as connection:
                return work(connection)

        return await _result_of(self._reader.submit(transaction))

    def notify(self, topic: str, *values: object) -> None:
        """There is no other process."""

    @contextlib.asynccontextmanager
    async def claim(self, name: str) -> AsyncIterator[Claim]:
        claim = Claim(name not in self._claimed)
        self._claimed.add(name)
        try:
            yield claim
        finally:
            if claim.held:
                self._claimed.remove(name)

    async def unclaimed(self, names: Collection[str]) -> list[str]:
        return [name for name in names if name not in self._claimed]


async def _result_of(work: Future[Result]) -> Result:
    try:
        return await asyncio.wrap_future(work)
    except sa.exc.DBAPIError as failure:
        log.error("The database failed: %s.", failure.orig)
        message = (
            messages.DATABASE_LOCKED() if is_locked(failure) else messages.DATABASE_FAILED(cause=failure.orig)
        )
        raise DatabaseFailed(message) from None
