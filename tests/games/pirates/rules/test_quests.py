"""M16 and C9: gaining, playing and scoring quests."""

import pytest

from tests.games.pirates.plain_pack import EARLY_QUEST
from tests.games.pirates.positions import BLUE, ICONS, final_points, has, is_to_sail, pirate, position, seen
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

MARKET = ["errand-1", "errand-2"]


def test_m16_a_market_quest_is_replaced_at_once():
    state = position(do="quest 1", quest_market=MARKET)
    assert state.moves() == ["quest errand-1", "quest errand-2", "blind quest"]
    play(state, "quest errand-1")
    assert offered(state, "draw").isdisjoint(MARKET)
    play(state, "draw pairs")
    assert state.view(None)["quest_market"] == ["errand-2", "pairs"]
    assert [each["quest"] for each in seen(state)["quests"]] == ["errand-1"]


def test_m16_or_take_the_top_of_the_deck():
    state = position(do="quest 1", quest_market=MARKET)
    play(state, "blind quest", "draw pairs")
    assert state.view(None)["quest_market"] == MARKET
    assert [each["quest"] for each in seen(state)["quests"]] == ["pairs"]


@pytest.mark.parametrize(("pearls", "points"), [(1, 0), (2, 3), (3, 6), (4, 6)])
def test_m16_2_or_3_buried_pearls_score_3_or_6(pearls, points):
    assert final_points(pirate(quests="string-of-pearls", pearl=4, buried_pearl=pearls))["quests"] == points


@pytest.mark.parametrize(
    ("owns", "points"), [("", 0), ("pensioner", 3), ("harpy", 3), ("harpy pensioner", 7)]
)
def test_m16_an_income_of_6_or_10_scores_3_or_7(owns, points):
    assert final_points(pirate(quests="steady-earnings", owns=owns))["quests"] == points


def test_m16_nothing_is_spent_so_one_treasure_serves_several_quests():
    points = final_points(pirate(quests="errand-1 errand-2", gold=1))
    assert (points["quests"], points["treasures"]) == (2 + 2, 3)


def test_a_quest_that_counts_two_things_needs_both():
    assert [final_points(pirate(quests="pairs", gold=2, pearl=many))["quests"] for many in (0, 1, 2)] == [
        0,
        2,
        5,
    ]


def playing_early(**red):
    state = position(pirate(explorer=EARLY_QUEST - 1, **red), do="explore 1", track=ICONS)
    play(state, f"explore {EARLY_QUEST}")
    return state


def test_the_rulebooks_quest_played_for_3_and_scored_again_for_6():
    state = playing_early(quests="string-of-pearls", pearl=3, buried_pearl=2)
    play(state, "play string-of-pearls")
    assert has(state, "points", "doubloon") == (3, 13)
    red = state.dump()["pirates"][0]
    red["tally"]["buried-pearl"] = 3
    assert final_points(red, track=ICONS)["quests"] == 6


def test_c9_only_a_quest_that_is_met_can_be_played_and_none_has_to_be():
    state = playing_early(quests="string-of-pearls errand-1", gold=2)
    assert set(state.moves()) == {"play errand-1", "skip"}
    play(state, "play errand-1")
    assert has(state, "points", "doubloon") == (5, 15)


def test_c9_a_quest_is_played_once():
    red = pirate(quests="errand-1", gold=2) | {"quests": [{"quest": "errand-1", "draw": 0, "played": True}]}
    assert is_to_sail(position(red, do="play-quest"), BLUE)


def test_c11_viviana_gets_the_upper_points_early_and_the_lower_ones_at_the_end():
    state = playing_early(commander="vicious-viviana", quests="string-of-pearls", pearl=2, buried_pearl=2)
    play(state, "play string-of-pearls")
    assert has(state, "points", "doubloon") == (3, 13)
    assert final_points(state.dump()["pirates"][0], track=ICONS)["quests"] == 6
