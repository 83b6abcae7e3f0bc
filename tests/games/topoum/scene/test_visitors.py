"""The brown and the white mole wait beside the board (T8, T19)."""

from tests.games.topoum.positions import position
from tests.games.topoum.scene.test_scene import look

BOTH = ["war-reporter", "red-cross"]


def waiting(drawing, **settings):
    return [name for name in look(position(drawing, **settings)).ids if name.startswith("tp-visitor-")]


def test_they_wait_until_they_are_on_the_field():
    assert waiting("R . B", hand=BOTH) == ["tp-visitor-brown", "tp-visitor-white"]
    assert waiting("R . N B", hand=BOTH) == ["tp-visitor-white"]
    assert waiting("R . N W B", hand=BOTH) == []


def test_a_deck_without_their_cards_leaves_them_in_the_box():
    assert waiting("R . B") == []


def test_the_tip_names_the_card():
    tip = look(position("R . B", hand=BOTH))["tp-visitor-brown"]["data-tip"]
    assert tip == "The brown mole. It waits beside the field for War Reporter."
