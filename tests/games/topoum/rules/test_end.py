"""T4, T11 and T12: Peace and the final count."""

import pytest

from spieltisch import OVER
from tests.games.topoum.positions import BLUE, RED, draw_cards, position, public_value, with_deck
from tests.support.play import play

pytestmark = pytest.mark.engine

SET = {"bayonet": 1, "march": 1, "dig": 1, "medal": 1}


def odds(state):
    return {state.game.texts[action]: chance for action, chance in state.odds()}


def finished_game(played, drawing="B!", **settings):
    """The last seat turns its tile after Peace."""
    state = position(drawing, peace=True, turn=len(played) - 1, played=played, **settings)
    state.play("turn")
    draw_cards(state)
    assert state.actor == OVER
    return state


@pytest.mark.parametrize(("others", "chance"), [(9, 0), (5, 0), (4, 1 / 5), (3, 1 / 4), (1, 1 / 2), (0, 1)])
def test_t4_peace_is_equally_likely_in_each_of_the_last_five_places(others, chance):
    state = with_deck(others, "R!")
    state.play("turn")
    assert odds(state).get("draw peace", 0) == pytest.approx(chance)


@pytest.mark.parametrize(("others", "peace"), [(4, 0), (3, 1 / 5)])
def test_t22_the_truce_counts_among_the_last_five_cards(others, peace):
    state = with_deck(others, "R!", options={"truce": True})
    state.play("turn")
    assert odds(state).get("draw peace", 0) == pytest.approx(peace)
    assert odds(state)["draw truce"] == pytest.approx(1 / 5)


def test_t11_peace_is_replaced_and_the_round_is_played_out():
    state = with_deck(1, "R! - B .")
    play(state, "turn", "draw peace")
    draw_cards(state)
    assert None not in public_value(state, "row")
    assert state.actor == BLUE
    play(state, "step E3 E4", "turn")
    assert state.actor == OVER


def test_t11_peace_after_the_last_seats_turn_ends_the_game_at_once():
    state = with_deck(0, "B!", turn=BLUE)
    play(state, "turn", "draw peace")
    assert state.actor == OVER


def test_t11_a_mole_may_enter_when_no_card_is_left_to_play():
    state = with_deck(0, "B .", hand=[], row=[None] * 5, peace=True)
    state.play("enter E3")
    assert state.actor == BLUE


@pytest.mark.parametrize(
    ("played", "gains"),
    [
        ([{}, {}], [0, 0]),
        ([{"bayonet": 1, "sniper": 1}, {"bayonet": 1}], [4, 0]),
        ([{"sniper": 1}, {"bayonet": 1}], [2, 2]),
        ([SET, {}], [4 * 4 + 3, 0]),
        ([SET, {"sniper": 2, "charge": 1}], [2 + 4 + 4 + 3, 4 + 2]),
        ([{"sniper": 3, "charge": 2, "claim": 2, "medal": 2}, {}], [4 * 4 + 2 * 3, 0]),
    ],
)
def test_t12_majorities_and_sets(played, gains):
    assert finished_game(played).scores == [10 + gain for gain in gains]


def test_t12_only_those_tied_for_most_share_a_majority():
    played = [{"sniper": 2}, {"sniper": 1}, {"sniper": 2}]
    assert finished_game(played, "Y!", options={"players": 3}).scores == [12, 10, 12]


def test_t12_bases_break_a_tie_and_then_the_win_is_shared():
    assert finished_game([{}, {}], "B! r r b3").winners == [RED]
    assert finished_game([{}, {}], "B! r b .", tiles={"E4": [RED]}).winners == [RED, BLUE]
    assert finished_game([{}, {}], "B! r r r", scores=[10, 11]).winners == [BLUE]
