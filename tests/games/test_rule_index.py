"""Each game's `rule_index.toml` ties the rules of its docs page to the tests that hold them.

A key is a rule's id, and its value a list of tests such as "rules/test_end.py::test_a_tie", from the folder
of the index. Only a rule with no printed part may have an empty list.
"""

import ast
import functools
import re
import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).parent
DOCS = HERE.parent.parent / "docs"
GAMES = HERE.parent.parent / "src" / "spieltisch" / "games"
# A rule is defined in a row's first cell, in brackets after a heading or an origin, or as a paragraph starts.
DEFINITION = re.compile(r"^(?:\| |#+ .*\(|\|[^|]*\| \w+ \()?([A-Z]\d{1,2})(?: \||\)| \()")

each_game = pytest.mark.parametrize("game", sorted(path.parent.name for path in GAMES.glob("*/__init__.py")))


def documented_rules(page):
    """By rule id, whether any part of the rule is printed."""
    printed, rule, header, in_section = {}, None, "", False
    lines = page.splitlines()
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if following.startswith("|---"):
            header = line
            continue
        if found := DEFINITION.match(line):
            rule, in_section = found[1], line.startswith("#")
            printed.setdefault(rule, False)
        elif line.startswith("#") or not (line or in_section):
            rule, in_section = None, False
        origin = header + "|".join(line.split("|")[:3]) if line.startswith("|") else line[:16]
        if rule and "printed" in origin:
            printed[rule] = True
    return printed


def rules_of(game):
    return documented_rules((DOCS / f"{game}.md").read_text("utf-8"))


def index_of(game):
    return tomllib.loads((HERE / game / "rule_index.toml").read_text("utf-8"))


@functools.cache
def functions_in(path):
    body = ast.parse(path.read_text("utf-8")).body if path.is_file() else []
    return {node.name for node in body if isinstance(node, ast.FunctionDef)}


def is_test(game, test):
    file, _, name = test.partition("::")
    path = HERE / game / file
    return path.name.startswith("test_") and name.startswith("test_") and name in functions_in(path)


@each_game
def test_the_index_has_exactly_the_rules_of_the_docs(game):
    assert sorted(index_of(game)) == sorted(rules_of(game))


@each_game
def test_every_printed_rule_has_a_test(game):
    index = index_of(game)
    assert [rule for rule, printed in rules_of(game).items() if printed and not index.get(rule)] == []


@each_game
def test_every_listed_test_exists(game):
    assert [test for tests in index_of(game).values() for test in tests if not is_test(game, test)] == []


def test_a_rule_is_found_in_each_form_that_the_docs_use():
    page = """
| Rule | Origin | |
|---|---|---|
| X1 | reported | Nothing of it is printed. See X9. |
| X2 | house | |
| | printed | |

X3 (printed). A paragraph.

X4 (house). Another.

| Rule | Card | Effect (printed) |
|---|---|---|
| X5 | one | |

| Figure | Origin | |
|---|---|---|
| Two | reported (X6) | |
| Three | printed (X7) | |

## Icons (X8)

| Effect (printed) | Ruling |
|---|---|
| Four | |
"""
    rules = documented_rules(page)
    assert list(rules) == [f"X{number}" for number in range(1, 9)]
    assert [rule for rule in rules if not rules[rule]] == ["X1", "X4", "X6"]
