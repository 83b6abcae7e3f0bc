"""Make the moves that wait for no person."""

import asyncio
import contextlib
import logging
import time
import weakref

from spieltisch.lab.agents import AgentFailed
from spieltisch.server.db.database import Claim, Database
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.roster import FALLBACK_BOT, Roster
from spieltisch.server.tables.agent_failures import AgentFailureLog
from spieltisch.server.tables.bots import WORKERS, Bots
from spieltisch.server.tables.changes import SYSTEM_RANDOM, TableChange
from spieltisch.server.tables.notices import AGENT_FAILED
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.turn_budget import TurnBudget
from spieltisch.server.tasks import cancel_all
from spieltisch.server.timing import Timing

RETRY_SECONDS = 2.0
FIRST_CLAIM_PAUSE = 0.05
# A game with more decisions than this in a turn shows them faster, so that the turn takes no longer.
FULL_PACE_DECISIONS = 3
# A turn's pauses grow shorter, so that together they last no longer than this many of `Timing.pace`.
PAUSES_A_TURN = 2.5

log = logging.getLogger(__name__)


class Autoplayer:
    """Ends holds when their time is up, and moves for bots at a pace that people can follow.

    Only the process that has claimed a table's id does so. The one that made the table due asks first.
    """

    def __init__(
        self, database: Database, bots: Bots, timing: Timing, roster: Roster, agent_failures: AgentFailureLog
    ) -> None:
        self._database = database
        self._roster = roster
        self._agent_failures = agent_failures
        self._timing = timing
        self._bots = bots
        self._stuck: weakref.WeakKeyDictionary[Table, int] = weakref.WeakKeyDictionary()
        """The version at which a table could not go on."""
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._waiting_for_bots: set[str] = set()
        # Tables with only bots queue here first, so that they cannot fill the queue ahead of people.
        self._bots_only_slots = asyncio.Semaphore(WORKERS)
        self._closed = False

    @property
    def bot_tables(self) -> int:
        """How many tables wait for a bot's move."""
        return len(self._waiting_for_bots)

    def watch(self, table: Table) -> None:
        """Play for this table from now on. A task runs for it only while the server has the next move."""
        # A strong reference would make a cycle, and keep an idle table in memory.
        reference = weakref.ref(table)
        table.listeners.add(lambda: self._take_up_own_change(reference()))
        self.take_up(table)

    def take_up(self, table: Table) -> None:
        idle = not self.is_busy_with(table) and self._stuck.get(table) != table.version
        if table.due and idle and not self._closed:
            self._tasks[table.id] = asyncio.create_task(self._claim_and_play(table))

    def is_busy_with(self, table: Table) -> bool:
        return table.id in self._tasks

    async def close(self) -> None:
        self._closed = True
        await cancel_all(self._tasks.values())

    def _take_up_own_change(self, table: Table | None) -> None:
        if table is not None and table.changed_here:
            self.take_up(table)

    async def _claim_and_play(self, table: Table) -> None:
        """Another process may be just letting go of the table, so ask until that one has changed it."""
        first_version, pause = table.version, FIRST_CLAIM_PAUSE
        try:
            while table.due and (table.changed_here or table.version == first_version):
                async with self._database.claim(table.id) as claim:
                    if claim.held:
                        await self._play_while_due(table, claim)
                        continue
                await table.wait(table.version, pause)
                pause = min(2 * pause, RETRY_SECONDS)
        except Exception:
            self._stuck[table] = table.version
            log.exception("The table %s cannot go on.", table.id)
        finally:
            del self._tasks[table.id]
            self._waiting_for_bots.discard(table.id)

    async def _play_while_due(self, table: Table, claim: Claim) -> None:
        thinking, pauses = TurnBudget(self._timing.turn), TurnBudget(PAUSES_A_TURN * self._timing.pace)
        # The process that had the claim before may have moved.
        with contextlib.suppress(DatabaseFailed):
            await table.refresh()
        while table.due and claim.held:
            try:
                await self._step(table, thinking, pauses)
            except DatabaseFailed:
                await table.wait(table.version, RETRY_SECONDS)

    async def _step(self, table: Table, thinking: TurnBudget, pauses: TurnBudget) -> None:
        """Make one change. It is dropped if a person changes the table first."""
        version, before, change = table.version, table.state, table.begin_change()
        began = time.monotonic()
        level = change.bot
        if table.held:
            await table.wait(version, self._timing.hold)
            if table.version != version:
                return
            change.resume()
        else:
            if level is None:
                change.resume()
            elif change.remaining_script:
                change.choose_for_bot(table.game.action(change.remaining_script[0]))
            else:
                change.choose_for_bot(await self._choose_move(table, level, change, thinking))
            if change.paced and change.events:
                pace = self._timing.pace * min(1, FULL_PACE_DECISIONS / table.game.box.decisions_a_turn)
                # A learner is to see each step of a lesson.
                if not table.remaining_script:
                    pace = min(pace, pauses.allowance(before))
                chosen = time.monotonic()
                await table.wait(version, table.shown_at + pace - chosen)
                thinking.spend(before.actor, time.monotonic() - chosen)
            pauses.spend(before.actor, time.monotonic() - began)
        for budget in thinking, pauses:
            budget.follow(before, (move.text for move in change.moves))
        await table.advance(version, change)

    async def _choose_move(self, table: Table, level: str, change: TableChange, budget: TurnBudget) -> int:
        self._waiting_for_bots.add(table.id)
        state, game = change.state, table.game.name
        async with (
            self._bots_only_slots if all(seat.bot for seat in table.seats) else contextlib.nullcontext()
        ):
            agent = self._roster.agent(level, game)
            if agent is None:
                level = level if self._roster.offers(level, game) else FALLBACK_BOT
                return await self._bots.bot_move(level, state, table.id, budget)
            try:
                return await self._bots.agent_move(agent.factory, state)
            except AgentFailed as failure:
                await self._agent_failures.report(table, state.actor, agent.name, failure)
        # The log gives no details, since an agent's error may show its cards or the server's paths.
        change.add_notice(state.actor, level, AGENT_FAILED)
        return SYSTEM_RANDOM.choice(state.actions())
