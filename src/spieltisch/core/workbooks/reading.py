"""Read a workbook into a whole pack, or report all its mistakes, each with its sheet and cell."""

import contextlib
import itertools
import re
import unicodedata
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from spieltisch.core import messages as pack_messages
from spieltisch.core.box import Box
from spieltisch.core.editor import EACH, Place
from spieltisch.core.errors import BadPack, ValidationIssue, did_you_mean, nearest, quoted
from spieltisch.core.forms import ORIGIN
from spieltisch.core.i18n import LANGUAGES, Message, joined
from spieltisch.core.packs.model import LONGEST_KEY, MOST_LISTED, check_game_and_format
from spieltisch.core.packs.normalizing import normalized_key
from spieltisch.core.packs.shapes import Shape
from spieltisch.core.registry import box_for_pack
from spieltisch.core.workbooks import messages
from spieltisch.core.workbooks.cells import Address, Cell, folded, plain_number
from spieltisch.core.workbooks.layout import (
    HOLDER,
    KEY,
    POSITION,
    SETTING,
    VALUE,
    Kind,
    Layout,
    Title,
    layout_of,
    settings_titles,
)
from spieltisch.core.workbooks.tables import Mistake, Row, Table, find_table
from spieltisch.core.workbooks.unpacking import Sheets, read_sheets
from spieltisch.core.workbooks.values import Value

UNREADABLE: Any = ...
"""It stands for a cell with a mistake. No schema takes it, so no check of the pack builds on that cell."""


@dataclass(frozen=True)
class _Entry:
    """A cell, and where its value belongs."""

    place: Place
    value: Value
    cell: Cell
    heading: Title | str
    usual: Any = None


