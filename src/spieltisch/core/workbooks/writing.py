"""Write a whole pack as an .xlsx workbook."""

import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from spieltisch.core.box import Box
from spieltisch.core.editor import EACH, Place
from spieltisch.core.errors import BadPack, dotted_path
from spieltisch.core.i18n import translator
from spieltisch.core.workbooks import messages
from spieltisch.core.workbooks.cells import LONGEST_CELL, Address
from spieltisch.core.workbooks.guide import guide
from spieltisch.core.workbooks.layout import (
    HOLDER,
    KEY,
    MEANING,
    PACKAGE,
    POSITION,
    SETTING,
    VALUE,
    Column,
    Kind,
    layout_of,
    places_matching,
    value_at,
)
from spieltisch.core.workbooks.values import Value

TEXT_FORMAT = "@"
"""A spreadsheet makes no date and no formula of what is typed into a cell of this format."""
NARROWEST, WIDEST = 8, 60
OFFERED_ROWS = 1000
LONGEST_OFFER = 255

Content = str | int


def as_workbook(box: Box, whole: Mapping[str, Any], language: str) -> bytes:
    """The headings and the notation are in `language`. Raises `BadPack` if a value fits into no cell."""
    return _Writer(box, whole, language).written()


class _Writer:
    def __init__(self, box: Box, whole: Mapping[str, Any], language: str) -> None:
        import openpyxl

        self._layout, self._whole, self._language = layout_of(box), whole, language
        self._book = openpyxl.Workbook()
        self._book.remove(self._book.active)
        self._book.properties.creator = "Spieltisch"

    def written(self) -> bytes:
        for kind in self._layout.kinds:
            self._add_components(kind)
        self._add_settings()
        self._add_guide()
        file = io.BytesIO()
        self._book.save(file)
        return file.getvalue()

    def _add_components(self, kind: Kind) -> None:
        places = [
            (holder, place)
            for holder, pattern in kind.holders(self._whole).items()
            for place in places_matching(self._whole, (*holder, EACH) if pattern[-1] == EACH else holder)
        ]
        places.sort(key=self._order_of_holders(kind))
        rows = [[self._content(kind, column, *each) for column in kind.columns] for each in places]
        headings = [title.said_in(self._language) for title in kind.columns.values()]
        sheet = self._add_table(kind.title.said_in(self._language), headings, rows)
        sheet.freeze_panes = "C2"
        for at, column in enumerate(kind.columns):
            if isinstance(column, Value) and column.shape.words:
                words = [column.write(word, self._language, self._whole) for word in column.shape.words]
                _offer(sheet, at, words, len(rows) + OFFERED_ROWS)

    def _order_of_holders(self, kind: Kind) -> Callable[[tuple[Place, Place]], int]:
        """Parts of the same component stand together, whichever pattern they have."""
        pattern = kind.section.places[0]
        size = pattern.index(EACH) + 1
        order = {place: at for at, place in enumerate(places_matching(self._whole, pattern[:size]))}
        return lambda each: order.get(each[1][:size], len(order))

    def _content(self, kind: Kind, column: Column, holder: Place, place: Place) -> Content:
        if isinstance(column, Value):
            return self._value(column, (*place, *column.path))
        if column == HOLDER:
            return kind.holder_name(holder)
        last = place[-1]
        if isinstance(last, int):
            return last + 1 if column == POSITION else ""
        return last if column == KEY and place != holder else ""

    def _value(self, value: Value, path: Place) -> Content:
        text = value.write(value_at(self._whole, path), self._language, self._whole)
        if len(text) > LONGEST_CELL:
            raise BadPack(messages.LONG_VALUE(path=dotted_path(path), limit=LONGEST_CELL))
        return int(text) if value.shape.kind is int and re.fullmatch(r"-?[0-9]{1,15}", text) else text

    def _add_settings(self) -> None:
        _ = translator(PACKAGE, self._language)
        rows = [
            [".".join(value.path), self._value(value, value.path), self._meaning(value)]
            for value in self._layout.settings
        ]
        title = self._layout.settings_title.said_in(self._language)
        self._add_table(title, [_(SETTING), _(VALUE), _(MEANING)], rows).freeze_panes = "A2"

    def _meaning(self, value: Value) -> str:
        """The schema's descriptions are not translated."""
        label = value.labels[self._language]
        return label if value.notation or self._language != "en" else value.info.description or label

    def _add_guide(self) -> None:
        sheet = self._book.create_sheet(self._layout.guide_title.said_in(self._language))
        for row, line in enumerate(guide(self._layout, self._language)):
            _put_row(sheet, row, line.cells, line.is_heading, wraps=len(line.cells) > 1)
        for letter, width in zip("ABCD", (30, 50, 50, 40), strict=True):
            sheet.column_dimensions[letter].width = width

    def _add_table(self, title: str, headings: Sequence[str], rows: Sequence[Sequence[Content]]) -> Any:
        sheet = self._book.create_sheet(title)
        for at, row in enumerate([headings, *rows]):
            _put_row(sheet, at, row, is_heading=at == 0)
        for at, heading in enumerate(headings):
            parts = [*heading.split(), *(line for row in rows for line in str(row[at]).split("\n"))]
            longest = max(len(heading) // 2, *map(len, parts))
            column = sheet.column_dimensions[_letters(at)]
            is_drawing = any("\n" in str(row[at]) for row in rows)
            column.width = min(WIDEST, max(NARROWEST, longest * (1.3 if is_drawing else 1) + 3))
            column.number_format = TEXT_FORMAT
        return sheet


def _put_row(sheet: Any, row: int, contents: Iterable[Content], is_heading: bool, wraps: bool = True) -> None:
    from openpyxl.styles import Alignment, Font, PatternFill

    alignment = Alignment(horizontal="left", vertical="top", wrap_text=wraps)
    for column, content in enumerate(contents):
        cell = sheet.cell(row + 1, column + 1)
        cell.alignment = alignment
        if isinstance(content, int):
            cell.value = content
            continue
        cell.number_format = TEXT_FORMAT
        if content:
            # Unless told otherwise, `_x0041_` is a letter, `=A1` a formula and `#N/A` an error.
            cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", content)
            cell.data_type = "s"
            cell.quotePrefix = content[0] in "=+-@"
        if is_heading:
            cell.font = Font(name="Calibri", size=11, bold=True, color="000000")
            cell.fill = PatternFill("solid", fgColor="E8E2D4")
        elif "\n" in content:
            cell.font = Font(name="Courier New", size=11)


def _offer(sheet: Any, column: int, words: Sequence[str], rows: int) -> None:
    """Give a column a menu of its keywords. Other spellings can still be typed."""
    from openpyxl.worksheet.datavalidation import DataValidation

    listed = ",".join(words)
    if len(listed) <= LONGEST_OFFER and not re.search('[",]', "".join(words)):
        menu = DataValidation(type="list", formula1=f'"{listed}"', allow_blank=True, showErrorMessage=False)
        menu.add(f"{_letters(column)}2:{_letters(column)}{rows}")
        sheet.add_data_validation(menu)


def _letters(column: int) -> str:
    return Address("", 0, column).name.removesuffix("1")
