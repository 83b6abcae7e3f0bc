"""T1, T3 and T4: pieces, the founding and the opening deal."""

import pytest

import spieltisch
from tests.games.topoum.positions import (
    BLUE,
    RED,
    after_founding,
    draw_cards,
    field_of,
    parse_field,
    public_value,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def start(**options):
    return spieltisch.load("topoum", deck="first-game", **options).start()


def test_t1_the_grid_has_61_hexes():
    assert sum(text.startswith("base ") for text in start().game.texts) == 61


def test_t1_t3_the_centre_is_a_neutral_tile_of_the_first_players():
    state = start(players=3)
    assert field_of(state) == {"E5": "."}
    assert public_value(state, "supply") == [15, 16, 16]
    assert public_value(state, "reserve") == [4, 4, 4]
    assert state.scores == [10, 10, 10]


def test_t3_a_base_touches_a_tile():
    state = start()
    assert offered(state, "base") == {"D4", "D5", "E4", "E6", "F4", "F5"}
    state.play("base E4")
    assert offered(state, "base") == {"D3", "D4", "D5", "E3", "E6", "F3", "F4", "F5"}


def test_t3_the_second_round_runs_backwards_and_brings_the_moles():
    state, order = start(players=3), []
    for at in ("E4", "E6", "E7", "E8", "E3", "E2"):
        order.append(state.actor)
        state.play(f"base {at}")
    assert order == [0, 1, 2, 2, 1, 0]
    assert field_of(state) == parse_field("- Rr Bb r . b y Yy")
    assert public_value(state, "reserve") == [3, 3, 3]


def test_t4_the_deal_fills_the_row_and_then_each_hand():
    state, row = after_founding(), ["dig", "medal", "march", "dig", "sniper"]
    play(state, *(f"draw {key}" for key in [*row, "bayonet", "bayonet", "charge", "charge"]))
    assert public_value(state, "row") == row
    assert public_value(state, "prices") == [1, 0, -1, -2, -3]
    assert [state.view(seat)["hand"] for seat in (RED, BLUE)] == [["bayonet"] * 2, ["charge"] * 2]


def test_t4_the_first_player_starts_with_the_rest_and_peace_in_the_deck():
    state = after_founding()
    draw_cards(state)
    assert state.actor == RED
    assert public_value(state, "deck") == 7 * 5 - 5 - 2 * 2 + 1
