"""The one thread that writes to the database, so that the event loop never waits for the disk."""

import queue
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from spieltisch.server.db.sqlite.engine import is_locked

LARGEST_BATCH = 64

Result = TypeVar("Result")


class Job(NamedTuple):
    work: Callable[[sa.Connection], Any]
    done: Future[Any]


class Writer:
    """Runs database jobs in order.

    Jobs that arrive during a commit share the next one, which helps on a slow disk.
    """

    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="database", daemon=True)
        self._closed = False
        self._thread.start()

    def submit(self, work: Callable[[sa.Connection], Result]) -> Future[Result]:
        """The future is done once the work is committed. Work may be rolled back and run again."""
        if self._closed:
            raise RuntimeError("The database is closed.")
        job = Job(work, Future())
        self._jobs.put(job)
        return job.done

    def close(self) -> None:
        self._closed = True
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        while self._next_batch():
            pass

    def _next_batch(self) -> bool:
        taken = [self._jobs.get()]
        while len(taken) < LARGEST_BATCH and not self._jobs.empty():
            taken.append(self._jobs.get())
        self._commit([job for job in taken if job and job.done.set_running_or_notify_cancel()])
        return None not in taken

    def _commit(self, jobs: Sequence[Job]) -> None:
        try:
            with self._engine.begin() as connection:
                results = [job.work(connection) for job in jobs]
        except Exception as failure:
            # One by one, each would only wait for the lock again.
            if len(jobs) == 1 or is_locked(failure):
                for job in jobs:
                    job.done.set_exception(failure)
            else:
                # One table's failure must not refuse the others' moves.
                for job in jobs:
                    self._commit([job])
        else:
            for job, result in zip(jobs, results, strict=True):
                job.done.set_result(result)
