"""A pack's file, which is TOML or a workbook. Its content tells which."""

import contextlib
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from spieltisch.core import messages
from spieltisch.core.errors import BadPack, strip_controls
from spieltisch.core.packs.lines import naming_lines
from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.packs.parsing import parse_pack
from spieltisch.core.util.files import MEGABYTE, decoded, read_bytes
from spieltisch.core.workbooks import messages as workbook_messages

ZIP = b"PK\x03\x04"
# The container of .xls, and of an .xlsx with a password.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
WORKBOOK_ENDINGS = (".xlsx", ".xls", ".ods", ".fods")
CSV_START = re.compile(r'(?:sep=.\n)?"?[\w .]+"?[,;\t]"?[\w .]+"?[,;\t\n]')


class PackFile(NamedTuple):
    data: dict[str, Any]
    text: str | None
    """The TOML. A workbook has none."""
    naming_places: Callable[[], contextlib.AbstractContextManager[None]]
    """Adds their lines or cells to the mistakes of a `BadPack` from its `with` block."""
    notes: Sequence[str] = ()


def read_pack(path: Path) -> dict[str, Any]:
    return read_pack_file(path).data


def read_pack_file(path: Path) -> PackFile:
    return parse_pack_file(read_bytes(path, LARGEST_PACK, BadPack), str(path), f"The pack {path}")


def parse_pack_file(raw: bytes, name: str, what: str) -> PackFile:
    """Raises `BadPack`. `name` is the file's, and `what` names the pack, as a sentence starts."""
    name, what = strip_controls(name), strip_controls(what)
    if raw.startswith(COMPOUND_FILE):
        raise BadPack(workbook_messages.OLD_OR_LOCKED(name=name))
    if raw.startswith(ZIP) or (not raw and name.lower().endswith(WORKBOOK_ENDINGS)):
        return _workbook(raw, name, what)
    text = decoded(raw, name, LARGEST_PACK, BadPack)
    try:
        return PackFile(parse_pack(text, what), text, lambda: naming_lines(text, what))
    except BadPack:
        if name.lower().endswith((".csv", ".tsv")) or CSV_START.match(text[:1000]):
            raise BadPack(workbook_messages.CSV(name=name)) from None
        if name.lower().endswith(WORKBOOK_ENDINGS):
            raise BadPack(workbook_messages.NO_WORKBOOK(name=name)) from None
        raise


def _workbook(raw: bytes, name: str, what: str) -> PackFile:
    from spieltisch.core.workbooks.reading import (
        Workbook,
    )  # It needs the registry, which imports this module.

    if len(raw) > LARGEST_PACK:
        raise BadPack(messages.TOO_LARGE(name=name, limit=LARGEST_PACK // MEGABYTE))
    workbook = Workbook(raw, name, what)
    return PackFile(workbook.pack, None, workbook.naming_cells, workbook.notes)
