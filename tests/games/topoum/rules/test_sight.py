"""T9 and T17: sight lines."""

import pytest

from tests.games.topoum.positions import RED, after_playing, event_points, position
from tests.support.play import play

pytestmark = pytest.mark.engine


def scored_lines(drawing, **options):
    """What Red's lines score when the marked mole plays a card for nothing and the turn ends."""
    state = position(drawing, options=options)
    events = play(state, "play march")
    for move in ("skip", "end"):
        if move in state.moves():
            events += play(state, move)
    assert state.scores[RED] == 10 + sum(event_points(events, "line"))
    return sorted(event_points(events, "line"))


@pytest.mark.parametrize(
    ("drawing", "scored"),
    [
        ("R! . . R", [2]),
        ("R! b R", [1]),
        ("R! r b . R", [2 + 1 + 1]),
        ("Rr! . Rr", [1]),
        ("R! R", []),
        ("R! . - . R", []),
        ("R! . B . R", []),
        ("R! . N . R", []),
        ("R! . W . R", []),
        ("R! . R . . R", [1]),
        ("R . R! . . R", [1, 2]),
        ("R! b3 . R", [3 + 1]),
        ("R! r3 R", [3 + 1]),
        ("C: R \n D: r \n R!", [2]),
        ("R! \n F: . \n G: R", [1]),
        ("D: . R \n R! .", []),
        ("R! - B . B", []),
    ],
)
def test_t9_a_line_scores_the_tiles_between_its_ends(drawing, scored):
    assert scored_lines(drawing) == scored


def test_t9_only_the_variant_scores_lines_that_did_not_move():
    assert scored_lines("R! - R . . R") == []
    assert scored_lines("R! - R . . R", lines="all") == [2]


def test_t9_the_variant_counts_the_end_tiles():
    assert scored_lines("Rr! . Rb2", ends=True) == [2 + 1 + 2]
    assert scored_lines("R! R", ends=True) == [2]
    assert scored_lines("R! R - R . R", ends=True, lines="all") == [2, 3]


def test_t9_an_entered_mole_makes_lines():
    assert event_points(play(position("R b ."), "enter E4", "play medal"), "line") == [2]


def test_t9_a_line_whose_ends_both_moved_scores_once_at_the_end_of_the_turn():
    state = position("R . . . R")
    play(state, "step E1 E2", "turn")
    assert state.scores == [10, 10]
    play(state, "step E5 E4", "turn")
    assert state.scores == [11, 10]


def test_t9_a_move_by_a_card_counts():
    state = after_playing("orders", "R! - R . . . R")
    assert event_points(play(state, "at E3", "at E4", "end"), "line") == [2]


def test_t21_ice_does_not_block_sight():
    assert scored_lines("R! * . R", farmer=True) == [2]
