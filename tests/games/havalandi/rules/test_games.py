"""Six games from a separate implementation. A step is: move, legal moves before it, scores after it."""

import json
from pathlib import Path

import pytest

import spieltisch

pytestmark = pytest.mark.engine


def recorded(name):
    return json.loads((Path(__file__).parent / "games" / f"{name}.json").read_text())


@pytest.mark.parametrize("name", ["a2", "a3", "a4", "b2", "b3", "b4"])
def test_the_game_replays_with_the_same_move_counts_and_scores(name):
    played = recorded(name)
    state = spieltisch.load("havalandi", **played["options"]).start()
    for move, legal, scores in played["steps"]:
        assert len(state.moves()) == legal, move
        state.play(move)
        assert state.scores == scores, move
    assert state.winners == played["winners"]
