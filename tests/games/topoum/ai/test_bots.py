import pytest

import spieltisch
from tests.games.topoum.positions import RED, position
from tests.support.play import turn_of

pytestmark = pytest.mark.engine

LEVELS = ["easy", "medium", "hard"]
# Of Red's steps, only the one from D1 down to E1 makes a line: over four of its own bases, for 8 points.
ONE_LINE = """
    D: R
    E: . r r r r R
"""


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_sees_a_long_line(level):
    state = position(ONE_LINE, reserve=[0, 4])
    turn_of(spieltisch.bot(level, seed=1, iterations=400), state)
    assert state.scores[RED] >= 10 + 8


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_takes_the_win_on_the_last_turn(level):
    # Blue has the last turn, and is 7 behind with the same line to make.
    state = position(ONE_LINE.replace("R", "B").replace("r", "b"), turn=1, peace=True, scores=[17, 10])
    turn_of(spieltisch.bot(level, seed=1, iterations=400), state)
    state.playout(1)
    assert state.winners == [1]
