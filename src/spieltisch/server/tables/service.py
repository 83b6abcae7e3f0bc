"""All tables of a server. Each is loaded when it is asked for, and leaves memory when it is idle."""

import asyncio
import contextlib
import functools
import logging
import time
import weakref
from collections import OrderedDict
from collections.abc import AsyncIterator, Mapping, Sequence

from spieltisch.core.errors import Error, quoted
from spieltisch.core.game import Game
from spieltisch.core.state import OVER
from spieltisch.server.db.database import Database, Work
from spieltisch.server.db.news import LISTED, News
from spieltisch.server.errors import Conflict, DatabaseFailed, Forbidden
from spieltisch.server.limits import Capacity, Limits, RateLimiter
from spieltisch.server.roster import Roster
from spieltisch.server.tables import messages, seating, uptime
from spieltisch.server.tables.agent_failures import AgentFailureLog
from spieltisch.server.tables.autoplayer import Autoplayer
from spieltisch.server.tables.bots import Bots
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.errors import DamagedTable, NoSuchTable
from spieltisch.server.tables.hints import HintService
from spieltisch.server.tables.holdings import Holding, HoldingRepository
from spieltisch.server.tables.lessons import ActiveLesson
from spieltisch.server.tables.options import DEFAULT_OPTIONS, TableOptions
from spieltisch.server.tables.presence import SharedPresence
from spieltisch.server.tables.real_table.changes import first_change
from spieltisch.server.tables.rematches import rematch_opening
from spieltisch.server.tables.repository import CHANGES, TableRepository
from spieltisch.server.tables.restoring import restored
from spieltisch.server.tables.seats import Seat, plays_alone
from spieltisch.server.tables.table import Table
from spieltisch.server.tasks import Tasks, cancel_all, running
from spieltisch.server.timing import Timing
from spieltisch.server.tokens import Keys, new_id

log = logging.getLogger(__name__)


