"""Revision 1 of the rules agrees with the games from a separate implementation."""

import pytest

import spieltisch
from tests.games.havalandi.reference_games import reference_game

pytestmark = pytest.mark.engine

NAMES = ["a2", "a3", "a4", "b2", "b3", "b4"]


@pytest.mark.parametrize("name", NAMES)
def test_the_game_replays_with_the_same_move_counts_and_scores(name):
    played = reference_game(name)
    state = spieltisch.load("havalandi", rules=1, **played["options"]).start()
    for move, legal, scores in played["steps"]:
        assert len(state.moves()) == legal, move
        state.play(move)
        assert state.scores == scores, move
    assert state.winners == played["winners"]


@pytest.mark.parametrize("name", NAMES)
def test_revision_2_keeps_every_move_with_its_id_and_its_result(name):
    played = reference_game(name)
    first, second = (
        spieltisch.load("havalandi", rules=rules, **played["options"]).start() for rules in (1, 2)
    )
    assert second.game.texts == (*first.game.texts, "leave neighbour")
    for move, _, _ in played["steps"]:
        assert [each for each in second.moves() if each != "leave neighbour"] == first.moves()
        assert second.narrate(move) == first.narrate(move)
