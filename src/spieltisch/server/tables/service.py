"""All tables of a server. Each is loaded when it is asked for, and leaves memory when it is idle."""

import asyncio
import contextlib
import json
import logging
import time
import weakref
from collections import OrderedDict, deque
from collections.abc import AsyncIterator, Sequence

from spieltisch.core.errors import Error, quoted
from spieltisch.core.game import Game
from spieltisch.core.registry import box_named
from spieltisch.server.db.database import Database
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.limits import Capacity, Limits, RateLimiter
from spieltisch.server.packs.origins import pack_in_play
from spieltisch.server.roster import Roster
from spieltisch.server.tables import messages
from spieltisch.server.tables.agent_failures import AgentFailureLog
from spieltisch.server.tables.autoplayer import Autoplayer
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.errors import DamagedTable, NoSuchTable
from spieltisch.server.tables.lessons import ActiveLesson, stored_lesson
from spieltisch.server.tables.options import DEFAULT_OPTIONS, TableOptions
from spieltisch.server.tables.repository import StoredTable, TableRepository
from spieltisch.server.tables.seats import Seat, plays_alone
from spieltisch.server.tables.table import Table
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
        self._agent_failures = AgentFailureLog(database.folder)
        self._autoplayer = Autoplayer(timing, roster, self._agent_failures)
        self.hint_service = self._autoplayer.hint_service
        # A table that a request, a socket or a task still holds stays here, so it never exists twice.
        self._tables: weakref.WeakValueDictionary[str, Table] = weakref.WeakValueDictionary()
        self._recent: OrderedDict[str, tuple[float, Table]] = OrderedDict()
        self._loading: dict[str, asyncio.Task[Table]] = {}

    @contextlib.asynccontextmanager
    async def lifespan(self) -> AsyncIterator[None]:
        """While the server runs, resume the tables that a restart interrupted, and evict idle ones."""
        background = [asyncio.create_task(self._resume()), asyncio.create_task(self._evict_idle_tables())]
        try:
            yield
        finally:
            pending = [*background, *self._loading.values()]
            for task in pending:
                task.cancel()
            await asyncio.gather(*pending, return_exceptions=True)
            await self._autoplayer.close()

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
            self._bot_capacity.check(self._autoplayer.bot_tables)
        await table.hand_over(token, number, bot)

    async def delete(self, table: Table, token: str | None) -> None:
        await table.delete(token)
        self._recent.pop(table.id, None)
        await self._agent_failures.delete_records(table)

    async def get(self, table_id: str) -> Table:
        """The table with this id, loaded from the database if it is not in memory."""
        table = self._tables.get(table_id)
        if table is None or table.deleted:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.create_task(self._load(table_id))
            table = await asyncio.shield(self._loading[table_id])
        self._recent[table_id] = (time.monotonic(), table)
        self._recent.move_to_end(table_id)
        if len(self._recent) > self._limits.idle_tables:
            self._recent.popitem(last=False)
        return table

    def _new_id(self, seats: Sequence[Seat]) -> str:
        if any(seat.bot for seat in seats):
            self._bot_capacity.check(self._autoplayer.bot_tables)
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
                change = await asyncio.to_thread(_replay, stored)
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

    async def _resume(self) -> None:
        for table_id in await self._repository.due():
            try:
                await self.get(table_id)
            except Error:
                continue
            except Exception:
                log.exception("The table %s cannot be opened.", table_id)


def _replay(stored: StoredTable) -> TableChange:
    """Rebuild a stored table by replaying its moves and notices."""
    box = box_named(stored.game)
    if stored.revision > box.revision:
        raise DamagedTable(messages.NEWER_RULES(game=box.title))
    game = box.load(json.loads(stored.options), json.loads(stored.pack), stored.revision)
    if len(stored.seats) != game.players:
        raise DamagedTable(messages.WRONG_SEATS(seats=len(stored.seats), players=game.players))
    # Fill this function's cache here, in a thread, so that the event loop does not have to.
    pack_in_play(game)
    change = TableChange(game.start(), stored.seats, stored.hold, stored.held, rematch=stored.rematch)
    change.hints = plays_alone(stored.seats) if stored.hints is None else stored.hints
    change.active_lesson = stored_lesson(game, stored.lesson)
    change.options = stored.table_options
    notices = deque(stored.notices)
    if any(notice.seat not in range(game.players) for notice in notices):
        raise DamagedTable(messages.UNKNOWN_SEAT_IN_LOG())
    for number, move in enumerate((*stored.moves, None)):
        while notices and notices[0].moves <= number:
            notice = notices.popleft()
            change.add_notice(notice.seat, notice.bot, notice.kind)
        if move is not None:
            change.make_move(move.text, move.chosen)
    if stored.last_move:
        change.hold_last_move(stored.last_move)
    if stored.open_choices is not None:
        change.undo_points = change.undo_points[max(0, len(change.undo_points) - stored.open_choices) :]
    return change
