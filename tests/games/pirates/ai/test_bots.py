"""The bots value income and end scoring as well as points in hand."""

import pytest

import spieltisch
from tests.games.pirates.positions import RED, arriving, pirate

pytestmark = pytest.mark.engine

LEVELS = ["easy", "medium", "hard"]


def choice(level, state):
    return state.game.texts[spieltisch.bot(level, seed=1, iterations=40).choose(state)]


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_buys_income(level):
    # Three incomes of 3 points and 2 doubloons for 4 doubloons, against 5 doubloons.
    assert choice(level, arriving("pensioner")) == "buy 1a"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_buys_end_scoring(level):
    # Four sets at 3 points each.
    assert choice(level, arriving("collector", pirate(gold=4, emerald=4, pearl=4), round=3)) == "buy 1a"


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_the_doubloons_on_its_last_turn_rather_than_a_card_that_scores_nothing(level):
    state = arriving("swordsman", pirate(), pirate("maracaibo"), round=3)
    assert choice(level, state) == "cash"


def test_the_standing_is_the_final_score_if_nothing_more_is_done():
    plain, richer = (arriving("cook", pirate(owns=owns), round=2) for owns in ("", "pensioner"))
    # Two more incomes of 3 points. Their 4 doubloons make a point at most.
    assert richer.standing(RED) - plain.standing(RED) in (6, 7)
