"""The brown and the white mole wait beside the board (T8, T19)."""

from tests.games.topoum.drawings import page_of
from tests.games.topoum.positions import position

BOTH = ["war-reporter", "red-cross"]


def waiting_visitors(drawing, **settings):
    return [name for name in page_of(position(drawing, **settings)).ids if name.startswith("tp-visitor-")]


def test_they_wait_until_they_are_on_the_field():
    assert waiting_visitors("R . B", hand=BOTH) == ["tp-visitor-brown", "tp-visitor-white"]
    assert waiting_visitors("R . N B", hand=BOTH) == ["tp-visitor-white"]
    assert waiting_visitors("R . N W B", hand=BOTH) == []


def test_a_deck_without_their_cards_leaves_them_in_the_box():
    assert waiting_visitors("R . B") == []


def test_the_tip_names_the_card():
    tip = page_of(position("R . B", hand=BOTH))["tp-visitor-brown"]["data-tip"]
    assert tip == "The brown mole. It waits beside the field for War Reporter."
