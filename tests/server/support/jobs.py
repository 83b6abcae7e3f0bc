"""Jobs for the tests of the worker pool."""

import signal
import time
from pathlib import Path

from spieltisch import BadOption


def count_to(total, progress):
    for done in range(1, total + 1):
        progress(done, total)
    return "counted"


def refuse():
    raise BadOption("Not like that.")


def crash():
    raise RuntimeError("A bug.")


def touch_and_hang(path):
    Path(path).touch()
    time.sleep(600)


def take_memory(size):
    return len(bytes(size))


def stop_own_process(path):
    with Path(path).open("a") as runs:
        runs.write("x")
    signal.raise_signal(signal.SIGTERM)
