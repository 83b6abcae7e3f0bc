"""The score pad reaches the engine's results, and questions impossible counts."""

import pytest

from spieltisch.core.util.hex_sets import size_of
from spieltisch.games.havalandi.pack.codes import CARD_NAMES, PAVILIONS
from spieltisch.games.havalandi.rules.end_cards import counted_balloons, pavilions_touched
from spieltisch.games.havalandi.rules.moves import SPECIAL_BALLOONS
from tests.support.score_pad import Pad, assert_agrees_with_the_engine, questioned


def read_table(state, pad):
    def count(card, seat):
        balloons = counted_balloons(state, card, seat)
        return pavilions_touched(state.board, balloons) if card == PAVILIONS else size_of(balloons)

    seats = [
        {CARD_NAMES[card]: count(card, seat) for card in state.cards}
        | {"specials": sum(state.has_special(seat, special) for special in SPECIAL_BALLOONS)}
        for seat in range(state.players)
    ]
    return {"cards": [CARD_NAMES[card] for card in state.cards]}, seats


def test_200_finished_games_get_the_engines_scores_and_winners():
    assert_agrees_with_the_engine("havalandi", read_table)


@pytest.mark.parametrize("card", ["edge", "bridge", "fleet", "gravel", "solitude"])
def test_each_count_that_the_form_takes_scores_a_point_a_balloon(card):
    pad = Pad("havalandi", 2)
    for count in range(pad.questions[card].most + 1):
        assert pad.tally({"cards": [card]}, {card: count}, {card: 1}).scores == [count, 1]


def test_unused_special_balloons_break_a_tie():
    seats = [{"majority": 9, "specials": 1}, {"majority": 5, "track": 4, "specials": 2}, {"pavilions": 4}]
    tally = Pad("havalandi", 3).tally({"cards": ["majority", "pavilions"]}, *seats)
    assert (tally.scores, tally.places) == ([8, 8, 8], [2, 1, 3])


def test_impossible_counts_are_questioned():
    pad = Pad("havalandi", 2)
    seats = [{"majority": 23, "edge": 23}, {"majority": 23, "edge": 1, "specials": 1}]
    assert questioned(pad.tally({"cards": ["majority", "edge"]}, *seats)) == [("majority", 1)]
    assert questioned(pad.tally({"cards": ["majority", "edge"]}, {"edge": 1}, {})) == [("edge", 0)]
    assert questioned(pad.tally({"cards": ["edge"]}, {}, {})) == [("cards", None)]
