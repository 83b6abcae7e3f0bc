"""M13, M14 and C5: upgrades, buying a figurehead, and cannons."""

import pytest

from tests.games.pirates.plain_pack import SLOTS
from tests.games.pirates.positions import BLUE, has, is_to_sail, pirate, position, raiding, spaces
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def sections(red):
    return {SLOTS[slot]["section"] for slot in offered(position(red, do="upgrade 1"), "upgrade")}


@pytest.mark.parametrize(("cubes", "open_sections"), [(0, 1), (1, 1), (2, 2), (3, 2), (4, 3), (5, 4)])
def test_m13_the_lines_of_2_4_and_5_need_that_many_cubes(cubes, open_sections):
    assert sections(pirate(upgrade=cubes)) == set(range(open_sections))


def test_m13_a_slot_takes_one_cube_and_gives_its_effect():
    state = position(pirate(owns="plank", upgrade=1), do="upgrade 1")
    assert offered(state, "upgrade") == {"rope", "strongbox"}
    play(state, "upgrade strongbox")
    assert has(state, "upgrade", "doubloon") == (2, 15)


def test_m13_the_slot_for_one_more_step_of_exploring():
    assert spaces(position(pirate(owns="longboat"), do="explore 2")) == [1, 2, 3]


def test_m13_the_slot_for_a_treasure_at_3_swords():
    state = raiding(pirate(owns="boarding-plank"), 1, 1, 3, die="pearl")
    play(state, "spend boarding-plank", "skip")
    assert has(state, "pearl") == 1
    assert is_to_sail(state, BLUE)


def at_the_bowsprit(**red):
    state = position(pirate(upgrade=2, **red), do="upgrade 1", figurehead_market=["lion", "dragon"])
    play(state, "upgrade bowsprit")
    return state


def test_m14_a_figurehead_costs_3_and_leaves_the_market():
    state = at_the_bowsprit()
    assert offered(state, "figurehead") == {"lion", "dragon"}
    play(state, "figurehead lion")
    assert has(state, "doubloon", "figurehead", "sword") == (7, 1, 2)
    assert state.view(None)["figurehead_market"] == ["dragon"]


def test_m14_without_the_money_there_is_none():
    assert is_to_sail(at_the_bowsprit(doubloons=2), BLUE)


def test_m14_a_player_buys_only_one():
    state = position(do="figurehead 3", figurehead_market=["lion", "dragon"])
    play(state, "figurehead lion")
    again = [{"step": "figurehead", "price": 3}, {"step": "end-turn"}]
    assert is_to_sail(state.game.position(state.dump() | {"turn": 0, "pending": again}), BLUE)


@pytest.mark.parametrize(("cubes", "cannons", "after"), [(0, 0, 0), (1, 0, 1), (2, 1, 2), (2, 2, 2)])
def test_c5_a_cannon_needs_a_cube_to_replace(cubes, cannons, after):
    state = position(pirate(upgrade=cubes, cannon=cannons), do="cannons 1")
    assert has(state, "upgrade", "cannon") == (cubes, after)


def test_c5_cannons_count_as_cubes_for_the_lines():
    assert sections(pirate(upgrade=2, cannon=2)) == {0, 1}
