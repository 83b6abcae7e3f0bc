"""T5 to T8 and T10: entering, moving, paying for cards and refilling."""

import pytest

import spieltisch
from tests.games.topoum.positions import (
    BLUE,
    RED,
    ROW,
    after_aiming,
    draw_cards,
    field_of,
    parse_field,
    position,
    public_value,
    targets_of,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def test_t5_a_mole_enters_on_a_new_base_that_touches_a_tile():
    state = position("B .")
    assert offered(state, "enter") == {"D1", "D2", "E3", "F1", "F2"}
    state.play("enter E3")
    assert field_of(state) == parse_field("B . Rr")
    assert (public_value(state, "supply")[RED], public_value(state, "reserve")[RED]) == (15, 3)


def test_t5_the_entered_mole_must_play_a_card_and_that_ends_the_turn():
    state = position("R . B")
    state.play("enter E4")
    assert {move.split()[0] for move in state.moves()} == {"play", "take"}
    state.play("play medal")
    draw_cards(state)
    assert state.actor == BLUE


def test_t5_without_a_base_the_mole_enters_on_any_free_tile():
    state = position("B b * - .", supply=[0, 15], options={"farmer": True})
    assert offered(state, "enter") == {"E2", "E5"}
    state.play("enter E2")
    assert field_of(state) == parse_field("B Rb * - .")


def test_t5_without_a_bare_hex_the_mole_enters_on_any_free_tile():
    full = "\n".join(f"{row}: {'. ' * (9 - abs(at - 4))}" for at, row in enumerate("ABCDEFGHI"))
    assert len(offered(position(full), "enter")) == 61


def test_t5_entering_needs_a_mole_in_reserve():
    assert not offered(position("R R R R ."), "enter")


def test_t6_a_step_goes_to_a_neighbouring_tile_without_a_mole():
    assert offered(position("D: N b3 \n B R . ."), "step") == {"E2 D2", "E2 E3"}


@pytest.mark.parametrize("tile", ["r", "b", "."])
def test_t6_turning_leaves_any_tile_neutral(tile):
    state = position(f"R {tile}")
    play(state, "step E1 E2", "turn")
    assert field_of(state) == parse_field(". R")


def test_t6_each_mole_steps_once_and_finishes_before_the_next():
    state = position("R . . . R")
    state.play("step E1 E2")
    assert {move.split()[0] for move in state.moves()} == {"play", "take", "turn"}
    state.play("turn")
    assert set(state.moves()) == {"step E5 E4", "end"}


def test_t6_a_move_by_a_card_grants_nothing_and_leaves_the_moles_own_step():
    state = after_aiming("orders", "R! - R . .", "at E3", "at E4")
    assert set(state.moves()) == {"step E4 E3", "step E4 E5", "end"}


def test_t6_a_mole_placed_this_turn_takes_no_step():
    state = after_aiming("reinforcements", "R! . . - R .", "at E2")
    assert offered(state, "step") == {"E5 E6"}


@pytest.mark.parametrize(
    ("move", "score"), [("play march", 10), *((f"take {n}", 12 - n) for n in range(1, 6))]
)
def test_t7_hand_cards_are_free_and_the_row_has_prices(move, score):
    state = position("R!")
    state.play(move)
    assert state.scores == [score, 10]


@pytest.mark.parametrize(("score", "places"), [(0, "12"), (2, "1234"), (3, "12345")])
def test_t7_a_price_is_paid_in_full(score, places):
    assert offered(position("R!", scores=[score, 10]), "take") == set(places)


def test_t7_a_card_played_for_no_effect_is_kept_too():
    state = after_aiming("bayonet", "R! B", "skip")
    assert field_of(state) == parse_field("R B")
    assert public_value(state, "played") == [{"bayonet": 1}, {}]


def test_t7_only_a_player_who_can_neither_enter_nor_move_passes():
    assert position("R R R R B").moves() == ["pass"]
    assert "pass" not in position("R R R B").moves()
    assert "pass" not in position("R R R R .").moves()


def test_t8_removed_pieces_go_home_and_a_tower_goes_whole():
    state = after_aiming("dynamite", "R! Bb3", "at E2", tiles={"E2": [RED, None, BLUE]})
    assert (public_value(state, "supply"), public_value(state, "reserve")) == ([16, 16], [3, 4])


def test_t8_a_neutral_tile_keeps_its_owner():
    state = position("R b . R")
    play(state, "step E1 E2", "turn", "step E4 E3", "play march", "skip")
    assert public_value(state, "field")["E2"]["tiles"] == [BLUE]
    assert public_value(after_aiming("mortar", "R! .", "at E2", tiles={"E2": [BLUE]}), "supply") == [16, 16]


@pytest.mark.parametrize("card", ["dig", "trench", "claim", "outpost", "collapse", "watchtower"])
def test_t8_a_card_that_lays_tiles_needs_a_supply(card):
    drawing = "D: . b \n Rr! b b"
    assert targets_of(card, drawing)
    assert not targets_of(card, drawing, supply=[0, 13])


@pytest.mark.parametrize(
    "settings",
    [
        {"drawing": "R - . - B - r"},
        {"drawing": "R - B", "supply": [0, 0]},
        {"drawing": "B", "supply": [0, 0]},
        {"drawing": "B ."},
        {"drawing": ""},
    ],
    ids=["apart", "no supply", "no supply or mole", "no mole", "no tile"],
)
def test_t8_a_ruined_field_still_plays_to_the_end(settings):
    state = position(**settings)
    assert state.playout(1) > 0
    assert state.actor == spieltisch.OVER


def test_t10_the_row_slides_and_fills_before_the_hand():
    state = position("R! - R .")
    play(state, "take 3", "skip", "step E3 E4")
    assert public_value(state, "row") == ["bayonet", "march", None, "medal", "bayonet"]
    play(state, "play medal", "draw sniper", "draw charge")
    assert public_value(state, "row") == ["bayonet", "march", "medal", "bayonet", "sniper"]
    assert sorted(state.view(RED)["hand"]) == ["charge", "march"]
    assert public_value(state, "discarded") == {}


@pytest.mark.parametrize(("drawing", "move"), [("R!", "turn"), ("R R R R", "pass")])
def test_t10_a_turn_without_a_card_discards_the_cheapest(drawing, move):
    state = position(drawing)
    play(state, move, "draw sniper")
    assert public_value(state, "row") == [*ROW[1:], "sniper"]
    assert public_value(state, "discarded") == {"bayonet": 1}
