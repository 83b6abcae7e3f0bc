"""Make the moves that wait for no person."""

import asyncio
import contextlib
import logging
import time
import weakref

from spieltisch.core.state import CHANCE
from spieltisch.lab.agents import AgentFailed
from spieltisch.server.errors import DatabaseFailed
from spieltisch.server.roster import FALLBACK_BOT, Roster
from spieltisch.server.tables.agent_failures import AgentFailureLog
from spieltisch.server.tables.bots import WORKERS, Bots
from spieltisch.server.tables.changes import AGENT_FAILED, SYSTEM_RANDOM, TableChange
from spieltisch.server.tables.hints import HintService
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.turn_budget import TurnBudget
from spieltisch.server.timing import Timing

RETRY_SECONDS = 2.0
# A game with more decisions than this in a turn shows them faster, so that the turn takes no longer.
FULL_PACE_DECISIONS = 3
# A turn's pauses grow shorter, so that together they last no longer than this many of `Timing.pace`.
PAUSES_A_TURN = 2.5

log = logging.getLogger(__name__)


class Autoplayer:
    """Ends holds when their time is up, and moves for bots at a pace that people can follow."""

    def __init__(self, timing: Timing, roster: Roster, agent_failures: AgentFailureLog) -> None:
        self._roster = roster
        self._agent_failures = agent_failures
        self._timing = timing
        self._bots = Bots(timing)
        self.hint_service = HintService(self._bots)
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
        table.listeners.add(lambda: self._start_if_due(reference()))
        self._start_if_due(table)

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.hint_service.close()
        await self._bots.close()

    def _start_if_due(self, table: Table | None) -> None:
        if table is not None and table.due and table.id not in self._tasks and not self._closed:
            self._tasks[table.id] = asyncio.create_task(self._play_while_due(table))

    async def _play_while_due(self, table: Table) -> None:
        thinking, pauses = TurnBudget(self._timing.turn), TurnBudget(PAUSES_A_TURN * self._timing.pace)
        try:
            while table.due:
                try:
                    await self._step(table, thinking, pauses)
                except DatabaseFailed:
                    await table.wait(table.version, RETRY_SECONDS)
        except Exception:
            log.exception("The table %s cannot go on.", table.id)
        finally:
            del self._tasks[table.id]
            self._waiting_for_bots.discard(table.id)

    async def _step(self, table: Table, thinking: TurnBudget, pauses: TurnBudget) -> None:
        """Make one change. It is dropped if a person changes the table first."""
        version, before, change = table.version, table.state, table.begin_change()
        began = time.monotonic()
        level = None if table.held or table.state.actor == CHANCE else table.seats[table.state.actor].bot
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
                await table.wait(version, table.shown_at + pace - time.monotonic())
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
