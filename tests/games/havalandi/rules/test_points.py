"""V10 and V11: groups and pavilions."""

import pytest

from tests.games.havalandi.positions import BLUE, RED, at, game_on_board, position, uniform_map
from tests.support.play import play

pytestmark = pytest.mark.engine


def points_for_wind_on(site, drawing="", **settings):
    state = position(drawing, roll_to=1, **settings)
    play(state, f"wind {site}")
    return state.scores[RED]


def test_v10_two_balloons_are_no_group():
    assert points_for_wind_on("F3", more=at(RED, "E2")) == 0


def test_v10_a_group_scores_its_size_launched_or_not():
    assert points_for_wind_on("F3", more=at(RED, "E2") + at(RED, "F2", launched=True)) == 3


def test_v10_the_rulebooks_group_of_four_that_grows_to_five():
    state = position(roll_to=6, more=at(RED, "D1 E2 F2"))
    events = play(state, "place F3", "neighbour G3")
    assert [event.points for event in events if event.kind == "group"] == [4, 5]


def test_v10_a_balloon_may_join_two_sets():
    assert (
        points_for_wind_on(
            "C2", "r \n r . \n . . . \n . . r . \n . . . r .", game=game_on_board(uniform_map(9))
        )
        == 5
    )


def test_v10_balloons_on_gravel_make_a_group_too():
    assert points_for_wind_on("G4", more=at(RED, "E3 F4")) == 3


def test_v10_other_regions_and_rivals_do_not_count():
    assert points_for_wind_on("F3", more=at(RED, "E2 E3 F4") + at(BLUE, "F2 G3")) == 0


def test_v10_a_shared_site_counts_for_its_second_owner():
    state = position(roll_to=6, more=at(RED, "E2 F2") + at(BLUE, "F3"))
    play(state, "share F3")
    assert state.scores == [3, 0]


def test_v11_only_your_first_balloon_beside_a_pavilion_scores():
    assert points_for_wind_on("C1") == 3
    assert points_for_wind_on("C1", more=at(BLUE, "A1")) == 3
    assert points_for_wind_on("C1", more=at(RED, "A1", launched=True)) == 0


def test_v11_a_share_and_a_neighbour_reach_pavilions_too():
    shared, beside = position(roll_to=3, more=at(BLUE, "C1")), position(roll_to=4)
    play(shared, "share C1")
    play(beside, "place D1", "neighbour C1")
    assert shared.scores == beside.scores == [3, 0]


def test_v11_one_balloon_may_reach_two_pavilions():
    two = (
        uniform_map(10)
        .replace("m m m\n", "1 m 2\n", 1)
        .replace("\nm m m m m m m m m m", "\n1 m m m m m m m m 2")
    )
    assert points_for_wind_on("C2", game=game_on_board(two)) == 6


def test_v11_all_seven_pavilions_of_side_a_add_7():
    six = at(RED, "A1 C3 F1 H8 M1 M7")
    assert points_for_wind_on("M13", more=six) == 3 + 7
    assert points_for_wind_on("M13", more=six[1:]) == 3


def test_v11_the_bonus_is_paid_once():
    assert points_for_wind_on("M11", more=at(RED, "A1 C3 F1 H8 M1 M7 M13")) == 0


def test_v11_each_colour_of_side_b_adds_3():
    # The pavilions of colour 1 are B1, H8 and M6; those of colour 2 are D4, M2 and M10.
    assert points_for_wind_on("M5", side="B", more=at(RED, "A1 G7")) == 3 + 3
    assert points_for_wind_on("M11", side="B", more=at(RED, "A1 G7 M5 E5 M1")) == 3 + 3
    assert points_for_wind_on("M11", side="B", more=at(RED, "A1 G7")) == 3
