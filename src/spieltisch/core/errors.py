"""Errors for bad input. This module stays uncompiled, so that they survive a trip to another process."""

import difflib
import re
from collections.abc import Iterable
from typing import NamedTuple

from spieltisch.core import messages
from spieltisch.core.i18n import LANGUAGES, Message, first_template, joined

LONGEST_QUOTE = 60
LONGEST_LIST = 30

KeyPath = tuple[str | int, ...]
"""The keys, and the indexes from 0, that lead to a value."""


class ValidationIssue(NamedTuple):
    path: KeyPath
    text: str
    """In English. A `Message` can be said in other languages."""

    def __str__(self) -> str:
        return self.with_place(self.text)

    def with_place(self, text: str) -> str:
        """Put the path before `text`, which is this issue's text in any language."""
        path = self.path
        if isinstance(self.text, Message) and first_template(self.text) in messages.NAMING_THEIR_KEY:
            path = path[:-1]
        return f"{dotted_path(path)}: {text}" if path else text


class Error(Exception):
    """The base of every error that Spieltisch raises on purpose."""


class UnknownGame(Error, LookupError):
    """No game of that name is installed."""


class BadOption(Error, ValueError):
    """An unknown or impossible option, seat, seed or bot."""


class PackTooSmall(BadOption):
    """The pack has too few components for these options.

    Pass a `Message`, so that the workshop can tell the pack's owner in their language. A game without a
    catalogue may give the `translations` itself.
    """

    def __init__(self, message: str, **translations: str) -> None:
        super().__init__(message)
        self._given = translations

    @property
    def translations(self) -> dict[str, str]:
        """The message by language, besides English."""
        message = self.args[0]
        if isinstance(message, Message):
            return {language: message.said_in(language) for language in LANGUAGES[1:]}
        return self._given


class IllegalMove(Error, ValueError):
    """The move cannot be made in this position."""


class UnreadableMove(IllegalMove):
    """The text or id is no move of this game in any position."""


class BadPosition(Error, ValueError):
    """The data is no position of this game."""


class BadPack(Error, ValueError):
    """The pack cannot be read, or makes no playable game."""

    def __init__(self, message: str, mistakes: Iterable[ValidationIssue] = ()) -> None:
        super().__init__(message)
        self.mistakes = tuple(mistakes) or (ValidationIssue((), message),)


class NewerPack(BadPack):
    """It needs a later release."""


class BadRecord(Error, ValueError):
    """The record cannot be read or does not replay."""


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 4 * LONGEST_QUOTE:
        return "a huge number"
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return "a huge value"
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def strip_controls(text: str) -> str:
    """A user's text with spaces for what steers a terminal, turns the writing round, or cannot be encoded."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", " ", text)


def dotted_path(path: KeyPath) -> str:
    """A path as people read it: a list's items count from 1."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{quoted(part)[1:-1]}" for part in path)
    return "".join(parts).removeprefix(".")


def issue_summary(what: str, mistakes: Iterable[ValidationIssue], more: int = 0) -> str:
    """One message for all mistakes, of which so many `more` go unlisted."""
    lines = [str(issue) for issue in mistakes]
    count = len(lines) + more
    if count == 1:
        return f"{what}: {lines[0]}"
    rest = [f"and {more} more"] if more else []
    return f"{what}: {count} mistakes." + "".join(f"\n- {line}" for line in lines + rest)


def listed(words: Iterable[str]) -> str:
    known = list(words)
    rest = len(known) - LONGEST_LIST
    first = ", ".join(known[:LONGEST_LIST])
    return messages.AND_MORE(words=first, count=rest) if rest > 0 else first


def nearest(word: object, known: Iterable[str]) -> str | None:
    by_lower = {each.lower(): each for each in known}
    typed = word[:LONGEST_QUOTE].lower() if isinstance(word, str) else ""
    return next((by_lower[each] for each in difflib.get_close_matches(typed, by_lower, n=1)), None)


def did_you_mean(word: object, known: Iterable[str]) -> Message:
    """The sentences that follow "unknown word": the nearest known one, and the choice."""
    words = list(known)
    choice = messages.CHOOSE_FROM(words=listed(words)) if words else messages.NO_CHOICE()
    guess = nearest(word, words)
    return joined(messages.DID_YOU_MEAN(guess=guess), choice) if guess else choice
