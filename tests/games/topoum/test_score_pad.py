"""The score pad reaches the engine's results, and questions impossible counts."""

from spieltisch.games.topoum.pack.schema import CATEGORIES
from spieltisch.games.topoum.rules.scoring import played_in
from tests.support.score_pad import Pad, assert_agrees_with_the_engine, questioned


def read_table(state, pad):
    return {}, [
        {key: played_in(state, seat, at) for at, key in enumerate(CATEGORIES)}
        | {"bases": list(state.colour).count(seat)}
        for seat in range(state.content.players)
    ]


def test_200_finished_games_get_the_engines_scores_and_winners():
    assert_agrees_with_the_engine("topoum", read_table)


def test_the_rulebooks_values_replace_ours_and_bases_break_a_tie():
    values = {"majority": 10, "tied-majority": 1, "set": 7}
    seats = [dict.fromkeys(CATEGORIES, 1) | {"bases": 3}, {"combat": 1, "track": 37, "bases": 4}]
    tally = Pad("topoum", 2).tally(values, *seats)
    assert (tally.scores, tally.winners) == ([1 + 3 * 10 + 7, 37 + 1], [1])


def test_impossible_counts_are_questioned():
    pad = Pad("topoum", 2)
    assert questioned(pad.tally({}, {"combat": 30, "bases": 16}, {"movement": 5})) == []
    too_many = pad.tally({}, {"combat": 30, "bases": 17}, {"movement": 6})
    assert questioned(too_many) == [("special", None), ("bases", 0)]
