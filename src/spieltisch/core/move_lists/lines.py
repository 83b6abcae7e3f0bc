"""Cut a list of moves into its lines, without their numbering and comments."""

import contextlib
import json
import re
from typing import NamedTuple

from spieltisch.core.errors import BadRecord, strip_controls
from spieltisch.core.i18n import Message
from spieltisch.core.move_lists import messages

MOST_LINES = 50_000
LONGEST_LINE = 2000
# No move starts with a digit or a sign.
NUMBERING = re.compile(r"^(?:[(#]?\d{1,6}(?:[.):,;]+|\s|$)|[-*•–]\s)[\s,;]*")
COMMENT = re.compile("#|//")
SETTING = re.compile(r"([^\W\d][\w -]{0,40}?)\s*[:=]\s*(.*)")
# What a spreadsheet or a word processor puts around a text.
PADDING = " ,;\"'“”„‘’"


class BadMoveList(BadRecord):
    """A list of moves cannot be read, or breaks the rules."""


class Line(NamedTuple):
    number: int
    """Counted from 1, as in an editor."""
    text: str
    """The value, if the line has a key."""
    key: str = ""
    """What stands before a colon or an equals sign, in lower case and with underscores."""

    def error(self, cause: Message, detail: str = "") -> BadMoveList:
        message = messages.AT_LINE(line=self.number, cause=cause)
        return BadMoveList(message.with_detail(f"{message} {detail}") if detail else message)


def lines_of(text: str) -> list[Line]:
    """The lines that say something. Of a file that is too long, they reach just past the limits."""
    rows = re.split(r"\r\n?|\n", text.lstrip("\ufeff"), maxsplit=MOST_LINES)
    lines = (_line(number, row[: LONGEST_LINE + 1]) for number, row in enumerate(rows, 1))
    return [line for line in lines if line.text or line.key]


def check_size(text: str) -> None:
    rows = text.rstrip().split("\n", MOST_LINES)
    if len(rows) > MOST_LINES:
        raise BadMoveList(messages.TOO_MANY_LINES(most=MOST_LINES))
    for number, row in enumerate(rows, 1):
        if len(row) > LONGEST_LINE:
            raise Line(number, "").error(messages.LONG_LINE(most=LONGEST_LINE))


def _line(number: int, row: str) -> Line:
    text = NUMBERING.sub("", " ".join(strip_controls(row).split()).lstrip(PADDING)).lstrip(PADDING)
    if setting := SETTING.fullmatch(text):
        return Line(number, _value(setting[2]), re.sub("[ -]+", "_", setting[1].lower()))
    return Line(number, _bare(text))


def _value(text: str) -> str:
    """Quotation marks protect the signs that would start a comment."""
    if text.startswith('"'):
        with contextlib.suppress(ValueError):
            value, end = json.JSONDecoder().raw_decode(text)
            if not _bare(text[end:]):
                return strip_controls(value)
    return _bare(text)


def _bare(text: str) -> str:
    return COMMENT.split(text, maxsplit=1)[0].strip(PADDING)