class Workbook:
    """A workbook that has been read and checked. Raises `BadPack`. `what` names it, as a sentence starts."""

    def __init__(self, raw: bytes, name: str, what: str) -> None:
        self.notes: list[Message] = []
        """What was filled in for the empty cells of new rows."""
        self._what = what
        self._data: dict[str, Any] = {}
        self._mistakes: list[Mistake] = []
        self._addresses: dict[Place, Address] = {}
        self._unreadable: set[Place] = set()
        self._entries: list[_Entry] = []
        self._has_all_sheets = True
        sheets = read_sheets(raw, name)
        self._order = list(sheets)
        self.pack = self._read(sheets)

    @contextlib.contextmanager
    def naming_cells(self) -> Iterator[None]:
        """Put their cells in place of the paths in the mistakes of a `BadPack` from the `with` block."""
        try:
            yield
        except BadPack as failure:
            if not self._mistakes and not any(issue.path for issue in failure.mistakes):
                raise
            for path, text in failure.mistakes:
                around = [path[:size] for size in range(len(path), 0, -1)]
                if self._unreadable.isdisjoint(around):
                    self._mistakes.append(
                        Mistake(next(filter(None, map(self._addresses.get, around)), None), text)
                    )
            raise self._refusal(failure.unlisted) from None

    def _read(self, sheets: Sheets) -> dict[str, Any]:
        settings = find_table(sheets, *settings_titles(), self._mistakes)
        if settings is None or settings.lost:
            raise self._refusal()
        box = self._box(settings)
        layout = layout_of(box)
        self._add_settings(layout, settings)
        for kind in sorted(layout.kinds, key=lambda each: min(map(len, each.section.places))):
            if table := find_table(sheets, kind.title, kind.columns, self._mistakes):
                self._add_components(layout, kind, table)
            self._has_all_sheets &= table is not None and HOLDER not in table.lost
        # Names come first, since other cells may refer to a component by its name.
        for entry in sorted(self._entries, key=lambda each: each.value.path[0] != "name"):
            if len(self._mistakes) <= MOST_LISTED:
                self._fill(entry)
        if self._has_all_sheets and len(self._mistakes) <= MOST_LISTED:
            with self.naming_cells():
                whole = box.whole_pack(self._data, self._what)
            if not self._mistakes:
                return whole
        raise self._refusal()

    def _box(self, settings: Table) -> Box:
        cells = {folded(row[SETTING].text): row[VALUE] for row in settings.rows}
        heading: dict[str, Any] = {"game": cells["game"].text or None} if "game" in cells else {}
        self._addresses["game",] = cells["game"].address if heading else settings.corner
        with self.naming_cells():
            box = box_for_pack(heading, self._what)
        if "format" in cells and (version := _whole_number(cells["format"])):
            check_game_and_format(box.name, {"format": version}, self._what)
        return box

    def _add_settings(self, layout: Layout, table: Table) -> None:
        names = {".".join(value.path): value for value in layout.settings}
        known = {folded(name): value for name, value in names.items()}
        given: dict[Value, Row] = {}
        for row in table.rows:
            cell = row[SETTING]
            value = names.get(cell.text) or known.get(folded(cell.text))
            if value is None and row[VALUE].is_filled:
                guess = nearest(cell.text, names)
                advice = pack_messages.DID_YOU_MEAN(guess=guess) if guess else None
                self._complain(cell, joined(messages.UNKNOWN_SETTING(text=quoted(cell.text)), advice))
            elif value and given.setdefault(value, row) is not row:
                self._repeated(cell, given[value][SETTING])
        for name, value in names.items():
            self._table_at(value.path[:-1])
            cell = given[value][VALUE] if value in given else Cell(table.corner)
            self._addresses.setdefault(value.path[:-1], cell.address)
            self._entries.append(_Entry(value.path, value, cell, name))

    def _add_components(self, layout: Layout, kind: Kind, table: Table) -> None:
        holders = kind.holders(self._data)
        for holder, rows in self._by_holder(kind, list(holders), table).items():
            shape = layout.shape.at(holder)
            self._addresses.setdefault(
                holder, rows[0][HOLDER].address if rows and HOLDER in rows[0] else table.corner
            )
            parent, key = self._table_at(holder[:-1]), str(holder[-1])
            placed: Sequence[tuple[Place, Row]]
            if holders[holder][-1] != EACH:
                for row in rows[1:]:
                    self._repeated(row[HOLDER], rows[0][HOLDER])
                placed = [(holder, row) for row in rows[:1]]
            elif shape.kind is tuple:
                placed = [((*holder, at), row) for at, row in enumerate(self._in_order(rows))]
                parent[key] = [{} for _ in placed]
            else:
                placed = [((*holder, each), row) for each, row in self._by_key(kind, shape, rows).items()]
                parent[key] = {}
            for place, row in placed:
                self._add_component(kind, place, row, table)

    def _add_component(self, kind: Kind, place: Place, row: Row, table: Table) -> None:
        first = next(row[column].address for column in kind.columns if column in row)
        self._table_at(place)
        self._addresses[place] = first
        is_new = KEY in row and not row[KEY].is_filled
        for value in kind.values:
            path, cell = (*place, *value.path), row.get(value, Cell(first))
            if is_new and value.path[-1] == ORIGIN:
                cell = Cell(cell.address)
            if value in table.lost:
                self._give_up(path)
            else:
                usual = kind.usual.get(value) if is_new else None
                self._entries.append(_Entry(path, value, cell, kind.columns[value], usual))

    def _by_holder(self, kind: Kind, holders: list[Place], table: Table) -> dict[Place, list[Row]]:
        if HOLDER not in kind.columns:
            return {holders[0]: table.rows}
        names = {kind.holder_name(holder): holder for holder in holders}
        known = {folded(name): holder for name, holder in names.items()}
        found: dict[Place, list[Row]] = {holder: [] for holder in holders}
        for row in table.rows if HOLDER not in table.lost else ():
            cell = row[HOLDER]
            if holder := names.get(cell.text) or known.get(folded(cell.text)):
                found[holder].append(row)
            elif not cell.is_filled:
                self._complain(cell, messages.EMPTY(heading=kind.columns[HOLDER]))
            elif self._has_all_sheets and len(self._mistakes) <= MOST_LISTED:
                unknown = messages.UNKNOWN_HOLDER(text=quoted(cell.text))
                self._complain(cell, joined(unknown, did_you_mean(cell.text, names)))
        return found

    def _in_order(self, rows: list[Row]) -> list[Row]:
        """By their numbers. A row without one stays behind the row above it."""
        numbered, last = [], 0
        for row in rows:
            if (cell := row.get(POSITION)) and cell.is_filled:
                if (number := _whole_number(cell)) is None:
                    self._complain(cell, messages.NO_POSITION(text=quoted(cell.text)))
                last = last if number is None else number
            numbered.append((last, row))
        return [row for _, row in sorted(numbered, key=lambda each: each[0])]

    def _by_key(self, kind: Kind, shape: Shape, rows: list[Row]) -> dict[str, Row]:
        """A row without a key of its own gets one from its name."""
        keys = [normalized_key(shape, row[KEY].text) if KEY in row else "" for row in rows]
        taken = set(keys)
        names = [value for value in kind.values if value.path[0] == "name"]
        found: dict[str, Row] = {}
        for given, row in zip(keys, rows, strict=True):
            if given in found:
                self._repeated(row[KEY], found[given][KEY])
            elif KEY in row and (fault := row[KEY].fault):
                self._complain(row[KEY], fault)
            key = given
            if not key or key in found:
                name = next((row[value].text for value in names if value in row), "")
                key = _new_key(name.partition("/")[0], kind.section.name, taken)
                taken.add(key)
            found[key] = row
        return found

    def _fill(self, entry: _Entry) -> None:
        place, cell = entry.place, entry.cell
        self._addresses[place] = cell.address
        pack = self._data if self._has_all_sheets else None
        value, mistakes = (None, [cell.fault]) if cell.fault else entry.value.read(cell.text, pack)
        if value is None and not mistakes:
            if place[-1] == ORIGIN:
                value = "owner"
            elif entry.usual is not None:
                value, shown = entry.usual, entry.value.write(entry.usual, LANGUAGES[0], self._data)
                self.notes.append(cell.address.before(messages.FILLED_IN(heading=entry.heading, value=shown)))
            elif entry.value.is_required:
                mistakes = [messages.EMPTY(heading=entry.heading)]
        if mistakes:
            self._mistakes += [Mistake(cell.address, text) for text in mistakes]
            self._give_up(place)
        elif value is not None:
            self._table_at(place[:-1])[str(place[-1])] = value

    def _give_up(self, place: Place) -> None:
        self._unreadable.add(place)
        self._table_at(place[:-1])[str(place[-1])] = UNREADABLE

    def _table_at(self, place: Place) -> dict[str, Any]:
        """It is made if the data lacks it."""
        table: Any = self._data
        for step in place:
            table = table[step] if isinstance(step, int) else table.setdefault(step, {})
        made: dict[str, Any] = table
        return made

    def _complain(self, cell: Cell, text: Message) -> None:
        self._mistakes.append(Mistake(cell.address, cell.fault or text))

    def _repeated(self, cell: Cell, first: Cell) -> None:
        self._complain(cell, messages.GIVEN_TWICE(text=quoted(cell.text), cell=first.address.name))

    def _refusal(self, unlisted: int = 0) -> BadPack:
        def position(mistake: Mistake) -> tuple[int, ...]:
            address = mistake.address
            return (self._order.index(address.sheet), address.row, address.column) if address else ()

        mistakes = sorted(dict.fromkeys(self._mistakes), key=position)
        issues = [ValidationIssue((), at.before(text) if at else text) for at, text in mistakes[:MOST_LISTED]]
        return BadPack.listing(self._what, issues, unlisted + len(mistakes) - len(issues))


def _whole_number(cell: Cell) -> int | None:
    text = plain_number(cell.text)
    return int(text) if re.fullmatch(r"-?[0-9]{1,18}", text) else None


def _new_key(name: str, otherwise: str, taken: Container[str]) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    words = re.findall(r"[a-z0-9]+", letters) or re.findall(r"[a-z0-9]+", otherwise)
    stem = "-".join(words)[: LONGEST_KEY - len("-9999")].rstrip("-")
    keys = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(key for key in keys if key not in taken)
