"""The real server in a process of its own, on loopback. Run as a module, this file is that process."""

import contextlib
import importlib
import json
import re
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

ROOT = Path(__file__).parents[2]
START_SECONDS = 60
STOP_SECONDS = 15


@dataclass
class RunningServer:
    url: str
    """Without a slash at the end."""
    port: int
    process: subprocess.Popen[str]

    def kill(self) -> None:
        """Kill the process without a clean shutdown, as `kill -9` does."""
        self.process.kill()
        self.process.wait()


@contextlib.contextmanager
def running_server(
    data: Path,
    *,
    port: int = 0,
    fast: bool = True,
    games: Sequence[str] = (),
    limits: Mapping[str, float] | None = None,
    overrun: float | None = None,
    database_url: str | None = None,
) -> Iterator[RunningServer]:
    """Start a server, with the extra `games` given as modules that have a `BOX`.

    `fast` shortens the bots' pauses and thinking, and reviews, but not the hold. It also makes dice and
    draws the same in each run.
    `limits` are fields of `Limits`, and `overrun` is that of `Timing`.
    """
    command = [
        sys.executable,
        "-m",
        "tests.support.server_process",
        str(data),
        str(port),
        "fast" if fast else "usual",
        json.dumps(
            {"limits": limits or {}, "timing": {"overrun": overrun} if overrun else {}, "url": database_url}
        ),
        *games,
    ]
    with _running(command) as server:
        yield server


def running_command(
    *arguments: str, python: Sequence[str] = (sys.executable,)
) -> contextlib.AbstractContextManager[RunningServer]:
    """Start a server through the command line, with these arguments."""
    return _running([*python, "-m", "spieltisch", *arguments])


@contextlib.contextmanager
def _running(command: Sequence[str]) -> Iterator[RunningServer]:
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield _once_ready(process)
        finally:
            process.terminate()
            try:
                process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()
                raise


def _once_ready(process: subprocess.Popen[str]) -> RunningServer:
    deadline = threading.Timer(START_SECONDS, process.kill)
    deadline.start()
    try:
        line = process.stdout.readline()
    finally:
        deadline.cancel()
    found = re.search(r"http://127\.0\.0\.1:(\d+)", line)
    if found is None:
        raise RuntimeError(f"The server did not start. It printed {line!r}; see its standard error.")
    return RunningServer(found[0], int(found[1]), process)


def _launch(data: str, port: str, speed: str, settings: str, *games: str) -> None:
    import spieltisch
    from spieltisch.server.limits import Limits
    from spieltisch.server.serve import serve
    from spieltisch.server.timing import Timing
    from tests.support.clock import follow_clock_file
    from tests.support.repeatable_chance import roll_by_position

    for module in games:
        spieltisch.register(importlib.import_module(module).BOX)
    own = json.loads(settings)
    follow_clock_file(Path(data))
    if speed == "fast":
        roll_by_position()
    timing = Timing(pace=0.02, thinking=0.005) if speed == "fast" else Timing()
    limits = Limits(review_iterations=20) if speed == "fast" else Limits()
    timing, limits = replace(timing, **own["timing"]), replace(limits, **own["limits"])
    serve(
        "127.0.0.1",
        int(port),
        Path(data),
        browser=False,
        timing=timing,
        limits=limits,
        database_url=own["url"],
    )


if __name__ == "__main__":
    _launch(*sys.argv[1:])
