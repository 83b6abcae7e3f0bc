"""Pieces lead to their entries in the rules."""

import re
from collections import Counter

import pytest

import spieltisch
from spieltisch import CHANCE
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.scene import seat_view
from spieltisch.games.havalandi.scene import terms
from spieltisch.games.pirates.scene.cards.glossary import ICONS
from tests.support.play import random_moves
from tests.support.stages import values_of

NAMES = ("Ann", "Ben", "Cy", "Di")


def entries(game, language="en"):
    return values_of("id", game.box.scene().rules_for(game, language))


def rules_named_in(markup):
    return set(re.findall(r'data-rule="([^"]*)"', markup))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum"])
def test_ids_in_the_rules_are_unique_and_all_links_within_them_lead_somewhere(name, language):
    game = spieltisch.load(name)
    rules, ids = game.box.scene().rules_for(game, language), entries(game, language)
    assert [each for each, count in Counter(ids).items() if count > 1] == []
    assert {*re.findall(r'href="#([^"]*)"', rules), *rules_named_in(rules)} - set(ids) == set()


def test_each_card_commander_and_icon_has_an_entry():
    pirates, topoum = (spieltisch.load(name).components for name in ("pirates", "topoum"))
    wanted = {
        "havalandi": {"card": terms.CARDS, "special": terms.SPECIALS},
        "topoum": {"card": topoum.types},
        "pirates": {
            "card": [*pirates.improvements, *pirates.locations, *pirates.residences],
            "quest": pirates.quests,
            "figurehead": pirates.figureheads,
            "commander": pirates.commanders,
            "fort": pirates.forts,
            "jordan-card": pirates.jordan.cards,
            "icon": ICONS,
        },
    }
    for name, kinds in wanted.items():
        ids = {f"{kind}-{key}" for kind, keys in kinds.items() for key in keys}
        assert ids - set(entries(spieltisch.load(name))) == set(), name


@pytest.mark.parametrize(
    ("name", "options", "kinds"),
    [
        ("havalandi", {"players": 3}, {"card", "special", "pavilions"}),
        ("pirates", {"players": 2}, {"card", "quest", "commander", "figurehead", "fort", "icon"}),
        ("pirates", {"players": 1, "commanders": False}, {"card", "quest", "jordan", "icon"}),
        (
            "topoum",
            {"expansion": True, "farmer": True, "truce": True},
            {"card", "category", "farmer", "peace"},
        ),
    ],
)
def test_each_rule_named_in_a_game_has_its_entry(name, options, kinds):
    game = spieltisch.load(name, **options)
    scene, state, moves = game.box.scene(), game.start(), random_moves(game, 1)
    art = scene.art(game, "en")
    enlargements = re.findall(r"<template.*?</template>", art, re.DOTALL)
    assert all(map(rules_named_in, enlargements))
    named = rules_named_in(art)
    for move in moves:
        if state.actor != CHANCE:
            drawing = scene.draw(seat_view(state, state.actor, NAMES[: len(state.scores)]))
            named |= rules_named_in(drawing.stage + drawing.purse)
        state.play(move)
    assert named - set(entries(game)) == set()
    assert kinds <= {rule.partition("-")[0] for rule in named}
