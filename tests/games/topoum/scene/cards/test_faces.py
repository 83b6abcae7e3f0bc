"""The texts, diagrams and pictures of the cards."""

import itertools
import random
import re
from typing import get_args
from xml.etree import ElementTree

import pytest
from pydantic import ValidationError

import spieltisch
from spieltisch.core.events import Event
from spieltisch.games.topoum.pack.schema import CardType
from spieltisch.games.topoum.pack.vocabulary import TAKES, Effect, Where
from spieltisch.games.topoum.scene import log
from spieltisch.games.topoum.scene.cards import Faces, faces_of
from spieltisch.games.topoum.scene.cards.diagrams import diagram_of
from spieltisch.games.topoum.scene.cards.pictures import DEFAULT_PICTURES, PICTURES, picture_of
from spieltisch.games.topoum.scene.cards.sentences import card_text
from tests.games.topoum.drawings import assert_self_contained

GAME = spieltisch.load("topoum")
PACK = GAME.components
EN, DE = faces_of(GAME, "en"), faces_of(GAME, "de")
RANGES = ({}, {"max": 1}, {"max": 3}, {"min": 2}, {"min": 2, "max": 2}, {"min": 5, "max": 9})


def effect_if_valid(**keys):
    try:
        return [Effect(**keys)]
    except ValidationError:
        return []


def custom_card(effects, name="Own", picture=""):
    card = {"source": "printed", "name": {"en": name}, "category": "combat", "picture": picture}
    return CardType.model_validate({**card, "effects": effects})


@pytest.mark.parametrize("operation", TAKES)
def test_every_target_and_range_has_a_text_and_a_diagram(operation):
    aims = itertools.product(TAKES[operation], get_args(Where), RANGES)
    effects = [
        e for what, where, span in aims for e in effect_if_valid(do=operation, what=what, where=where, **span)
    ]
    for effect in effects or [Effect(do=operation)]:
        card = [Effect(do="remove"), effect] if effect.where in ("there", "onward") else [effect]
        texts = [card_text(card, each.translator) for each in (EN, DE)]
        assert texts[0] != texts[1]
        for text in texts:
            assert re.fullmatch(r"([A-ZÄÖÜ][\w,’]*( [\w,’]+)*\. ?)+", text), text
            assert effect.min == 1 or str(effect.min) in text
            assert effect.max != 3 or "3" in text
        diagram = diagram_of(card)
        assert len(diagram.cells) > 1
        assert all(arrow.path for arrow in diagram.arrows)


def test_any_effects_in_a_row_can_be_drawn():
    rng = random.Random(1)
    extras = ({}, {"may": True}, {"flanks": True, "retreat": True}, {"bases_around": 6}, {"points": 20})
    kinds = itertools.product(TAKES, get_args(Where), extras)
    effects = [e for do, where, extra in kinds for e in effect_if_valid(do=do, where=where, **extra)]
    effects.append(Effect(do="periscope"))
    drawn = ""
    for effect in effects:
        card = [rng.choice(effects), effect, rng.choice(effects)]
        assert card_text(card, DE.translator)
        drawn += EN.render_diagram(diagram_of(card))
    ElementTree.fromstring(f"<all>{drawn}</all>")
    assert_self_contained(f"{EN.defs()}{drawn}")


