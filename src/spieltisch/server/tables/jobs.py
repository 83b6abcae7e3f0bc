"""The process in which a bot thinks. It imports no web library, so it starts fast and stays small."""

import contextlib
import faulthandler
import os
import pickle
import secrets
import signal
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spieltisch.bots import bot
from spieltisch.core.state import State
from spieltisch.lab.agents import Agent, AgentFailed, Factory
from spieltisch.lab.runners.processes import follow_parent

NICENESS = 10
BELOW_NORMAL_PRIORITY = 0x4000

_agents: dict[Factory, Agent] = {}


def work(pipe: Any) -> None:
    """Answer each job with its result, or with a traceback, until the server goes."""
    follow_parent()
    step_back()
    with contextlib.suppress(EOFError, OSError), Path(os.devnull).open("w") as nowhere:
        pipe.send(None)
        while True:
            job, lifeline = pipe.recv()
            # Compiled code keeps the interpreter lock from the thread that watches the server.
            # This timer needs none.
            faulthandler.dump_traceback_later(lifeline, exit=True, file=nowhere)
            answer = _answer(job)
            faulthandler.cancel_dump_traceback_later()
            pipe.send(answer)


def choose(level: str, seconds: float | None, state: State) -> int:
    return bot(level, seconds=seconds).choose(state)


def prepare(factory: Factory, seconds: float) -> AgentFailed | None:
    """A failure is an answer, so that the process and all that it has loaded live on."""
    try:
        with _interrupted_after(seconds):
            _agents.setdefault(factory, factory(secrets.randbits(31))).prepare()
    except AgentFailed as failure:
        return failure
    return None


def consult(factory: Factory, seconds: float, state: State) -> int | AgentFailed:
    try:
        with _interrupted_after(seconds):
            return _agents[factory].choose(state)
    except AgentFailed as failure:
        return failure


@contextlib.contextmanager
def _interrupted_after(seconds: float) -> Iterator[None]:
    """The traceback shows where an agent hung. If this cannot stop it, the server ends its process."""

    def interrupt(*_: object) -> None:
        raise TimeoutError(f"it gave no answer in {seconds:g} seconds")

    if sys.platform == "win32":
        yield
    else:
        signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


def _answer(job: bytes) -> object:
    try:
        return pickle.loads(job)()
    except Exception:
        return traceback.format_exc()


def step_back() -> None:
    """Let people's requests have the processor first."""
    if sys.platform == "win32":
        import ctypes

        kernel = ctypes.windll.kernel32
        kernel.GetCurrentProcess.restype = ctypes.c_void_p
        kernel.SetPriorityClass(ctypes.c_void_p(kernel.GetCurrentProcess()), BELOW_NORMAL_PRIORITY)
    else:
        with contextlib.suppress(OSError):
            os.nice(NICENESS)
