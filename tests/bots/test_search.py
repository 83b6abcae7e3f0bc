"""What the search makes of rolls and draws."""

import itertools
import math

import pytest

import spieltisch
from spieltisch.bots.outcomes import Outcomes
from spieltisch.bots.search import ROLL_COST, Search
from spieltisch.core.ai.evaluation import Evaluation, Network, points_ahead
from spieltisch.core.choices import Choices
from spieltisch.core.util.rng import Rng
from tests.games.pirates.positions import pirate, position, roll

pytestmark = pytest.mark.engine


class PointsInHand(Evaluation):
    """The points as they stand, and a far too high guess before any roll."""

    def __init__(self):
        super().__init__(Network({"bias": [0, 0], "outer": [], "inner": []}))

    def lead(self, state, seat):
        before_a_roll = state.actor == spieltisch.CHANCE and not state.between_turns()
        return points_ahead(state, seat) + 50 * before_a_roll


def values_after_two_dice(faces, iterations, seed=0):
    """The search's value for each move. The chosen die pays its points, and there is one re-roll."""
    state = position(pirate(), do="two-dice")
    roll(state, *faces)
    search = Search(state, PointsInHand(), Rng(seed))
    search.run(math.inf, iterations)
    return {state.game.texts[move.action]: move.value for move in search.moves()}


def test_a_roll_is_worth_the_mean_of_its_outcomes():
    # The higher of two dice is k in 2k - 1 of the 36 ways.
    mean = sum(face * (2 * face - 1) for face in range(1, 7)) / 36
    values = values_after_two_dice((1, 2), 200)
    assert values == pytest.approx({"die gold": 1, "die emerald": 2, "reroll": mean - ROLL_COST})


@pytest.mark.parametrize(("iterations", "seed"), list(itertools.product([1, 2, 5, 20], range(3))))
def test_a_roll_is_never_worth_more_than_its_best_outcome(iterations, seed):
    values = values_after_two_dice((6, 6), iterations, seed)
    assert values["reroll"] < values["die gold"] == 6


@pytest.mark.parametrize("seed", range(3))
def test_three_dice_fall_in_each_of_their_ways_once(seed):
    outcomes = Outcomes(position(pirate(), do="raid 0"), Rng(seed), Choices())
    rolls = [tuple(outcomes.next(0).dice) for _ in range(outcomes.count)]
    assert sorted(rolls) == list(itertools.product(range(1, 7), repeat=3))
