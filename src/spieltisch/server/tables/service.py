"""All tables of a server. Each is loaded when it is asked for, and leaves memory when it is idle."""

import asyncio
import contextlib
import logging
import time
import weakref
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence

from spieltisch.core.errors import Error, quoted
from spieltisch.core.game import Game
from spieltisch.server.db.database import Database
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.limits import Capacity, Limits, RateLimiter
from spieltisch.server.roster import Roster
from spieltisch.server.tables import messages
from spieltisch.server.tables.agent_failures import AgentFailureLog
from spieltisch.server.tables.autoplayer import Autoplayer
from spieltisch.server.tables.bots import Bots
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.errors import DamagedTable, NoSuchTable
from spieltisch.server.tables.hints import HintService
from spieltisch.server.tables.lessons import ActiveLesson
from spieltisch.server.tables.options import DEFAULT_OPTIONS, TableOptions
from spieltisch.server.tables.presence import SharedPresence
from spieltisch.server.tables.repository import CHANGES, TableRepository
from spieltisch.server.tables.restoring import restored
from spieltisch.server.tables.seats import Seat, plays_alone
from spieltisch.server.tables.table import Table
from spieltisch.server.tasks import Tasks, cancel_all, running
from spieltisch.server.timing import Timing
from spieltisch.server.tokens import new_id

log = logging.getLogger(__name__)


