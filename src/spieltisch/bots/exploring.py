"""Quick games for training, in which the search plays every seat and now and then tries another move."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from spieltisch.bots.search import Search
from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.choices import Choices
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.rng import Rng

# One decision in so many is drawn from the best few moves, to see what else there is.
EXPLORE_EVERY: Final = 16
EXPLORED_MOVES: Final = 6
# A choice for the whole game is among each seat's first few decisions.
OPENING_DECISIONS: Final = 4


def play_exploring(
    state: State, evaluation: Evaluation, rng: Rng, iterations: i64, by_lot: Callable[[State], object]
) -> tuple[list[int], list[float]]:
    """Play to the end. Returns all moves, and for each the points that the search thought it gave away.

    A choice in the opening for which `by_lot` is true is made at random. Otherwise, what the network
    dislikes early on would never be learnt.
    """
    actions: list[int] = []
    regrets: list[float] = []
    choices = Choices()
    opening: i64 = OPENING_DECISIONS * state.game.players
    while state.actor != OVER:
        choices.clear()
        state.legal(choices)
        action, regret = choices.ids[rng.below(choices.count)], 0.0
        if state.actor != CHANCE and choices.count > 1:
            opening -= 1
            search = Search(state, evaluation, rng, quick=True)
            search.run(math.inf, iterations)
            moves = search.moves()
            move = best = moves[0]
            if opening >= 0 and by_lot(state):
                move = moves[rng.below(len(moves))]
            elif rng.below(EXPLORE_EVERY) == 0:
                move = moves[rng.below(min(len(moves), EXPLORED_MOVES))]
            action, regret = move.action, best.value - move.value
        state.step(action)
        actions.append(action)
        regrets.append(regret)
    return actions, regrets
