"""V15 to V22: the end, and the rulebook's example for each end card."""

import pytest

from spieltisch import OVER
from tests.games.havalandi.positions import (
    BLUE,
    RED,
    VIOLET,
    YELLOW,
    at,
    end_card_points,
    game_on_board,
    position,
    uniform_map,
)
from tests.support.play import play

pytestmark = pytest.mark.engine

MEADOW = game_on_board(uniform_map(13))


def test_v15_a_player_without_ordinary_balloons_is_passed_over():
    state = position(players=3, roll_to=4, left=[2, 0, 1])
    play(state, "place D1", "stay", "roll 1")
    assert state.actor == YELLOW
    play(state, "wind K1", "roll 1", "place F1", "stay", "roll 3")
    assert state.actor == YELLOW
    play(state, "place I4", "stay")
    assert state.actor == OVER


def last_turn(**settings):
    state = position(roll_to=4, left=[1, 0], **settings)
    assert state.winners == []
    return state, play(state, "place D1", "stay")


def test_v15_the_end_cards_score_once_all_are_out():
    state, events = last_turn(scores=[1, 0], more=at(BLUE, "A1 G4", launched=True))
    final = [(event.facts["card"], event.seat, event.points) for event in events if event.final]
    assert final == [("edge", RED, 0), ("edge", BLUE, 1), ("gravel", RED, 0), ("gravel", BLUE, 2)]
    assert (state.scores, state.winners) == ([1, 3], [BLUE])


def test_v15_unused_specials_break_a_tie_and_nothing_else():
    wind = at(RED, "K1", kind="wind")
    assert last_turn(scores=[5, 5], more=wind)[0].winners == [BLUE]
    assert last_turn(scores=[6, 5], more=wind)[0].winners == [RED]


def test_v15_the_game_ends_though_special_balloons_are_left():
    state, _ = last_turn()
    assert (state.actor, state.view(None)["specials"]) == (OVER, [["wind", "share", "neighbour"]] * 2)


def test_v15_a_full_tie_is_shared():
    assert last_turn(scores=[5, 5])[0].winners == [RED, BLUE]


def test_v16_launched_balloons_on_the_edge():
    more = at(RED, "A1 E5 M5 F3", launched=True) + at(RED, "E1")
    assert end_card_points("edge", more=more) == [3, 0]


def test_v17_the_better_of_two_links_by_its_shortest_route():
    links = """
               .
              . .
             . . .
            r r r r
           . . . . .
          . . . . . .
         . . . . . . .
        R R r r R r r r
       . . r r . . . . .
      . . . r r . . . . .
    """
    assert end_card_points("bridge", links, game=MEADOW) == [8, 0]
    assert end_card_points("bridge", links.replace("R R r r R", "R R r r b"), game=MEADOW) == [4, 0]


def test_v17_the_best_pair_of_edges_of_one_set():
    assert end_card_points(
        "bridge", game=MEADOW, more=at(RED, "K1 K2 K3 L3 M3 K4 K5 K6 K7 K8 K9 K10 K11")
    ) == [
        11,
        0,
    ]


def test_v17_a_corner_alone_gives_one_and_one_edge_nothing():
    assert end_card_points("bridge", game=MEADOW, more=at(RED, "M1") + at(BLUE, "C1 D1 E1")) == [1, 0]


def test_v18_four_pavilions_joined():
    # The pavilions B1, D4, G1 and I9.
    route = "C2 D3 E3 F3 F2 G2 F4 G5 H6 H7 H8"
    assert end_card_points("pavilions", more=at(RED, route)) == [8, 0]
    assert end_card_points("pavilions", more=at(RED, route.removesuffix("H8"))) == [0, 0]


def test_v18_more_than_four_pavilions_still_score_8():
    # The pavilions M2, M8, M12, I9 and D4.
    route = "L2 L3 L4 L5 L6 L7 L8 L9 L10 L11 K9 J9 J8 I8 H8 G7 F6 E5"
    assert end_card_points("pavilions", more=at(RED, route)) == [8, 0]


def test_v18_a_pavilion_joins_nothing():
    # Both sets touch D4, and between them they touch four.
    assert end_card_points("pavilions", more=at(RED, "C3 C2 D2 E2 F2 G2  E5 F6 G7 H8")) == [0, 0]


def test_v19_the_largest_launched_fleet_which_grounded_balloons_do_not_join():
    fleets = """
           R
          R R
         . r .
        . r . .
       . R R R .
      R R R R . .
    """
    assert end_card_points("fleet", fleets, game=MEADOW) == [7, 0]


def test_v20_launched_balloons_on_gravel():
    assert end_card_points("gravel", more=at(RED, "E3 G4 G5", launched=True) + at(RED, "F4")) == [2, 0]


@pytest.mark.parametrize(
    ("counts", "points"),
    [
        ([7, 4, 3, 0], [8, 4, 0, 0]),
        ([5, 2], [8, 0]),
        ([3, 3], [8, 8]),
        ([5, 5, 2], [8, 8, 0]),
        ([5, 2, 2, 1], [8, 4, 4, 0]),
        ([1, 0, 0], [8, 0, 0]),
        ([0, 0], [0, 0]),
    ],
)
def test_v21_the_most_launched_balloons(counts, points):
    more = at(BLUE, "A1")
    for seat, row, count in zip((RED, BLUE, YELLOW, VIOLET), "HJKL", counts, strict=False):
        more += at(seat, " ".join(f"{row}{place}" for place in range(1, count + 1)), launched=True)
    assert end_card_points("majority", players=len(counts), more=more) == points


def test_v22_balloons_that_touch_no_rival():
    drawing = """
           r
          . R
         r r .
        . . . .
       R . . r B
      . . . . r .
    """
    assert end_card_points("solitude", drawing) == [5, 0]


def test_v22_a_shared_site_touches_a_rival():
    assert end_card_points("solitude", more=at(BLUE, "F3") + at(RED, "F3", kind="share")) == [0, 0]
