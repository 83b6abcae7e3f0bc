"""Errors for bad input. This module stays uncompiled, so that they survive a trip to another process."""

from __future__ import annotations

import difflib
import re
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from spieltisch.core import messages
from spieltisch.core.i18n import LANGUAGES, Message, MessageTemplate, first_template, joined

LONGEST_QUOTE = 60
LONGEST_LIST = 30

KeyPath = tuple[str | int, ...]
"""The keys, and the indexes from 0, that lead to a value."""


class ValidationIssue(NamedTuple):
    """One thing that is wrong with a user's data, and the path to it."""

    path: KeyPath
    text: str
    """The description in English. If it is a `Message`, it can be translated."""

    def __str__(self) -> str:
        return self.with_place(self.text)

    def said_in(self, language: str) -> str:
        return self.with_place(self.text.said_in(language) if isinstance(self.text, Message) else self.text)

    def with_place(self, text: str) -> str:
        """Put the path before `text`, which is this issue's text in any language."""
        path = self.path
        if isinstance(self.text, Message) and first_template(self.text) in messages.NAMING_THEIR_KEY:
            path = path[:-1]
        return f"{dotted_path(path)}: {text}" if path else text


class Error(Exception):
    """The base of every error that Spieltisch raises on purpose."""

    summary: ClassVar[MessageTemplate | None] = None
    """What a page says about an error of this class whose text is no `Message`."""

    @property
    def page_message(self) -> Message | None:
        """The error in the words of a page, if it has any."""
        if self.args and isinstance(self.args[0], Message):
            return self.args[0]
        return self.summary() if self.summary else None

    def said_in(self, language: str) -> str:
        """The error for a page in this language. An error without a translation stays as it is."""
        message = self.page_message
        return message.said_in(language) if message else str(self)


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

    def said_in(self, language: str) -> str:
        return self._given.get(language) or super().said_in(language)


class IllegalMove(Error, ValueError):
    """The move cannot be made in this position."""

    summary = messages.ILLEGAL_MOVE


class UnreadableMove(IllegalMove):
    """The text or id is no move of this game in any position."""


class BadPosition(Error, ValueError):
    """The data is no position of this game."""


class BadPack(Error, ValueError):
    """The pack cannot be read, or makes no playable game."""

    unlisted = 0
    """How many further mistakes there are, beyond `mistakes`."""

    def __init__(self, message: str, mistakes: Iterable[ValidationIssue] = ()) -> None:
        super().__init__(message)
        self.mistakes = tuple(mistakes) or (ValidationIssue((), message),)

    @classmethod
    def listing(cls, what: str, mistakes: Sequence[ValidationIssue], unlisted: int = 0) -> BadPack:
        """The error whose text lists these mistakes of the pack called `what`."""
        count = len(mistakes) + unlisted
        message = (messages.MISTAKES if count > 1 else messages.ONE_MISTAKE)(count=count, first=mistakes[0])
        error = cls(message.with_detail(issue_summary(what, mistakes, unlisted)), mistakes)
        error.unlisted = unlisted
        return error


class NewerPack(BadPack):
    """The pack's format needs a later release."""


class BadRecord(Error, ValueError):
    """The record cannot be read or does not replay."""

    summary = messages.DAMAGED_RECORD


def quoted(value: object) -> str:
    """Quote a user's value for a message, shortened and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 4 * LONGEST_QUOTE:
        return messages.HUGE_NUMBER()
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return messages.HUGE_VALUE()
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def strip_controls(text: str) -> str:
    """Replace control characters, text-direction marks and lone surrogates with spaces."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", " ", text)


def dotted_path(path: KeyPath) -> str:
    """Format a path for people, as in `boards.A.flags[1]`. A list's items count from 1."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{quoted(part)[1:-1]}" for part in path)
    return "".join(parts).removeprefix(".")


def issue_summary(what: str, mistakes: Iterable[ValidationIssue], more: int = 0) -> str:
    """One message that lists the issues. `more` is the number of further ones that are left out."""
    lines = [str(issue) for issue in mistakes]
    count = len(lines) + more
    if count == 1:
        return f"{what}: {lines[0]}"
    rest = [f"and {more} more"] if more else []
    return f"{what}: {count} mistakes." + "".join(f"\n- {line}" for line in lines + rest)


def listed(words: Iterable[str]) -> str:
    """Join words with commas, cutting a long list short."""
    known = list(words)
    rest = len(known) - LONGEST_LIST
    first = ", ".join(known[:LONGEST_LIST])
    return messages.AND_MORE(words=first, count=rest) if rest > 0 else first


def nearest(word: object, known: Iterable[str]) -> str | None:
    """The known word that is most like `word`, if any is close."""
    by_lower = {each.lower(): each for each in known}
    typed = word[:LONGEST_QUOTE].lower() if isinstance(word, str) else ""
    return next((by_lower[each] for each in difflib.get_close_matches(typed, by_lower, n=1)), None)


def did_you_mean(word: object, known: Iterable[str]) -> Message:
    """The advice for an unknown word: the nearest known one, and the list of all."""
    words = list(known)
    choice = messages.CHOOSE_FROM(words=listed(words)) if words else messages.NO_CHOICE()
    guess = nearest(word, words)
    return joined(messages.DID_YOU_MEAN(guess=guess), choice) if guess else choice
