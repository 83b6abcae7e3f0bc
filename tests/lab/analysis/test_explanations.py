"""Turns from one position are told apart in words."""

import itertools

import pytest

import spieltisch
from tests.support.play import random_turns

GAMES = {
    "havalandi": {"players": 2},
    "pirates": {"players": 2, "commanders": True},
    "topoum": {"players": 2, "deck": "expansion", "farmer": True},
}


@pytest.mark.parametrize("name", GAMES)
def test_no_two_hints_have_the_same_words(name):
    game, compared = spieltisch.load(name, **GAMES[name]), 0
    turns = itertools.chain.from_iterable(random_turns(game, seed) for seed in range(3))
    for index, (state, _) in enumerate(itertools.islice(turns, 90)):
        hints = spieltisch.hint(state, seed=index, iterations=12, language=("en", "de")[index % 2])
        assert len({hint.reason for hint in hints}) == len(hints), [(h.moves, h.reason) for h in hints]
        compared += len(hints) > 1
    assert compared > 45
