"""T22: the Christmas Truce."""

import pytest

from tests.games.topoum.positions import (
    BLUE,
    RED,
    after_founding,
    draw_cards,
    field_of,
    parse_field,
    position,
    public_value,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

TRUCE = {"truce": True}


def test_t22_the_truce_is_in_the_deck_only_by_choice():
    assert "truce" not in offered(after_founding(), "draw")
    assert "truce" in offered(after_founding(truce=True), "draw")


def test_t22_in_the_row_it_pays_for_reserves_and_is_replaced():
    state = position("R! - B B B", options=TRUCE)
    play(state, "turn", "draw truce")
    assert state.scores == [10 + 3, 10 + 1]
    assert "truce" not in offered(state, "draw")
    state.play("draw sniper")
    assert (public_value(state, "row")[-1], state.actor) == ("sniper", BLUE)


def test_t22_in_a_hand_it_is_shown_and_replaced():
    state = position("R!", options=TRUCE)
    state.play("play medal")
    events = play(state, "draw truce")
    assert all(event.seen_by(BLUE) for event in events)
    assert state.scores == [10 + 3, 10 + 4]
    state.play("draw sniper")
    assert sorted(state.view(RED)["hand"]) == ["march", "sniper"]


def test_t22_prisoners_pay_their_captor_and_no_mole_moves():
    state = position("R! - B", captives=[[0, 2], [1, 0]], options=TRUCE)
    play(state, "turn", "draw truce")
    assert state.scores == [10 + 2 + 2, 10 + 1 + 1]
    assert public_value(state, "captives") == [[0, 2], [1, 0]]
    assert field_of(state) == parse_field("R - B")


def test_t22_it_is_resolved_in_the_opening_deal_too():
    state = after_founding(truce=True)
    state.play("draw truce")
    draw_cards(state)
    assert (state.scores, state.actor) == ([13, 13], RED)
    assert public_value(state, "hand_sizes") == [2, 2]
    assert None not in public_value(state, "row")
