"""A process of low priority that runs one job at a time. It is apart from the bots' processes."""

import asyncio
import contextlib
import faulthandler
import multiprocessing
import os
import pickle
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from spieltisch.core.errors import Error
from spieltisch.core.registry import box_named, game_names, register
from spieltisch.lab.runners.processes import follow_parent
from spieltisch.server.tables.bots import START_SECONDS, shield_children_from_ctrl_c
from spieltisch.server.tables.jobs import step_back

IDLE_SECONDS = 60.0

Progress = Callable[[int, int], None]
Result = TypeVar("Result")


class ErrandFailed(Exception):
    pass


class Overrun(ErrandFailed):
    pass


class Errands:
    """The process starts when it is needed, and ends when it has been idle for a while."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._lock = threading.Lock()
        self._process: BaseProcess | None = None
        self._pipe: Any = None
        self._closed = False
        self._rest: asyncio.TimerHandle | None = None

    async def run(
        self, job: Callable[..., Result], *values: object, seconds: float, progress: Progress | None = None
    ) -> Result:
        """`job(progress, *values)`, with its own errors. `progress` is called from another thread."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, self._ask, job, values, seconds, progress)
        finally:
            if self._rest:
                self._rest.cancel()
            self._rest = loop.call_later(IDLE_SECONDS, self._thread.submit, self._stop)

    async def close(self) -> None:
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()
        await asyncio.to_thread(self._thread.shutdown, cancel_futures=True)
        if self._rest:
            self._rest.cancel()
        self._stop()

    def _ask(
        self, job: Callable[..., Result], values: object, seconds: float, progress: Progress | None
    ) -> Result:
        try:
            self._start()
            # A game may be registered in this process alone.
            self._pipe.send((seconds, pickle.dumps(([*map(box_named, game_names())], job, values))))
            self._hear(START_SECONDS)
            deadline = time.monotonic() + seconds
            while isinstance(news := self._hear(deadline - time.monotonic()), _Step):
                if progress:
                    progress(*news)
        except (EOFError, OSError):
            self._stop()
            raise ErrandFailed("its process ended") from None
        except ErrandFailed:
            self._stop()
            raise
        if isinstance(news, Exception):
            raise news
        return cast(Result, news)

    def _hear(self, seconds: float) -> object:
        if seconds <= 0 or not self._pipe.poll(seconds):
            raise Overrun("it took too long")
        return self._pipe.recv()

    def _start(self) -> None:
        if self._process and self._process.is_alive():
            return
        self._stop()
        with self._lock:
            if self._closed:
                raise ErrandFailed("the server is stopping")
            context = multiprocessing.get_context("spawn")
            self._pipe, far_end = context.Pipe()
            process = context.Process(target=_work, args=(far_end,), daemon=True)
            shield_children_from_ctrl_c()
            with far_end:
                process.start()
            self._process = process

    def _stop(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            process.kill()
            process.join()
            self._pipe.close()


class _Step(NamedTuple):
    done: int
    total: int


def _work(pipe: Any) -> None:
    """Answer each job with the news that it has begun, its steps, and then its result or its error."""
    follow_parent()
    step_back()
    with contextlib.suppress(EOFError, OSError), Path(os.devnull).open("w") as nowhere:
        while True:
            seconds, pickled = pipe.recv()
            # Should the server be killed, this ends a job that never lets the watching thread run.
            faulthandler.dump_traceback_later(START_SECONDS + seconds, exit=True, file=nowhere)
            boxes, job, values = pickle.loads(pickled)
            for box in boxes:
                register(box)
            pipe.send(None)
            try:
                answer = job(lambda done, total: pipe.send(_Step(done, total)), *values)
            except Error as refusal:
                answer = refusal
            except Exception:
                answer = ErrandFailed(traceback.format_exc())
            faulthandler.cancel_dump_traceback_later()
            pipe.send(answer)
