"""A game's German uses its rulebook's terms, and one term for one thing."""

import re
import tomllib
from pathlib import Path

import pytest
from babel.messages import pofile

GAMES = Path(__file__).parents[2] / "src" / "spieltisch" / "games"
# By game, each term with a pattern for the words that must not stand in its place.
TERMS = {
    # The board editor's buttons and counts, and a fleet's button, are tight labels with short forms.
    "havalandi": {
        "Abflugplatz": r"\b(freie[nr]?|markierten?|gepunkteten|einen) Pl[aä]tz|Eckplatz|Startplatz",
        "Schotterweg": r"\b(des|[Dd]er|zum|außer dem) Wegs?\b",
        "Spielplan": r"\bPl(an|äne)\b|Spielbrett",
        "Wiesenfeld": r"\bWiese(,| links)",
        "Endwertungskarte": r"Schlusswertung|Zielkarte",
    },
    "topoum": {
        "Level": r"Ebene|Stockwerk",
        # The player aid's heading is a tight label, and a diagram has three dots.
        "Siegpunkt": r"(?!^Punkte$)(?<!Drei )\bPunkt(e|en)?\b|Zusatzpunkt",
        "Kriegsberichterstatter": r"\bBerichterstatter|Reporter",
        "Schlachtfeld": r"Spielfeld",
        "Basisspiel": r"Grundspiel",
        "Eis-Marker": r"\bein Marker",
        "Sprengung": r"Dynamit",
    },
    "pirates": {
        "Sonderschriftrolle": r"(?<![Gg]raue )(?<!grauen )\bSchriftrolle",
        "Questkarte": r"\bQuests?\b(?! Hunters)|Startquest",
        "Questmarkt": r"Questauslage",
        "Kommandantentableau": r"[Tt]afel",
        "Entdeckerpfad": r"[Ll]eisten?\b|\bPfads?\b",
        "Entdeckertableau": r"\bHälften?\b",
        "Schiffstableau": r"\b(auf|von) deinem Schiff\b|\b(des|deines) Schiffs\b",
        "Verstecktableau": r"\bVersteck(s|e)?\b",
        "Kaperwürfel": r"drei Würfel",
        "Einkommensphase": r"Einkommen,? nach jeder Runde",
        "Markierungsstein": r"\bStein(s|e|en)?\b",
        "neutrale Entdeckerfigur": r"zweiten? Entdeckerfigur",
        "Aktivierungsfeld": r"\bauf eine Sonderschriftrolle",
        "Schiffsverbesserung": r"\bVerbesserung(en)?\b",
        "Grenzlinie": r"\bLinien?\b",
        "Schatzwertplättchen": r"Schatzwert-",
        "Neuwurf": r"[Nn]eue Würfe",
        "Effekt": r"\bWirkung",
    },
}


def german_in(value, is_german=False):
    """Every text under a key `de` in a lesson's or pack's data."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from german_in(each, key == "de")
    elif isinstance(value, list):
        for each in value:
            yield from german_in(each, is_german)
    elif is_german:
        yield value


def german_texts(game):
    with (GAMES / game / "locale" / "de.po").open("rb") as file:
        for message in pofile.read_po(file):
            yield from message.string if message.pluralizable else [message.string]
    for path in sorted((GAMES / game).rglob("*.toml")):
        yield from german_in(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize("game", TERMS)
def test_each_term_is_used_and_no_other_word_stands_for_it(game):
    texts = list(german_texts(game))
    assert [term for term in TERMS[game] if not any(term in text for text in texts)] == []
    others = [(term, text) for term, words in TERMS[game].items() for text in texts if re.search(words, text)]
    assert others == []


@pytest.mark.parametrize("game", TERMS)
def test_no_line_can_break_between_a_number_and_its_percent_sign(game):
    assert [text for text in german_texts(game) if " %%" in text] == []
