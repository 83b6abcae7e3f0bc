"""Each mutant of a built-in pack is refused with a cause, or plays to the end.

For a longer hunt, set SPIELTISCH_MUTANTS to the number of mutants for each game.
"""

import os

import pytest

import spieltisch
from spieltisch.lab.conformance import check_game
from tests.games.mutants.checks import admitted, at_the_table, edited, random_edits, shown_as_text
from tests.games.mutants.edits import hostile_text, nonsense

pytestmark = pytest.mark.engine

USUAL = {"havalandi": 6, "pirates": 4, "topoum": 8}
HUNT = int(os.environ.get("SPIELTISCH_MUTANTS", "0"))
MUTANTS = {name: HUNT or (count if spieltisch.COMPILED else count // 4) for name, count in USUAL.items()}


@pytest.mark.parametrize("name", MUTANTS)
def test_a_mutant_is_refused_or_plays_to_the_end(name):
    played = 0
    for seed in range(1000):
        edits = random_edits(name, seed)
        print(seed, [edit.__name__ for edit in edits])
        if found := admitted(name, edited(name, edits, seed), seed):
            inspection, game = found
            assert check_game(game, seed, stride=200).replay().winners
            shown_as_text(at_the_table(inspection, game, seed, stops=3))
            played += 1
            if played == MUTANTS[name]:
                return
    pytest.fail(f"Only {played} mutants were played.")


@pytest.mark.parametrize("name", MUTANTS)
def test_nonsense_is_refused(name):
    refused = [admitted(name, edited(name, [nonsense] * 3, seed), seed) is None for seed in range(3)]
    assert any(refused)


@pytest.mark.skipif(not spieltisch.COMPILED, reason="drawing is the same in both builds")
@pytest.mark.parametrize("name", ["pirates", "topoum"])
def test_a_packs_text_stays_text(name):
    inspection, game = admitted(name, edited(name, [hostile_text], 1), 1)
    assert shown_as_text(at_the_table(inspection, game, 1, stops=6)) > 20
