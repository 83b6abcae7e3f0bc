"""Packs that extend the built-in one, and packs written out again."""

import json
import tomllib

import pytest

from spieltisch import BadPack
from spieltisch.core.packs.components import components, origins, pack_origins
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.packs.writing import as_toml, difference
from spieltisch.core.registry import box_named

pytestmark = pytest.mark.engine

HAVALANDI, PIRATES, TOPOUM = BOXES = [box_named(name) for name in ("havalandi", "pirates", "topoum")]


def extended(box, text):
    return box.whole_pack(parse_pack(f'extends = "builtin"\n{text}', "The pack"))


@pytest.mark.parametrize("box", BOXES, ids=lambda box: box.name)
def test_a_pack_without_changes_is_the_built_in_one(box):
    builtin = box.builtin_data()
    assert box.load({}, {"extends": "builtin"}).pack == builtin == box.whole_pack(builtin)
    assert set(difference(builtin, builtin)) == {"game", "format", "name", "extends"}
    assert tomllib.loads(as_toml(builtin)) == builtin


def test_tables_merge_lists_replace_and_what_changes_is_the_owners():
    old = PIRATES.builtin_data()
    cards = extended(
        PIRATES,
        f"""
        remove = ["improvements.purser", "improvements.deckhand.lasting"]
        improvements.deckhand.now = [{{ rum = 5 }}]
        improvements.scout.cost = {old["improvements"]["scout"]["cost"]}
        improvements.sexton = {{ cost = 99, source = "reported" }}
        improvements.new = {{ name.en = "New", tier = 2, kind = "crew", cost = 1 }}
        """,
    )["improvements"]
    deckhand = {key: value for key, value in old["improvements"]["deckhand"].items() if key != "lasting"}
    assert cards["deckhand"] == deckhand | {"now": [{"rum": 5}], "source": "owner"}
    assert cards["scout"] == old["improvements"]["scout"]
    assert (cards["sexton"]["source"], cards["new"]["source"]) == ("reported", "owner")
    assert "purser" not in cards


def test_a_change_to_an_inner_component_leaves_the_outer_ones_source():
    whole = extended(
        PIRATES,
        """
        ship.slots.new = { section = 0 }
        commanders.kraken-khan.front.scrolls = [{ takes = "rum" }, { takes = "gold" }]
        """,
    )
    assert [path for path, part in components(PIRATES, whole) if part.source == "owner"] == [
        ("ship", "slots", "new"),
        ("commanders", "kraken-khan", "front", "scrolls", 0),
        ("commanders", "kraken-khan", "front", "scrolls", 1),
    ]


def test_any_letter_case_reaches_the_same_component():
    text = 'remove = ["presets.sappers"]\n[types.dig]\neffects = [{ do = "go", where = "run", may = true }]'
    shouted = TOPOUM.whole_pack(parse_pack(f'Extends = "BuiltIn "\n{text.upper()}', "The pack"))
    assert shouted == extended(TOPOUM, text)


def test_a_component_that_is_removed_and_given_again_keeps_nothing():
    card = 'types.dig = { name.en = "Spade", category = "expansion", effects = [{ do = "step" }] }'
    dig = extended(TOPOUM, f'remove = ["types.dig"]\n{card}')["types"]["dig"]
    assert dig["name"] == {"en": "Spade"}
    assert "picture" not in dig


def test_only_an_extending_pack_removes():
    with pytest.raises(BadPack, match="only a pack with extends"):
        TOPOUM.whole_pack(TOPOUM.builtin_data() | {"remove": ["presets.sappers"]})


def test_a_difference_gives_the_pack_back_with_its_order_and_sources():
    whole = PIRATES.builtin_data()
    cards = whole["improvements"]
    cards["scout"] = cards.pop("scout")
    cards["deckhand"]["cost"] = 99
    del cards["purser"], cards["deckhand"]["name"]["de"]
    whole["ship"]["slots"]["new"] = {"source": "owner", "section": 1}
    whole["name"] = 'Say "ä" \\ 🎈'
    changes = difference(PIRATES.builtin_data(), whole)
    assert set(changes["improvements"]) == {"scout", "deckhand"}
    again = PIRATES.whole_pack(tomllib.loads(as_toml(changes)))
    assert again == whole
    assert list(again["improvements"]) == list(cards)


def test_any_text_is_written_as_text():
    data = {"a.b": {'"': '"""\n\x1b\x7f\x9b\\', "map": "  g\n m m\n", "empty": {}}}
    assert tomllib.loads(as_toml(data)) == data
    assert as_toml(data).replace("\n", "").isprintable()


def test_a_game_counts_the_origins_of_the_components_that_it_can_use():
    whole = extended(HAVALANDI, "boards.A.pavilion_bonus = 99")
    assert pack_origins(HAVALANDI, whole) == {"owner": 1, "house": 1}
    assert origins(HAVALANDI.load({"side": "A"}, whole)) == {"owner": 1}
    assert origins(HAVALANDI.load({"side": "B"}, whole)) == {"house": 1}
    # The expansion's seven types, the numbers, the scoring and the field.
    assert origins(TOPOUM.load({"deck": "expansion"})) == {"printed": 7, "reported": 1, "house": 2}
    for options in PIRATES.trials():
        assert (
            0 < origins(PIRATES.load(options)).total() < json.dumps(PIRATES.builtin_data()).count('"source"')
        )
