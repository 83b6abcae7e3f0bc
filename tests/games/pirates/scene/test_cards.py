"""The words and pictures that are generated from a pack's effects."""

import re
import tomllib
from importlib import resources
from xml.etree import ElementTree

import pytest

from spieltisch.core.events import Event
from spieltisch.core.i18n import LANGUAGES
from spieltisch.games.pirates import BOX
from spieltisch.games.pirates.pack.vocabulary import COUNTERS, OCCASIONS, Abilities, Effect, Power
from spieltisch.games.pirates.scene.cards import faces_for, glossary, illustrations
from spieltisch.games.pirates.scene.enlargements import face_keys
from spieltisch.games.pirates.scene.log import Log
from tests.games.pirates.scene.assertions import assert_prose, references, symbols

GAME = BOX.load({})
POINT = [{"points": 1}]
both_languages = pytest.mark.parametrize("language", LANGUAGES)

FLAGS = ("two_dice", "again", "around", "leave_treasure", "play_quest", "use_market")
VERBS_THAT_TAKE_ZERO = ("raid", "figurehead", "buy", "residence", "attack")
VALUES_BY_VERB = {
    "collect": ("doubloons", "points"),
    "place_market": tuple(GAME.components.black_markets),
    "either": ([POINT, [{"bury": 1}]],),
    "in_order": ([POINT, [{"either": [POINT, [{"raid": 0}, {"cube": 1}]]}]],),
}
PLAIN_POWERS = (
    *("swords_fire", "market_doubloons", "refresh_quests"),
    *("any_slot", "lower_quests", "second_explorer"),
)


def effects(*data):
    return tuple(Effect.model_validate(each) for each in data)


def every_effect():
    for verb in Effect.verbs():
        values = VALUES_BY_VERB.get(verb) or (
            (True,) if verb in FLAGS else (0, 1, 2) if verb in VERBS_THAT_TAKE_ZERO else (1, 2)
        )
        yield from ({verb: value} for value in values)
    for counter in COUNTERS:
        yield {"points": 2, "per": counter}
        yield {"rum": 1, "per": counter, "every": 3, "max": 4}
    yield from ({"treasure": 3, "kind": kind} for kind in ("gold", "emerald", "pearl", "same", "die"))
    yield {"attack": 2, "where": "gulf"}
    yield {"go_back": 3, "then": POINT}
    yield {"leave_treasure": True, "then": POINT}


def every_power():
    for verb in Power.verbs():
        if verb == "when":
            yield from ({"when": occasion, "gives": POINT} for occasion in OCCASIONS)
        elif verb == "trade_step":
            yield {verb: True, "gives": POINT}
        elif verb == "raid_option":
            yield {verb: 2, "gives": POINT}
        else:
            yield from ({verb: value} for value in ((True,) if verb in PLAIN_POWERS else (1, 2)))
    yield from ({"discount": 3, "on": on} for on in ("crew", "equipment", "ship", "improvement", "residence"))


def every_component(game):
    pack = game.components
    keys = {
        "card": [*pack.locations, *pack.residences, *pack.improvements],
        "quest": pack.quests,
        "figurehead": pack.figureheads,
        "commander": pack.commanders,
        "scroll": [f"{key}-{number}" for key in pack.commanders for number in range(1, 7)],
        "fort": pack.forts,
        "market": pack.black_markets,
        "slot": pack.ship.slots,
        "option": [option.key for option in game.content.options],
        "hideout": pack.hideout,
        "burial": pack.burial,
        "jordan-card": pack.jordan.cards,
    }
    return [(kind, key) for kind, own in keys.items() for key in own]


def assert_drawn(markup):
    assert references(markup)
    assert references(markup) <= DEFINED
    assert not symbols(markup)
    assert "style" not in markup
    ElementTree.fromstring(f"<p>{markup!s}</p>")


DEFINED = set(symbols(faces_for(GAME, "en").defs()))


def test_every_icon_and_motif_is_defined_once():
    defs = faces_for(GAME, "en").defs()
    ElementTree.fromstring(defs)
    assert len(symbols(defs)) == len(DEFINED)
    assert references(defs) <= DEFINED
    assert all(name.startswith("pf-") for name in DEFINED)
    for name in glossary.ICONS:
        assert_drawn(faces_for(GAME, "de").icon(name) + faces_for(GAME, "de").icon(name, -12))
    known = {
        "crew": illustrations.MOTIFS,
        "figurehead": illustrations.FIGUREHEADS,
        "commander": illustrations.COMMANDERS,
    }
    for kind, motifs in known.items():
        for word in (*motifs, "no such motif"):
            assert set(illustrations.layers(kind, "any-key", word)) <= DEFINED


@both_languages
def test_every_effect_has_its_own_sentence_and_icons(language):
    faces = faces_for(GAME, language)
    meanings = {}
    for data in every_effect():
        sentence = faces.sentence(effects(data))
        assert_prose(sentence)
        assert_drawn(faces.icons(effects(data)))
        assert_drawn(faces.fitted_icons(effects(data), 40, 30))
        assert meanings.setdefault(sentence, data) == data


@both_languages
def test_every_power_has_a_sentence_and_icons(language):
    for data in every_power():
        abilities = Abilities.model_validate({"lasting": [data]})
        assert_prose(faces_for(GAME, language).ability_sentence(abilities))
        assert_drawn(faces_for(GAME, language).ability_icons(abilities))