@pytest.mark.parametrize(
    ("key", "english", "german"),
    [
        (
            "burst",
            "Remove a neighbouring enemy mole. The moles on either side of it go too, even your own.",
            "Entferne einen benachbarten gegnerischen Maulwurf. "
            "Die Maulwürfe links und rechts davon trifft es auch, sogar deine eigenen.",
        ),
        (
            "flamethrower",
            "Remove a neighbouring enemy mole. Every mole behind it retreats one hex.",
            "Entferne einen benachbarten gegnerischen Maulwurf. "
            "Alle Maulwürfe dahinter weichen ein Feld zurück.",
        ),
        (
            "stumble",
            "Push a neighbouring enemy mole one hex straight back.",
            "Schiebe einen benachbarten gegnerischen Maulwurf ein Feld gerade von dir weg.",
        ),
        (
            "collapse",
            "Put a base of yours in place of a free neighbouring base with at least 3 bases around it.",
            "Ersetze eine freie benachbarte Basis mit mindestens 3 Basen ringsum durch eine deiner Basen.",
        ),
        (
            "watchtower",
            "Stack a base of yours on a free base anywhere on the field. "
            "Each level scores 1 point in a sight line.",
            "Staple eine deiner Basen auf eine freie Basis irgendwo auf dem Schlachtfeld. "
            "Jedes Level zählt in einer Sichtlinie 1 Siegpunkt.",
        ),
        (
            "psychological-warfare",
            "Make each enemy mole next to the active mole cost its owner 1 point.",
            "Lass jeden gegnerischen Maulwurf neben dem aktiven Maulwurf seinen Besitzer 1 Siegpunkt kosten.",
        ),
        (
            "war-reporter",
            "Put the brown reporter on a free tile in clear sight. Score that sight line at once.",
            "Stelle den braunen Kriegsberichterstatter auf ein freies Territorium in freier Sichtlinie. "
            "Werte diese Sichtlinie sofort.",
        ),
    ],
)
def test_the_printed_cards_read_well(key, english, german):
    assert (EN.text(key), DE.text(key)) == (english, german)


def test_a_text_says_where_the_active_moles_hex_is_left_out():
    def text(**effect):
        return card_text([Effect(**effect)], EN.translator)

    note = "The active mole’s own hex does not count."
    anywhere = text(do="score", what="own-base", where="anywhere", points=3)
    assert anywhere == f"Score 3 points for each base of yours anywhere on the field. {note}"
    assert note in text(do="score", what="mole", max=2)
    assert note in text(do="destroy", what="tile", where="beside-base")
    for plain in ({}, {"min": 2}, {"what": "free", "where": "anywhere"}, {"where": "sight"}):
        assert note not in text(do="score", **plain)


def test_each_card_has_its_own_picture_text_and_diagram():
    assert {picture_of(card) for card in PACK.types.values()} == PICTURES
    assert len({EN.text(key) for key in PACK.types}) == len(PICTURES) == 29
    assert len({EN.render_diagram(diagram_of(card.effects)) for card in PACK.types.values()}) == 29
    cards = "".join(DE.card(key) + DE.large(key) for key in PACK.types) + DE.back()
    assert " id=" not in cards
    assert_self_contained(f"{DE.defs()}{cards}")


def test_an_unknown_picture_falls_back_by_operation():
    assert set(DEFAULT_PICTURES) == set(TAKES)
    assert picture_of(custom_card([{"do": "stack"}], picture="castle")) == "watchtower"


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("Kriegsgefangener", "Kriegs\N{SOFT HYPHEN}gefangener"),
        ("Versorgungslinie", "Versorgungs\N{SOFT HYPHEN}linie"),
        ("Kriegsbeil", "Kriegsbeil"),
    ],
)
def test_a_long_german_compound_may_break_after_its_first_part(name, title):
    pack = PACK.model_copy(update={"types": {"own": custom_card([{"do": "remove"}], name)}})
    assert Faces(pack, "de").title("own") == title


def test_hostile_names_stay_text():
    name = "<b>%(name)s</b>{{ 1 }}"
    card = custom_card([{"do": "remove"}], name, '"><b>')
    cards = Faces(PACK.model_copy(update={"types": {"own": card}}), "de")
    for face in cards.card("own"), cards.large("own"):
        assert "<b>" not in face
        assert "&lt;b&gt;%(name)s" in face
    told = log.sentence(cards.translator, Event("play", 0, 0, {"card": "own"}), [name], cards.pack)
    assert type(told) is str
    assert told.count(name) == 2
