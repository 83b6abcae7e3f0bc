"""With time to spare, `hard` plays its best few turns one round further, all with the same luck."""

from __future__ import annotations

import math
import time
from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.search import Node, Search, best_child
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.rng import Rng

MOST_CANDIDATES: Final = 4
# In points: a move this far behind the best is not worth trying out.
CANDIDATE_MARGIN: Final = 2.5
# The search's own value counts as this many trials.
SEARCH_WEIGHT: Final = 6.0
MOST_TRIALS: Final = 400


@final
class Lookahead:
    def __init__(self, search: Search) -> None:
        moves = search.moves()
        self.search: Final = search
        self.candidates: Final = [
            move for move in moves[:MOST_CANDIDATES] if move.value > moves[0].value - CANDIDATE_MARGIN
        ]
        self.totals: Final = [SEARCH_WEIGHT * move.value for move in self.candidates]
        # The positions opened so far, which count as the search's iterations do.
        self.iterations: i64 = 0

    def run(self, deadline: float, iterations: i64) -> None:
        """Play trials of all candidates until the budget is used up. An incomplete set is discarded."""
        start = self.search.root.state
        assert start is not None
        for _ in range(MOST_TRIALS if len(self.candidates) > 1 else 0):
            seed = self.search.rng.below(1 << 30)
            values: list[float] = []
            for move in self.candidates:
                if self.iterations >= iterations or time.perf_counter() > deadline:
                    return
                values.append(self.trial(start.clone(), move, seed))
            for at, value in enumerate(values):
                self.totals[at] += value

    def best(self) -> Node:
        return self.candidates[self.totals.index(max(self.totals))]

    def trial(self, state: State, move: Node, seed: i64) -> float:
        """The value at the end of the seat's next turn, if everyone plays quickly until then."""
        search, chance_rng, search_rng = self.search, Rng(seed), Rng(seed + 1)
        effort: i64 = max(1, state.game.box.decisions_a_turn // 2)
        state.redeal(search.seat, chance_rng)
        state.step(move.action)
        while move.children and state.actor == search.seat:
            move = best_child(move)
            state.step(move.action)
        own = search.goes_on(state)
        turns: i64 = 0 if own else 1
        while state.actor != OVER and turns < 2:
            own = own or state.actor == search.seat
            if state.actor == CHANCE:
                state.step(state.random_action(chance_rng, search.choices))
            else:
                quick = Search(state, search.evaluation, search_rng)
                quick.run(math.inf, effort)
                self.iterations += effort
                state.step(quick.best().action)
            if own and not search.goes_on(state):
                own, turns = False, turns + 1
        return search.judged(move.action, state).value
