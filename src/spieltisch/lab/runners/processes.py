"""The runner that plays games in processes of this machine. Only a few results wait in memory."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from typing import Any

from spieltisch.lab.runners.protocol import Result, RunnerFailed

# For each process: so many games may be started beyond the oldest one that is not finished.
GAMES_AHEAD = 16
# ProcessPoolExecutor refuses more there.
MOST_JOBS_ON_WINDOWS = 61


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def pool_size(jobs: int, platform: str = sys.platform) -> int:
    """As many of `jobs` processes as one pool can have on a platform."""
    return min(jobs, MOST_JOBS_ON_WINDOWS) if platform == "win32" else jobs


@dataclass(frozen=True)
class ProcessRunner:
    """A runner with `jobs` processes. With one job, the work stays in this process."""

    jobs: int

    def results(self, work: Callable[[int], Result], numbers: Iterable[int]) -> Generator[Result, None, None]:
        if self.jobs == 1:
            yield from map(work, numbers)
            return
        others = set(multiprocessing.active_children())
        size = pool_size(self.jobs)
        pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker, (work,))
        waiting: deque[Future[Result]] = deque()
        try:
            for number in numbers:
                waiting.append(pool.submit(_run_in_worker, number))
                if len(waiting) >= GAMES_AHEAD * size:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenProcessPool:
            raise RunnerFailed("A process died while it played. With --jobs 1, the cause may show.") from None
        finally:
            for process in set(multiprocessing.active_children()) - others:
                process.terminate()
            pool.shutdown(cancel_futures=True)


def follow_parent() -> None:
    """Make a new child process ignore Ctrl-C, and exit when its parent does."""
    # Ctrl-C reaches every process of the terminal, and is for the parent to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """Wait for the parent to end, and then exit. A parent that is killed cannot stop its children."""
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(0)


_worker_function: list[Callable[[int], Any]] = []


def _start_worker(work: Callable[[int], Any]) -> None:
    follow_parent()
    _worker_function.append(work)


def _run_in_worker(number: int) -> Any:
    return _worker_function[0](number)
