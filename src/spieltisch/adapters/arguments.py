"""The arguments that the PettingZoo and Gymnasium environments share, with their checks."""

from collections.abc import Sequence
from typing import Any

from spieltisch.core.errors import BadOption, Error, UnreadableMove, did_you_mean, quoted
from spieltisch.core.game import Game
from spieltisch.core.registry import load

REWARDS = ("win", "score")
RENDER_MODES = ("ansi", "human", "html")


class NotReset(Error, AttributeError):
    """The environment is used before its first `reset`."""


def loaded(game: str | Game, options: dict[str, Any]) -> Game:
    """The game of this name with the keywords of `spieltisch.load`, or the game itself."""
    if not isinstance(game, Game):
        return load(game, **options)
    if options:
        raise BadOption(f"This game is already loaded. Give {quoted(next(iter(options)))} to `load`.")
    return game


def one_of(what: str, given: object, known: Sequence[str]) -> str:
    if not isinstance(given, str) or given not in known:
        raise BadOption(f"There is no {what} {quoted(given)}. {did_you_mean(given, known)}")
    return given


def action_id(game: Game, action: Any) -> int:
    """The id of an action that is given as a number or as text."""
    try:
        return game.action(action) if isinstance(action, str) else game.checked(action)
    except TypeError:
        raise UnreadableMove(f"An action is one whole number, not {quoted(action)}.") from None
