"""Buttons that a table shows together can be told apart in German."""

import re
from collections import defaultdict

import pytest

from spieltisch.core.i18n import translator
from tools.catalogues import SOURCE

PACKAGE = SOURCE / "spieltisch"
# The templates of the prompt, the coach's card and the confirmation of a tap.
FRAME = ("tables/templates/prompt.html", "tables/templates/coach.html", "pages/templates/stage.html")
TEXT = r"""_\(["']([^"'%]+)["']\)"""


def frame_labels():
    markup = "".join((PACKAGE / "server" / name).read_text("utf-8") for name in FRAME)
    buttons = re.findall(r"<button.*?</button>", markup, re.DOTALL)
    german = translator("spieltisch.server", "de")
    return {text: german(text) for button in buttons for text in re.findall(TEXT, button)}


def scene_labels(game):
    code = "".join(path.read_text("utf-8") for path in (PACKAGE / "games" / game / "scene").rglob("*.py"))
    german = translator(f"spieltisch.games.{game}", "de")
    return {text: german(text) for text in re.findall(rf"[Bb]utton\(\s*{TEXT}", code)}


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_different_buttons_have_different_german_and_only_undo_begins_with_zurueck(game):
    meanings = defaultdict(set)
    for english, german in (*frame_labels().items(), *scene_labels(game).items()):
        meanings[german].add(english)
    assert {german: texts for german, texts in meanings.items() if len(texts) > 1} == {}
    assert [german for german in meanings if german.startswith("Zurück")] == ["Zurücknehmen"]
