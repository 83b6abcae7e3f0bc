"""The log's sentences, and the headings of the sources of points."""

import random

import pytest

import spieltisch
from spieltisch.core.events import Event
from spieltisch.core.i18n import LANGUAGES
from spieltisch.games.pirates import BOX
from spieltisch.games.pirates.pack.codes import SOURCE_NAMES
from spieltisch.games.pirates.rules.scoring import PART_NAMES
from spieltisch.games.pirates.scene.cards import faces_for
from spieltisch.games.pirates.scene.log import Log
from tests.games.pirates.scene.assertions import assert_prose

GAME = BOX.load({})
NAMES = ("Ada", "Ben", "Cleo", "Dan")
both_languages = pytest.mark.parametrize("language", LANGUAGES)


@pytest.mark.parametrize(
    "options",
    [{"players": 1, "difficulty": 4}, {"players": 4, "auction": True}, {"players": 3, "commanders": False}],
)
def test_every_event_is_told(options):
    game = BOX.load(options)
    for seed in range(3):
        state, rng = game.start(), random.Random(seed)
        while state.actor != spieltisch.OVER:
            chance = state.actor == spieltisch.CHANCE
            for event in state.narrate(state.sample(rng) if chance else rng.choice(state.actions())):
                for language in LANGUAGES:
                    if text := Log(faces_for(game, language), game.content).sentence(event, NAMES):
                        assert_prose(text)
                    else:
                        assert not event.points
                        assert event.kind in ("turn", "visit", "final", "jordan-target"), event


@pytest.mark.parametrize(
    ("event", "english", "german"),
    [
        (Event("points", 0, 5, {"source": "fort"}), "Ada scores for the fort.", "Ada punktet für das Fort."),
        (
            Event("toll", 0, 0, {"to": 1, "amount": 1}),
            "Ada pays Ben 1 doubloon.",
            "Ada zahlt 1 Dublone an Ben.",
        ),
        (
            Event("doubloons", 1, 0, {"amount": -5, "source": "bribe"}),
            "Ben pays the guards 5 doubloons.",
            "Ben zahlt den Wachen 5 Dublonen.",
        ),
        (
            Event("go-back", 1, 0, {"from": 9, "to": 5, "rivers": -1}),
            "Ben moves the explorer back. The way crosses a river.",
            "Ben zieht die Entdeckerfigur zurück. Der Weg führt über einen Fluss.",
        ),
        (
            Event("ram", 0, 0, {"amount": 4}),
            "Ada discards 1 rum to weaken the fort by 4.",
            "Ada wirft 1 Rum ab und schwächt das Fort um 4.",
        ),
    ],
)
def test_log_lines(event, english, german):
    assert [
        Log(faces_for(GAME, language), GAME.content).sentence(event, NAMES) for language in ("en", "de")
    ] == [
        english,
        german,
    ]


@both_languages
def test_every_source_of_points_has_its_own_heading(language):
    sources = [*SOURCE_NAMES, *(f"final-{part}" for part in PART_NAMES), "unknown"]
    assert len({BOX.scene().source_name(GAME, source, language) for source in sources}) == len(sources)
