"""The server's connections to its database, which all repositories share."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from spieltisch.server import messages
from spieltisch.server.db.engine import engine_for, is_locked, open_database
from spieltisch.server.db.schema import tables
from spieltisch.server.db.writer import Writer
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.folder import lock_folder

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Database:
    """Locks the data folder, and keeps its database open until `close`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._lock = lock_folder(folder)
        try:
            self._engine = open_database(folder)
        except BaseException:
            self._lock.close()
            raise
        self._writer = Writer(self._engine)
        self._reading_engine = engine_for(folder)
        self._reader = ThreadPoolExecutor(1, "database-reads")

    def close(self) -> None:
        self._reader.shutdown()
        self._reading_engine.dispose()
        self._writer.close()
        self._engine.dispose()
        self._lock.close()

    async def check_readable(self) -> None:
        await self.read(lambda connection: connection.scalar(sa.select(tables.c.id).limit(1)))

    async def run(self, work: Callable[[sa.Connection], Result]) -> Result:
        """Run `work` in a transaction on the only connection that writes.

        All other writes wait for it, so keep it short.
        """
        return await _result_of(self._writer.submit(work))

    async def read(self, work: Callable[[sa.Connection], Result]) -> Result:
        """Run `work`, which only reads, on a second connection. It sees each commit, and waits for none."""

        def transaction() -> Result:
            with self._reading_engine.begin() as connection:
                return work(connection)

        return await _result_of(self._reader.submit(transaction))


async def _result_of(work: Future[Result]) -> Result:
    try:
        return await asyncio.wrap_future(work)
    except sa.exc.DBAPIError as failure:
        log.error("The database failed: %s.", failure.orig)
        message = (
            messages.DATABASE_LOCKED() if is_locked(failure) else messages.DATABASE_FAILED(cause=failure.orig)
        )
        raise DatabaseFailed(message) from None
