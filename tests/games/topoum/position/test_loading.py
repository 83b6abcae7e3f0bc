"""Damaged positions are refused with their cause."""

import pytest

import spieltisch
from spieltisch.core.errors import BadPosition
from tests.games.topoum.positions import BLUE, after_aiming, position, public_value
from tests.support.play import play

pytestmark = pytest.mark.engine

TILE = {"tiles": [None]}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"scores": [10]}, "2 entries"),
        ({"scores": [-1, 10]}, "scores"),
        ({"turn": 2}, "seats"),
        ({"phase": "lunch"}, "phases"),
        ({"field": {"E10": TILE}}, "hexes"),
        ({"field": {"E1": {"tiles": [2]}}}, "seats"),
        ({"field": {"E1": {"tiles": []}}}, "tiles"),
        ({"field": {"E1": TILE | {"ice": True, "mole": 0}}}, "stand on the ice"),
        ({"field": {"E1": TILE | {"ice": True}}}, "more ice"),
        ({"field": {at: TILE | {"mole": "brown"} for at in ("E1", "E2")}}, "more brown moles"),
        ({"supply": [17, 16]}, "more tiles 0"),
        ({"reserve": [4, 3]}, "more moles 0"),
        ({"captives": [[1, 0], [0, 0]]}, "their own captive"),
        ({"types": ["dig"] * 7}, "7 different types"),
        ({"row": ["dig"]}, "5 places"),
        ({"hands": [["burst"], []]}, "deck's types"),
        ({"hands": [["dig"] * 3, []]}, "a hand has 2"),
        ({"discarded": {"dig": 5}}, "only 5 copies"),
        ({"truce_in_deck": True}, "without the Truce"),
        ({"founded": 1}, "founded first"),
        ({"phase": "draw"}, "nobody is short"),
        ({"phase": "release"}, "no move"),
        ({"phase": "over"}, "before Peace"),
        ({"phase": "stepped", "active": "E3"}, "active mole"),
        ({"phase": "ice"}, "active mole"),
        ({"phase": "ice", "active": "E1"}, "needs a card"),
        ({"phase": "target", "active": "E1", "card": "dig", "effect": 1}, "one of its effects"),
    ],
)
def test_a_damaged_position_is_refused(damage, cause):
    state = position("R . B")
    with pytest.raises(BadPosition, match=cause):
        state.game.position(state.dump() | damage)


def test_the_founding_keeps_its_order():
    state = spieltisch.load("topoum", deck="first-game").start()
    play(state, "base E4", "base E6")
    with pytest.raises(BadPosition, match="seat 1 lays the next"):
        state.game.position(state.dump() | {"turn": 0})


def test_a_tile_under_ice_is_neutral():
    state = position("R .", options={"farmer": True})
    frozen = state.game.position(
        state.dump() | {"field": {"E1": {"tiles": [BLUE], "ice": True}}, "supply": [0, 0]}
    )
    assert public_value(frozen, "bases") == [0, 0]


@pytest.mark.parametrize("move", ["at E2", "ice E3", "ice spare"])
def test_a_position_in_the_middle_of_a_card_comes_back_whole(move):
    state = after_aiming("bayonet", "R! B * .", move, options={"farmer": True})
    twin = state.game.position(state.dump())
    assert (twin.dump(), twin.moves()) == (state.dump(), state.moves())
