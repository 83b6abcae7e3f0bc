"""Reads what a user's `think(state)` returns into a `SearchResult`."""

import inspect
import math
import warnings
from collections.abc import Callable, Mapping
from typing import Any

from spieltisch.bots.levels import SearchResult
from spieltisch.core.errors import BadOption, IllegalMove, listed, quoted
from spieltisch.core.state import State

# The column of self-play data holds no more.
MOST_VISITS = 2**31 - 1


def think_method(player: object) -> Callable[[State], object] | None:
    """The player's `think`, if it has one that takes a state."""
    think: Any = getattr(player, "think", None)
    try:
        inspect.signature(think).bind(None)
    except TypeError:
        return None
    except ValueError:
        pass  # A compiled method has no signature.
    return think  # type: ignore[no-any-return]


def legal_action(state: State, move: object) -> int:
    """The id of a move that is given by id or text. Raises `IllegalMove`, which names the legal ones."""
    try:
        action = state.game.action(move) if isinstance(move, str) else state.game.checked(move)
    except (IllegalMove, TypeError):
        action = None
    if action is None or action not in state.actions():
        chosen = quoted(move) if action is None else f"{action}, {state.game.texts[action]!r}"
        raise IllegalMove(f"an illegal move: {chosen}. The legal moves were: {listed(state.moves())}.")
    return action


def search_result(state: State, thought: object) -> SearchResult | None:
    """Check an object or mapping with `action`, and perhaps `visits` and `values`. Raises `BadOption`.

    A `think` that returns no `action` serves another purpose, and gives `None`.
    """
    if isinstance(thought, Mapping):
        move, visits, values = (thought.get(name) for name in ("action", "visits", "values"))
    else:
        move, visits, values = (getattr(thought, name, None) for name in ("action", "visits", "values"))
    if move is None:
        warnings.warn(
            "`think` returned no `action`, so `choose` decides and no search is kept.", stacklevel=1
        )
        return None
    try:
        action = legal_action(state, move)
    except IllegalMove as illegal:
        raise BadOption(f"`think` chose {illegal}") from None
    counts = _by_action(state, "visits", visits)
    for count in counts.values():
        if not (count.is_integer() and 0 <= count <= MOST_VISITS):
            raise BadOption(f"`visits` of `think` are whole numbers from 0, not {count:g}.")
    whole = {each: int(count) for each, count in counts.items() if count}
    # Searches mark untried moves and sure results with infinities, from which no network can learn.
    rated = _by_action(state, "values", values)
    finite = {each: value for each, value in rated.items() if math.isfinite(value)}
    return SearchResult(action, whole or {action: 1}, finite)


def _by_action(state: State, name: str, given: Any) -> dict[int, float]:
    """Numbers by legal move, from a mapping by id or text, or from an array by id. NaN stands for none."""
    if given is None:
        return {}
    try:
        if isinstance(given, Mapping):
            legal = set(state.actions())
            numbers = {
                move if type(move) is int and move in legal else legal_action(state, move): float(number)
                for move, number in given.items()
            }
        elif len(given) == state.game.action_count:
            numbers = {action: float(given[action]) for action in state.actions()}
        else:
            raise ValueError(f"there are {len(given)}")
    except IllegalMove as illegal:
        raise BadOption(f"`{name}` of `think` has {illegal}") from None
    except (TypeError, ValueError, OverflowError) as failure:
        raise BadOption(
            f"`{name}` of `think` are numbers, in a dict by move or an array of {state.game.action_count}: "
            f"{failure}."
        ) from None
    return {action: number for action, number in numbers.items() if not math.isnan(number)}
