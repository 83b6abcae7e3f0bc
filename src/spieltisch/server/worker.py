"""The process in which a bot thinks. It imports no web library, so it starts fast and stays small."""

import contextlib
import faulthandler
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from pathlib import Path
from typing import Any

from spieltisch.bots import bot

NICENESS = 10
BELOW_NORMAL_PRIORITY = 0x4000


def work(pipe: Any, lifeline: float) -> None:
    """Answer each job with a move id, or with a traceback, until the server goes."""
    # Ctrl-C reaches the whole process group, and it is the server that stops its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_server, daemon=True).start()
    _step_back()
    with contextlib.suppress(EOFError, OSError), Path(os.devnull).open("w") as nowhere:
        pipe.send(None)
        while True:
            job = pipe.recv_bytes()
            # Compiled code keeps the interpreter lock from the thread above. This timer needs none.
            faulthandler.dump_traceback_later(lifeline, exit=True, file=nowhere)
            answer = _answer(job)
            faulthandler.cancel_dump_traceback_later()
            pipe.send(answer)


def _answer(job: bytes) -> int | str:
    try:
        level, seconds, state = pickle.loads(job)
        return bot(level, seconds=seconds).choose(state)
    except Exception:
        return traceback.format_exc()


def _end_with_server() -> None:
    server = multiprocessing.parent_process()
    if server is not None:
        server.join()
        os._exit(0)


def _step_back() -> None:
    """Let people's requests have the processor first."""
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        kernel.GetCurrentProcess.restype = ctypes.c_void_p
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), BELOW_NORMAL_PRIORITY)
    else:
        with contextlib.suppress(OSError):
            os.nice(NICENESS)
