"""The server's connection to its database, which all repositories share."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa

from spieltisch.server import messages
from spieltisch.server.db.engine import open_database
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

    def close(self) -> None:
        self._writer.close()
        self._engine.dispose()
        self._lock.close()

    async def check_readable(self) -> None:
        await self.run(lambda connection: connection.scalar(sa.select(tables.c.id).limit(1)))

    async def run(self, work: Callable[[sa.Connection], Result]) -> Result:
        """Run `work` in a transaction on the only connection.

        All other queries wait for it, so keep it short.
        """
        try:
            return await asyncio.wrap_future(self._writer.submit(work))
        except sa.exc.DBAPIError as failure:
            log.error("The database failed: %s.", failure.orig)
            raise DatabaseFailed(messages.DATABASE_FAILED(cause=failure.orig)) from None
