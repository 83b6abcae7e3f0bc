"""A pool of low-priority worker processes. A job that crashes or overruns costs only its own process.

Each kind of work has its own pool, so that none can keep another waiting. Library pools such as Pebble's
report no progress, cannot send a job to the process that has already loaded an agent, start all their
processes at once, and break when an idle one is killed.
"""

import asyncio
import contextlib
import multiprocessing
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import resource_tracker
from typing import Any, TypeVar, cast

from spieltisch.core.box import Box
from spieltisch.core.registry import box_named, game_names
from spieltisch.server.workers.errors import JobFailed, JobInterrupted, JobTimedOut
from spieltisch.server.workers.process import START_SECONDS, Finished, Progress, Request, run_jobs

IDLE_SECONDS = 60.0
# How often a job runs again after its process was told to stop. A job might send that signal itself.
RERUNS = 3
EXIT_SECONDS = 5.0
# The exit codes of a process that was told to stop.
if sys.platform == "win32":
    STOPPED = (0xC000013A,)  # Ctrl-Break, or a console that is closed
else:
    STOPPED = (-signal.SIGTERM, -signal.SIGHUP, -signal.SIGQUIT, -signal.SIGINT)

ProgressCallback = Callable[[int, int], None]
Result = TypeVar("Result")


class Worker:
    """The server's handle on one worker process. Its methods block."""

    def __init__(self, most_bytes: int | None = None) -> None:
        self.loaded: set[Hashable] = set()
        """Keys, chosen by the pool's user, for what this process has loaded and can use again."""
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self.process = context.Process(target=run_jobs, args=(far_end, most_bytes), daemon=True)
        _shield_children_from_ctrl_c()
        with far_end:
            self.process.start()

    def run(
        self,
        job: Callable[..., Result],
        *arguments: object,
        seconds: float,
        grace: float = 0,
        progress: ProgressCallback | None = None,
        boxes: Sequence[Box] = (),
    ) -> Result:
        """Call `job(*arguments)` in the process, with `boxes` registered there.

        A `spieltisch.Error` of the job is raised here. Any other failure raises `JobFailed` and ends the
        process. A job that interrupts itself after `seconds` gets `grace` more seconds to report that.
        """
        request = Request(
            pickle.dumps((job, boxes)), pickle.dumps(arguments), seconds + grace, bool(progress)
        )
        try:
            finished = self._exchange(request, seconds, progress)
            if isinstance(finished.error, JobFailed):
                raise finished.error
        except BaseException:
            self.stop()
            raise
        if finished.error is not None:
            raise finished.error
        return cast(Result, finished.result)

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self._pipe.close()

    def _exchange(self, request: Request, seconds: float, progress: ProgressCallback | None) -> Finished:
        try:
            self._pipe.send(request)
            message = self._receive(START_SECONDS, START_SECONDS)
            deadline = time.monotonic() + request.seconds
            while not isinstance(message, Finished):
                if progress and isinstance(message, Progress):
                    progress(*message)
                message = self._receive(deadline - time.monotonic(), seconds)
        except (EOFError, OSError):
            self.process.join(EXIT_SECONDS)
            if self.process.exitcode in STOPPED:
                raise JobInterrupted("its process was told to stop") from None
            raise JobFailed("its process ended") from None
        return message

    def _receive(self, seconds_left: float, time_limit: float) -> Any:
        if seconds_left <= 0 or not self._pipe.poll(seconds_left):
            raise JobTimedOut(f"it gave no answer in {time_limit:g} seconds")
        return self._pipe.recv()


class WorkerPool:
    """Runs up to `size` jobs at once, in the order of their arrival.

    A process starts when a job needs it. Processes end once no job has finished for `idle_seconds`,
    or never if that is `None`. On Linux, a job fails if its process grows by more than `most_bytes`.

    A job whose process is told to stop runs again in a new one. So a signal that reaches the workers
    before the server has stopped, as systemd's does, makes no job fail.
    """

    def __init__(
        self,
        name: str,
        size: int = 1,
        idle_seconds: float | None = IDLE_SECONDS,
        most_bytes: int | None = None,
    ) -> None:
        self._most_bytes = most_bytes
        self._threads = ThreadPoolExecutor(size, name)
        self._idle_seconds = idle_seconds
        self._idle_timer: asyncio.TimerHandle | None = None
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._closed = False

    async def run(
        self,
        job: Callable[..., Result],
        *arguments: object,
        seconds: float,
        progress: ProgressCallback | None = None,
    ) -> Result:
        """Call `job(*arguments)` in a worker that knows all the server's games. See `Worker.run` for errors.

        With `progress`, the job gets a callback under that keyword. Its calls arrive here in another thread.
        """

        def run_job(worker: Worker) -> Result:
            # A game may have been registered in the server's process alone.
            boxes = [box_named(name) for name in game_names()]
            return worker.run(job, *arguments, seconds=seconds, progress=progress, boxes=boxes)

        return await self.with_worker(run_job)

    async def with_worker(self, use: Callable[[Worker], Result], prefer: Hashable = None) -> Result:
        """Call `use` in a thread, with a worker to itself: if possible, one that has loaded `prefer`.

        Cancelling drops the call if it is still waiting for a worker.
        """
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._threads, self._lend_until_done, use, prefer)
        finally:
            if self._idle_timer:
                self._idle_timer.cancel()
            if self._idle_seconds is not None and not self._closed:
                self._idle_timer = loop.call_later(self._idle_seconds, self._threads.submit, self._stop_idle)

    async def close(self) -> None:
        """Drop the waiting jobs, and end all processes, the busy ones too."""
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.process.kill()
        if self._idle_timer:
            self._idle_timer.cancel()
        await asyncio.to_thread(self._threads.shutdown, cancel_futures=True)
        await asyncio.to_thread(self._stop_idle)

    def _lend_until_done(self, use: Callable[[Worker], Result], prefer: Hashable) -> Result:
        for _ in range(RERUNS):
            with contextlib.suppress(JobInterrupted):
                return self._lend(use, prefer)
        return self._lend(use, prefer)

    def _lend(self, use: Callable[[Worker], Result], prefer: Hashable) -> Result:
        worker = self._take(prefer)
        try:
            return use(worker)
        finally:
            with self._lock:
                self._busy.remove(worker)
                self._idle.append(worker)

    def _take(self, prefer: Hashable) -> Worker:
        with self._lock:
            if self._closed:
                raise JobFailed("the server is stopping")
            for dead in [worker for worker in self._idle if not worker.process.is_alive()]:
                self._idle.remove(dead)
                dead.stop()
            self._idle.sort(key=lambda worker: prefer in worker.loaded)
            worker = self._idle.pop() if self._idle else Worker(self._most_bytes)
            self._busy.add(worker)
            return worker

    def _stop_idle(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.stop()


def _shield_children_from_ctrl_c() -> None:
    """A child inherits this thread's signal mask, so it prints no traceback even while it starts."""
    if sys.platform != "win32":
        # Starting the tracker resets the mask, so that comes first.
        resource_tracker.ensure_running()
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
