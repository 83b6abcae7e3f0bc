"""T20 and T21: the farmer and his ice."""

import pytest

import spieltisch
from tests.games.topoum.positions import (
    RED,
    after_aiming,
    after_playing,
    draw_cards,
    field_of,
    parse_field,
    position,
    public_value,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

FARMER = {"farmer": True}


@pytest.mark.parametrize(("players", "supply"), [(2, [15, 16]), (3, [15, 16, 16]), (4, [14, 15, 15, 15])])
def test_t20_four_tokens_start_on_neutral_tiles(players, supply):
    state = spieltisch.load("topoum", players=players, farmer=True).start()
    assert field_of(state) == {"E5": ".", "B2": "*", "B5": "*", "H2": "*", "H5": "*"}
    assert public_value(state, "supply") == supply


def test_t20_any_card_may_move_ice_to_a_free_hex_instead():
    state = after_aiming("bayonet", "R! B * * b - .", "ice E3", options=FARMER)
    assert set(state.moves()) == {"at E5", "at E7"}
    state.play("at E5")
    assert field_of(state) == parse_field("R B . * * - .")
    assert public_value(state, "bases") == [0, 0]
    assert public_value(state, "played")[RED] == {"bayonet": 1}


def test_t20_with_four_players_each_owns_one_of_those_tiles():
    laid = public_value(spieltisch.load("topoum", players=4, farmer=True).start(), "field")
    assert sorted(at["tiles"] for at in laid.values() if at["ice"]) == [[0], [1], [2], [3]]


def test_t20_another_player_may_move_the_same_token_on():
    state = after_aiming("dig", "R! * . . B", "ice E2", "at E3", options=FARMER)
    draw_cards(state)
    play(state, "step E5 E4", "take 2", "ice E3", "at E5")
    assert field_of(state) == parse_field("R . . B *")


def test_t20_ice_comes_from_beside_the_board_only_while_some_lies_there():
    assert offered(after_playing("dig", "R! . * * * *", options=FARMER), "ice") == {"E3", "E4", "E5", "E6"}
    state = after_aiming("dig", "R! . * * *", "ice spare", "at E2", options=FARMER)
    assert field_of(state) == parse_field("R * * * *")


def test_t20_the_farmer_needs_his_option_a_free_hex_and_an_unused_card():
    assert not offered(after_playing("dig", "R! ."), "ice")
    assert not offered(after_playing("dig", "R! *", options=FARMER), "ice")
    assert not offered(after_aiming("bayonet", "R! B *", "at E2", options=FARMER), "ice")
    assert not offered(after_aiming("dispatch", "R! . *", "copy 3", options=FARMER), "ice")


def test_t21_a_mole_slides_to_the_first_hex_without_ice_and_acts_there():
    state = position("R * * b .", options=FARMER)
    play(state, "step E1 E2", "turn")
    assert field_of(state) == parse_field(". * * R .")


@pytest.mark.parametrize("drawing", ["R * B", "R * - .", "* R"])
def test_t21_a_slide_needs_a_place_to_stand(drawing):
    assert not offered(position(drawing, options=FARMER), "step")


def test_t21_ice_whose_tile_is_removed_goes_beside_the_board():
    state = after_aiming("mortar", "R! * * * *", "at E2", options=FARMER)
    assert field_of(state) == parse_field("R - * * *")
    assert (public_value(state, "spare_ice"), public_value(state, "supply")) == (1, [16, 16])
