"""C3 and C4: scrolls, their bonuses, and the rum market. Scrolls 1 and 5 take rum, and 2 and 6 yellow."""

import pytest

from tests.games.pirates.positions import (
    BLUE,
    RED,
    arriving,
    attacking,
    final_points,
    has,
    is_to_sail,
    kinds,
    pirate,
    position,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def seraphina(*active, **more):
    scrolls = [f"{'sour-seraphina' if number < 3 else 'victor-vile'}-{number}" for number in active]
    return pirate(commander="sour-seraphina", owns=" ".join(scrolls), scroll=len(active), **more)


def test_c4_buy_one_rum_for_3_and_do_nothing_else():
    state = position(seraphina(), do="rum-market 1")
    assert set(state.moves()) == {"buy rum", "skip"}
    play(state, "buy rum")
    assert has(state, "rum", "doubloon", "scroll") == (1, 7, 0)
    assert is_to_sail(state, BLUE)


def test_c4_or_trade_one_from_the_hideout_to_a_rum_space():
    state = position(seraphina(rum=2, doubloons=2), do="rum-market 1")
    assert set(state.moves()) == {"activate 1", "activate 5", "skip"}
    play(state, "activate 5")
    assert has(state, "rum", "traded-rum", "points") == (1, 1, 1)
    assert is_to_sail(state, BLUE)


def test_c4_the_rum_market_comes_before_the_black_market():
    state = arriving("quay", pirate(gold=1), tiles={"1a": "rum"}, markets={"1a": ("gold", RED)})
    assert kinds(play(state, "buy rum")) == ["buy-rum", "trigger", "points"]
    assert state.view(None)["islands"] == {"gold": 4, "emerald": 4, "pearl": 4}


def test_c3_a_scroll_is_activated_once():
    assert offered(position(seraphina(1, rum=1), do="rum-market 1"), "activate") == {"5"}
    assert offered(attacking(seraphina(2), "fort-3", 3, 3, 3), "activate") == {"6"}


def test_c3_a_fort_with_no_free_scroll_of_its_colour_goes_to_the_hideout():
    state = attacking(seraphina(4), "fort-3", 3, 3, 3, die="pearl")
    assert (has(state, "fort", "scroll", "points"), is_to_sail(state, BLUE)) == ((1, 1, 1), True)


def test_c3_a_scroll_may_be_activated_though_it_is_of_no_use():
    state = attacking(seraphina(), "fort-3", 3, 3, 3)
    play(state, "activate 6")
    assert has(state, "scroll", "buried") == (1, 0)


def test_c3_a_scroll_may_last():
    state = attacking(seraphina(), "fort-3", 3, 3, 3, die="pearl")
    play(state, "activate 4")
    assert has(state, "sword") == 1


def test_the_rulebooks_rum_that_completes_a_row_and_buries_a_treasure():
    state = position(seraphina(2, rum=1, pearl=1), do="rum-market 1")
    play(state, "activate 1")
    assert offered(state, "do") == {"cube 1", "bury 1"}
    play(state, "do bury 1", "fetch loose pearl", "bury pearl-1", "cube gold")
    assert has(state, "buried", "points") == (1, 0)


def test_c3_two_scrolls_of_different_rows_give_no_bonus():
    state = position(seraphina(2, 4, rum=1), do="rum-market 1")
    play(state, "activate 5")
    assert has(state, "rum", "doubloon") == (0, 10)


def test_c3_all_four_of_the_turned_board_give_10_points_and_the_rows_bonus():
    state = position(seraphina(3, 4, 6, rum=1), do="rum-market 1")
    play(state, "activate 5")
    assert has(state, "points", "rum") == (1 + 10, 1)


def test_c3_a_fort_completes_a_row_and_the_turned_board_as_rum_does():
    state = attacking(seraphina(3, 5, 6), "fort-3", 3, 3, 3, die="pearl")
    play(state, "activate 4")
    assert has(state, "points", "doubloon") == (1 + 10, 10 + 2)


def test_c3_the_commanders_own_scrolls_do_not_count_towards_the_four():
    state = position(seraphina(1, 2, 3, 4, rum=1), do="rum-market 1")
    play(state, "activate 5")
    assert has(state, "scroll", "points") == (5, 1)


def test_c3_the_10_points_are_paid_once():
    state = position(seraphina(3, 4, 5, 6, rum=1), do="rum-market 1")
    play(state, "activate 1", "cube gold")
    assert has(state, "points") == 0


def test_c3_only_an_active_grey_scroll_scores():
    assert [final_points(seraphina(*active, cannon=3))["grey-scrolls"] for active in ((), (3,))] == [0, 6]


def test_c4_the_rum_market_may_be_passed_by():
    state = arriving("bank", seraphina(rum=1), tiles={"1a": "rum"})
    assert set(state.moves()) == {"buy rum", "activate 1", "activate 5", "skip"}
    play(state, "skip", "skip")
    assert has(state, "rum", "scroll", "doubloon") == (1, 0, 10 + 4)


def test_c3_a_scrolls_effect_may_also_come_before_the_rows_bonus():
    state = position(seraphina(2, rum=1, pearl=1), do="rum-market 1")
    play(state, "activate 1", "do cube 1", "cube gold", "fetch loose pearl", "bury pearl-1")
    assert (has(state, "buried"), state.view(None)["islands"]["gold"]) == (1, 4 + 1)
