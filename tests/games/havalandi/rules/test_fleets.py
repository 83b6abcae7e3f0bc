"""V12 to V14: launching."""

import pytest

from spieltisch import CHANCE, IllegalMove
from tests.games.havalandi.positions import BLUE, RED, at, position
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def after_wind_on(site, others, side="A", more=()):
    state = position(side=side, roll_to=1, more=[*at(RED, others), *more])
    play(state, f"wind {site}")
    return state


def launch_points(state, *moves):
    return sum(event.points for event in play(state, *moves) if event.kind == "launch")


def launched_sites(state):
    return {balloon["site"] for balloon in state.view(0)["balloons"] if balloon["launched"]}


@pytest.mark.parametrize(("site", "others"), [("G5", "G6 G7"), ("G4", "F4 H4"), ("G4", "G6")])
def test_v12_a_fleet_needs_a_joined_balloon_on_gravel_and_one_off_it(site, others):
    assert after_wind_on(site, others).actor == CHANCE


def test_v12_a_fleet_includes_the_balloon_just_placed():
    assert after_wind_on("K1", "G4 G5").actor == CHANCE


def test_v12_launched_and_rival_balloons_join_nothing():
    assert after_wind_on("G6", "G4", more=at(RED, "G5", launched=True)).actor == CHANCE
    assert after_wind_on("G6", "G4", more=at(BLUE, "G5")).actor == CHANCE


def test_v12_launching_is_a_choice():
    state = after_wind_on("G4", "G5")
    play(state, "stay")
    assert (state.scores[RED], launched_sites(state)) == (0, set())


def test_v12_after_neighbour_the_fleet_starts_at_the_neighbour():
    state = position(roll_to=7, more=at(RED, "G7"))
    play(state, "place G4", "neighbour G5")
    assert offered(state, "lift") == {"G4"}
    assert launch_points(state, "lift G4", "launch") == 4
    assert (launched_sites(state), state.actor) == ({"G4", "G5"}, CHANCE)


@pytest.mark.parametrize(("others", "points"), [("G5", 4), ("G5 G6", 8), ("G5 G6 G7", 12)])
def test_v13_the_rulebooks_one_two_and_three_regions(others, points):
    assert launch_points(after_wind_on("G4", others), "launch all") == points


def test_v13_size_adds_nothing():
    assert launch_points(after_wind_on("G4", "G5 F5 H6 F4 H5"), "launch all") == 4


def test_v13_two_arms_on_one_side_score_it_once():
    # E4 and H6 are meadow on the right of the path, and joined only by it.
    assert launch_points(after_wind_on("G4", "F4 E4 H6 H5"), "launch all") == 4


def test_v13_both_sides_of_the_path_score():
    assert launch_points(after_wind_on("G4", "G5 G6 G7 G3 G2"), "launch all") == 12 + 8


def test_v13_the_rulebooks_fleet_over_three_sides_scores_28():
    state = after_wind_on("H4", "G4 F4 E4  I4 J4 K4 K3 L3 L2  I5 I6 I7 I8 I9", side="B")
    (event,) = play(state, "launch all")
    assert (event.facts["sides"], event.points) == ([8, 12, 8], 28)


def test_v14_the_player_chooses_which_balloons_go_up():
    state = after_wind_on("G4", "G5 G6 F5 F4")
    assert launch_points(state, "lift G5", "lift G6", "launch") == 8
    assert launched_sites(state) == {"G4", "G5", "G6"}


def test_v14_more_may_go_up_than_the_points_need():
    state = after_wind_on("G4", "G5 F5 F4")
    assert launch_points(state, "lift G5", "lift F4", "launch") == 4
    assert launched_sites(state) == {"G4", "G5", "F4"}


def test_v14_the_chosen_balloons_are_joined_and_make_a_fleet():
    state = after_wind_on("G4", "G5 G6 F4")
    assert offered(state, "lift") == {"G5", "F4"}
    play(state, "lift F4")
    assert set(state.moves()) == {"lift G5", "launch all"}
    with pytest.raises(IllegalMove, match="one on gravel and one off it"):
        state.play("launch")
    assert launch_points(state, "launch all") == 8
