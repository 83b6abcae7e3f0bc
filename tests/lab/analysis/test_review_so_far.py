"""The review of a game that is not over."""

import pytest

import spieltisch
from tests.support.play import random_moves


@pytest.mark.parametrize("length", range(14))
def test_a_game_without_secrets_is_reviewed_wherever_it_stops(length):
    game = spieltisch.load("havalandi")
    record = spieltisch.Record.of(game, random_moves(game, 1)[:length])
    found = spieltisch.review(record, iterations=3, so_far=True)
    assert 0 <= found.chances[-1].at <= length
    assert all(sum(moment.chances) == pytest.approx(1) for moment in found.chances)
    assert [sum(points[seat] for points in found.points.values()) for seat in (0, 1)] == record.scores


def test_each_whole_turn_is_judged():
    game = spieltisch.load("havalandi", cards=["edge", "fleet"])
    record = spieltisch.Record.of(game, ["roll 4", "place D3", "stay", "roll 1", "wind H4", "roll 2"])
    found = spieltisch.review(record, iterations=3, so_far=True)
    assert [moment.at for moment in found.chances] == [3, 5]
    assert found.decisions == [1, 1]


def test_a_game_with_secrets_is_still_refused():
    game = spieltisch.load("topoum")
    with pytest.raises(spieltisch.BadRecord, match="with secrets"):
        spieltisch.review(spieltisch.Record.of(game, random_moves(game, 1)[:30]), so_far=True)
