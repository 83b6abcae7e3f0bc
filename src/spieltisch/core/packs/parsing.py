"""Parse a pack's TOML. Input that would keep the parser busy for long is refused beforehand."""

import re
import tomllib
from typing import Any

from spieltisch.core import messages
from spieltisch.core.bounds import DEEPEST_PACK, MOST_IN_PACK, too_deep, too_many_values
from spieltisch.core.errors import BadPack, quoted, strip_controls
from spieltisch.core.i18n import Message, joined

MOST_DOTS = 32
LONGEST_WORD = 100

# A string that is never closed matches too, so that no stretch is searched twice.
STRING_OR_COMMENT = re.compile(
    r'''("""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'''
    r"""|'''(?:[^']|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]|\\[^\n])*+"?|'[^'\n]*+'?|#[^\n]*+)""",
    re.DOTALL,
)
BOOLEAN = re.compile(r"(?<![\w-])(?:true|false)(?![\w-])", re.IGNORECASE | re.ASCII)
# What a word processor or a copy from a web page leaves for a space.
ODD_SPACE = re.compile(r"[\xa0\u2000-\u200b\u202f\u3000\ufeff]")

# Advice by the start of tomllib's own message.
ADVICE = {
    ("Invalid value (at line",): messages.NEEDS_QUOTES,
    ("Cannot overwrite", "Cannot declare", "Duplicate"): messages.KEY_TWICE,
    ("Expected '='",): messages.NEEDS_EQUALS,
    ("Expected ']'",): messages.BAD_HEADING,
    ("Unclosed array",): messages.OPEN_LIST,
    ("Unclosed inline table",): messages.OPEN_BRACES,
    ("Illegal character '\\n'", "Unterminated string"): messages.OPEN_QUOTES,
}


def parse_pack(text: str, what: str) -> dict[str, Any]:
    what = strip_controls(what)
    parts = STRING_OR_COMMENT.split(text)
    syntax = BOOLEAN.sub(lambda word: word[0].lower(), ODD_SPACE.sub(" ", "\0".join(parts[::2])))
    if "\0" in text:
        raise BadPack(messages.NO_TEXT(name=what))
    _check_limits(syntax, what)
    parts[::2] = syntax.split("\0")
    try:
        return tomllib.loads("".join(parts))
    except ValueError as failure:
        cause = strip_controls(str(failure))
        cause = cause if len(cause) < 200 else f"{cause[:100]}…{cause[-60:]}"
        raise BadPack(_syntax_error_message(text, cause, what)) from None
    except RecursionError:
        raise nested_too_deeply(what) from None


def nested_too_deeply(what: str) -> BadPack:
    return BadPack(too_deep(BadPack, what, DEEPEST_PACK))


def _check_limits(syntax: str, what: str) -> None:
    """Refuse TOML that is too deep or too large. In `syntax`, a null replaces each string and comment."""
    if any(run.count(".") >= MOST_DOTS for run in re.findall(r"[\w\0. \t-]{32,}", syntax)):
        raise BadPack(messages.MANY_DOTS(what=what, limit=MOST_DOTS))
    if word := re.search(rf"(?<![\w-])[\w-]{{{LONGEST_WORD + 1}}}", syntax):
        raise BadPack(messages.LONG_WORD(what=what, limit=LONGEST_WORD, word=quoted(word[0])))
    depth = 0
    for bracket in re.findall(r"[][{}]", syntax):
        depth += 1 if bracket in "[{" else -1
        if depth > DEEPEST_PACK:
            raise nested_too_deeply(what)
    # No value needs more than three of these signs, unless keys are dotted at great length.
    if sum(map(syntax.count, "=,.[")) > 3 * MOST_IN_PACK:
        raise BadPack(too_many_values(BadPack, what, MOST_IN_PACK))


def _syntax_error_message(text: str, cause: str, what: str) -> Message:
    advice = next((advice() for starts, advice in ADVICE.items() if cause.startswith(starts)), None)
    place = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", cause)
    if not place:
        return joined(messages.NO_TOML(what=what, cause=cause), advice)
    lines = text.split("\n")[: int(place[2])]
    line = lines[-1].strip()
    if re.search("[=[,] *[“”„‘’]", line):
        advice = messages.STRAIGHT_QUOTES()
    elif re.search(r"[=[,] *[–—−]\d", line):
        advice = messages.PLAIN_MINUS()
    elif (opened := _unclosed_string_line(lines)) is not None:
        advice = messages.OPEN_LONG_TEXT(row=opened)
    fault = messages.NO_TOML_AT(what=what, cause=place[1], row=place[2], column=place[3])
    return joined(joined(fault, messages.THE_LINE(line=quoted(line))), advice)


def _unclosed_string_line(lines: list[str]) -> int | None:
    """The line number of a multi-line string that is not closed before the next one opens, if any."""
    marks = [(number, line) for number, line in enumerate(lines, 1) if '"""' in line][-2:]
    opening = [number for number, line in marks if re.fullmatch(r'[^"]*= *""" *', line)]
    return opening[0] if len(opening) == 2 else None