class TableService:
    """Creates, loads, caches and deletes tables."""

    def __init__(self, database: Database, timing: Timing, limits: Limits, roster: Roster) -> None:
        self.roster = roster
        self._limits = limits
        self.rate_limiter = RateLimiter(limits.tables_a_minute)
        self._bot_capacity = Capacity(limits.bot_tables, messages.BOTS_BUSY())
        self.sockets = Capacity(limits.sockets, messages.MANY_SOCKETS())
        self.sockets_a_table = Capacity(limits.sockets_a_table, messages.MANY_SOCKETS_AT_TABLE())
        self._repository = TableRepository(database)
        self._database = database
        self._agent_failures = AgentFailureLog(database.folder)
        self.bots = Bots(timing)
        self.hint_service = HintService(self.bots, self._repository)
        self._autoplayer = Autoplayer(database, self.bots, timing, roster, self._agent_failures)
        self.presence = SharedPresence(database)
        # A table that a request, a socket or a task still holds stays here, so it never exists twice.
        self._tables: weakref.WeakValueDictionary[str, Table] = weakref.WeakValueDictionary()
        self._recent: OrderedDict[str, tuple[float, Table]] = OrderedDict()
        self._loading: dict[str, asyncio.Task[Table]] = {}
        self._unreadable: dict[str, int] = {}
        """The due tables that cannot be opened, with their versions, so that they are not tried again."""
        self._following = Tasks()
        database.subscribe(CHANGES, self._follow)

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        """While the server runs, take up the tables that nobody plays for, and evict idle ones."""
        checks = map(self._database.keep_checking, (self._take_up_unclaimed, self._follow_watched))
        try:
            async with running(*checks, self._evict_idle_tables(), self.presence.run()):
                yield
        finally:
            await cancel_all(self._loading.values())
            for part in (self._following, self._autoplayer, self.hint_service, self.bots):
                await part.close()

    @property
    def bot_tables(self) -> int:
        """How many tables wait for a bot's move in this process."""
        return self._autoplayer.bot_tables

    @property
    def in_memory(self) -> int:
        return len(self._tables)

    async def new_table(
        self,
        game: Game,
        seats: Sequence[Seat],
        hold: bool,
        host_hash: str,
        *,
        opening: Sequence[str] = (),
        hints: bool | None = None,
        active_lesson: ActiveLesson | None = None,
        options: TableOptions = DEFAULT_OPTIONS,
    ) -> Table:
        """Create and store a table. It starts after the moves of `opening`, which cannot be undone."""
        table_id = self._new_id(seats)
        hints = plays_alone(seats) if hints is None else hints
        change = TableChange(
            game.start(), seats, hold, hints=hints, active_lesson=active_lesson, options=options
        )
        await asyncio.to_thread(change.open_with, opening)
        await self._repository.add(table_id, host_hash, change)
        return await self.get(table_id)

    async def rematch(self, table: Table, token: str | None, client: str) -> Table:
        def counted_id() -> str:
            self.rate_limiter.take(client)
            return self._new_id(table.seats)

        return await self.get(await table.agree_rematch(token, counted_id))

    async def hand_over(self, table: Table, token: str | None, number: int, bot: str) -> None:
        bot = self.roster.resolve(bot, table.game.name)
        if table.is_host(token):
            self._bot_capacity.check(self.bot_tables)
        await table.hand_over(token, number, bot)

    async def delete(self, table: Table, token: str | None) -> None:
        await table.delete(token)
        self._recent.pop(table.id, None)
        await self._agent_failures.delete_records(table)

    async def get(self, table_id: str) -> Table:
        """The table with this id, with every change that any process has acknowledged."""
        table = self._tables.get(table_id)
        if table is None or table.deleted:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            table = await asyncio.shield(self._loading[table_id])
        await table.refresh()
        if table.deleted:
            raise NoSuchTable(messages.NO_TABLE(table=quoted(table_id)))
        self._recent[table_id] = (time.monotonic(), table)
        self._recent.move_to_end(table_id)
        if len(self._recent) > self._limits.idle_tables:
            self._recent.popitem(last=False)
        return table

    def _new_id(self, seats: Sequence[Seat]) -> str:
        if any(seat.bot for seat in seats):
            self._bot_capacity.check(self.bot_tables)
        return new_id()

    async def _evict_idle_tables(self) -> None:
        while True:
            await asyncio.sleep(self._limits.idle_seconds / 4)
            long_ago = time.monotonic() - self._limits.idle_seconds
            for table_id in [key for key, (asked, _) in self._recent.items() if asked <= long_ago]:
                del self._recent[table_id]

    async def _load(self, table_id: str) -> Table:
        try:
            stored = await self._repository.read(table_id)
            if stored is None:
                raise NoSuchTable(messages.NO_TABLE(table=quoted(table_id)))
            try:
                change = await asyncio.to_thread(restored, stored)
            except Exception as failure:
                log.error("The table %s cannot be opened: %r", table_id, failure)
                # An illegal move's message lists the legal ones, which may be secret.
                cause = failure if isinstance(failure, DamagedTable) else messages.SEE_LOG()
                raise DamagedTable(messages.CANNOT_OPEN(cause=cause)) from None
            table = Table(table_id, stored.host_hash, stored.version, change, self._repository)
            await self._note_missing_agents(table)
            self._tables[table_id] = table
            self._autoplayer.watch(table)
            return table
        finally:
            del self._loading[table_id]

    async def _note_missing_agents(self, table: Table) -> None:
        missing = {
            number
            for number, seat in enumerate(table.seats)
            if seat.bot and not self.roster.offers(seat.bot, table.game.name)
        }
        # A full disk is no reason not to show the table.
        with contextlib.suppress(DatabaseFailed):
            await table.note_missing_agents(missing)

    def _is_watched(self, table: Table) -> bool:
        """Whether a socket or the autoplayer waits for changes. Other tables catch up when asked for."""
        return bool(table.presence) or self._autoplayer.is_busy_with(table)

    def _follow(self, table_id: str, version: int | None) -> None:
        async def follow(table: Table) -> None:
            with contextlib.suppress(DatabaseFailed):
                await table.follow(version)

        table = self._tables.get(table_id)
        if table and self._is_watched(table) and (version is None or version > table.version):
            self._following.start(follow(table))

    async def _follow_watched(self) -> None:
        """Make up for notifications that were lost."""
        watched = [table for table in self._tables.values() if self._is_watched(table)]
        versions = await self._repository.versions([table.id for table in watched])
        for table in watched:
            self._follow(table.id, versions.get(table.id))

    async def _take_up_unclaimed(self) -> None:
        """Play for the tables whose process has stopped."""
        due = await self._repository.due()
        self._unreadable = {
            key: version for key, version in self._unreadable.items() if due.get(key) == version
        }
        for table_id in await self._database.unclaimed([key for key in due if key not in self._unreadable]):
            try:
                self._autoplayer.take_up(await self.get(table_id))
            except DatabaseFailed:
                raise
            except Exception as failure:
                self._unreadable[table_id] = due[table_id]
                if not isinstance(failure, Error):
                    log.exception("The table %s cannot be opened.", table_id)
