"""The sentences of the log."""

import random
import re

import pytest

import spieltisch
from spieltisch.core.events import Event
from spieltisch.games.topoum import BOX
from tests.games.topoum.drawings import SCENE

GAME = spieltisch.load("topoum")
NAMES = ("Ada", "Ben", "Clara", "Dan")
SILENT = {"turn-starts", "refill", "draw"}


def test_every_event_is_told():
    kinds = set()
    for seed, options in enumerate(BOX.trials() * 2):
        game, rng = spieltisch.load("topoum", **options), random.Random(seed)
        state = game.start()
        while state.actor != spieltisch.OVER:
            for event in state.narrate(
                state.sample(rng) if state.actor == spieltisch.CHANCE else rng.choice(state.actions())
            ):
                kinds.add(event.kind)
                english, german = SCENE.tell(GAME, event, NAMES, "en"), SCENE.tell(GAME, event, NAMES, "de")
                idle = event.kind in ("majority", "sets", "turn") and not event.points
                assert (english and english != german) or event.kind in SILENT or idle, event
                assert not re.search(r"None|%|\b[A-I]\d\b", english + german)
                if event.points or event.final:
                    assert english or not event.points
                    assert SCENE.source_name(GAME, event.source, "en") != SCENE.source_name(
                        GAME, "unknown", "en"
                    )
    assert kinds >= {"line", "ice", "truce", "report", "capture", "swap", "drain", "peace", "destroy"}


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        (Event("line", 0, 4, {"from": "E1", "to": "E5"}), "Ada scores a sight line across 3 tiles."),
        (Event("remove", 1, 0, {"at": "E1", "mole": 0}), "Ben removes one of Ada’s moles."),
        (Event("remove", 1, 0, {"at": "E1", "mole": "brown"}), "Ben removes the reporter."),
        (Event("ransom", 0, 0, {"captor": 2}), "Ada gets a prisoner back from Clara for free."),
        (Event("pass", 3), "Dan can neither enter nor move, and passes."),
        (
            Event("truce", 0, 3, {"reserve": 2, "prisoners": 1}),
            "Ada celebrates with 2 moles in reserve and 1 prisoner.",
        ),
    ],
)
def test_the_log_says_who_did_what(event, sentence):
    assert SCENE.tell(GAME, event, NAMES, "en") == sentence
