"""Keeps the rendered parts of drawings, so that those which a move leaves alone are not rendered again.

One cache serves all seats and tables. That is safe because a part's key is all of its inputs: a part is found
only by a drawing that would have rendered the same. Inputs must be immutable. They should be plain values,
such as texts, numbers and tuples of them, since the cache keeps them alive.

Python marks a function with `cached`, and templates have the tag `cached` (see `core.templating`).
"""

import functools
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

CAPACITY = 8_000_000
ENTRY_SIZE = 500
"""What an entry counts beside its text: about the size of its key, and of a value that is no text."""

Inputs = TypeVarTuple("Inputs")
Part = TypeVar("Part")


class RenderCache:
    """Holds at most `capacity` characters, in two halves. When the newer is full, the older is dropped.

    Threads may share it: at worst, a part is rendered twice.
    """

    def __init__(self, capacity: int) -> None:
        self._half = capacity // 2
        self.clear()

    def clear(self) -> None:
        self._newer: dict[Hashable, Any] = {}
        self._older: dict[Hashable, Any] = {}
        self._size = 0

    def get(self, key: Hashable) -> Any:
        """The part, or None."""
        part = self._newer.get(key)
        if part is None and (part := self._older.pop(key, None)) is not None:
            self.put(key, part)
        return part

    def put(self, key: Hashable, part: Part) -> Part:
        size = ENTRY_SIZE + (len(part) if isinstance(part, str) else 0)
        if size <= self._half:
            if self._size + size > self._half:
                self._older, self._newer, self._size = self._newer, {}, 0
            self._newer[key] = part
            self._size += size
        return part


PARTS = RenderCache(CAPACITY)


def cached(render: Callable[[*Inputs], Part]) -> Callable[[*Inputs], Part]:
    """Keep the results of a function that reads nothing but its arguments, which are passed by position."""
    get = PARTS.get

    @functools.wraps(render)
    def lookup(*inputs: *Inputs) -> Part:
        part: Part | None = get(key := (render, inputs))
        return PARTS.put(key, render(*inputs)) if part is None else part

    return lookup
