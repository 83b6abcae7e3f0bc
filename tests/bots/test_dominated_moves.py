"""Moves that are plainly worse than another one. Neither `hard` nor a hint may choose them."""

import pytest

import spieltisch
from tests.games.havalandi import positions as havalandi
from tests.games.pirates import positions as pirates
from tests.games.topoum import positions as topoum
from tests.support.play import play, turn_of

pytestmark = pytest.mark.engine

# A seed and a budget in iterations.
BUDGETS = [(0, 1), (1, 4), (2, 12), (3, 60)]


def advised_turns(state, seed, iterations):
    """The moves of `hard` and those of the first hint."""
    hinted = spieltisch.hint(state, seed, iterations=iterations)[0].moves
    return [turn_of(spieltisch.bot("hard", seed, iterations=iterations), state.clone()), hinted]


@pytest.mark.parametrize(("seed", "iterations"), BUDGETS)
@pytest.mark.parametrize("owns", [{}, {"cannon": 2, "doubloons": 3}])
def test_three_sixes_are_not_rolled_again(owns, seed, iterations):
    state = pirates.raiding(pirates.pirate(**owns), 6, 6, 6)
    assert "reroll" in state.moves()
    assert all(turn[0] != "reroll" for turn in advised_turns(state, seed, iterations))


@pytest.mark.parametrize(("seed", "iterations"), BUDGETS)
def test_two_sixes_for_points_and_doubloons_are_not_rolled_again(seed, iterations):
    state = pirates.position(pirates.pirate(), do="two-dice")
    pirates.roll(state, 6, 6)
    assert "reroll" in state.moves()
    assert all(turn[0] != "reroll" for turn in advised_turns(state, seed, iterations))


@pytest.mark.parametrize(("seed", "iterations"), BUDGETS)
def test_an_attack_that_every_die_wins_is_not_rolled_again(seed, iterations):
    state = pirates.attacking(pirates.pirate(cannon=6), "fort-6", 6, 6, 6, die=None)
    assert "reroll" in state.moves()
    assert all(turn[0] != "reroll" for turn in advised_turns(state, seed, iterations))


@pytest.mark.parametrize(("seed", "iterations"), BUDGETS)
def test_a_fleet_does_not_stay_on_the_ground_after_the_last_balloon(seed, iterations):
    more = havalandi.at(havalandi.RED, "G5")
    state = havalandi.position(havalandi.THREE_REGIONS, roll_to=7, left=[1, 1], more=more)
    play(state, "place G4")
    assert all("stay" not in turn for turn in advised_turns(state, seed, iterations))


@pytest.mark.parametrize(("seed", "iterations"), BUDGETS)
def test_the_dear_copy_of_a_card_is_not_taken_while_the_cheap_one_lies_in_the_row(seed, iterations):
    # Both ends of the row show a Bayonet. The first pays a point, and the last costs three.
    state = topoum.position("R! B . . B", row=["bayonet", "march", "dig", "medal", "bayonet"])
    assert {"take 1", "take 5"} <= set(state.moves())
    assert all(turn[0] != "take 5" for turn in advised_turns(state, seed, iterations))
