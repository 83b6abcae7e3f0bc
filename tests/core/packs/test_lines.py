"""The lines of a file's mistakes."""

import pytest

from spieltisch.core.errors import BadPack, ValidationIssue
from spieltisch.core.packs.lines import naming_lines
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.registry import box_named

TEXT = '''game = "x" # [not.a] = heading
map = """
[no.heading]
"""
[ Types . "dig" ]
name.en = "a ] = {"
when = 1979-05-27 07:32:00.5
effects = [
    { do = "step" }, # ]

    { do = "go", list = [[],
        [1.5, -2]] },
]
[[rows]]
[[rows]]
[[rows.cells]]
COST = 3'''


def said(text, path):
    with pytest.raises(BadPack) as refused, naming_lines(text, "The pack"):
        raise BadPack.listing("The pack", [ValidationIssue(path, "Wrong.")])
    return refused.value.mistakes[0].text


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_mistake_has_the_line_of_its_value_or_of_what_should_hold_it(line_end):
    text = TEXT.replace("\n", line_end)
    assert parse_pack(text, "The pack")
    rows = {
        ("map",): 2,
        ("types", "dig", "category"): 5,
        ("types", "dig", "name", "en"): 6,
        ("types", "dig", "effects", 0, "what"): 9,
        ("types", "dig", "effects", 1, "list", 1, 1): 12,
        ("rows", 0): 14,
        ("rows", 1, "cells", 0, "cost"): 17,
    }
    assert {path: said(text, path) for path in rows} == {
        path: f"Wrong. See line {row}." for path, row in rows.items()
    }
    assert said(text, ("no", "heading")) == "Wrong."


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_a_key_at_the_end_of_a_built_in_pack_is_found(game):
    text = box_named(game).builtin_pack() + "[last]"
    assert said(text, ("last",)) == f"Wrong. See line {len(text.splitlines())}."
