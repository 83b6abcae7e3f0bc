"""Jobs for the tests of the worker pool."""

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
