"""M15 and C11: the ten black markets of the tiles, and the commanders' three."""

import pytest

from tests.games.pirates.plain_pack import LAST
from tests.games.pirates.positions import BLUE, RED, arriving, has, is_to_sail, pirate, position
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

ERRANDS = [f"errand-{number}" for number in range(1, 8)]


def triggered(market, red=None, **settings):
    return arriving("quay", red, markets={"1a": (market, RED)}, **settings)


def test_m15_a_tile_goes_on_a_location_without_one_and_triggers_at_once():
    cards = {"1a": "quay", "2a": "bank", "3a": "cove", "4a": "cook"}
    state = position(
        pirate(gold=2), do="black-market 1", cards=cards, sides=["gold"], markets={"1a": ("gold", BLUE)}
    )
    play(state, "market gold")
    assert offered(state, "at") == {"2a", "3a"}
    play(state, "at 2a")
    assert has(state, "points", "black-market") == (2, 1)
    play(state, "sail 3b", "sail 2a")
    assert has(state, "points") == 4


def test_m15_each_tile_is_placed_once():
    cards = {"1a": "quay", "2a": "bank", "3a": "cove"}
    settings = {"cards": cards, "sides": ["gold", "bury"], "markets": {"1a": ("gold", RED)}}
    assert position(do="black-market 1", **settings).moves() == ["market bury"]


def test_m15_without_a_free_location_the_effect_is_skipped():
    settings = {"cards": {"1a": "quay"}, "sides": ["gold"], "markets": {"1a": ("gold", BLUE)}}
    assert is_to_sail(position(do="black-market 1", **settings), BLUE)


def test_m15_bury():
    state = triggered("bury", pirate(pearl=1))
    play(state, "fetch loose pearl", "bury pearl-1")
    assert has(state, "buried-pearl") == 1


def test_m15_2_points_and_a_cube_for_any_island():
    state = triggered("cube")
    assert offered(state, "cube") == {"gold", "emerald", "pearl"}
    play(state, "cube emerald")
    assert (has(state, "points"), state.view(None)["islands"]["emerald"]) == (2, 5)


@pytest.mark.parametrize(("space", "points"), [(0, 0), (10, 4), (LAST, 6)])
def test_m15_2_points_a_river_up_to_6(space, points):
    assert has(triggered("river", pirate(explorer=space)), "points") == points


@pytest.mark.parametrize("counter", ["equipment", "crew", "emerald", "pearl", "gold"])
def test_m15_1_point_each_up_to_6(counter):
    others = dict.fromkeys(["equipment", "crew", "emerald", "pearl", "gold"], 1)
    points = [has(triggered(counter, pirate(**others | {counter: many})), "points") for many in (0, 4, 7)]
    assert points == [0, 4, 6]


def test_m15_1_point_a_buried_treasure_up_to_6():
    hoards = [pirate(gold=5, pearl=5, buried_gold=gold, buried_pearl=3) for gold in (1, 4)]
    assert [has(triggered("buried", red), "points") for red in hoards] == [4, 6]


def test_m15_1_point_a_quest_up_to_6():
    hands = [pirate(quests=" ".join(ERRANDS[:many])) for many in (4, 7)]
    assert [has(triggered("quest", red), "points") for red in hands] == [4, 6]


@pytest.mark.parametrize(("choice", "after"), [("doubloons 7", (17, 0)), ("points 5", (10, 5))])
def test_c11_khans_market_gives_7_doubloons_or_5_points(choice, after):
    state = triggered("khan")
    play(state, f"do {choice}")
    assert has(state, "doubloon", "points") == after


def test_c11_lanisters_first_market_gives_a_quest():
    state = triggered("lanister-quest", quest_market=["errand-1"])
    play(state, "quest errand-1")
    assert has(state, "quest") == 1


def test_c11_lanisters_second_market_pays_the_doubloon_income():
    state = triggered("lanister-income", pirate(owns="pensioner"))
    assert has(state, "doubloon", "points") == (10 + 4 + 2, 0)
