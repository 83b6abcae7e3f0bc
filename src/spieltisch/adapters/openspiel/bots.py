"""Spieltisch's bots as OpenSpiel bots, and a guard for OpenSpiel's C++ bots on our games."""

import functools
from random import Random
from typing import Any, Protocol

import pyspiel

from spieltisch.adapters.arguments import action_id
from spieltisch.adapters.openspiel.states import SpielState
from spieltisch.core.errors import BadOption
from spieltisch.core.state import State


class Chooser(Protocol):
    def choose(self, state: State) -> int | str: ...


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """An OpenSpiel bot that wraps anything with `choose`, and shows it a resample that `seed` decides."""

    def __init__(self, bot: Chooser, seed: int = 0) -> None:
        super().__init__()
        self.bot = bot
        self._deals = Random(seed)

    def step(self, state: SpielState) -> int:
        position = state.trail.state
        seat = position.actor if position.actor >= 0 else None
        return action_id(position.game, self.bot.choose(position.resample(seat, self._deals)))

    def restart_at(self, state: SpielState) -> None:
        """Do nothing: the bot keeps no state between moves."""

    def __reduce__(self) -> tuple[Any, ...]:
        return (type(self), (self.bot,), vars(self))


def guard_native_bots() -> None:
    """Keep OpenSpiel's C++ bots from crashing the process on our games.

    Their `step` releases the interpreter's lock, which no game in Python survives. For our states alone, MCTS
    uses the base class's `step`, which runs the same search and keeps the lock, and ISMCTS is refused.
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