class TableService:
    """Creates, loads, caches and deletes tables."""

    def __init__(
        self, database: Database, timing: Timing, limits: Limits, roster: Roster, news: News
    ) -> None:
        self.news = news
        self.holdings = HoldingRepository(database)
        self.roster = roster
        self._limits = limits
        self.rate_limiter = RateLimiter(limits.tables_a_minute)
        self._bot_capacity = Capacity(limits.bot_tables, messages.BOTS_BUSY())
        self.sockets = Capacity(limits.sockets, messages.MANY_SOCKETS())
        self.sockets_a_table = Capacity(limits.sockets_a_table, messages.MANY_SOCKETS_AT_TABLE())
        self._repository = TableRepository(database)
        self.uptime = self._repository.uptime
        self.on_game_end = self._repository.on_game_end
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
        database.subscribe(CHANGES, lambda table_id, version: news.tell_here(table_id))

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        """While the server runs, take up the tables that nobody plays for, and evict idle ones."""
        checks = map(self._database.keep_checking, (self._take_up_unclaimed, self._follow_watched))
        with contextlib.suppress(DatabaseFailed):
            await self.uptime.beat()
        try:
            async with running(
                *checks, self._evict_idle_tables(), self._enforce_deadlines(), self.presence.run()
            ):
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
        table_id: str | None = None,
        first: Work[Sequence[Holding]] | None = None,
    ) -> Table:
        """Create and store a table. It starts after the moves of `opening`, which cannot be undone.

        `first` runs in the same transaction, and names the people who hold its tokens.
        """
        self._check_bots(seats)
        table_id = table_id or new_id()
        hints = plays_alone(seats) if hints is None else hints
        change = first_change(game.start(), seats, hold, options, hints=hints, active_lesson=active_lesson)
        await asyncio.to_thread(change.open_with, opening)
        await self._repository.add(table_id, host_hash, change, first)
        return await self._announced(table_id)

    async def rematch(self, table: Table, keys: Keys, client: str, rotate: bool) -> Table:
        def opening() -> tuple[str, TableChange]:
            self.rate_limiter.take(client)
            change = rematch_opening(table, rotate)
            self._check_bots(change.seats)
            return new_id(), change

        table.seats_of(keys)
        if not keys:
            raise Forbidden(messages.REMATCH_BY_SPECTATOR())
        if table.state.actor != OVER:
            raise Conflict(messages.REMATCH_BEFORE_END())
        return await self._announced(await table.add_rematch(opening))

    async def rematch_of(self, table_id: str) -> str | None:
        return await self._repository.rematch_of(table_id)

    async def new_link(self, table: Table, keys: Keys, number: int, token_hash: str, onwards: bool) -> None:
        """With `onwards`, the link also replaces that of the same person in the rematches that follow."""
        before = table.seats[number] if 0 <= number < len(table.seats) else None
        await seating.new_link(table, keys, number, token_hash)
        with contextlib.suppress(NoSuchTable):
            if onwards and before and table.rematch:
                rematch = await self.get(table.rematch)
                for at, seat in enumerate(rematch.seats):
                    if (seat.name, seat.token_hash) == (before.name, before.token_hash):
                        await self.new_link(rematch, keys, at, token_hash, onwards)
                        break

    async def hand_over(self, table: Table, keys: Keys, number: int, bot: str) -> None:
        bot = self.roster.resolve(bot, table.game.name)
        if table.is_host(keys):
            self._bot_capacity.check(self.bot_tables)
        await seating.hand_over(table, keys, number, bot)

    async def delete(self, table: Table, keys: Keys) -> None:
        people = await self.holdings.people_at(table.id)
        await table.delete(keys)
        self.news.tell(*people, *([LISTED] if table.options.listed else []))
        self._recent.pop(table.id, None)
        await self._agent_failures.delete_records(table.id)

    async def remove(self, table_id: str) -> bool:
        """Delete a table without its host's token, even a damaged one. Returns whether there was one."""
        people = await self.holdings.people_at(table_id)
        removed, table = await self._repository.delete(table_id), self._tables.get(table_id)
        if table:
            await table.follow(None)
            self._recent.pop(table_id, None)
        if removed:
            await self._agent_failures.delete_records(table_id)
        self.news.tell(table_id, LISTED, *people)
        return removed

    async def adopt_versions(self, versions: Mapping[str, int]) -> None:
        """Make all processes follow tables whose rows were changed directly, and now have these versions."""
        for table_id, version in versions.items():
            self._database.notify(CHANGES, table_id, version)
            if table := self._tables.get(table_id):
                await table.follow(version)

    def is_seen_here(self, table_id: str, seat: int) -> bool:
        """Whether the seat's player has the table in sight, on a socket of this process."""
        table = self._tables.get(table_id)
        return table is not None and table.presence.in_sight(table.seats[seat].token_hash)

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

    def _check_bots(self, seats: Sequence[Seat]) -> None:
        if any(seat.bot for seat in seats):
            self._bot_capacity.check(self.bot_tables)

    async def _announced(self, table_id: str) -> Table:
        """A table that is new to the lists that show it."""
        table = await self.get(table_id)
        listed = [LISTED] if table.options.listed else []
        self.news.tell(table_id, *listed, *await self.holdings.people_at(table_id))
        return table

    def _tell_of_end(self, listed: weakref.ref[Table]) -> None:
        if (table := listed()) and table.changed_here and table.state.actor == OVER:
            self.news.tell(LISTED)

    async def _enforce_deadlines(self) -> None:
        while True:
            await asyncio.sleep(uptime.BEAT_SECONDS)
            with contextlib.suppress(DatabaseFailed):
                await self.uptime.beat()
                for table_id in await self._repository.overdue():
                    with contextlib.suppress(NoSuchTable, DamagedTable):
                        await seating.enforce_deadline(await self.get(table_id))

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
            if not stored.summarised:
                with contextlib.suppress(DatabaseFailed):
                    await self._repository.summarise(table_id, stored.version, change)
            await self._note_missing_agents(table)
            table.listeners.add(functools.partial(self.news.tell_here, table_id))
            if table.options.listed:
                # A strong reference would make a cycle, and keep an idle table in memory.
                table.listeners.add(functools.partial(self._tell_of_end, weakref.ref(table)))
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
