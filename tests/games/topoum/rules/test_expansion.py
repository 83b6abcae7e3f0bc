"""T13 to T19: the seven printed cards."""

import pytest

from tests.games.topoum.positions import (
    BLUE,
    RED,
    after,
    field,
    founded,
    hexes,
    playing,
    points,
    position,
    seen,
    targets,
)
from tests.support.play import play

pytestmark = pytest.mark.engine

FARMER = {"farmer": True}


def test_t13_burst_needs_a_neighbouring_enemy_in_the_middle():
    assert targets("burst", "D: R N \n . R! B B") == {"E3"}


def test_t13_burst_clears_three_hexes_and_takes_your_own_mole():
    state = after("burst", "D: B R \n . R! B B \n F: . B", "at E3")
    assert field(state) == hexes("D: B . \n . R . B \n F: . .")
    assert seen(state, "reserve") == [3, 2]


def test_t13_burst_sends_the_brown_mole_off_the_board():
    assert field(after("burst", "D: N \n R! B", "at E2")) == hexes("D: . \n R .")


def test_t13_burst_works_along_the_edge():
    assert field(after("burst", "D: B \n R! B", "at D1")) == hexes("D: . \n R .")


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
    assert field(after("flamethrower", before, "at E2", options=FARMER)) == hexes(then)


def test_t14_the_edge_stops_the_retreat():
    state = after("flamethrower", "- - - R! B B . B B", "at E5")
    assert field(state) == hexes("- - - R . . B B B")


def test_t14_only_the_victim_goes_to_the_reserve_and_moles_beside_the_file_stay():
    state = after("flamethrower", "D: B B . \n R! B B .", "at E2")
    assert field(state) == hexes("D: B B . \n R . . B")
    assert seen(state, "reserve") == [3, 1]


def test_t14_flamethrower_aims_at_a_neighbouring_enemy():
    assert targets("flamethrower", "D: N \n R R! B B") == {"E3"}


def test_t15_stumble_pushes_an_enemy_straight_away():
    assert field(after("stumble", "R! B . .", "at E2")) == hexes("R . B .")


def test_t15_stumble_onto_ice_slides_on():
    assert field(after("stumble", "R! B * * .", "at E2", options=FARMER)) == hexes("R . * * B")


@pytest.mark.parametrize(
    "drawing", ["R! B", "R! B B", "R! B *", "R! B * B", "B R!", "R! R .", "R! N .", "R! . B ."]
)
def test_t15_stumble_needs_a_neighbouring_enemy_with_room(drawing):
    assert not targets("stumble", drawing, options=FARMER)


def test_t16_collapse_replaces_a_base_among_three_others():
    state = after("collapse", "D: r Bb \n Rb! b2", "at E2")
    assert field(state) == hexes("D: r Bb \n Rb r")
    assert seen(state, "supply") == [14, 14]


@pytest.mark.parametrize(
    "drawing",
    ["D: b b \n R! b .", "D: b3 b \n R! b", "D: b b \n R! . b", "D: b b \n R! Bb b", "D: - b b \n R! . b b"],
    ids=["two bases", "a tower is one", "neutral", "occupied", "too far"],
)
def test_t16_what_does_not_collapse(drawing):
    assert "E2" not in targets("collapse", drawing)
    assert "E3" not in targets("collapse", drawing)


def test_t16_your_own_base_may_collapse():
    assert "E2" in targets("collapse", "D: b b \n R! r b")


def test_t17_a_watchtower_goes_on_any_base_without_a_mole_or_token():
    assert targets("watchtower", "Rr! r . Bb * - b2 Nb", options=FARMER) == {"E2", "E7"}


def test_t17_three_levels_score_3_and_the_top_gives_the_colour():
    state = playing("watchtower", "R! b2 R")
    assert points(play(state, "at E2", "end"), "line") == [3 + 1]
    assert seen(state, "field")["E2"]["tiles"] == [BLUE, BLUE, RED]


def test_t17_a_tower_scores_its_levels_in_anyones_line():
    state = position("B r3 . B .", turn=BLUE)
    assert points(play(state, "step E4 E5", "turn", "end"), "line") == [3 + 1 + 1]


def test_t17_a_turned_tower_keeps_its_height():
    state = position("R r3")
    play(state, "step E1 E2", "turn")
    assert field(state)["E2"] == "R3"
    assert seen(state, "bases") == [0, 0]


def test_t18_each_neighbouring_enemy_costs_its_owner_a_point():
    state = after("psychological-warfare", "D: B Y \n N R! B B", "use", options={"players": 3})
    assert state.scores == [10, 8, 9]


@pytest.mark.parametrize("score", [0, 1])
def test_t18_no_score_goes_below_0(score):
    assert after("psychological-warfare", "B R! B", "use", scores=[10, score]).scores == [10, 0]


def test_t19_the_reporter_needs_a_free_hex_in_sight():
    drawing = "D: . . \n R! . * b B . \n F: - \n G: ."
    assert targets("war-reporter", drawing, options=FARMER) == {"D1", "E2", "E4"}


@pytest.mark.parametrize(("ends", "scored"), [(False, 2 + 3), (True, 1 + 2 + 3 + 1)])
def test_t19_the_reporters_line_scores_at_once(ends, scored):
    state = playing("war-reporter", "R! r b3 .", options={"ends": ends})
    assert points(play(state, "at E4"), "report") == [scored]
    assert state.scores == [10 + scored, 10]


def test_t19_the_reporter_scores_once_and_then_blocks():
    state = after("war-reporter", "R! . . . R", "at E3", "end")
    assert field(state) == hexes("R . N . R")
    assert state.scores == [11, 10]


def test_t19_the_reporter_starts_beside_the_board():
    assert {at["mole"] for at in seen(founded(), "field").values()} == {None, RED, BLUE}


@pytest.mark.parametrize(("seat", "mole"), [(RED, "R"), (BLUE, "B")])
def test_t19_later_he_makes_no_line_with_anyone_and_blocks_everyones(seat, mole):
    state = position(f". {mole} . N . {mole}", turn=seat)
    assert points(play(state, "step E2 E1", "turn", "end"), "line") == []
    assert state.scores == [10, 10]


def test_t19_played_again_the_reporter_moves_and_is_not_in_his_own_way():
    state = after("war-reporter", "R! N . .", "at E4")
    assert field(state) == hexes("R . . N")
    assert state.scores == [12, 10]


@pytest.mark.parametrize("card", ["bayonet", "sniper", "grenade", "prisoner-of-war", "burst", "flamethrower"])
def test_t19_the_reporter_is_nobodys_enemy(card):
    assert not targets(card, "R! . N") | targets(card, "R! N")
