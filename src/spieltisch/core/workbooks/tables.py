"""Find a sheet and the table in it, wherever its headings stand and whatever else it holds."""

from collections.abc import Mapping
from typing import NamedTuple

from spieltisch.core.errors import nearest, quoted, strip_controls
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.workbooks import messages
from spieltisch.core.workbooks.cells import Address, Cell, folded
from spieltisch.core.workbooks.layout import Column, Title
from spieltisch.core.workbooks.unpacking import Sheets
from spieltisch.core.workbooks.values import Value

Row = dict[Column, Cell]
"""A cell for each column that the sheet has."""


class Mistake(NamedTuple):
    address: Address | None
    text: str


class Table(NamedTuple):
    corner: Address
    """Its first heading."""
    rows: list[Row]
    lost: list[Column]
    """The columns whose absence is a mistake."""


def find_table(
    sheets: Sheets, title: Title, columns: Mapping[Column, Title], mistakes: list[Mistake]
) -> Table | None:
    """Append to `mistakes` what is wrong with the sheet and its headings."""
    names = [name for name in sheets if folded(name) in title.spellings]
    if not names:
        mistakes.append(Mistake(None, messages.NO_SHEET(sheet=title)))
        return None
    if len(names) > 1:
        one, other = map(strip_controls, names[:2])
        mistakes.append(Mistake(None, messages.SHEET_TWICE(one=one, other=other)))
    rows = sheets[names[0]]
    by_spelling = {spelling: column for column, heading in columns.items() for spelling in heading.spellings}
    counts = [len({by_spelling.get(folded(cell.text)) for cell in row} - {None}) for row in rows]
    if max(counts, default=0) < min(2, len(columns)):
        text = messages.NO_HEADINGS(headings=_Headings(list(columns.values())))
        mistakes.append(Mistake(Address(names[0], 0, 0), text))
        return None
    start = counts.index(max(counts))
    found: dict[Column, Address] = {}
    unknown = []
    for cell in rows[start]:
        if (column := by_spelling.get(folded(cell.text))) is None:
            unknown.append(cell)
        elif found.setdefault(column, cell.address) != cell.address:
            text = messages.GIVEN_TWICE(text=quoted(cell.text), cell=found[column].name)
            mistakes.append(Mistake(cell.address, text))
    # Headings may be repeated further down.
    body = [row for row, count in zip(rows[start:], counts[start:], strict=True) if count < counts[start]]
    known = {address.column for address in found.values()}
    has_others = any(cell.address.column not in known for row in body for cell in row)
    # Beside an unknown column, a missing one may only have lost its heading, and its values would be dropped.
    lost = [
        column
        for column in columns
        if column not in found and (has_others or not isinstance(column, Value) or column.is_required)
    ]
    corner = rows[start][0].address
    mistakes += [_lost_column(columns[column], unknown, corner) for column in lost]
    filled = (_row(row, found) for row in body)
    return Table(corner, [row for row in filled if any(cell.is_filled for cell in row.values())], lost)


def _row(cells: list[Cell], headings: Mapping[Column, Address]) -> Row:
    by_column, row = {cell.address.column: cell for cell in cells}, cells[0].address.row
    return {
        column: by_column.get(heading.column) or Cell(heading._replace(row=row))
        for column, heading in headings.items()
    }


def _lost_column(heading: Title, unknown: list[Cell], corner: Address) -> Mistake:
    """At the heading that looks like a slip for it, if there is one."""
    alike = (cell.address for cell in unknown if nearest(folded(cell.text), heading.spellings))
    return Mistake(next(alike, corner), messages.NO_COLUMN(heading=heading))


class _Headings(NamedTuple):
    titles: list[Title]

    def __str__(self) -> str:
        return self.said_in(LANGUAGES[0])

    def said_in(self, language: str) -> str:
        return ", ".join(title.said_in(language) for title in self.titles)
