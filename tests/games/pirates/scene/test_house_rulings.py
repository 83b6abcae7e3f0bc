"""The rules page states the house rulings of docs/pirates.md, and names each by its id or name there."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from spieltisch.core.i18n import LANGUAGES
from spieltisch.games.pirates.scene.pages import rules

DOCS = Path(__file__).parents[4] / "docs" / "pirates.md"


def rules_with_a_ruling(page):
    """A rule's id, a figurehead's or commander's name, or else the heading's id or its text."""
    found = set()
    for heading, section in re.findall(r"^#+ (.*)\n([^#]*)", page, re.MULTILINE):
        rule, header = re.sub(r".*\((\w+)\)", r"\1", heading), []
        for line in section.splitlines():
            cells = [cell.strip() for cell in line.split("|")[1:-1]]
            if not (cells and header):
                header = cells
            elif not line.startswith("|---"):
                if header[0] in ("Rule", "Figurehead", "Commander"):
                    rule = cells[0] or rule
                if "house" in cells or "House:" in line or (header[-1] == "Ruling (house)" and cells[-1]):
                    found.add(rule)
    return found


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_and_the_docs_have_house_rulings_for_the_same_rules(language):
    marks = ElementTree.fromstring(rules(language)).iterfind(".//*[@data-ruling]")
    assert {mark.get("data-ruling") for mark in marks} == rules_with_a_ruling(DOCS.read_text("utf-8"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_page_and_the_docs_name_the_modules_that_are_left_out(language):
    for text in (rules(language), DOCS.read_text("utf-8")):
        assert "Fog of War" in text
        assert "Quest Hunters" in text
