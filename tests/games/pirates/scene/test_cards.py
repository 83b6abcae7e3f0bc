"""The words and pictures that are generated from a pack's effects."""

import random
import re
import tomllib
from xml.etree import ElementTree

import pytest

import spieltisch
from spieltisch.core.events import Event
from spieltisch.core.i18n import LANGUAGES
from spieltisch.games.pirates import BOX
from spieltisch.games.pirates.pack.codes import SOURCE_NAMES
from spieltisch.games.pirates.pack.vocabulary import COUNTERS, OCCASIONS, Abilities, Effect, Power
from spieltisch.games.pirates.rules.scoring import PART_NAMES
from spieltisch.games.pirates.scene.cards import faces_for, glossary, illustrations
from spieltisch.games.pirates.scene.log import Log
from spieltisch.games.pirates.scene.pages import cover, rules, settings

GAME = BOX.load({})
NAMES = ("Ada", "Ben", "Cleo", "Dan")
POINT = [{"points": 1}]
both_languages = pytest.mark.parametrize("language", LANGUAGES)

FLAGS = ("two_dice", "again", "around", "leave_treasure", "play_quest", "use_market")
PRICED = ("raid", "figurehead", "buy", "residence", "attack")
WORDED = {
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
        values = WORDED.get(verb) or ((True,) if verb in FLAGS else (0, 1, 2) if verb in PRICED else (1, 2))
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


def symbols(markup):
    return re.findall(r' id="([^"]+)"', markup)


def references(markup):
    return set(re.findall(r'(?:href="|url\()#([\w-]+)', markup))


def assert_drawn(markup):
    assert references(markup)
    assert references(markup) <= DEFINED
    assert not symbols(markup)
    assert "style" not in markup
    ElementTree.fromstring(f"<p>{markup!s}</p>")


def assert_prose(text):
    assert re.fullmatch(r"[^a-z_%{}][^_%{}]*\.[”“]?", text), text
    assert not re.search(r"None|True|  |\.\.| [,.]", text), text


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
    for kind, words in known.items():
        for word in (*words, "no such motif"):
            assert set(illustrations.layers(kind, "any-key", word)) <= DEFINED


@both_languages
def test_every_effect_has_its_own_sentence_and_icons(language):
    shown = faces_for(GAME, language)
    meanings = {}
    for data in every_effect():
        sentence = shown.sentence(effects(data))
        assert_prose(sentence)
        assert_drawn(shown.icons(effects(data)))
        assert_drawn(shown.fitted_icons(effects(data), 40, 30))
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


def test_more_signs_than_a_face_can_hold_are_cut_short():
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
    shown = faces_for(GAME, language)
    for kind, key in every_component(GAME):
        assert shown.name(kind, key)
        assert_prose(shown.text(kind, key))
        assert_drawn(shown.small(kind, key))
        assert_drawn(shown.large(kind, key))
    for kind in ("card", "quest", "commander", "jordan-card"):
        assert_drawn(shown.back(kind))


def test_a_face_names_its_origin_and_the_spaces_that_it_brings():
    shown = faces_for(GAME, "en")
    assert "6 more bonus spaces" in shown.text("commander", "iron-ingrid")
    assert "house stand-ins" in shown.text("commander", "iron-ingrid")
    assert "4 more burial spaces" in shown.text("figurehead", "poseidon")
    assert ">printed<" in shown.large("figurehead", "ram")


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
                    if text := Log(faces_for(game, language)).sentence(event, NAMES):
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
    assert [Log(faces_for(GAME, language)).sentence(event, NAMES) for language in ("en", "de")] == [
        english,
        german,
    ]


@both_languages
def test_every_source_of_points_has_its_own_heading(language):
    sources = [*SOURCE_NAMES, *(f"final-{part}" for part in PART_NAMES), "unknown"]
    assert len({BOX.scene().source_name(GAME, source, language) for source in sources}) == len(sources)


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
    shown = faces_for(BOX.load({}, pack), "de")
    for kind, table in tables.items():
        key = next(iter(pack[table]))
        assert shown.name(kind, key) == hostile
        for face in (shown.small(kind, key), shown.large(kind, key)):
            assert "<img" not in face
            assert "script" not in face
            assert hostile in "".join(ElementTree.fromstring(face).itertext())
    line = Log(shown).sentence(Event("quest", 0, 0, {"quest": next(iter(pack["quests"]))}), [hostile])
    assert type(line) is str
    assert line.count(hostile) == 2
    assert "<b>" not in shown.icon("points", '"><b>')


@both_languages
def test_the_cover_and_the_rules_carry_their_own_symbols(language):
    for page in (cover(language).picture, rules(language)):
        ElementTree.fromstring(page)
        assert references(page) <= set(symbols(page))
        assert " style" not in page
    assert all(f'class="origin {origin}"' in rules(language) for origin in ("printed", "reported", "house"))


def test_every_setting_is_playable_in_solo():
    offered = settings("de")
    assert [setting.option for setting in offered] == ["commanders", "auction", "difficulty", "jordan_forts"]
    for setting in offered:
        for choice in setting.choices[-1:]:
            BOX.load({"players": 1, setting.option: choice.value})
