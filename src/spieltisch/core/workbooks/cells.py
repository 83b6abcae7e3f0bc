"""The cells of a spreadsheet: their addresses, and their values as text."""

import datetime
import re
import unicodedata
from typing import NamedTuple

from spieltisch.core.errors import strip_controls
from spieltisch.core.i18n import Message
from spieltisch.core.workbooks import messages

LONGEST_CELL = 32_767


class Address(NamedTuple):
    """Rows and columns count from 0."""

    sheet: str
    row: int
    column: int

    @property
    def name(self) -> str:
        letters, left = "", self.column + 1
        while left:
            left, letter = divmod(left - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"

    def before(self, text: str) -> Message:
        """The text with this sheet and cell before it."""
        return messages.AT_CELL(sheet=strip_controls(self.sheet), cell=self.name, text=text)


class Cell(NamedTuple):
    address: Address
    text: str = ""
    fault: Message | None = None
    """Why it has no text, although it is not empty."""

    @property
    def is_filled(self) -> bool:
        return bool(self.text or self.fault)


def cell_of(address: Address, value: object) -> Cell:
    """A cell from python-calamine's value."""
    if isinstance(value, str):
        return Cell(address, cell_text(value))
    if isinstance(value, bool):
        return Cell(address, str(value).lower())
    if isinstance(value, (int, float)):
        return Cell(address, f"{value:.15g}")
    if isinstance(value, (datetime.date, datetime.time, datetime.timedelta)):
        return Cell(address, fault=messages.DATE(value=str(value)))
    return Cell(address, fault=messages.FORMULA_ERROR(value=getattr(value, "value", value)))


def cell_text(stored: str) -> str:
    """Without the spaces around it, unless it has several lines, as a map does."""
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", stored))
    bare = text.replace("\u200b", " ").replace("\ufeff", " ").strip()
    return text if "\n" in bare else bare


def folded(text: str) -> str:
    """A heading without its letter case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text[:200].casefold()))


def plain_number(text: str) -> str:
    """Turn the ways to store a whole number as text, such as `'4` and `4,00`, into its digits."""
    found = re.fullmatch(r"'?\s*(?:\+|([-−–]))?\s*([0-9]{1,18})(?:[.,]00?)?", text)
    return f"{'-' if found[1] else ''}{int(found[2])}" if found else text
