"""The runner that plays games on a Dask cluster."""

import contextlib
import functools
import hashlib
import itertools
import logging
import pickle
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

import spieltisch
from spieltisch.core.errors import Error, quoted
from spieltisch.core.util.extras import requires_extra
from spieltisch.lab.runners.protocol import Result, RunnerFailed

with requires_extra("cluster", "--scheduler"):
    import distributed

CONNECT_SECONDS = 8
# A task costs about 2 ms, so quick games travel in batches that take about this long.
BATCH_SECONDS = 0.6
LARGEST_BATCH = 500
# For each of the workers' threads: so many batches may be started beyond the oldest unfinished one.
BATCHES_AHEAD = 4
# Dask gives a batch up when a few workers have died with it. After this many tries, the batch is to blame.
TRIES = 3
CONNECTION_ERRORS = (OSError, CancelledError, distributed.client.ClosedClientError)

log = logging.getLogger("spieltisch")


@functools.cache
def _source_digest() -> str:
    """A hash of the code and data that decide play, since two checkouts can share a version number."""
    root, digest = Path(str(resources.files("spieltisch"))), hashlib.sha256()
    for package in ("core", "bots", "games", "lab"):
        files = (path for path in (root / package).rglob("*") if path.suffix in (".py", ".json", ".toml"))
        for path in sorted(files, key=Path.as_posix):
            digest.update(path.read_text("utf-8").encode())
    return digest.hexdigest()[:8]


def release() -> str:
    return f"{spieltisch.__version__} ({_source_digest()})"


@dataclass(frozen=True)
class DaskRunner:
    address: str

    def results(self, work: Callable[[int], Result], numbers: Iterable[int]) -> Generator[Result, None, None]:
        with _without_dasks_tracebacks(), self._connect() as client:
            batches, waiting = Batches(client, work, iter(numbers)), deque[tuple[list[int], Any]]()
            while True:
                while len(waiting) < batches.ahead and (batch := batches.next()):
                    waiting.append((batch, batches.submit(batch)))
                if not waiting:
                    return
                yield from batches.finished(*waiting.popleft())

    @contextlib.contextmanager
    def _connect(self) -> Iterator[Any]:
        try:
            client = distributed.Client(self.address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, ImportError) as failure:
            cause = f"no answer in {CONNECT_SECONDS} seconds" if isinstance(failure, OSError) else failure
            raise RunnerFailed(
                f"Cannot reach the scheduler at {quoted(self.address)}: {cause}. "
                "Give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786."
            ) from None
        try:
            with client:
                yield client
        except CONNECTION_ERRORS:
            raise RunnerFailed(f"The connection to the scheduler at {self.address} was lost.") from None


@contextlib.contextmanager
def _without_dasks_tracebacks() -> Iterator[None]:
    """Silence Dask's loggers. The failures that they report are raised with a message of our own."""
    with contextlib.ExitStack() as stack:
        for logger in map(logging.getLogger, ("distributed", "distributed.client")):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        yield


class Batches:
    """Submits games in batches that grow to take `BATCH_SECONDS`, and collects their results."""

    def __init__(self, client: Any, work: Callable[[int], Any], numbers: Iterator[int]) -> None:
        self._client = client
        self._numbers = numbers
        self._size = 1
        self._task = _make_task(release(), pickle.dumps(work))
        if not client.nthreads():
            log.warning("The scheduler has no worker yet. Waiting for one; `dask worker ADDRESS` starts it.")
        _check_pythons(client)
        for worker, answer in client.run(self._task, [], on_error="ignore").items():
            _check_release(answer, worker)
            _raise_failure(answer)
        self.ahead = self._batches_ahead()

    def next(self) -> list[int]:
        return list(itertools.islice(self._numbers, self._size))

    def submit(self, batch: list[int]) -> Any:
        return self._client.submit(self._task, batch, pure=False)

    def finished(self, batch: list[int], future: Any) -> Iterator[Any]:
        """Wait for a batch and yield its results. A failure is raised after the games before it."""
        answer = self._await_answer(batch, future)
        _check_release(answer)
        yield from pickle.loads(answer["results"])
        _raise_failure(answer)
        fitting = int(BATCH_SECONDS * len(batch) / max(answer["seconds"], 1e-6))
        self._size = max(1, min(LARGEST_BATCH, 2 * self._size, fitting))
        self.ahead = self._batches_ahead()

    def _await_answer(self, batch: list[int], future: Any) -> dict[str, Any]:
        for _ in range(TRIES):
            try:
                return dict(future.result())
            except CONNECTION_ERRORS:
                raise
            except Exception as failure:
                # The worker may have joined since the first check.
                _check_pythons(self._client)
                if not isinstance(failure, distributed.KilledWorker):
                    raise
            future = self.submit(batch)
        raise RunnerFailed(f"Every worker dies that plays game {batch[0]} or the next few. See their logs.")

    def _batches_ahead(self) -> int:
        return BATCHES_AHEAD * max(1, sum(self._client.nthreads().values()))


def _make_task(wanted: str, work: bytes) -> Callable[[list[int]], dict[str, Any]]:
    """Make the function that plays a batch on a worker.

    It is pickled by value and returns plain data, so any worker can run it, and the scheduler needs no
    Spieltisch. Each batch checks the release, since workers may join at any time.
    """

    def play(numbers: list[int]) -> dict[str, Any]:
        import pickle
        import socket
        import time

        answer: dict[str, Any] = {"host": socket.gethostname(), "wanted": wanted}
        try:
            import spieltisch

            answer["release"] = spieltisch.__version__
            from spieltisch.lab.runners.cluster import release

            answer["release"] = release()
        except ImportError:
            return answer
        if answer["release"] == wanted:
            began, results = time.perf_counter(), []
            try:
                for result in map(pickle.loads(work), numbers):
                    results.append(result)
            except spieltisch.Error as failure:
                answer["failure"] = pickle.dumps(failure)
            except ModuleNotFoundError as failure:
                answer["missing"] = failure.name
            answer["results"], answer["seconds"] = pickle.dumps(results), time.perf_counter() - began
        return answer

    return play


def _check_pythons(client: Any) -> None:
    """Refuse a scheduler or worker with another minor version of Python, which would misread the task."""
    versions, wanted = client.get_versions(), f"{sys.version_info[0]}.{sys.version_info[1]}"
    workers = {f"worker {address}": each for address, each in versions["workers"].items()}
    for node, has in {"scheduler": versions["scheduler"], **workers}.items():
        if (found := ".".join(has["host"]["python"].split(".")[:2])) != wanted:
            raise RunnerFailed(
                f"The {node} has Python {found}, and this command has Python {wanted}. "
                "Use the same Python for the scheduler and every worker."
            )


def _check_release(answer: dict[str, Any], worker: str = "") -> None:
    if answer.get("release") != answer["wanted"]:
        found = f"release {answer['release']} of Spieltisch" if "release" in answer else "no Spieltisch"
        raise RunnerFailed(
            f"The worker {worker}{' ' * bool(worker)}on {answer['host']} has {found}, and this command has "
            f"release {answer['wanted']}. Install the same release on every worker."
        )


def _raise_failure(answer: dict[str, Any]) -> None:
    if "missing" in answer:
        raise RunnerFailed(
            f"The worker on {answer['host']} has no module {answer['missing']}. Install it on every worker."
        )
    if "failure" in answer:
        failure: Error = pickle.loads(answer["failure"])
        failure.args = (f"On the worker at {answer['host']}: {failure}",)
        raise failure
