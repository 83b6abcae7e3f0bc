"""What differs between two packs is said in the reader's language."""

import copy

import pytest

from spieltisch.core.registry import box_named
from spieltisch.server.editors.differences import differences


def compared(game, change, language="de"):
    """By each differing component's name: its kind, and its values before and after the change."""
    box = box_named(game)
    before, after = box.builtin_data(), copy.deepcopy(box.builtin_data())
    change(after)
    return {
        row["name"]: (row["kind"], *(row[side] and dict(row[side]) for side in ("left", "right")))
        for row in differences(box, before, after, language)
    }


def test_fields_have_the_forms_labels_and_values_are_in_the_notation():
    def change(pack):
        card = pack["improvements"]["deckhand"]
        card |= {"cost": 5, "now": [{"explore": 2}, {"cannons": 1}], "source": "owner", "stops": False}

    before = {"Preis in Dublonen": "4", "Sofort": "2 Dublonen", "Herkunft": "Ersatz"}
    after = {"Preis in Dublonen": "5", "Sofort": "entdecken 2, 1 Kanone", "Herkunft": "Selbst eingetragen"}
    assert compared("pirates", change) == {"Matrose": ("Ausbaukarte", before, after)}
    assert compared("pirates", change, "en")["Deckhand"][2]["At once"] == "explore 2, 1 cannon"


def test_a_component_without_a_name_is_called_after_its_place():
    def change(pack):
        pack["commanders"]["kraken-khan"]["back"][0]["bonus"] = [{"points": 77}]
        list(pack["ship"]["slots"].values())[2]["now"] = [{"points": 77}]
        pack["name"] = "Mine"

    assert set(compared("pirates", change, "en")) == {"Row 2 of Kraken Khan", "Ship upgrade 3", "Pack"}


def test_a_removed_deck_lists_its_cards_by_name():
    [(_, before, after)] = compared("topoum", lambda pack: pack["presets"].pop("first-game")).values()
    assert before["Kartentypen"] == "Bajonett, Scharfschütze, Marsch, Sturmlauf, Graben, Verstärkung, Orden"
    assert after is None


def test_a_game_without_a_notation_has_its_workbooks_headings():
    found = compared("havalandi", lambda pack: pack["boards"]["B"].update(pavilion_bonus=4))
    assert found["Spielpläne › B"][1:] == ({"Pavillon-Bonus": "3"}, {"Pavillon-Bonus": "4"})


@pytest.mark.parametrize("wrong", [None, "", "x", 7, True, [], [{}], [[1]], {"do": {}}, [{"do": "fly"}]])
def test_a_draft_with_mistakes_is_compared_too(wrong):
    def change(pack):
        pack["types"]["dig"] = dict.fromkeys(pack["types"]["dig"], wrong)
        pack["types"]["medal"] = pack["presets"] = pack["numbers"] = wrong

    assert {"Graben", "Orden", "Erste Partie", "Aufbau und Züge"} <= set(compared("topoum", change))
