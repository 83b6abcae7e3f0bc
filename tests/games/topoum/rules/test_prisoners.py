"""T23: captives and ransoms."""

import pytest

from tests.games.topoum.positions import BLUE, RED, after_aiming, draw_cards, position, public_value
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def test_a_captive_is_held_and_not_in_reserve():
    state = after_aiming("prisoner-of-war", "R! B", "at E2")
    assert (public_value(state, "captives"), public_value(state, "reserve")) == ([[0, 1], [0, 0]], [3, 3])


def test_each_ransom_is_2_points_to_that_captor():
    state = position("R .", captives=[[0, 0, 0], [2, 0, 0], [1, 0, 0]], options={"players": 3})
    assert not offered(state, "enter")
    play(state, "ransom 1", "ransom 2")
    assert state.scores == [6, 12, 12]
    assert public_value(state, "reserve")[RED] == 2
    assert offered(state, "ransom") == {"1"}
    assert offered(state, "enter")


def test_a_ransom_is_paid_in_full():
    assert offered(position("R .", captives=[[0, 0], [1, 0]], scores=[2, 0]), "ransom") == {"1"}
    assert not offered(position("R .", captives=[[0, 0], [1, 0]], scores=[1, 0]), "ransom")


def test_ransoms_come_before_the_first_step():
    state = position("R . . R", captives=[[0, 0], [1, 0]])
    play(state, "step E1 E2", "turn")
    assert set(state.moves()) == {"step E4 E3", "end"}


def test_nobody_has_to_pay_a_ransom_to_avoid_passing():
    assert set(position("R", captives=[[0, 0], [3, 0]]).moves()) == {"pass", "ransom 1"}


def test_with_all_four_captive_one_goes_free_first():
    state = after_aiming("prisoner-of-war", "R! B", "at E2", captives=[[0, 3], [0, 0]])
    draw_cards(state)
    assert state.moves() == ["release 0"]
    state.play("release 0")
    assert (state.scores, public_value(state, "reserve")[BLUE]) == ([10, 10], 1)
    assert offered(state, "ransom") == {"0"}
    assert not offered(state, "release")
