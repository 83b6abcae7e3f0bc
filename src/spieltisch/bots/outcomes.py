"""Chance's outcomes in an order that covers them evenly, so that few samples give a good mean."""

from __future__ import annotations

import math
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.state import CHANCE, State
from spieltisch.core.util.rng import Rng

# Three dice have so many outcomes. Where there are more, so many are sampled.
MOST_OUTCOMES: Final = 216
GOLDEN_SECTION: Final = 0.618


@final
class Outcomes:
    """Goes once through the equally likely outcomes of the rolls and draws at one point of a turn.

    An outcome has a number whose digits say how each roll or draw falls. The numbers come in steps that
    change the first digit every time, and spread the others evenly.
    """

    def __init__(self, state: State, rng: Rng, choices: Choices) -> None:
        self.state: Final = state
        self.rng: Final = rng
        self.choices: Final = choices
        self.count: Final[i64] = count_outcomes(state.clone(), rng, choices)
        self.number: i64 = rng.below(self.count)
        self.stride: i64 = int(GOLDEN_SECTION * float(self.count))
        while math.gcd(self.stride, self.count) != 1:
            self.stride += 1

    def next(self, seat: i64) -> State:
        """The position after the next outcome, in a fresh deal of what `seat` has not seen."""
        state, choices = self.state.clone(), self.choices
        state.redeal(seat, self.rng)
        digits = self.number = (self.number + self.stride) % self.count
        span = self.count
        while is_chance_within_turn(state):
            choices.clear()
            state.legal(choices)
            ways = choices.count
            if span % ways == 0:
                state.step(choices.ids[digits % ways])
                digits, span = digits // ways, span // ways
            else:
                state.step(choices.ids[self.rng.below(ways)])
        return state


def count_outcomes(state: State, rng: Rng, choices: Choices) -> i64:
    """How many ways chance has until a player moves, up to `MOST_OUTCOMES`. It changes `state`."""
    count: i64 = 1
    while is_chance_within_turn(state):
        choices.clear()
        state.legal(choices)
        if count * choices.count > MOST_OUTCOMES:
            return MOST_OUTCOMES // count * count
        count *= choices.count
        state.step(choices.ids[rng.below(choices.count)])
    return count


def is_chance_within_turn(state: State) -> bool:
    return state.actor == CHANCE and not state.between_turns()


def turn_goes_on(state: State, seat: i64) -> bool:
    """Whether the seat's turn continues after the move that it, or chance within its turn, just made."""
    return state.actor == seat or is_chance_within_turn(state)
