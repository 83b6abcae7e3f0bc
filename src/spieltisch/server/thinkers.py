"""The pool of bot processes. A bot that fails costs its own process and nothing else."""

import asyncio
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import resource_tracker

from spieltisch.core.state import State
from spieltisch.server.drafts import DICE
from spieltisch.server.timing import Timing
from spieltisch.server.worker import work

WORKERS = min(4, os.cpu_count() or 1)
START_SECONDS = 60.0

log = logging.getLogger(__name__)


class BotFailed(Exception):
    pass


class Thinker:
    """One worker process. Its methods block."""

    def __init__(self, overrun: float) -> None:
        context = multiprocessing.get_context("spawn")
        self._overrun = overrun
        self._ready = False
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=work, args=(far_end, 2 * overrun), daemon=True)
        _shield_children_from_ctrl_c()
        with far_end:
            self.process.start()

    def ask(self, job: bytes) -> int:
        try:
            if not self._ready:
                self._answer(START_SECONDS)
                self._ready = True
            self._pipe.send_bytes(job)
            answer = self._answer(self._overrun)
        except (EOFError, OSError):
            raise BotFailed("its process ended") from None
        if not isinstance(answer, int):
            raise BotFailed(answer)
        return answer

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()

    def _answer(self, seconds: float) -> object:
        if not self._pipe.poll(seconds):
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

    async def choose(self, level: str, state: State, table_id: str) -> int:
        """The bot's move, or a random legal one if it crashes or overruns."""
        actions = state.actions()
        if len(actions) == 1:
            return actions[0]
        try:
            action = await asyncio.get_running_loop().run_in_executor(
                self._threads, self._think, level, state
            )
            if action not in actions:
                raise BotFailed(f"it chose the illegal move {action}")
        except Exception as failure:
            log.warning("The %s bot at table %s failed, and moves at random: %s", level, table_id, failure)
            return DICE.choice(actions)
        return action

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for thinker in self._busy:
                thinker.process.kill()
        self._threads.shutdown(cancel_futures=True)
        for thinker in self._idle:
            thinker.stop()

    def _think(self, level: str, state: State) -> int:
        job = pickle.dumps((level, self._timing.thinking, state))
        thinker = self._take()
        try:
            action = thinker.ask(job)
        except BaseException:
            with self._lock:
                self._busy.remove(thinker)
                thinker.stop()
            raise
        with self._lock:
            self._busy.remove(thinker)
            self._idle.append(thinker)
        return action

    def _take(self) -> Thinker:
        with self._lock:
            if self._closed:
                raise BotFailed("the server is stopping")
            while self._idle and not self._idle[-1].process.is_alive():
                self._idle.pop().stop()
            thinker = self._idle.pop() if self._idle else Thinker(self._timing.overrun)
            self._busy.add(thinker)
            return thinker


def _shield_children_from_ctrl_c() -> None:
    """A child inherits this thread's signal mask, so it prints no traceback even while it starts."""
    if sys.platform != "win32":
        # Starting the tracker resets the mask, so that comes first.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
