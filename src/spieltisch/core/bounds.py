"""Bounds on the lists and maps in a user's data. They are checked first, since validation costs far more."""

from collections.abc import Mapping
from typing import Any

from spieltisch.core import messages
from spieltisch.core.errors import BadPack, Error, KeyPath, dotted_path, quoted
from spieltisch.core.i18n import Message

# The most values: the items of all lists and maps together, at any depth.
MOST_IN_REQUEST = 2_000
MOST_IN_OPTIONS = MOST_IN_REQUEST
MOST_IN_PACK = 50_000
# It may be a pack of the largest size, merged with the built-in one.
MOST_IN_STORED_PACK = 2 * MOST_IN_PACK
MOST_IN_RECORD = 2 * MOST_IN_STORED_PACK

DEEPEST_PACK = 120
# A record holds a pack.
DEEPEST = DEEPEST_PACK + 1
# Validation copies a key into each mistake below it.
LONGEST_KEY = 200
SHOWN_STEPS = 6


def check_bounds(data: object, most: int, error: type[Error], what: str, deepest: int = DEEPEST) -> None:
    """Raise `error` if the data has more than `most` values, is nested too deeply or has an overlong key.

    `what` names the data at the start of the message, as in "The pack".
    """
    left = most

    def visit(holder: Any, path: KeyPath) -> None:
        nonlocal left
        left -= len(holder)
        if left < 0:
            # One list is named only if it is the main cause.
            raise error(too_many_values(error, what, most, path if 2 * len(holder) > most else ()))
        if holder and len(path) + 1 >= deepest:
            raise error(too_deep(error, what, deepest))
        for key, value in holder.items() if isinstance(holder, Mapping) else enumerate(holder):
            if isinstance(key, str) and len(key) > LONGEST_KEY:
                detail = f"{what}: a key is longer than the limit of {LONGEST_KEY} characters: {quoted(key)}."
                raise error(messages.LONG_KEY(limit=LONGEST_KEY, key=quoted(key)).with_detail(detail))
            if _holds_values(value):
                visit(value, (*path, key))

    if _holds_values(data):
        visit(data, ())


def too_many_values(error: type[Error], what: str, most: int, path: KeyPath = ()) -> Message:
    message = messages.MANY_VALUES if error is BadPack else messages.MUCH_DATA
    place = f" Shorten `{dotted_path(path[:SHOWN_STEPS])}`." if path else ""
    detail = f"{_subject(error, what)} has more than the limit of {most:,} values.{place}"
    return message(limit=most).with_detail(detail)


def too_deep(error: type[Error], what: str, deepest: int) -> Message:
    message = messages.NESTED_DEEPLY if error is BadPack else messages.DEEP_DATA
    detail = f"{_subject(error, what)} is nested too deeply: the limit is {deepest} levels."
    return message(limit=deepest).with_detail(detail)


def is_excess(error: Error) -> bool:
    """Whether the error says that data has too many values."""
    message = error.page_message
    return message is not None and message.template in (messages.MANY_VALUES, messages.MUCH_DATA)


def _subject(error: type[Error], what: str) -> str:
    """Only a pack's `what` is sure to be a noun in the singular."""
    return what if error is BadPack else f"{what}: the data"


def _holds_values(value: object) -> bool:
    # The first test is only faster.
    return not isinstance(value, (str, int)) and isinstance(value, (list, tuple, Mapping))
