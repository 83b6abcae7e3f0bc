"""Get moves and hints from the bots' worker processes."""

import logging
import time
from functools import partial

from spieltisch.core.state import State
from spieltisch.lab.agents import AgentFailed, Factory
from spieltisch.lab.analysis.hints import Hint
from spieltisch.lab.runners.processes import usable_cores
from spieltisch.server.tables import jobs
from spieltisch.server.tables.changes import SYSTEM_RANDOM
from spieltisch.server.tables.turn_budget import TurnBudget
from spieltisch.server.timing import Timing
from spieltisch.server.workers.errors import JobFailed
from spieltisch.server.workers.pool import Worker, WorkerPool

WORKERS = min(4, usable_cores())
# An agent is interrupted when its time is up, and has this long to report where it was.
GRACE_SECONDS = 2.0

log = logging.getLogger(__name__)


class Bots:
    """Runs the built-in bots, users' own agents and the search for hints, all in one pool."""

    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        # Its processes stay when they are idle, since an agent may have taken minutes to load.
        self._pool = WorkerPool("bots", WORKERS, idle_seconds=None)
        self._timed_out_factories: dict[Factory, AgentFailed] = {}

    async def bot_move(self, level: str, state: State, table_id: str, budget: TurnBudget) -> int:
        """A built-in bot's move, or a random legal one if it crashes or overruns."""
        actions = state.actions()
        if len(actions) == 1:
            return actions[0]
        thinking, overrun = self._timing.thinking, self._timing.overrun
        most = budget.allowance(state)
        try:
            action, seconds = await self._pool.with_worker(
                lambda worker: worker.run(jobs.bot_move, level, thinking, most, state, seconds=overrun)
            )
            budget.spend(state.actor, seconds)
            if action not in actions:
                raise JobFailed(f"it chose the illegal move {action}")
        except Exception as failure:
            log.warning("The %s bot at table %s failed, and moves at random: %s", level, table_id, failure)
            return SYSTEM_RANDOM.choice(actions)
        return action

    async def agent_move(self, factory: Factory, state: State) -> int:
        """The move of a user's own agent. Raises `AgentFailed`."""
        actions = state.actions()
        if len(actions) == 1:
            return actions[0]
        if earlier := self._timed_out_factories.get(factory):
            raise AgentFailed(str(earlier), earlier.trace)
        try:
            return await self._pool.with_worker(partial(self._ask_agent, factory, state), prefer=factory)
        except Exception as failure:
            raise _as_agent_failure(factory, failure) from None

    async def hint(self, state: State) -> list[Hint]:
        """Raises `JobFailed` if the search crashes or overruns."""
        thinking, overrun = self._timing.thinking, self._timing.overrun
        return await self._pool.with_worker(
            lambda worker: worker.run(jobs.find_hints, state, thinking, seconds=overrun)
        )

    async def close(self) -> None:
        await self._pool.close()

    def _ask_agent(self, factory: Factory, state: State, worker: Worker) -> int:
        if factory not in worker.loaded:
            self._load_agent(factory, worker)
        seconds = self._timing.overrun
        return worker.run(jobs.agent_move, factory, seconds, state, seconds=seconds, grace=GRACE_SECONDS)

    def _load_agent(self, factory: Factory, worker: Worker) -> None:
        seconds, began = self._timing.loading, time.monotonic()
        try:
            worker.run(jobs.load_agent, factory, seconds, seconds=seconds, grace=GRACE_SECONDS)
        except (AgentFailed, JobFailed) as cause:
            # Otherwise every move would wait as long again.
            if time.monotonic() - began >= seconds:
                failure = _as_agent_failure(factory, cause)
                message = f"{failure} Its factory is not tried again until the server restarts."
                self._timed_out_factories[factory] = AgentFailed(message, failure.trace)
            raise
        worker.loaded.add(factory)


def _as_agent_failure(factory: Factory, cause: Exception) -> AgentFailed:
    if isinstance(cause, AgentFailed):
        return cause
    return AgentFailed(f"The agent {factory.name} was stopped: {cause}.")
