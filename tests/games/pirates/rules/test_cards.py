"""M6 to M8: Improvements and Residences, and the order of effects."""

import pytest

from tests.games.pirates.positions import (
    BLUE,
    RED,
    arriving,
    final_points,
    has,
    is_to_sail,
    pirate,
    position,
    seen,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def place(state, name="1a"):
    return state.view(None)["places"][name]


def test_m6_take_5_doubloons_and_leave_the_card():
    state = arriving("cook")
    play(state, "cash")
    assert (has(state, "doubloon", "crew"), place(state)["card"]) == ((15, 0), "cook")


def test_m6_buy_it_and_tier_2_fills_the_gap():
    state = arriving("sextant", pile=["sloop", "colony"])
    play(state, "buy 1a")
    assert has(state, "doubloon", "equipment", "improvement") == (4, 1, 1)
    assert offered(state, "deal") == {"sloop", "colony"}
    play(state, "deal sloop")
    assert (place(state)["card"], state.view(None)["pile"]) == ("sloop", ["colony"])


def test_m6_you_need_the_whole_price():
    assert arriving("sextant", pirate(doubloons=5)).moves() == ["cash"]
    assert arriving("sextant", pirate(doubloons=6)).moves() == ["cash", "buy 1a"]


def test_m6_a_price_never_falls_below_0():
    state = arriving("cabin-boy", pirate(owns="unicorn"))
    play(state, "buy 1a")
    assert has(state, "doubloon") == 10


def test_m6_a_new_location_is_bare_and_does_nothing_for_the_ship_on_it():
    state = arriving("cook", pile=["colony"])
    play(state, "buy 1a", "deal colony")
    assert (place(state)["tile"], state.view(None)["forts"], state.scores) == (None, {}, [0, 0])
    assert is_to_sail(state, BLUE)


def test_m6_with_the_pile_empty_the_gap_is_open_sea_that_pays_5():
    state = arriving("cook")
    play(state, "buy 1a", "sail 1a")
    assert place(state)["open_sea"]
    assert (has(state, "doubloon"), has(state, "doubloon", seat=BLUE)) == (6, 15)


def test_m6_immediate_effects_resolve_in_any_order():
    state = arriving("adventurer")
    play(state, "buy 1a")
    assert (has(state, "doubloon"), offered(state, "do")) == (10 - 4 + 2, {"explore 1", "cube 1"})
    for moves in (["do cube 1", "cube gold", "explore 1"], ["do explore 1", "explore 1", "cube gold"]):
        twin = state.clone()
        play(twin, *moves)
        assert (twin.view(None)["islands"]["gold"], seen(twin)["explorer"]) == (5, 1)
        assert is_to_sail(twin, BLUE)


def test_an_effect_that_is_not_yet_possible_waits_for_the_others():
    state = position(do="(bury 1 and treasure 1 gold)")
    play(state, "skip", "fetch loose gold", "bury gold-1")
    assert has(state, "buried") == 1


def test_two_gains_are_ordered_by_the_player_if_one_counts_the_other():
    state = position(pirate(crew=2), do="(points 1 per doubloon and doubloons 2 per crew)")
    play(state, "do doubloons 2 per crew")
    assert has(state, "points") == 14


def test_m8_a_slash_gives_one_side_and_offers_none_that_is_impossible():
    state = position(do="(bury 1 or quest 1 or cube 1)")
    assert offered(state, "do") == {"quest 1", "cube 1"}
    play(state, "do cube 1", "cube pearl")
    assert has(state, "quest") == 0
    assert is_to_sail(state, BLUE)


def test_m8_crew_and_equipment_are_bought_from_anywhere_for_3_more():
    cards = {"5a": "cook", "9c": "sextant", "2a": "sloop", "3a": "house-1"}
    state = arriving("bazaar", pirate(doubloons=20), cards=cards, pile=["colony"])
    play(state, "skip")
    assert set(state.moves()) == {"buy 5a", "buy 9c", "skip"}
    play(state, "buy 9c", "deal colony")
    assert (has(state, "doubloon"), seen(state)["ship"], place(state, "9c")["card"]) == (11, "1a", "colony")


def test_m7_the_first_marker_on_a_residence_earns_2_and_the_card_stays():
    state = arriving("house-1")
    play(state, "build 1a", "sail 1a", "build 1a")
    assert state.scores == [2, 0]
    assert [has(state, "residence", "doubloon", seat=seat) for seat in (RED, BLUE)] == [(1, 4), (1, 2)]


def test_m7_each_player_builds_on_a_residence_once():
    state = arriving("house-1", pirate(owns="house-1"))
    assert state.moves() == ["cash"]
    play(state, "cash")
    assert has(state, "doubloon") == 15


def test_m7_a_residence_scores_up_to_its_limit():
    assert [final_points(pirate(owns="house-1", crew=crew))["residences"] for crew in (2, 9)] == [6, 24]
