"""V6 to V9: rolling, placing, drifting and the special balloons."""

import pytest

from spieltisch import CHANCE
from tests.games.havalandi.positions import BLUE, RED, YELLOW, at, game_on_board, position, uniform_map
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

# Space 1 of side A sees A1 and hex 2 of each lower row; M2 is a pavilion.
FIRST_SIGHT = "A1 B2 C2 D2 E2 F2 G2 H2 I2 J2 K2 L2"
SPENT = at(RED, "M13", kind="wind") + at(BLUE, "M11") + at(RED, "M11", kind="share")


def test_v6_the_airship_moves_clockwise_by_the_die_and_round_the_top():
    state = position(airship=37)
    play(state, "roll 5")
    assert (state.view(0)["airship"], state.actor) == (3, RED)


def test_v6_a_balloon_is_placed_grounded_and_the_next_player_rolls():
    state = position(roll_to=4)
    play(state, "place D1", "stay")
    view = state.view(0)
    assert view["balloons"] == [{"site": "D1", "seat": RED, "kind": "ordinary", "launched": False}]
    assert (view["left"], state.actor, view["turn"]) == ([19, 20], CHANCE, BLUE)


def extensions(drawing):
    return offered(position(drawing, roll_to=4), "place") - offered(position(roll_to=4), "place")


def test_v7_a_balloon_in_sight_extends_within_its_region():
    # D3 is meadow, as are C3 and E4. Its other neighbours are gravel or a pavilion.
    for mark in "rR":
        assert extensions(f". \n . . \n . . . \n . . {mark} .") == {"C3", "E4"}


def test_v7_the_extension_runs_through_your_balloons_of_that_region():
    assert extensions("""
          .
         . .
        . . .
       . . r .
      . . . R .
     . . . . . .
    """) == {"C3"}
    assert extensions("""
          .
         . .
        . . .
       r . . .
      . R . . .
     . . r . . .
    """) == {"C1", "F2", "G3"}


def test_v7_the_gravel_is_a_region_too():
    assert extensions(". \n . . \n . . . \n . r . .") == {"C2", "E3"}


def test_v7_no_extension_from_a_rival_or_from_out_of_sight():
    assert extensions(". \n . . \n . . . \n . . b .") == set()
    assert extensions(". \n . . \n . . r") == set()


def test_v7_a_rival_does_not_join_your_balloons():
    assert extensions("""
          .
         . .
        . . .
       r . . .
      . b . . .
     . . r . . .
    """) == {"C1"}


def test_v8_nobody_must_spend_a_special_to_avoid_a_drift():
    state = position(roll_to=1, more=at(BLUE, FIRST_SIGHT))
    assert {move.split()[0] for move in state.moves()} == {"drift", "wind", "share"}
    play(state, "drift")
    assert state.view(0)["airship"] == 2
    assert {move.split()[0] for move in state.moves()} == {"place", "wind", "share"}


def test_v8_without_a_special_the_airship_drifts_by_itself_the_whole_way():
    second_sight = "C3 D3 E3 F3 G3 H3 I3 J3 K3 L3 M3"
    state = position(players=3, more=at(BLUE, FIRST_SIGHT) + at(YELLOW, second_sight) + SPENT)
    roll, drift = play(state, "roll 1")
    assert (roll.facts["to"], drift.facts["spaces"], state.view(0)["airship"]) == (1, 2, 3)
    assert "C1" in offered(state, "place")


def test_v8_an_extension_prevents_the_drift():
    state = position(roll_to=1, more=at(BLUE, FIRST_SIGHT.replace("E2", "")) + at(RED, "E2") + SPENT)
    assert state.view(0)["airship"] == 1
    assert state.moves() == ["place D1", "place F3"]


def test_v9_wind_goes_on_any_free_site_instead_of_a_balloon_once():
    state = position("b", roll_to=4)
    assert "A1" not in offered(state, "wind")
    play(state, "wind K1")
    assert (state.view(0)["left"][RED], state.actor) == (20, CHANCE)
    play(state, "roll 1", "place E1", "stay", "roll 1")
    assert offered(state, "wind") == set()


def test_v9_share_needs_a_rival_in_sight_and_no_other_share():
    more = at(YELLOW, "D3", kind="share")
    state = position("b \n . . \n . . . \n B r b .", players=3, roll_to=4, more=more)
    assert offered(state, "share") == {"D1"}
    play(state, "share D1")
    assert state.view(0)["left"][RED] == 19


def test_v9_balloons_on_a_shared_site_launch_independently():
    state = position(". \n . . \n . . . \n b r . .", roll_to=4)
    play(state, "share D1", "launch all")
    on_site = {each["seat"]: each["launched"] for each in state.view(0)["balloons"] if each["site"] == "D1"}
    assert on_site == {RED: True, BLUE: False}
    assert state.scores == [4, 0]


def test_v9_a_share_stays_grounded_when_the_balloon_under_it_goes_up():
    state = position(". \n . . \n . . . \n r . . .", roll_to=4, more=at(BLUE, "D1", kind="share"))
    play(state, "place D2", "launch all")
    on_site = {each["seat"]: each["launched"] for each in state.view(0)["balloons"] if each["site"] == "D1"}
    assert on_site == {RED: True, BLUE: False}


def test_v9_you_extend_from_a_shared_site_as_from_your_own():
    state = position(roll_to=4, more=at(BLUE, "D3") + at(RED, "D3", kind="share"))
    assert offered(state, "place") - offered(position(roll_to=4), "place") == {"C3", "E4"}


def test_v9_neighbour_follows_an_ordinary_balloon_onto_a_free_site_of_any_region():
    state = position(". \n . . \n . b .", roll_to=4)
    play(state, "place D3")
    assert offered(state, "neighbour") == {"C3", "D2", "E3", "E4"}


def test_v9_one_special_a_turn():
    for move in ("wind D1", "share D3"):
        state = position(". \n . . \n . . . \n . r b .", roll_to=4)
        play(state, move)
        assert set(state.moves()) == {"stay", "lift D2", "launch all"}


def test_v9_the_two_placements_score_one_after_the_other():
    state = position(". \n . . \n r r .", game=game_on_board(uniform_map(9)), roll_to=4)
    assert [event.points for event in play(state, "place D2", "neighbour D3") if event.points] == [3, 4]


def test_v9_neighbour_may_follow_the_last_balloon():
    state = position(roll_to=4, left=[1, 1])
    play(state, "place D1", "neighbour E1")
    assert state.view(0)["specials"][RED] == ["wind", "share"]


def test_the_turn_ends_by_itself_where_only_stay_remains():
    state = position(roll_to=4, more=at(RED, "M13", kind="neighbour"))
    play(state, "place D1")
    assert state.actor == CHANCE
