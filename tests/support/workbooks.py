"""Edit a pack's workbook as its owner would."""

import functools
import io

import openpyxl
import pytest

from spieltisch.core.errors import BadPack
from spieltisch.core.packs.files import parse_pack_file
from spieltisch.core.registry import box_named
from spieltisch.core.workbooks.writing import as_workbook


@functools.cache
def builtin_workbook(game):
    box = box_named(game)
    return as_workbook(box, box.builtin_data(), "en")


def opened(raw):
    return openpyxl.load_workbook(io.BytesIO(raw))


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def add_row(sheet, values):
    """`values` are by heading."""
    assert set(values) <= {cell.value for cell in sheet[1]}
    sheet.append([values.get(cell.value) for cell in sheet[1]])


def cell_at(sheet, first, heading):
    """The cell under this heading, in the row that begins with `first`."""
    row = next(row for row in sheet.iter_rows() if row[0].value == first)
    return row[[cell.value for cell in sheet[1]].index(heading)]


def read(raw, name="box.xlsx"):
    return parse_pack_file(raw, name, "The pack")


def mistakes(raw, name="box.xlsx", language="en"):
    with pytest.raises(BadPack) as failure:
        read(raw, name)
    return [mistake.said_in(language) for mistake in failure.value.mistakes]
