"""A pack goes to a workbook and comes back the same."""

from pathlib import Path

import pytest
from pydantic import Field

from spieltisch.core import registry
from spieltisch.core.errors import BadPack
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.packs.files import read_pack
from spieltisch.core.packs.model import Key, Named, Pack
from spieltisch.core.packs.released import as_released
from spieltisch.core.registry import box_named
from spieltisch.core.workbooks.writing import as_workbook
from tests.support.whisper import WhisperBox
from tests.support.workbooks import add_row, builtin_workbook, cell_at, opened, read, saved

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_a_built_in_pack_comes_back_from_either_language(game):
    box = box_named(game)
    builtin = box.builtin_data()
    for raw in (builtin_workbook(game), as_workbook(box, builtin, "de")):
        pack = read(raw).data
        assert pack == builtin
        tables = [key for key, value in builtin.items() if isinstance(value, dict)]
        components = [key for key in tables if "source" not in builtin[key]]
        assert [list(pack[key]) for key in components] == [list(builtin[key]) for key in components]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", ["havalandi", "pirates", "topoum"])
def test_a_file_that_libreoffice_saved_holds_the_built_in_pack(game, language):
    """Owners keep such files. A new wording must keep the old one readable, so never renew them."""
    box = box_named(game)
    (file,) = SAVED.glob(f"{game}-{language}.*")
    assert read_pack(file) in [box.builtin_data(), *as_released(box, None)]


@pytest.mark.parametrize(
    "name", ["=1+1", "#N/A", "+49", "007", "3.0", "_x0041_", "toml: 1", "a / b", " ", "e\u0301"]
)
def test_a_name_stays_text(name):
    box = box_named("topoum")
    pack = box.builtin_data() | {"name": name}
    pack["types"]["burst"]["name"] = {"en": name}
    raw = as_workbook(box, pack, "en")
    assert read(raw).data == pack
    book = opened(raw)
    assert cell_at(book["Cards"], "burst", "Name").data_type == "s"
    assert cell_at(book["Settings"], "name", "Value").data_type == "s"


class Spell(Named):
    key: str = "x"
    weight: float = 1.0
    words: tuple[str, ...] = ("abra",)
    grid: tuple[tuple[int, ...], ...] = ()
    loud: bool = False


class SpellPack(Pack):
    spells: dict[Key, Spell]
    prices: dict[str, int] = Field(default_factory=dict)
    motto: str | None = None


class SpellBox(WhisperBox):
    name = "spells"

    def pack_schema(self):
        return SpellPack

    def builtin_pack(self):
        return 'game = "spells"\nformat = 1\nname = "None"\nspells = {}\n'


@pytest.fixture
def spells(monkeypatch):
    monkeypatch.setitem(registry._registered, "spells", SpellBox())
    return box_named("spells")


def test_a_game_without_an_editor_keeps_every_value(spells):
    odd = {"key": "", "weight": 0.25, "words": ["a, b", "\tc"], "grid": [[1, 2], []], "loud": True}
    pack = spells.builtin_data() | {"prices": {"A b": 2}, "motto": " spaced\r\n"}
    pack["spells"] = {
        "12": {"source": "printed", "name": {"en": "Zap", "de": "Zack"}, **odd},
        "1-2": {"source": "house", "name": {"en": "Hush"}, "words": []},
    }
    book = opened(as_workbook(spells, pack, "en"))
    add_row(book["Spells"], {"Name en": "Big Bang", "Words": "one, two", "Loud": "Ja"})
    added = {"source": "owner", "name": {"en": "Big Bang"}, "words": ["one", "two"], "loud": True}
    assert read(saved(book)).data == pack | {"spells": pack["spells"] | {"big-bang": added}}


def test_a_value_that_no_cell_holds_is_refused(spells):
    with pytest.raises(BadPack, match="motto is too long for a cell"):
        as_workbook(spells, spells.builtin_data() | {"motto": "a" * 32_768}, "en")


def test_a_game_with_its_own_editor_has_german_headings():
    box = box_named("havalandi")
    sheet = opened(as_workbook(box, box.builtin_data(), "de")).worksheets[0]
    assert (sheet.title, sheet["A1"].value, sheet["B1"].value) == (
        "Spielpläne",
        "Schlüssel",
        "Pavillon-Bonus",
    )
