"""The jobs of the bots' worker processes. No web library is imported, so that a worker stays small."""

import contextlib
import secrets
import signal
import sys
import time
from collections.abc import Iterator

from spieltisch.bots.levels import bot, usual_seconds
from spieltisch.core.state import State
from spieltisch.lab.agents import Agent, Factory
from spieltisch.lab.analysis.hints import Hint, hint

_agents: dict[Factory, Agent] = {}


def bot_move(level: str, seconds: float | None, most: float, state: State) -> tuple[int, float]:
    """The bot's move, and how long it took. It gets `seconds` or its usual time, but not over `most`."""
    began = time.perf_counter()
    usual = seconds or usual_seconds(level, state.game.box)
    action = bot(level, seconds=most if most < usual else seconds).choose(state)
    return action, time.perf_counter() - began


def find_hints(state: State, seconds: float | None) -> list[Hint]:
    return hint(state, seconds=seconds)


def load_agent(factory: Factory, seconds: float) -> None:
    """Call the agent's factory, and keep the agent in this process. Raises `AgentFailed`."""
    with _interrupted_after(seconds):
        _agents.setdefault(factory, factory(secrets.randbits(31))).prepare()


def agent_move(factory: Factory, seconds: float, state: State) -> int:
    """The move of an agent that this process has loaded. Raises `AgentFailed`."""
    with _interrupted_after(seconds):
        return _agents[factory].choose(state)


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
