"""Servers of this install and of another one, for benchmarks that compare the two."""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.support.server_process import RunningServer, running_command

THIS = "This install"


def add_other_install(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--beside", metavar="PYTHON", help="the Python of another install, to measure too")


def installs(other: str | None) -> dict[str, list[str]]:
    """By the heading of its figures, the command that starts each install's Python."""
    pythons = {THIS: [sys.executable]}
    if other:
        # Isolated, so that no variable of the environment leads it to this install's code.
        pythons["The other install"] = [other, "-I"]
    for name, python in pythons.items():
        check = [*python, "-c", "import spieltisch; print(spieltisch.COMPILED)"]
        compiled = subprocess.check_output(check, text=True).strip() == "True"
        print(f"{name}: {python[0]}, {'compiled' if compiled else 'interpreted'}.", flush=True)
    return pythons


@contextlib.contextmanager
def serving(python: list[str]) -> Iterator[RunningServer]:
    """A server with an empty data folder. On Linux it gets one core, and this process the others."""
    with tempfile.TemporaryDirectory() as data, contextlib.ExitStack() as stack:
        arguments = ("serve", "--port", "0", "--data", data, "--no-browser")
        if sys.platform != "linux":
            yield stack.enter_context(running_command(*arguments, python=python))
            return
        first, *others = sorted(os.sched_getaffinity(0))
        stack.callback(os.sched_setaffinity, 0, [first, *others])
        os.sched_setaffinity(0, [first])
        server = stack.enter_context(running_command(*arguments, python=python))
        os.sched_setaffinity(0, others or [first])
        yield server


def processor_seconds(server: RunningServer) -> float:
    times = psutil.Process(server.process.pid).cpu_times()
    return float(times.user + times.system)
