"""Errors for bad input. This module stays uncompiled, so that they survive a trip to another process."""

import difflib
from collections.abc import Iterable

LONGEST_QUOTE = 60
LONGEST_LIST = 30


class Error(Exception):
    """The base of every error that Spieltisch raises on purpose."""


class UnknownGame(Error, LookupError):
    """No game of that name is installed."""


class BadOption(Error, ValueError):
    """An unknown or impossible option, seat, seed or bot."""


class IllegalMove(Error, ValueError):
    """The move cannot be made in this position."""


class UnreadableMove(IllegalMove):
    """The text or id is no move of this game in any position."""


class BadPosition(Error, ValueError):
    """The data is no position of this game."""


class BadPack(Error, ValueError):
    """The pack cannot be read, or makes no playable game."""


class BadRecord(Error, ValueError):
    """The record cannot be read or does not replay."""


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 4 * LONGEST_QUOTE:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


def listed(words: Iterable[str]) -> str:
    known = list(words)
    rest = len(known) - LONGEST_LIST
    return ", ".join(known[:LONGEST_LIST]) + (f" and {rest} more" if rest > 0 else "")


def way_out(word: object, known: Iterable[str]) -> str:
    """The sentences that follow "unknown word": the nearest known one, and the choice."""
    words = list(known)
    by_lower = {each.lower(): each for each in words}
    typed = word[:LONGEST_QUOTE].lower() if isinstance(word, str) else ""
    nearest = difflib.get_close_matches(typed, by_lower, n=1)
    guess = f"Did you mean {by_lower[nearest[0]]!r}? " if nearest else ""
    return f"{guess}Choose from: {listed(words)}."
