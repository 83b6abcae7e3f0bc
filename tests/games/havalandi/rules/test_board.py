"""V1 to V5: the board, the airship's sight and the set-up."""

import pytest

import spieltisch
from spieltisch import CHANCE, BadOption, BadPack
from spieltisch.lab.conformance import check_game
from tests.games.havalandi.positions import game_on_board, position, uniform_map
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

ROWS = "ABCDEFGHIJKLM"
LEFT_EDGE = {f"{row}1" for row in ROWS}
RIGHT_EDGE = {f"{row}{place}" for place, row in enumerate(ROWS, 1)}
BOTTOM_EDGE = {f"M{place}" for place in range(1, 14)}


def sight(space):
    return offered(position(game=game_on_board(uniform_map(13)), roll_to=space), "place")


@pytest.mark.parametrize(("side", "pavilions"), [("A", 7), ("B", 9)])
def test_v1_each_board_has_91_hexes_and_no_balloon_goes_on_a_pavilion(side, pavilions):
    assert len(offered(position(side=side, roll_to=1), "wind")) == 91 - pavilions


@pytest.mark.parametrize(("players", "length"), [(2, 9), (3, 11), (4, 12), (4, 20)])
def test_v1_any_board_with_enough_sites_plays_to_the_end(players, length):
    assert check_game(game_on_board(uniform_map(length), players), 1, 50).moves


@pytest.mark.parametrize(("players", "length", "needed"), [(3, 10, 66), (4, 11, 76)])
def test_v1_a_small_board_seats_fewer_players(players, length, needed):
    with pytest.raises(BadOption, match=f"need {needed} sites"):
        game_on_board(uniform_map(length), players)


def test_v1_neutral_balloons_take_sites_away():
    assert game_on_board(uniform_map(9), flags=["A1"]).players == 2
    with pytest.raises(BadPack, match="43 sites without a flag"):
        game_on_board(uniform_map(9), flags=["A1", "B1"])


def test_v1_a_side_is_at_most_20_long():
    with pytest.raises(BadPack, match="limit is 20"):
        game_on_board(uniform_map(21))


@pytest.mark.parametrize(("side", "sides"), [("A", 2), ("B", 3)])
def test_v2_the_gravel_divides_the_board_into_sides(side, sides):
    assert len(set(spieltisch.load("havalandi", side=side).board.side) - {-1}) == sides


@pytest.mark.parametrize(
    ("space", "seen"),
    [(0, LEFT_EDGE | RIGHT_EDGE), (13, RIGHT_EDGE | BOTTOM_EDGE), (26, BOTTOM_EDGE | LEFT_EDGE)],
)
def test_v3_a_corner_sees_both_long_edges(space, seen):
    assert sight(space) == seen


def test_v3_a_notch_sees_the_two_rows_that_start_there():
    assert sight(4) == {"D1", "D2", "D3", "D4"} | {f"{row}5" for row in ROWS[4:]}
    # The first notches of the bottom edge and of the left edge.
    assert sight(14) == {"M13"} | {f"{row}{place}" for place, row in enumerate(ROWS[1:], 1)}
    assert sight(27) == {"M1"} | {f"L{place}" for place in range(1, 13)}


def test_v3_nothing_blocks_sight():
    state = position(". \n . . \n . . . \n . b B .", roll_to=4)
    assert "D1" in offered(state, "place")


@pytest.mark.parametrize(("players", "balloons"), [(2, 20), (3, 20), (4, 17)])
def test_v4_each_player_has_balloons_and_three_specials(players, balloons):
    view = spieltisch.load("havalandi", players=players).start().view(0)
    assert view["left"] == [balloons] * players
    assert view["specials"] == [["wind", "share", "neighbour"]] * players
    assert (view["airship"], view["scores"]) == (0, [0] * players)


def test_v4_two_of_the_seven_end_cards_are_drawn():
    state = spieltisch.load("havalandi").start()
    cards = {"edge", "bridge", "pavilions", "fleet", "gravel", "majority", "solitude"}
    assert (state.actor, offered(state, "card")) == (CHANCE, cards)
    state.play("card fleet")
    assert offered(state, "card") == cards - {"fleet"}
    state.play("card edge")
    assert state.view(None)["cards"] == ["fleet", "edge"]
    assert state.moves() == [f"roll {face}" for face in range(1, 7)]


def test_v5_with_two_players_flags_hold_a_rivals_balloon():
    state = spieltisch.load("havalandi", cards=["edge", "solitude"]).start()
    assert len(state.view(None)["neutral"]) == 12
    play(state, "roll 3")
    assert "C2" not in offered(state, "place") | offered(state, "wind")
    assert "C2" in offered(state, "share")
    play(state, "place C1")
    assert state.view(None)["standings"]["solitude"][0]["points"] == 0


def test_v5_flags_mean_nothing_with_more_players():
    state = spieltisch.load("havalandi", players=3, cards=["edge", "fleet"]).start()
    play(state, "roll 3")
    assert "C2" in offered(state, "place")
