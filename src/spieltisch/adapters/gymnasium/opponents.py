"""Bots and a user's agents as the opponents of a learner."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from spieltisch.adapters.arguments import action_id, loaded
from spieltisch.bots import Bot, bot
from spieltisch.core.ai.batch import Opponent
from spieltisch.core.errors import BadOption, IllegalMove, listed, quoted
from spieltisch.core.game import Game
from spieltisch.core.registry import box_named
from spieltisch.core.state import State
from spieltisch.core.util.rng import Rng


@dataclass(frozen=True)
class BotOpponent:
    """One of our bots. It takes its random numbers from the game, so that one bot can serve a whole batch."""

    bot: Bot

    def __call__(self, state: State, draws: Random) -> int:
        return replace(self.bot, rng=Rng(draws.getrandbits(64))).choose(state)


@dataclass(frozen=True)
class AgentOpponent:
    """A user's agent. It gets a resample, so it can neither see secrets nor change the game."""

    choose: Callable[[State], object]

    def __call__(self, state: State, draws: Random) -> int:
        move = self.choose(state.resample(state.actor, draws))
        try:
            action = action_id(state.game, move)
        except IllegalMove:
            action = None
        if action is None or not state.choices().holds(action):
            raise IllegalMove(
                f"The opponent in seat {state.actor} chose an illegal move: {quoted(move)}. "
                f"The legal moves were: {listed(state.moves())}."
            )
        return action


def opponent_for(given: Any) -> Opponent | None:
    """`None` stands for random play, which the batch does itself."""
    if isinstance(given, str):
        given = bot(given, seed=0)
    if type(given) is Bot:
        return None if given.name == "random" else BotOpponent(given)
    choose = getattr(given, "choose", given)
    if isinstance(given, type) or not callable(choose):
        raise BadOption(
            "An opponent is a bot's name, a bot, an object with `choose(state)` or that function, "
            f"not {quoted(given)}."
        )
    return AgentOpponent(choose)


def seated(game: str | Game, opponents: Any, options: dict[str, Any]) -> tuple[Game, list[Opponent | None]]:
    """The game, and an opponent for each seat but one. A list of opponents sets the number of players."""
    if not isinstance(opponents, (list, tuple)):
        game = loaded(game, options)
        return game, [opponent_for(opponents)] * (game.players - 1)
    if isinstance(game, str) and len(box_named(game).players) > 1:
        options = {"players": len(opponents) + 1} | options
    game = loaded(game, options)
    if len(opponents) != game.players - 1:
        raise BadOption(
            f"`opponents` lists {len(opponents)}, but this game has {game.players} players, "
            f"so it takes {game.players - 1} beside the learner."
        )
    return game, [opponent_for(each) for each in opponents]
