"""Spieltisch's bots at OpenSpiel's table, and OpenSpiel's C++ bots at ours."""

import functools
from random import Random
from typing import Protocol

import pyspiel

from spieltisch.adapters.openspiel.states import SpielState
from spieltisch.core.errors import BadOption
from spieltisch.core.state import State


class Chooser(Protocol):
    def choose(self, state: State) -> int: ...


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """A `spieltisch.bot`, or anything with its `choose`, in any seat. It is shown a resample by `seed`."""

    def __init__(self, bot: Chooser, seed: int = 0) -> None:
        super().__init__()
        self.bot = bot
        self._deals = Random(seed)

    def step(self, state: SpielState) -> int:
        position = state.trail.state
        seat = position.actor if position.actor >= 0 else None
        return self.bot.choose(position.resample(seat, self._deals))

    def restart_at(self, state: SpielState) -> None:
        """It keeps nothing between moves."""


def guard_native_bots() -> None:
    """Their `step` lets go of the interpreter's lock, and so crashes the process on any game in Python.

    For our states alone, take the base class's `step`, which runs the same search and keeps the lock.
    """
    mcts_step, ismcts_step = pyspiel.MCTSBot.step, pyspiel.ISMCTSBot.step

    @functools.wraps(mcts_step)
    def locked(bot: pyspiel.Bot, state: pyspiel.State) -> int:
        return int((pyspiel.Bot.step if isinstance(state, SpielState) else mcts_step)(bot, state))

    @functools.wraps(ismcts_step)
    def refused(bot: pyspiel.Bot, state: pyspiel.State) -> int:
        if isinstance(state, SpielState):
            raise BadOption(
                "pyspiel.ISMCTSBot cannot resample a game that is written in Python. "
                "Use ISMCTSBot from open_spiel.python.algorithms.ismcts."
            )
        return int(ismcts_step(bot, state))

    pyspiel.MCTSBot.step, pyspiel.ISMCTSBot.step = locked, refused
