"""Each mutant of a built-in pack is refused with a cause, or plays to the end.

For a longer run, set SPIELTISCH_MUTANTS to the number of mutants for each game.
"""

import os

import pytest

import spieltisch
from spieltisch.lab.conformance import check_game
from tests.games.mutants.checks import check_escaping, edited_pack, load_if_accepted, page_texts, random_edits
from tests.games.mutants.edits import hostile_text, nonsense

pytestmark = pytest.mark.engine

DEFAULT_COUNTS = {"havalandi": 6, "pirates": 4, "topoum": 8}
REQUESTED_COUNT = int(os.environ.get("SPIELTISCH_MUTANTS", "0"))
MUTANTS = {
    name: REQUESTED_COUNT or (count if spieltisch.COMPILED else count // 4)
    for name, count in DEFAULT_COUNTS.items()
}


@pytest.mark.parametrize("name", MUTANTS)
def test_a_mutant_is_refused_or_plays_to_the_end(name):
    played = 0
    for seed in range(1000):
        edits = random_edits(name, seed)
        print(seed, [edit.__name__ for edit in edits])
        if found := load_if_accepted(name, edited_pack(name, edits, seed), seed):
            inspection, game = found
            assert check_game(game, seed, stride=200).replay().winners
            check_escaping(page_texts(inspection, game, seed, stops=3))
            played += 1
            if played == MUTANTS[name]:
                return
    pytest.fail(f"Only {played} mutants were played.")


@pytest.mark.parametrize("name", MUTANTS)
def test_nonsense_is_refused(name):
    refused = [
        load_if_accepted(name, edited_pack(name, [nonsense] * 3, seed), seed) is None for seed in range(3)
    ]
    assert any(refused)


@pytest.mark.skipif(not spieltisch.COMPILED, reason="drawing is the same in both builds")
@pytest.mark.parametrize("name", ["pirates", "topoum"])
def test_a_packs_text_stays_text(name):
    inspection, game = load_if_accepted(name, edited_pack(name, [hostile_text], 1), 1)
    assert check_escaping(page_texts(inspection, game, 1, stops=6)) > 20
