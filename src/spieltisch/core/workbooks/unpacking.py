"""Open an .xlsx or .ods file, and refuse a huge one before python-calamine fills memory with it."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath
from xml.parsers import expat

from spieltisch.core.errors import BadPack
from spieltisch.core.util.files import MEGABYTE
from spieltisch.core.workbooks import messages
from spieltisch.core.workbooks.cells import Address, Cell, cell_of

MOST_UNPACKED = 10 * MEGABYTE
MOST_ROWS = 10_000
MOST_COLUMNS = 200
MOST_CELLS = 500_000
"""In the rectangles from A1 to the last filled row and column, of all sheets together."""

Sheets = dict[str, list[list[Cell]]]
"""By each sheet's name, the filled cells of each row that has any."""

_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, OSError, RuntimeError, LookupError)


def read_sheets(raw: bytes, name: str) -> Sheets:
    """Raises `BadPack`, with the file's `name`."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_filelike(_measured_copy(raw, name)) as workbook:
            return {
                title: _filled_cells(
                    title,
                    workbook.get_sheet_by_name(title, load_merged_cells=False).to_python(
                        False, preserve_errors=True
                    ),
                )
                for title in workbook.sheet_names
            }
    except BadPack:
        raise
    except (CalamineError, ValueError, *_DAMAGE):
        raise BadPack(messages.NO_WORKBOOK(name=name)) from None


def _filled_cells(title: str, rows: Sequence[Sequence[object]]) -> list[list[Cell]]:
    cells = (
        [cell_of(Address(title, row, column), value) for column, value in enumerate(values) if value != ""]
        for row, values in enumerate(rows)
    )
    return [filled for row in cells if (filled := [cell for cell in row if cell.is_filled])]


def _measured_copy(raw: bytes, name: str) -> io.BytesIO:
    """A new archive of the parts that were measured, so that no false size in the old one matters."""
    copy, extents = io.BytesIO(), _Extents()
    with zipfile.ZipFile(io.BytesIO(raw)) as archive, zipfile.ZipFile(copy, "w") as measured:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise BadPack(messages.UNPACKS_LARGE(name=name, limit=MOST_UNPACKED // MEGABYTE))
        for path, part in {part.filename: part for part in archive.infolist()}.items():
            if path == "mimetype" or path.lower().endswith((".xml", ".rels")):
                with archive.open(part) as file:
                    content = file.read(part.file_size)
                if path != "mimetype" and content:
                    extents.measure(path, content)
                measured.writestr(path, content)
    extents.check(name)
    copy.seek(0)
    return copy


class _Extents:
    """How far the filled cells of each sheet reach, and how much text they hold, in either format.

    A few bytes can place a cell a million rows down, or repeat a long text in every cell.
    """

    def __init__(self) -> None:
        self._corners: dict[str, tuple[int, int]] = {}
        self._far: Address | None = None
        self._characters = 0
        self._shared_lengths: list[int] = []
        self._shared_uses: Counter[str] = Counter()
        self._titles: dict[str, str] = {}
        self._relations: dict[str, str] = {}
        self._begin_sheet("")

    def measure(self, path: str, content: bytes) -> None:
        self._begin_sheet(path)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._element, self._text
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(content, True)

    def check(self, name: str) -> None:
        if far := self._far:
            title = self._titles.get(self._relations.get(PurePosixPath(far.sheet).name, ""), far.sheet)
            text = messages.FAR_CELL(rows=MOST_ROWS, columns=MOST_COLUMNS)
            raise BadPack(far._replace(sheet=title).before(text))
        if sum(rows * columns for rows, columns in self._corners.values()) > MOST_CELLS:
            raise BadPack(messages.MANY_CELLS(name=name, limit=MOST_CELLS))
        shared = sum(self._shared_lengths[int(at)] * uses for at, uses in self._shared_uses.items())
        if self._characters + shared > MOST_UNPACKED:
            raise BadPack(messages.UNPACKS_LARGE(name=name, limit=MOST_UNPACKED // MEGABYTE))

    def _begin_sheet(self, sheet: str) -> None:
        self._sheet, self._inside = sheet, ""
        # The last row and column that the present cell covers, from 1, and how often it is repeated.
        self._row = self._column = 0
        self._rows = self._copies = 1

    def _doctype(self, *_: object) -> None:
        raise ValueError("A workbook declares no entities.")

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        given = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        match tag.rpartition(":")[2]:
            # .xlsx
            case "row":
                self._row, self._column = int(given.get("r", self._row + 1)), 0
            case "c":
                self._inside = "shared cell" if given.get("t") == "s" else ""
                self._column += 1
                if found := re.fullmatch(r"([A-Z]{1,9})([0-9]+)", given.get("r", "").upper()):
                    letters = enumerate(reversed(found[1]))
                    self._column = sum((ord(letter) - ord("A") + 1) * 26**at for at, letter in letters)
                    self._row = int(found[2])
            case "v" | "is":
                self._fill()
            case "si":
                self._inside = "shared text"
                self._shared_lengths.append(0)
            case "sheet":
                self._titles[given.get("id", "")] = given.get("name", "")
            case "Relationship":
                self._relations[PurePosixPath(given.get("Target", "")).name] = given.get("Id", "")
            # .ods
            case "table" if tag != "table":
                self._begin_sheet(given.get("name", ""))
            case "table-row":
                self._rows = max(1, int(given.get("number-rows-repeated", 1)))
                self._row, self._column = self._row + self._rows, 0
            case "table-cell" | "covered-table-cell":
                columns = max(1, int(given.get("number-columns-repeated", 1)))
                self._column, self._copies = self._column + columns, columns * self._rows
                if values := [value for key, value in given.items() if "value" in key or key == "formula"]:
                    self._characters += self._copies * sum(map(len, values))
                    self._fill()
            case "s":
                self._characters += self._copies * max(1, int(given.get("c", 1)))

    def _text(self, text: str) -> None:
        if self._inside == "shared text":
            self._shared_lengths[-1] += len(text)
        elif self._inside == "shared cell" and text.strip().isdigit():
            self._shared_uses[text] += 1
        else:
            self._characters += self._copies * len(text.strip())

    def _fill(self) -> None:
        if self._far is None and (self._row > MOST_ROWS or self._column > MOST_COLUMNS):
            self._far = Address(self._sheet, self._row - 1, self._column - 1)
        rows, columns = self._corners.get(self._sheet, (0, 0))
        self._corners[self._sheet] = max(rows, self._row), max(columns, self._column)
