"""T13 to T19: the seven printed cards."""

import pytest

from tests.games.topoum.positions import (
    BLUE,
    RED,
    after_aiming,
    after_founding,
    after_playing,
    event_points,
    field_of,
    parse_field,
    position,
    public_value,
    targets_of,
)
from tests.support.play import play

pytestmark = pytest.mark.engine

FARMER = {"farmer": True}


def test_t13_burst_needs_a_neighbouring_enemy_in_the_middle():
    assert targets_of("burst", "D: R N \n . R! B B") == {"E3"}


def test_t13_burst_clears_three_hexes_and_takes_your_own_mole():
    state = after_aiming("burst", "D: B R \n . R! B B \n F: . B", "at E3")
    assert field_of(state) == parse_field("D: B . \n . R . B \n F: . .")
    assert public_value(state, "reserve") == [3, 2]


def test_t13_burst_sends_the_brown_mole_off_the_board():
    assert field_of(after_aiming("burst", "D: N \n R! B", "at E2")) == parse_field("D: . \n R .")


def test_t13_burst_works_along_the_edge():
    assert field_of(after_aiming("burst", "D: B \n R! B", "at D1")) == parse_field("D: . \n R .")


@pytest.mark.parametrize(
    ("before", "then"),
    [
        ("R! B B R N .", "R . . B R N"),
        ("R! B . B . B .", "R . . . B . B"),
        ("R! B B - B .", "R . B - B ."),
        ("R! B B * .", "R . . * B"),
        ("R! B B * B", "R . B * B"),
    ],
)
def test_t14_flamethrower_moves_the_file_behind_its_victim(before, then):
    assert field_of(after_aiming("flamethrower", before, "at E2", options=FARMER)) == parse_field(then)


def test_t14_the_edge_stops_the_retreat():
    state = after_aiming("flamethrower", "- - - R! B B . B B", "at E5")
    assert field_of(state) == parse_field("- - - R . . B B B")


def test_t14_only_the_victim_goes_to_the_reserve_and_moles_beside_the_file_stay():
    state = after_aiming("flamethrower", "D: B B . \n R! B B .", "at E2")
    assert field_of(state) == parse_field("D: B B . \n R . . B")
    assert public_value(state, "reserve") == [3, 1]


def test_t14_flamethrower_aims_at_a_neighbouring_enemy():
    assert targets_of("flamethrower", "D: N \n R R! B B") == {"E3"}


def test_t15_stumble_pushes_an_enemy_straight_away():
    assert field_of(after_aiming("stumble", "R! B . .", "at E2")) == parse_field("R . B .")


def test_t15_stumble_onto_ice_slides_on():
    assert field_of(after_aiming("stumble", "R! B * * .", "at E2", options=FARMER)) == parse_field(
        "R . * * B"
    )


@pytest.mark.parametrize(
    "drawing", ["R! B", "R! B B", "R! B *", "R! B * B", "B R!", "R! R .", "R! N .", "R! . B ."]
)
def test_t15_stumble_needs_a_neighbouring_enemy_with_room(drawing):
    assert not targets_of("stumble", drawing, options=FARMER)


def test_t16_collapse_replaces_a_base_among_three_others():
    state = after_aiming("collapse", "D: r Bb \n Rb! b2", "at E2")
    assert field_of(state) == parse_field("D: r Bb \n Rb r")
    assert public_value(state, "supply") == [14, 14]


@pytest.mark.parametrize(
    "drawing",
    ["D: b b \n R! b .", "D: b3 b \n R! b", "D: b b \n R! . b", "D: b b \n R! Bb b", "D: - b b \n R! . b b"],
    ids=["two bases", "a tower is one", "neutral", "occupied", "too far"],
)
def test_t16_what_does_not_collapse(drawing):
    assert "E2" not in targets_of("collapse", drawing)
    assert "E3" not in targets_of("collapse", drawing)


def test_t16_your_own_base_may_collapse():
    assert "E2" in targets_of("collapse", "D: b b \n R! r b")


def test_t17_a_watchtower_goes_on_any_base_without_a_mole_or_token():
    assert targets_of("watchtower", "Rr! r . Bb * - b2 Nb", options=FARMER) == {"E2", "E7"}


def test_t17_three_levels_score_3_and_the_top_gives_the_colour():
    state = after_playing("watchtower", "R! b2 R")
    assert event_points(play(state, "at E2", "end"), "line") == [3 + 1]
    assert public_value(state, "field")["E2"]["tiles"] == [BLUE, BLUE, RED]


def test_t17_a_tower_scores_its_levels_in_anyones_line():
    state = position("B r3 . B .", turn=BLUE)
    assert event_points(play(state, "step E4 E5", "turn", "end"), "line") == [3 + 1 + 1]


def test_t17_a_turned_tower_keeps_its_height():
    state = position("R r3")
    play(state, "step E1 E2", "turn")
    assert field_of(state)["E2"] == "R3"
    assert public_value(state, "bases") == [0, 0]


def test_t18_each_neighbouring_enemy_costs_its_owner_a_point():
    state = after_aiming("psychological-warfare", "D: B Y \n N R! B B", "use", options={"players": 3})
    assert state.scores == [10, 8, 9]


@pytest.mark.parametrize("score", [0, 1])
def test_t18_no_score_goes_below_0(score):
    assert after_aiming("psychological-warfare", "B R! B", "use", scores=[10, score]).scores == [10, 0]


def test_t19_the_reporter_needs_a_free_hex_in_sight():
    drawing = "D: . . \n R! . * b B . \n F: - \n G: ."
    assert targets_of("war-reporter", drawing, options=FARMER) == {"D1", "E2", "E4"}


@pytest.mark.parametrize(("ends", "scored"), [(False, 2 + 3), (True, 1 + 2 + 3 + 1)])
def test_t19_the_reporters_line_scores_at_once(ends, scored):
    state = after_playing("war-reporter", "R! r b3 .", options={"ends": ends})
    assert event_points(play(state, "at E4"), "report") == [scored]
    assert state.scores == [10 + scored, 10]


def test_t19_the_reporter_scores_once_and_then_blocks():
    state = after_aiming("war-reporter", "R! . . . R", "at E3", "end")
    assert field_of(state) == parse_field("R . N . R")
    assert state.scores == [11, 10]


def test_t19_the_reporter_starts_beside_the_board():
    assert {at["mole"] for at in public_value(after_founding(), "field").values()} == {None, RED, BLUE}


@pytest.mark.parametrize(("seat", "mole"), [(RED, "R"), (BLUE, "B")])
def test_t19_later_he_makes_no_line_with_anyone_and_blocks_everyones(seat, mole):
    state = position(f". {mole} . N . {mole}", turn=seat)
    assert event_points(play(state, "step E2 E1", "turn", "end"), "line") == []
    assert state.scores == [10, 10]


def test_t19_played_again_the_reporter_moves_and_is_not_in_his_own_way():
    state = after_aiming("war-reporter", "R! N . .", "at E4")
    assert field_of(state) == parse_field("R . . N")
    assert state.scores == [12, 10]


@pytest.mark.parametrize("card", ["bayonet", "sniper", "grenade", "prisoner-of-war", "burst", "flamethrower"])
def test_t19_the_reporter_is_nobodys_enemy(card):
    assert not targets_of(card, "R! . N") | targets_of(card, "R! N")
