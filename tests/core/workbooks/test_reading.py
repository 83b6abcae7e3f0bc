"""What owners do to a workbook, and what they are told about their mistakes."""

import datetime

import openpyxl
import pytest

from spieltisch.core.errors import BadPack, NewerPack
from spieltisch.core.registry import box_named
from spieltisch.lab.vetting import inspected
from tests.support.workbooks import add_row, builtin_workbook, cell_at, mistakes, opened, read, saved


@pytest.fixture
def topoum():
    return opened(builtin_workbook("topoum"))


def test_an_untidy_workbook_reads_the_same(topoum):
    untidy = openpyxl.Workbook()
    untidy.active.append(["Who enters what"])
    for sheet in reversed(topoum.worksheets):
        copy = untidy.create_sheet(sheet.title.upper())
        copy.append(["Our box", "Name"])
        for at, row in enumerate(sheet.values):
            cells = [f" {each},0 " if isinstance(each, int) else each for each in reversed(row)]
            copy.append([])
            copy.append([None, "Checked by", *(cells if at else [str(each).upper() for each in cells])])
        copy.append([None, "Only a note"])
    assert read(saved(untidy)).data == box_named("topoum").builtin_data()


def test_rows_are_added_and_deleted(topoum):
    add_row(topoum["Cards"], {"Name": "Dig", "What it does, in order": "Schritt", "Category": "Kampf"})
    add_row(topoum["Cards"], {"Name": "Große Mine", "What it does, in order": "step", "Origin": "house"})
    deck = cell_at(topoum["Decks"], "first-game", "Card types")
    deck.value = deck.value.replace("sniper", "Große Mine").replace("bayonet", "dig-2")
    topoum["Decks"].delete_rows(3)
    file, builtin = read(saved(topoum)), box_named("topoum").builtin_data()
    assert file.data["types"]["dig"] == builtin["types"]["dig"]
    added = {"source": "owner", "name": {"en": "Dig"}, "category": "combat", "effects": [{"do": "step"}]}
    assert file.data["types"]["dig-2"] == added
    assert file.data["types"]["grosse-mine"]["source"] == "owner"
    assert file.data["presets"]["first-game"]["types"][:2] == ["dig-2", "grosse-mine"]
    assert set(builtin["presets"]) - set(file.data["presets"]) == {"expansion"}
    (note,) = file.notes
    assert note.startswith("Sheet “Cards”, cell C32: “Category” is empty in a new row")


def test_a_name_and_effects_make_a_card_and_a_space_goes_between_others():
    box, book = box_named("pirates"), opened(builtin_workbook("pirates"))
    add_row(book["Improvements"], {"Name": "Fuse Cutter", "At once": "explore 2, 1 cannon"})
    add_row(book["Track spaces"], {"Belongs to": "Base", "No.": 1, "Reward": "9 points"})
    add_row(book["Track spaces"], {"Belongs to": "base", "Reward": "8 points"})
    pack = read(saved(book)).data
    card = pack["improvements"]["fuse-cutter"]
    assert (card["source"], card["now"]) == ("owner", [{"explore": 2}, {"cannons": 1}])
    assert any("fuse-cutter" in text for text in box.load({}, pack).texts)
    first, *others = box.builtin_data()["tracks"]["base"]["spaces"]
    assert pack["tracks"]["base"]["spaces"] == [
        first,
        {"gives": [{"points": 9}]},
        {"gives": [{"points": 8}]},
        *others,
    ]


def test_all_mistakes_are_listed_with_their_cells(topoum):
    cards, settings = topoum["Cards"], topoum["Settings"]
    cell_at(cards, "burst", "Name").value = None
    cell_at(cards, "flamethrower", "What it does, in order").value = "rmove enemy"
    # The pack's own check finds this: the first effect has no earlier target.
    cell_at(cards, "stumble", "What it does, in order").value = "push enemy there"
    cell_at(cards, "collapse", "Origin").value = "prnted"
    cell_at(cards, "watchtower", "Category").value = "#REF!"
    add_row(
        cards, {"Key": "BURST", "Name": "Again", "What it does, in order": "step"} | {"Category": "combat"}
    )
    date = cell_at(settings, "numbers.copies", "Value")
    date.value, date.number_format = datetime.date(2007, 6, 5), "dd.mm.yy"
    settings.append(["numbers.hnad", 3])
    expected = [
        ("Cards", "B2", "“Name” is empty"),
        ("Cards", "E3", "Did you mean “remove”?"),
        ("Cards", "E4", "earlier"),
        ("Cards", "G5", "Did you mean 'printed'?"),
        ("Cards", "C6", "A formula has failed here (#REF!)"),
        ("Cards", "A31", "'BURST' stands in cell A2 already"),
        ("Settings", date.coordinate, "into a date or a time (2007-06-05)"),
        ("Settings", f"A{settings.max_row}", "Did you mean 'numbers.hand'?"),
    ]
    found = mistakes(saved(topoum))
    assert len(found) == len(expected), found
    for text, (sheet, cell, words) in zip(found, expected, strict=True):
        assert text.startswith(f"Sheet “{sheet}”, cell {cell}: ")
        assert words in text


def test_later_checks_and_parts_without_a_holder_name_their_cells():
    box, book = box_named("pirates"), opened(builtin_workbook("pirates"))
    cell_at(book["Black markets"], "bury", "Reward").value = "use market"
    file = read(saved(book))
    with pytest.raises(BadPack, match="“Black markets”, cell A2: effects trigger"), file.naming_places():
        inspected(box, file.data, "The pack")
    add_row(book["Scrolls"], {"Belongs to": "kraken-kahn front", "Activated by": "rum"})
    (mistake,) = mistakes(saved(book))
    assert "“Scrolls”, cell A74" in mistake
    assert "Did you mean 'kraken-khan front'?" in mistake


def test_a_column_may_be_deleted_but_a_misspelt_one_is_not_dropped(topoum):
    topoum["Cards"]["F1"] = "Pictrue"
    assert mistakes(saved(topoum)) == [
        "Sheet “Cards”, cell F1: The column “Picture” is missing. Add it, or mend its heading."
    ]
    topoum["Cards"].delete_cols(6)
    assert "picture" not in read(saved(topoum)).data["types"]["burst"]


def test_a_missing_sheet_is_named_beside_the_other_mistakes(topoum):
    del topoum["Cards"]
    topoum["Decks"]["B2"] = None
    sheet, cell = mistakes(saved(topoum))
    assert sheet.startswith("The sheet “Cards” is missing.")
    assert cell.startswith("Sheet “Decks”, cell B2")
    assert mistakes(saved(openpyxl.Workbook()))[0].startswith("The sheet “Settings” is missing.")


def test_the_game_and_the_format_are_checked_first(topoum):
    cell_at(topoum["Settings"], "format", "Value").value = 2
    with pytest.raises(NewerPack):
        read(saved(topoum))
    cell_at(topoum["Settings"], "game", "Value").value = "topum"
    (mistake,) = mistakes(saved(topoum))
    assert mistake.startswith("Sheet “Settings”, cell B2")
    assert "Did you mean 'topoum'?" in mistake
