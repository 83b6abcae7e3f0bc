"""What owners type, and what they are told about a mistake."""

import pytest

from spieltisch.core.notation import notation_of
from spieltisch.core.registry import box_named
from tools.notation_docs import PAGE, generated

CARD, QUEST, TYPE, DECK = ("improvements", "*"), ("quests", "*"), ("types", "*"), ("presets", "*")
GIVEN = {"name": {"en": "Cook"}, "tier": 1, "kind": "crew", "cost": 4}
GUNNER = {"now": [{"explore": 2}, {"cannons": 1}], "income": [{"doubloons": 1, "per": "cannon"}]}


@pytest.fixture
def pirates():
    return notation_of(box_named("pirates"))


@pytest.fixture
def topoum():
    return notation_of(box_named("topoum"))


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("explore 2, 1 cannon; income 1 doubloon per cannon", GUNNER),
        ("Entdecken 2, 1 Kanone; Einkommen 1 Dublone je Kanone", GUNNER),
        ("  EXPLORE2 ,1cannons;income:1 Dublonen pro cannons.", GUNNER),
        ("explore 2 steps and a cannon\nincome gain 1 coin for each cannon", GUNNER),
        ("erkunden 2", {"now": [{"explore": 2}]}),
        ("income: 2 doubloons", {"income": [{"doubloons": 2}]}),
        ("3 points, 2 points", {"points": 3, "now": [{"points": 2}]}),
        ("-2 VP", {"points": -2}),
        ("now 2 points", {"now": [{"points": 2}]}),
        ("raid, 2 points", {"now": [{"raid": 0}, {"points": 2}]}),
        (
            "2 points per 3 buried pearls max 8",
            {"now": [{"points": 2, "per": "buried-pearl", "every": 3, "max": 8}]},
        ),
        ("2 Schaetze + 1 gold", {"now": [{"treasure": 2}, {"treasure": 1, "kind": "gold"}]}),
        ("blackmarket, +1 sword", {"now": [{"black_market": 1}], "lasting": [{"swords": 1}]}),
        ("raid +2 / (bury, 1 rum)", {"now": [{"either": [[{"raid": 2}], [{"bury": 1}, {"rum": 1}]]}]}),
        ("lasting when you raid: 1 point", {"lasting": [{"when": "raid", "gives": [{"points": 1}]}]}),
        (
            "Fuse Cutter: ship cost 7 tier 2",
            {"name": {"en": "Fuse Cutter"}, "kind": "ship", "cost": 7, "tier": 2},
        ),
        ("Ram / Widder: stops", {"name": {"en": "Ram", "de": "Widder"}, "stops": True}),
    ],
)
def test_a_line_is_read_as_an_owner_means_it(pirates, line, values):
    assert pirates.read(CARD, line, GIVEN) == (GIVEN | values, [])


def test_a_name_needs_no_colon_and_a_goal_no_brackets(pirates):
    assert pirates.read(QUEST, "Ship Shape, counts ships, upper 2 for 3 points, lower 4/7") == (
        {
            "name": {"en": "Ship Shape"},
            "counts": ["ship"],
            "upper": {"need": 2, "points": 3},
            "lower": {"need": 4, "points": 7},
        },
        [],
    )


def test_topoum_has_its_own_words_and_names_cards_by_name(topoum):
    sap = [{"do": "destroy", "what": "free", "where": "sight", "max": 3}, {"do": "step", "may": True}]
    for line in (
        "Sap: combat; destroy a free tile in sight up to 3, then may step",
        "Sap: Kampf; zerstöre ein freies Territorium in Sicht bis 3, optional Schritt",
    ):
        assert topoum.read(TYPE, line) == ({"name": {"en": "Sap"}, "category": "combat", "effects": sap}, [])
    deck = topoum.read_field(
        DECK, "types", "Demolition, Rotes Kreuz, dig", box_named("topoum").builtin_data()
    )
    assert deck == (["dynamite", "red-cross", "dig"], [])


