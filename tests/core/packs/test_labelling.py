"""A user's changes never pass for the built-in pack."""

import pytest

from spieltisch.core.packs.components import components
from spieltisch.core.packs.labelling import blank_names, labelled
from spieltisch.core.packs.released import as_released
from spieltisch.core.registry import box_named

HAVALANDI, PIRATES, TOPOUM = BOXES = [box_named(name) for name in ("havalandi", "pirates", "topoum")]


def owned(box, whole):
    return [path for path, part in components(box, labelled(box, whole)) if part.source == "owner"]


@pytest.mark.parametrize("box", BOXES, ids=lambda box: box.name)
def test_the_pack_of_any_release_stays_as_it_is(box):
    for pack in (box.builtin_data(), *as_released(box, None)):
        assert labelled(box, pack, "download.toml") == pack


def test_a_changed_component_becomes_the_owners_unless_it_was_given_another_source():
    whole = TOPOUM.builtin_data()
    whole["types"]["stumble"]["effects"] = [{"do": "remove"}]
    whole["types"]["medal"] |= {"effects": [{"do": "remove"}], "source": "printed"}
    whole["types"]["bayonet"]["effects"][0]["may"] = False
    assert owned(TOPOUM, whole) == [("types", "stumble")]


def test_a_change_inside_a_component_leaves_the_outer_one():
    whole = PIRATES.builtin_data()
    key, slot = next(iter(whole["ship"]["slots"].items()))
    slot["section"] += 1
    assert owned(PIRATES, whole) == [("ship", "slots", key)]


@pytest.mark.parametrize(
    ("given", "file_name", "name"),
    [
        ({}, "Attic.toml", "Attic"),
        ({}, "havalandi.toml", "Standard (edited)"),
        ({"name": "  "}, "Attic.toml", "Attic"),
        ({"name": "\t"}, "", "Standard (edited)"),
        ({"name": "Mine"}, "Attic.toml", "Mine"),
    ],
)
def test_a_pack_without_a_name_of_its_own_is_called_after_its_file(given, file_name, name):
    whole = HAVALANDI.whole_pack({"extends": "builtin", "boards": {"A": {"pavilion_bonus": 99}}} | given)
    assert labelled(HAVALANDI, whole, file_name)["name"] == name


def test_blank_names_are_found_in_a_draft():
    draft = {"name": " ", "types": {"dig": {"name": {"en": "Dig", "de": "  "}, "picture": " "}}}
    assert [issue.path for issue in blank_names(draft)] == [("name",), ("types", "dig", "name", "de")]