@pytest.mark.parametrize(
    ("data", "english", "german"),
    [
        ([], "", ""),
        (
            [{"doubloons": 1}, {"points": 2}],
            "Gain 1 doubloon and 2 points.",
            "Erhalte 1 Dublone und 2 Siegpunkte.",
        ),
        (
            [{"doubloons": 3}, {"points": 1, "per": "buried", "max": 6}],
            "Gain 1 point for each buried treasure (up to 6 points), plus 3 doubloons.",
            "Erhalte 1 Siegpunkt für jeden vergrabenen Schatz (höchstens 6 Siegpunkte), dazu 3 Dublonen.",
        ),
        (
            [{"points": 3, "per": "river", "every": 2}],
            "Gain 3 points for every 2 crossed rivers.",
            "Erhalte 3 Siegpunkte für je 2 überquerte Flüsse.",
        ),
        (
            [{"either": [[{"doubloons": 7}], [{"points": 5}]]}],
            "Gain 7 doubloons or 5 points.",
            "Erhalte 7 Dublonen oder 5 Siegpunkte.",
        ),
        (
            [{"upgrade": 1}, {"either": [[{"raid": 2}], [{"explore": 4}, {"bury": 2}]]}],
            "Upgrade your ship. Choose one: raid with 2 extra swords; "
            "or explore up to 4 spaces and bury 2 treasures.",
            "Verbessere dein Schiff. Wähle eines: gehe mit 2 Schwertern mehr auf Kaperfahrt; "
            "oder entdecke bis zu 4 Felder weit und vergrabe 2 Schätze.",
        ),
        (
            [{"in_order": [[{"treasure": 1, "kind": "die"}], [{"bury": 1}]]}],
            "Gain 1 treasure of the die’s colour, then bury a treasure.",
            "Erhalte 1 Schatz in der Würfelfarbe, dann vergrabe einen Schatz.",
        ),
    ],
)
def test_sentences(data, english, german):
    assert [faces_for(GAME, language).sentence(effects(*data)) for language in ("en", "de")] == [
        english,
        german,
    ]


def test_more_glyphs_than_a_face_can_hold_are_cut_short():
    crowded = effects(*[{"either": [POINT * 5] * 4}] * 8)
    assert "…" in faces_for(GAME, "en").fitted_icons(crowded, 80, 40)


def test_the_four_kinds_of_ability_are_told_apart():
    abilities = Abilities.model_validate(
        {
            "now": [{"rum": 2}],
            "lasting": [{"swords": 1}],
            "income": POINT,
            "end": [{"points": 2, "per": "fort"}],
        }
    )
    assert faces_for(GAME, "en").ability_sentence(abilities) == (
        "At once: Gain 2 rum. You have 1 sword more in every raid. Income: 1 point. "
        "Final scoring: 2 points for each beaten fort."
    )
    marks = {f"pf-mark-{timing}" for timing in ("now", "lasting", "income", "end")}
    assert marks <= references(faces_for(GAME, "en").ability_icons(abilities))


@both_languages
def test_every_component_has_its_faces(language):
    faces = faces_for(GAME, language)
    for kind, key in every_component(GAME):
        assert faces.name(kind, key)
        assert_prose(faces.text(kind, key))
        assert_drawn(faces.small(kind, key))
        assert_drawn(faces.large(kind, key))
    for kind in ("card", "quest", "commander", "jordan-card"):
        assert_drawn(faces.back(kind))


def test_a_face_names_its_origin_and_the_spaces_that_it_brings():
    faces = faces_for(GAME, "en")
    assert "6 more bonus spaces" in faces.text("commander", "iron-ingrid")
    assert "house stand-ins" in faces.text("commander", "iron-ingrid")
    assert "4 more burial spaces" in faces.text("figurehead", "poseidon")
    assert ">printed<" in faces.large("figurehead", "ram")


def test_hostile_names_stay_text():
    hostile = '<img src=x onerror="a()"> %(who)s {{ 7 }}'
    pack = tomllib.loads(BOX.builtin_pack())
    tables = {
        "card": "improvements",
        "quest": "quests",
        "commander": "commanders",
        "figurehead": "figureheads",
    }
    for table in tables.values():
        next(iter(pack[table].values())).update(name={"en": hostile}, picture='"><script>')
    faces = faces_for(BOX.load({}, pack), "de")
    for kind, table in tables.items():
        key = next(iter(pack[table]))
        assert faces.name(kind, key) == hostile
        for face in (faces.small(kind, key), faces.large(kind, key)):
            assert "<img" not in face
            assert "script" not in face
            assert hostile in "".join(ElementTree.fromstring(face).itertext())
    line = Log(faces, BOX.load({}).content).sentence(
        Event("quest", 0, 0, {"quest": next(iter(pack["quests"]))}), [hostile]
    )
    assert type(line) is str
    assert line.count(hostile) == 2
    assert "<b>" not in faces.icon("points", '"><b>')


def test_every_face_with_numbers_has_a_rule_for_too_little_room():
    faces = faces_for(GAME, "en")
    sheet = (resources.files("spieltisch.games.pirates.scene") / "static" / "faces-signs.css").read_text(
        "utf-8"
    )
    for kind, key in face_keys(GAME):
        face = faces.small(kind, key)
        signs = face[face.find("pf-signs") :] if kind != "fort" else ""
        needs = re.findall(r"pf-[wh]\d+", signs)
        assert len(needs) == (2 if "<text" in signs else 0), key
        assert all(f".{need} {{" in sheet for need in needs), key
