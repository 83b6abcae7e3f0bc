"""The rules agree with the games from a separate implementation."""

import pytest

import spieltisch
from tests.games.havalandi.reference_games import reference_game

pytestmark = pytest.mark.engine


@pytest.mark.parametrize("name", ["a2", "a3", "a4", "b2", "b3", "b4"])
def test_the_game_replays_with_the_same_move_counts_and_scores(name):
    played = reference_game(name)
    state = spieltisch.load("havalandi", **played["options"]).start()
    for move, legal, scores in played["steps"]:
        assert len(state.moves()) == legal, move
        state.play(move)
        assert state.scores == scores, move
    assert state.winners == played["winners"]
