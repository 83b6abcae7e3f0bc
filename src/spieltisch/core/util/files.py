"""Read a user's text file, in whichever common encoding an editor saved it."""

from pathlib import Path

from spieltisch.core import messages
from spieltisch.core.errors import Error, strip_controls

MEGABYTE = 1024 * 1024

ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
)
# Old Windows tools end a text file with Ctrl-Z.
END_OF_FILE = "\x1a"


def read_text(path: Path, limit: int, error: type[Error]) -> str:
    """Read and decode a file of at most `limit` bytes. Any failure is raised as `error`."""
    return decoded(read_bytes(path, limit, error), str(path), limit, error)


def read_bytes(path: Path, limit: int, error: type[Error]) -> bytes:
    """Read up to one byte more than `limit`, by which the caller knows a file that is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as failure:
        cause = getattr(failure, "strerror", None) or failure
        raise error(f"Cannot read {strip_controls(str(path))}: {cause}. Check the path.") from None


def decoded(raw: bytes, name: str, limit: int, error: type[Error]) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and turn every line end into a line feed.

    Raises `error`, with the file's `name`, for more than `limit` bytes or for bytes that are not text.
    """
    import chardet  # Loading it is slow, and most programs read no file.

    name = strip_controls(name)
    if len(raw) > limit:
        raise error(messages.TOO_LARGE(name=name, limit=limit // MEGABYTE))
    # By default chardet looks only at the start of a file, and would miss an umlaut further down.
    detected = chardet.detect(raw.rstrip(END_OF_FILE.encode()), include_encodings=ENCODINGS, max_bytes=limit)
    try:
        text = raw.decode(detected["encoding"]) if detected["encoding"] else None
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise error(messages.NO_TEXT(name=name))
    return text.lstrip("\ufeff").rstrip(END_OF_FILE).replace("\r\n", "\n").replace("\r", "\n")
