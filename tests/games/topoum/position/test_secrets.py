"""T4: hands and the place of Peace."""

import random

import pytest

from spieltisch.core.errors import IllegalMove
from tests.games.topoum.positions import BLUE, RED, position, with_deck
from tests.support.play import play

pytestmark = pytest.mark.engine


def with_blues_hand(*hand):
    return position("R! - B", hands=[["march", "medal"], list(hand)])


@pytest.mark.parametrize("seat", [RED, None])
def test_a_view_is_the_same_whatever_a_rival_holds(seat):
    assert with_blues_hand("sniper", "dig").view(seat) == with_blues_hand("claim", "claim").view(seat)


def test_a_seat_sees_its_own_hand_and_a_spectator_none():
    state = with_blues_hand("claim", "claim")
    assert [state.view(seat)["hand"] for seat in (BLUE, None)] == [["claim", "claim"], None]


def test_only_the_drawer_is_told_the_card():
    events = play(position("R!"), "play medal", "draw sniper")
    naming = [event for event in events if "sniper" in repr(event.facts)]
    assert [(event.seen_by(RED), event.seen_by(BLUE)) for event in naming] == [(True, False)]


def test_an_error_is_the_same_whatever_a_rival_holds():
    messages = set()
    for card in ("sniper", "claim"):
        with pytest.raises(IllegalMove) as error:
            with_blues_hand(card, card).play("play sniper")
        messages.add(str(error.value))
    assert len(messages) == 1


def test_a_resampled_state_owes_nothing_to_the_rivals_hand():
    one, other = (with_blues_hand(card, card).resample(RED, random.Random(1)) for card in ("sniper", "claim"))
    assert one.dump() == other.dump()
    assert one.view(RED) == with_blues_hand("dig", "dig").view(RED)


def test_peace_has_no_place_until_it_is_drawn():
    state = with_deck(2, "R!")
    state.play("turn")
    assert "draw peace" in state.moves()
    assert len(state.moves()) > 1


def test_a_forced_card_does_not_betray_a_pair():
    state = with_deck(0, "B .", hand=["medal", "medal"], row=[None] * 5, peace=True)
    state.play("enter E3")
    assert state.moves() == ["play medal"]
    assert state.choices_are_secret()
