"""Work on a position that the drawings for all its viewers share."""

import random
from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

from spieltisch.core.state import State

Inputs = TypeVarTuple("Inputs")
Part = TypeVar("Part")


class PublicPosition:
    """Keeps what was worked out from a spectator's resample, so none of it can hold a secret."""

    def __init__(self, state: State) -> None:
        self._state = state.resample(None, random.Random(0))
        self._parts: dict[Hashable, Any] = {}

    def part(self, work: Callable[[Any, *Inputs], Part], *inputs: *Inputs) -> Part:
        """The result of `work` for the resample and `inputs`. Nobody may change the state or the result."""
        if (key := (work, inputs)) not in self._parts:
            self._parts[key] = work(self._state, *inputs)
        part: Part = self._parts[key]
        return part
