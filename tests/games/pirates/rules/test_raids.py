"""M10: raids."""

import pytest

from spieltisch import CHANCE
from tests.games.pirates.positions import BLUE, has, is_to_sail, pirate, position, raiding, roll, swords
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def test_m10_each_die_is_fair():
    state = position(do="raid 0")
    assert state.actor == CHANCE
    assert [chance for _, chance in state.odds()] == [1 / 6] * 6


def test_m10_all_three_dice_are_rolled_again_once():
    state = raiding(pirate(), 1, 2, 3)
    assert set(state.moves()) == {"die gold", "die emerald", "die pearl", "reroll"}
    play(state, "reroll")
    roll(state, 6, 5, 4)
    assert state.moves() == ["die gold", "die emerald", "die pearl"]
    assert swords(play(state, "die emerald")) == 5


def test_m10_lasting_swords_add_to_the_die_and_cannons_do_not():
    assert swords(play(raiding(pirate(owns="swordsman", cannon=3), 1, 2, 3), "die pearl")) == 3 + 2


def test_m10_the_options_cost_1_2_and_5_swords():
    options = [offered(raiding(pirate(), face, 1, 1, die="gold"), "spend") for face in (1, 2, 4, 5)]
    assert options == [{"points"}, *[{"points", "doubloons"}] * 2, {"points", "doubloons", "treasure"}]


def test_m10_each_option_once_and_the_treasure_has_the_dies_colour():
    state = raiding(pirate(owns="swordsman"), 1, 6, 1, die="emerald")
    play(state, "spend points")
    assert offered(state, "spend") == {"doubloons", "treasure"}
    play(state, "spend treasure", "skip", "spend doubloons")
    assert has(state, "points", "doubloon", "emerald", "treasure") == (1, 13, 1, 1)
    assert is_to_sail(state, BLUE)


def test_m10_swords_are_spent():
    state = raiding(pirate(), 6, 1, 1, die="gold")
    play(state, "spend doubloons")
    assert offered(state, "spend") == {"points"}


def test_m10_a_second_raid_of_the_turn_has_neither_the_swords_nor_the_options_of_the_first():
    state = position(do="(raid 0 and raid 2)")
    play(state, "do raid 0")
    roll(state, 6, 1, 1)
    play(state, "die gold", "spend points", "skip")
    roll(state, 1, 1, 1)
    assert swords(play(state, "die gold")) == 1 + 2
    assert offered(state, "spend") == {"doubloons"}


def test_m10_the_options_are_free_again_in_the_next_turn():
    state = raiding(pirate(), 1, 1, 1, die="gold", cards={"1a": "trinidad"})
    play(state, "spend points", "sail 2a", "sail 1a", "skip")
    roll(state, 1, 1, 1)
    play(state, "die gold")
    assert offered(state, "spend") == {"points"}
