"""A PostgreSQL database that any number of processes share."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from spieltisch.server import messages
from spieltisch.server.db.database import Claim, Database, Result, Work
from spieltisch.server.db.postgres.engine import (
    CONNECTIONS,
    Address,
    cause_of,
    engine_for,
    is_away,
    migrated_connection,
)
from spieltisch.server.db.postgres.sessions import Listener, Sender
from spieltisch.server.db.statements import lock_key
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.tokens import new_id

LOCK_NOT_AVAILABLE = "55P03"
_LOCK_KEYS = sa.text(
    "SELECT classid::bigint << 32 | objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND granted "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)

log = logging.getLogger(__name__)


class PostgresDatabase(Database):
    shared = True

    def __init__(self, folder: Path, url: str) -> None:
        super().__init__(folder)
        address, process = Address(url), new_id()
        with migrated_connection(address):
            pass
        self._engine = engine_for(address)
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ")
        self._single_statements = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._threads = ThreadPoolExecutor(CONNECTIONS, "database")
        # If its connection was cut, so were most likely those in the pool.
        self._listener = Listener(address, self._deliver_from_thread, process, self._engine.dispose)
        self._sender = Sender(address, self._deliver_from_thread, process)

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        async with super().lifespan():
            for session in (self._listener, self._sender):
                session.start()
                await asyncio.to_thread(session.tried.wait)
            yield

    def close(self) -> None:
        self._threads.shutdown()
        self._sender.stop()
        self._listener.stop()
        self._engine.dispose()

    async def run(self, work: Work[Result]) -> Result:
        return await self._in_thread(self._engine, work)

    async def read(self, work: Work[Result]) -> Result:
        return await self._in_thread(self._snapshots, work)

    async def rows(self, query: sa.Executable, values: Mapping[str, Any] | None = None) -> Sequence[Any]:
        return await self._in_thread(
            self._single_statements, lambda connection: connection.execute(query, values).all()
        )

    def notify(self, topic: str, *values: object) -> None:
        self._sender.send(topic, *values)

    @contextlib.asynccontextmanager
    async def claim(self, name: str) -> AsyncIterator[Claim]:
        claim = Claim()
        try:
            await asyncio.wrap_future(self._sender.change_claim(name, claim, wanted=True))
            yield claim
        finally:
            self._sender.change_claim(name, claim, wanted=False)

    async def unclaimed(self, names: Collection[str]) -> list[str]:
        taken = {key for (key,) in await self.rows(_LOCK_KEYS)} if names else set()
        return [name for name in names if lock_key(name) not in taken]

    def _deliver_from_thread(self, topic: str, *values: object) -> None:
        self._loop.call_soon_threadsafe(self._deliver, topic, *values)

    async def _in_thread(self, engine: sa.Engine, work: Work[Result]) -> Result:
        def transaction() -> Result:
            # Otherwise all that has queued would wait its turn to time out.
            if not self._listener.connected:
                raise DatabaseFailed(messages.DATABASE_AWAY())
            with engine.begin() as connection:
                return work(connection)

        try:
            return await asyncio.wrap_future(self._threads.submit(transaction))
        except sa.exc.DBAPIError as failure:
            cause = cause_of(failure.orig)
            log.error("The database failed: %s.", cause)
            if is_away(failure.orig):
                raise DatabaseFailed(messages.DATABASE_AWAY()) from None
            locked = getattr(failure.orig, "sqlstate", None) == LOCK_NOT_AVAILABLE
            message = messages.DATABASE_LOCKED() if locked else messages.DATABASE_FAILED(cause=cause)
            raise DatabaseFailed(message) from None
