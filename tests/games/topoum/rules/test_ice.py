"""T20 and T21: the farmer and his ice."""

import pytest

import spieltisch
from tests.games.topoum.positions import RED, after, field, hexes, playing, position, refill, seen
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

FARMER = {"farmer": True}


@pytest.mark.parametrize(("players", "supply"), [(2, [15, 16]), (3, [15, 16, 16]), (4, [14, 15, 15, 15])])
def test_t20_four_tokens_start_on_neutral_tiles(players, supply):
    state = spieltisch.load("topoum", players=players, farmer=True).start()
    assert field(state) == {"E5": ".", "B2": "*", "B5": "*", "H2": "*", "H5": "*"}
    assert seen(state, "supply") == supply


def test_t20_any_card_may_move_ice_to_a_free_hex_instead():
    state = after("bayonet", "R! B * * b - .", "ice E3", options=FARMER)
    assert set(state.moves()) == {"at E5", "at E7"}
    state.play("at E5")
    assert field(state) == hexes("R B . * * - .")
    assert seen(state, "bases") == [0, 0]
    assert seen(state, "played")[RED] == {"bayonet": 1}


def test_t20_with_four_players_each_owns_one_of_those_tiles():
    laid = seen(spieltisch.load("topoum", players=4, farmer=True).start(), "field")
    assert sorted(at["tiles"] for at in laid.values() if at["ice"]) == [[0], [1], [2], [3]]


def test_t20_another_player_may_move_the_same_token_on():
    state = after("dig", "R! * . . B", "ice E2", "at E3", options=FARMER)
    refill(state)
    play(state, "step E5 E4", "take 2", "ice E3", "at E5")
    assert field(state) == hexes("R . . B *")


def test_t20_ice_comes_from_beside_the_board_only_while_some_lies_there():
    assert offered(playing("dig", "R! . * * * *", options=FARMER), "ice") == {"E3", "E4", "E5", "E6"}
    state = after("dig", "R! . * * *", "ice spare", "at E2", options=FARMER)
    assert field(state) == hexes("R * * * *")


def test_t20_the_farmer_needs_his_option_a_free_hex_and_an_unused_card():
    assert not offered(playing("dig", "R! ."), "ice")
    assert not offered(playing("dig", "R! *", options=FARMER), "ice")
    assert not offered(after("bayonet", "R! B *", "at E2", options=FARMER), "ice")
    assert not offered(after("dispatch", "R! . *", "copy 3", options=FARMER), "ice")


def test_t21_a_mole_slides_to_the_first_hex_without_ice_and_acts_there():
    state = position("R * * b .", options=FARMER)
    play(state, "step E1 E2", "turn")
    assert field(state) == hexes(". * * R .")


@pytest.mark.parametrize("drawing", ["R * B", "R * - .", "* R"])
def test_t21_a_slide_needs_a_place_to_stand(drawing):
    assert not offered(position(drawing, options=FARMER), "step")


def test_t21_ice_whose_tile_is_removed_goes_beside_the_board():
    state = after("mortar", "R! * * * *", "at E2", options=FARMER)
    assert field(state) == hexes("R - * * *")
    assert (seen(state, "spare_ice"), seen(state, "supply")) == (1, [16, 16])
