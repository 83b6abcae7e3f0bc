"""The pool of bot processes. A bot that fails costs its own process and nothing else."""

import asyncio
import logging
import multiprocessing
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing import resource_tracker
from typing import TypeVar, cast

from spieltisch.core.state import State
from spieltisch.lab.agents import AgentFailed, Factory
from spieltisch.lab.analysis.hints import Hint, hint
from spieltisch.lab.runners.processes import usable_cores
from spieltisch.server.tables.changes import DICE
from spieltisch.server.tables.jobs import choose, consult, prepare, work
from spieltisch.server.timing import Timing

WORKERS = min(4, usable_cores())
START_SECONDS = 60.0
# An agent is interrupted when its time is up, and has this long to say where.
GRACE_SECONDS = 2.0

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class BotFailed(Exception):
    pass


class Thinker:
    """One worker process. Its methods block."""

    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.agents: set[Factory] = set()
        """Those that it has made."""
        self._ready = False
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=work, args=(far_end,), daemon=True)
        shield_children_from_ctrl_c()
        with far_end:
            self.process.start()

    def ask(self, task: Callable[[], Result], seconds: float, grace: float = 0) -> Result:
        job = pickle.dumps(task)
        try:
            if not self._ready:
                self._answer(START_SECONDS)
                self._ready = True
            self._pipe.send((job, 2 * (seconds + grace)))
            answer = self._answer(seconds, grace)
        except (EOFError, OSError):
            raise BotFailed("its process ended") from None
        if isinstance(answer, str):
            raise BotFailed(answer)
        return cast(Result, answer)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()

    def _answer(self, seconds: float, grace: float = 0) -> object:
        if not self._pipe.poll(seconds + grace):
            raise BotFailed(f"it gave no answer in {seconds:g} seconds")
        return self._pipe.recv()


class Thinkers:
    """Processes start when they are first needed."""

    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self._threads = ThreadPoolExecutor(WORKERS, "thinker")
        self._lock = threading.Lock()
        self._idle: list[Thinker] = []
        self._busy: set[Thinker] = set()
        self._closed = False
        self._unmade: dict[Factory, AgentFailed] = {}

    async def choose(self, level: str, state: State, table_id: str) -> int:
        """The bot's move, or a random legal one if it crashes or overruns."""
        actions = state.actions()
        if len(actions) == 1:
            return actions[0]
        try:
            action = await self._run(partial(choose, level, self._timing.thinking, state))
            if action not in actions:
                raise BotFailed(f"it chose the illegal move {action}")
        except Exception as failure:
            log.warning("The %s bot at table %s failed, and moves at random: %s", level, table_id, failure)
            return DICE.choice(actions)
        return action

    async def consult(self, factory: Factory, state: State) -> int:
        """The move of a user's own agent. Raises `AgentFailed`."""
        actions = state.actions()
        if len(actions) == 1:
            return actions[0]
        if unmade := self._unmade.get(factory):
            raise AgentFailed(str(unmade), unmade.trace)
        try:
            answer = await self._in_turn(partial(self._consult, factory, state), factory)
        except Exception as failure:
            answer = AgentFailed(f"The agent {factory.name} was stopped: {failure}.")
        if isinstance(answer, AgentFailed):
            raise answer
        return answer

    async def hint(self, state: State) -> list[Hint]:
        """Raises `BotFailed` if the search crashes or overruns."""
        return await self._run(partial(hint, state, seconds=self._timing.thinking))

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for thinker in self._busy:
                thinker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for thinker in self._idle:
            thinker.stop()

    async def _run(self, task: Callable[[], Result]) -> Result:
        return await self._in_turn(lambda thinker: thinker.ask(task, self._timing.overrun))

    async def _in_turn(self, use: Callable[[Thinker], Result], agent: Factory | None = None) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._think, use, agent)

    def _consult(self, factory: Factory, state: State, thinker: Thinker) -> int | AgentFailed:
        if factory not in thinker.agents and (failure := self._prepare(factory, thinker)):
            return failure
        overrun = self._timing.overrun
        return thinker.ask(partial(consult, factory, overrun, state), overrun, GRACE_SECONDS)

    def _prepare(self, factory: Factory, thinker: Thinker) -> AgentFailed | None:
        loading, begun, failure = self._timing.loading, time.monotonic(), None
        try:
            failure = thinker.ask(partial(prepare, factory, loading), loading, GRACE_SECONDS)
        except BotFailed as cause:
            failure = AgentFailed(f"The agent {factory.name} was stopped: {cause}.")
            raise
        finally:
            # Otherwise every move would wait as long again.
            if time.monotonic() - begun >= loading and failure:
                message = f"{failure} Its factory is not tried again until the server restarts."
                self._unmade[factory] = AgentFailed(message, failure.trace)
        if failure is None:
            thinker.agents.add(factory)
        return failure

    def _think(self, use: Callable[[Thinker], Result], agent: Factory | None) -> Result:
        thinker = self._take(agent)
        try:
            answer = use(thinker)
        except BaseException:
            with self._lock:
                self._busy.remove(thinker)
                thinker.stop()
            raise
        with self._lock:
            self._busy.remove(thinker)
            self._idle.append(thinker)
        return answer

    def _take(self, agent: Factory | None) -> Thinker:
        with self._lock:
            if self._closed:
                raise BotFailed("the server is stopping")
            # One that has made the agent is taken first.
            self._idle.sort(key=lambda thinker: agent in thinker.agents)
            while self._idle and not self._idle[-1].process.is_alive():
                self._idle.pop().stop()
            thinker = self._idle.pop() if self._idle else Thinker()
            self._busy.add(thinker)
            return thinker


def shield_children_from_ctrl_c() -> None:
    """A child inherits this thread's signal mask, so it prints no traceback even while it starts."""
    if sys.platform != "win32":
        # Starting the tracker resets the mask, so that comes first.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
