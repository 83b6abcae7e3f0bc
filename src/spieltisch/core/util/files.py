"""Read a user's text file however an editor saved it, and lock a file."""

import codecs
import sys
from pathlib import Path
from typing import BinaryIO

from spieltisch.core import messages
from spieltisch.core.errors import Error, strip_controls

MEGABYTE = 1024 * 1024

# UTF-32 comes first: its little-endian mark starts with that of UTF-16.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path, limit: int, error: type[Error]) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except (OSError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        raise error(f"Cannot read {strip_controls(str(path))}: {cause}. Check the path.") from None
    return decoded(raw, str(path), limit, error)


def decoded(raw: bytes, name: str, limit: int, error: type[Error]) -> str:
    """The text of UTF-8, UTF-16, UTF-32 or Windows-1252 bytes, with plain line ends."""
    name = strip_controls(name)
    if len(raw) > limit:
        raise error(messages.TOO_LARGE(name=name, limit=limit // MEGABYTE))
    for encoding in _encodings(raw):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    raise error(messages.NO_TEXT(name=name))


def _encodings(raw: bytes) -> tuple[str, ...]:
    for mark, encoding in MARKS:
        if raw.startswith(mark):
            return (encoding,)
    if b"\0" in raw[:2]:
        return ("utf-16-be" if raw[0] == 0 else "utf-16-le",)
    return ("utf-8", "cp1252")


def lock(file: BinaryIO) -> bool:
    """Until the file is closed or the process ends. False if another holds the lock."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
