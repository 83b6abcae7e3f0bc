"""What runs inside a worker process, and the messages that it exchanges with the server.

The server sends a `Request`. The worker answers with `Started`, any number of `Progress`, and one `Finished`.
No web library is imported here, so that a worker starts fast and stays small.
"""

import contextlib
import faulthandler
import functools
import os
import pickle
import sys
import traceback
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from spieltisch.core.errors import Error
from spieltisch.core.registry import register
from spieltisch.lab.runners.processes import follow_parent
from spieltisch.server.workers.errors import JobFailed

# How long a worker may take to start and to import a job's code. It does not count as the job's time.
START_SECONDS = 60.0
# A job that overruns by this long ends its own process, in case the server is no longer there to do it.
WATCHDOG_MARGIN_SECONDS = 10.0
NICENESS = 10
WINDOWS_BELOW_NORMAL_PRIORITY = 0x4000


class Request(NamedTuple):
    code: bytes
    """Pickled: the function to call, and the boxes of the games to register first."""
    arguments: bytes
    """Pickled apart from the code, since the time to load them counts as the job's."""
    seconds: float
    wants_progress: bool


class Started(NamedTuple):
    """The job's code is imported, and its time begins."""


class Progress(NamedTuple):
    done: int
    total: int


class Finished(NamedTuple):
    result: Any = None
    error: Error | JobFailed | None = None


def run_jobs(pipe: Any, most_bytes: int | None) -> None:
    """The main function of a worker process. It returns when the server closes the pipe."""
    follow_parent()
    _lower_priority()
    with contextlib.suppress(EOFError, OSError), Path(os.devnull).open("w") as nowhere:
        while True:
            finished = _run_job(pipe.recv(), pipe, nowhere, most_bytes)
            faulthandler.cancel_dump_traceback_later()
            pipe.send(finished)


def _run_job(request: Request, pipe: Any, nowhere: TextIO, most_bytes: int | None) -> Finished:
    def exit_after(seconds: float) -> None:
        # Compiled code can keep the interpreter lock from the thread that watches the server.
        # This timer does not need the lock.
        faulthandler.dump_traceback_later(seconds + WATCHDOG_MARGIN_SECONDS, exit=True, file=nowhere)

    def progress(done: int, total: int) -> None:
        pipe.send(Progress(done, total))

    try:
        exit_after(START_SECONDS)
        job, boxes = pickle.loads(request.code)
        for box in boxes:
            register(box)
        if most_bytes is not None:
            _limit_growth(most_bytes)
        pipe.send(Started())
        exit_after(request.seconds)
        keywords = {"progress": progress} if request.wants_progress else {}
        return Finished(job(*pickle.loads(request.arguments), **keywords))
    except Error as error:
        return Finished(error=error)
    except Exception:
        return Finished(error=JobFailed(traceback.format_exc()))


@functools.cache
def _limit_growth(most_bytes: int) -> None:
    """Let the process take only so much more memory than it has at the first call."""
    if sys.platform == "linux":
        import resource

        # A lower limit may be in force already.
        with contextlib.suppress(OSError, ValueError):
            data_pages = int(Path("/proc/self/statm").read_text().split()[5])
            limit = data_pages * resource.getpagesize() + most_bytes
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))


def _lower_priority() -> None:
    """Let people's requests have the processor first."""
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        kernel.GetCurrentProcess.restype = ctypes.c_void_p
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), WINDOWS_BELOW_NORMAL_PRIORITY)
    else:
        with contextlib.suppress(OSError):
            os.nice(NICENESS)
