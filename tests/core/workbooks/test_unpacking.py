"""Files that are no workbook, or far too large a one."""

import io
import zipfile
from pathlib import Path

import pytest

from spieltisch.core.registry import box_named
from tests.support.workbooks import builtin_workbook, mistakes, opened, read, saved

ODS = Path(__file__).parent / "saved" / "havalandi-en.ods"
SHEET = "xl/worksheets/sheet1.xml"


def edited(raw, path, old, new):
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(raw)) as archive, zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as out:
        assert old.encode() in archive.read(path)
        for name in archive.namelist():
            content = archive.read(name)
            out.writestr(name, content.replace(old.encode(), new.encode(), 1) if name == path else content)
    return copy.getvalue()


def with_repeated_cell(rows, columns, text):
    row = f"""<table:table-row table:number-rows-repeated="{rows}">
        <table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">
        <text:p>{text}</text:p></table:table-cell></table:table-row>"""
    return edited(ODS.read_bytes(), "content.xml", "<table:table-row", row + "<table:table-row")


@pytest.mark.parametrize(
    ("raw", "name", "words"),
    [
        (b"Key;Name;Cost\r\ncook;Cook;4\r\n", "", "is a CSV file"),
        (b"Our box\n\nKey,Name\n", "box.CSV", "Save the whole workbook as .xlsx or .ods"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "box.xls", "an old .xls file, or has a password"),
        (b"PK\x03\x04 and no more", "box.xlsx", "cannot be read as a workbook"),
        (b"<html>Sign in</html>", "box.xlsx", "cannot be read as a workbook"),
        (b"", "box.ods", "cannot be read as a workbook"),
    ],
    ids=["csv", "named csv", "xls", "cut off", "web page", "empty"],
)
def test_another_kind_of_file_gets_the_way_out(raw, name, words):
    assert words in mistakes(raw, name)[0]


def test_a_file_that_unpacks_past_the_limit_is_refused():
    raw = edited(builtin_workbook("havalandi"), SHEET, "<sheetData>", "<sheetData>" + " " * 10 * 2**20)
    assert mistakes(raw) == ["box.xlsx unpacks to more than the limit of 10 MB. Is it the right file?"]


def test_a_far_cell_is_named_and_a_claim_alone_does_no_harm():
    book = opened(builtin_workbook("havalandi"))
    book["Boards"]["XFD9"] = "x"
    assert mistakes(saved(book))[0].startswith("Sheet “Boards”, cell XFD9: This cell lies beyond the limit")
    claimed = edited(
        builtin_workbook("havalandi"), SHEET, '<dimension ref="A1:E3', '<dimension ref="A1:XFD1048576'
    )
    assert read(claimed).data == box_named("havalandi").builtin_data()


@pytest.mark.parametrize(
    ("rows", "columns", "length", "words"),
    [
        (1_000_000, 1, 1, "Sheet “Boards”, cell A1000000: This cell lies beyond"),
        (5000, 200, 1, "more than the limit of 500000 cells"),
        (1000, 100, 1000, "more than the limit of 10 MB"),
    ],
)
def test_repeated_cells_count_in_full(rows, columns, length, words):
    assert words in mistakes(with_repeated_cell(rows, columns, "x" * length))[0]
