"""Keeps the rendered parts of drawings, so that those which a move leaves alone are not rendered again.

One cache serves all seats and tables. That is safe because a part's key is all of its inputs: a part is found
only by a drawing that would have rendered the same. Inputs must be immutable. They should be plain values,
such as texts, numbers and tuples of them, since the cache keeps them alive.

Python marks a function with `cached`, and templates have the tag `cached` (see `core.templating`).
"""

import functools
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

LEAST, MOST = 2_000_000, 4_000_000
GENERATION_SECONDS = 2.0
ENTRY_SIZE = 500
"""What an entry counts beside its text: about the size of its key, and of a value that is no text."""

Inputs = TypeVarTuple("Inputs")
Part = TypeVar("Part")


class RenderCache:
    """Holds two generations of parts. A part that is used joins the newer, and a full one replaces the older.

    A generation is full at `least` characters once it is `GENERATION_SECONDS` old, and at `most` in any case.
    So the cache is large only while many tables are busy. Threads may share it: at worst, a part is rendered
    twice.
    """

    def __init__(self, least: int, most: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._least, self._most, self._clock = least, most, clock
        self._newer: dict[Hashable, Any] = {}
        self.get_newer = self._newer.get
        """The first half of `get`, for callers that would save a call of Python code."""
        self.clear()

    def clear(self) -> None:
        self._begin_generation({})

    def _begin_generation(self, older: dict[Hashable, Any]) -> None:
        self._older, self._size, self._begun = older, 0, self._clock()
        self._newer.clear()

    def get(self, key: Hashable) -> Any:
        """The part, or None."""
        part = self.get_newer(key)
        return self.get_older(key) if part is None else part

    def get_older(self, key: Hashable) -> Any:
        if (part := self._older.pop(key, None)) is not None:
            self.put(key, part)
        return part

    def put(self, key: Hashable, part: Part) -> Part:
        size = ENTRY_SIZE + _characters(part)
        if size <= self._least:
            total = self._size + size
            if total > self._least and (
                total > self._most or self._clock() - self._begun >= GENERATION_SECONDS
            ):
                self._begin_generation(self._newer.copy())
            self._newer[key] = part
            self._size += size
        return part


def _characters(part: object) -> int:
    """Those of a text, or of the texts in a tuple."""
    if isinstance(part, tuple):
        return sum([len(each) for each in part if isinstance(each, str)])
    return len(part) if isinstance(part, str) else 0


PARTS = RenderCache(LEAST, MOST)


def cached(render: Callable[[*Inputs], Part]) -> Callable[[*Inputs], Part]:
    """Keep the results of a function that reads nothing but its arguments, which are passed by position."""
    get_newer = PARTS.get_newer

    @functools.wraps(render)
    def lookup(*inputs: *Inputs) -> Part:
        part: Part | None = get_newer(key := (render, inputs))
        if part is None and (part := PARTS.get_older(key)) is None:
            return PARTS.put(key, render(*inputs))
        return part

    return lookup
