"""The dealer does what waits for no person: it ends holds, and moves for bots at a pace people can follow."""

import asyncio
import contextlib
import logging
import time
import weakref

from spieltisch.core.state import CHANCE
from spieltisch.lab.agents import AgentFailed
from spieltisch.server.errors import StoreFailed
from spieltisch.server.roster import DEPUTY, Roster
from spieltisch.server.tables.agent_failures import Mishaps
from spieltisch.server.tables.bots import WORKERS, Bots
from spieltisch.server.tables.changes import AGENT_FAILED, DICE, Draft
from spieltisch.server.tables.hints import Hinter
from spieltisch.server.tables.table import Table
from spieltisch.server.timing import Timing

RETRY_SECONDS = 2.0
# A game with more decisions than this in a turn shows them faster, so that the turn takes no longer.
UNHURRIED_DECISIONS = 3

log = logging.getLogger(__name__)


class Dealer:
    def __init__(self, timing: Timing, roster: Roster, mishaps: Mishaps) -> None:
        self._roster = roster
        self._mishaps = mishaps
        self._timing = timing
        self._bots = Bots(timing)
        self.hinter = Hinter(self._bots)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._at_bots: set[str] = set()
        # Tables without people queue here first, so that a person waits for a few of their moves at most.
        self._unattended = asyncio.Semaphore(WORKERS)
        self._closed = False

    @property
    def bot_tables(self) -> int:
        """How many tables wait for a bot's move."""
        return len(self._at_bots)

    def attend(self, table: Table) -> None:
        """Look after this table from now on. It has a task only while the server has the next move."""
        # A strong reference would make a cycle, and keep an idle table in memory.
        attended = weakref.ref(table)
        table.watchers.add(lambda: self._wake(attended()))
        self._wake(table)

    async def close(self) -> None:
        self._closed = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.hinter.close()
        await self._bots.close()

    def _wake(self, table: Table | None) -> None:
        if table is not None and table.due and table.id not in self._tasks and not self._closed:
            self._tasks[table.id] = asyncio.create_task(self._deal(table))

    async def _deal(self, table: Table) -> None:
        try:
            while table.due:
                try:
                    await self._step(table)
                except StoreFailed:
                    await table.wait(table.version, RETRY_SECONDS)
        except Exception:
            log.exception("The table %s cannot go on.", table.id)
        finally:
            del self._tasks[table.id]
            self._at_bots.discard(table.id)

    async def _step(self, table: Table) -> None:
        """Make one change. It is dropped if a person changes the table first."""
        version, draft = table.version, table.draft()
        level = None if table.held or table.state.actor == CHANCE else table.seats[table.state.actor].bot
        if table.held:
            await table.wait(version, self._timing.hold)
            if table.version != version:
                return
            draft.go_on()
        else:
            if level is None:
                draft.go_on()
            elif draft.scripted:
                draft.choose_for_bot(table.game.action(draft.scripted[0]))
            else:
                draft.choose_for_bot(await self._think(table, level, draft))
            if draft.hold and draft.events:
                pace = self._timing.pace * min(1, UNHURRIED_DECISIONS / table.game.box.decisions_a_turn)
                await table.wait(version, table.shown_at + pace - time.monotonic())
        await table.advance(version, draft)

    async def _think(self, table: Table, level: str, draft: Draft) -> int:
        self._at_bots.add(table.id)
        state, game = draft.state, table.game.name
        async with self._unattended if all(seat.bot for seat in table.seats) else contextlib.nullcontext():
            guest = self._roster.guest(level, game)
            if guest is None:
                level = level if self._roster.offers(level, game) else DEPUTY
                return await self._bots.bot_move(level, state, table.id)
            try:
                return await self._bots.agent_move(guest.factory, state)
            except AgentFailed as failure:
                await self._mishaps.report(table, state.actor, guest.name, failure)
        # People learn no more than this: what an agent says may hold its cards, or the server's paths.
        draft.note(state.actor, level, AGENT_FAILED)
        return DICE.choice(state.actions())