@pytest.mark.parametrize(
    ("line", "wrong", "said"),
    [
        ("explre 2", "explre", "Did you mean “explore”?"),
        ("1 doubloon per canon", "canon", "Did you mean “cannon”?"),
        ("1 Dublnoe", "Dublnoe", "Did you mean “Dublone”?"),
        ("2 blak market", "blak market", "Did you mean “black market”?"),
        ("incme 2 points", "incme", "Did you mean “income”?"),
        ("explore 20", "explore 20", "from 1 to 12"),
        ("cost many", "many", "whole number"),
        ("cost 2.5", ".", "does not fit"),
        ("cost 2, cost 3", "cost 3", "twice"),
        ("raid 1 cannon", "cannon", "comma is missing"),
        ("again 2 points", "2", "comma is missing"),
        ("again 2, raid", "2", "“again” takes no number"),
        ("raid or (bury", "(", "not closed"),
        ("2 points per", "", "missing after “per”"),
        ("raid; income 1 cannon", "1 cannon", "doubloons, points"),
        ("(" * 500, "(", "within each other"),
        ("raid " * 4001, "raid ", "longer than 20000"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_has_its_place_and_its_cause(pirates, line, wrong, said):
    (mistake,) = pirates.read(CARD, line, GIVEN).mistakes
    assert line[mistake.start : mistake.end] == wrong
    assert said in mistake.message.said_in("en")


@pytest.mark.parametrize("name", ["Koch", "Alter Koch", "Schatz Jäger", "Cook / Koch"])
@pytest.mark.parametrize("rest", ["Preis 4, Crew", "2 Siegpunkte, Crew, Preis 4"])
def test_a_missing_colon_is_put_after_the_name(pirates, name, rest):
    line = f"{name} {rest}"
    (mistake,) = pirates.read(CARD, line, {"tier": 1}).mistakes
    assert mistake.message == f"A colon is missing after the name “{name}”."
    assert line[: mistake.start] + mistake.guess + line[mistake.end :] == f"{name}: {rest}"


def test_an_effect_says_that_it_takes_no_number(topoum):
    (mistake,) = topoum.read(TYPE, "Dash: movement; move 2").mistakes
    assert mistake.message == "The effect “move” takes no number."


def test_all_mistakes_are_listed_and_the_rest_is_read(pirates):
    value, mistakes = pirates.read(CARD, "explre 2, 1 rum, 1 canon", GIVEN)
    assert [each.guess for each in mistakes] == ["explore", "cannon"]
    assert value["now"] == [{"rum": 1}]


def test_what_a_card_must_have_is_asked_for(pirates):
    mistakes = pirates.read(CARD, "explore 2").mistakes
    assert [each.path for each in mistakes] == [("name",), ("tier",), ("kind",), ("cost",)]
    assert "crew, equipment, ship" in mistakes[2].message


@pytest.mark.parametrize(
    ("typed", "language", "start", "words"),
    [
        ("Cook: eq", "en", 6, ["equipment"]),
        ("Cook: income 1 ", "en", 15, ["doubloon", "point"]),
        ("Cook: 1 point per buried g", "en", 18, ["buried gold"]),
        ("Koch: 2 Kan", "de", 8, ["Kanone"]),
        ("Koch: 2 Kan", "en", 8, ["Kanone"]),
    ],
)
def test_completion_offers_what_fits(pirates, typed, language, start, words):
    offered = pirates.complete(CARD, typed, language)
    assert [(each.start, each.word) for each in offered][: len(words)] == [(start, word) for word in words]


def test_the_words_come_with_meanings_and_examples(pirates):
    entry = next(each for each in pirates.words("de", "improvement") if each.key == "cannons")
    assert (entry.word, entry.meaning, entry.example) == ("Kanone", "Kanonen erhalten", "1 Kanone")


def test_the_docs_list_the_words_of_today():
    assert PAGE.read_text("utf-8") == generated(), "Run tools/notation_docs.py."
