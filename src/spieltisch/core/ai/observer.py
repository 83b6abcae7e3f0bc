"""What a seat may know, as a flat vector of a fixed size, for a network to learn from."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final, NamedTuple, cast, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from spieltisch.core.build import COMPILED
from spieltisch.core.errors import BadOption, BadPosition, quoted
from spieltisch.core.state import State

if TYPE_CHECKING:
    from spieltisch.core.game import Game

# The bound of a count that a pack can raise without limit.
UNBOUNDED: Final = math.inf
NO_PLACES: Final = vec[i64]()


class Field(NamedTuple):
    """A named slice of the observation vector, in row-major order."""

    name: str
    shape: tuple[int, ...]
    offset: int
    low: float
    high: float
    meaning: str


def extent(field: Field) -> int:
    """How many numbers the field holds."""
    return math.prod(field.shape)


def rotated(other: i64, seat: i64, seats: i64) -> i64:
    """The row of seat `other` when `seat` observes: its own is 0, and the rest follow in turn order."""
    return other - seat if other >= seat else other - seat + seats


@mypyc_attr(allow_interpreted_subclasses=True)
class Observer:
    """Writes a position as numbers. A subclass declares its fields in `__init__` and implements `write`."""

    def __init__(self, game: Game) -> None:
        self.game: Final = game
        self.players: Final[i64] = game.players
        self.fields: Final[list[Field]] = []
        self.size: i64 = 0
        self._blank = vec[float]()

    def field(
        self, name: str, shape: tuple[int, ...], meaning: str, low: float = 0.0, high: float = 1.0
    ) -> i64:
        """Add a field to the layout. Returns its offset."""
        field = Field(name, shape, self.size, low, high, meaning)
        self.fields.append(field)
        self.size += extent(field)
        return field.offset

    def write(self, state: State, seat: i64, values: vec[float]) -> None:
        """Write everything that `seat` may know, and nothing else, into `values`, which starts as zeros.

        It must handle every position.
        """
        raise NotImplementedError

    def observe(self, state: State, seat: object) -> vec[float]:
        """A fresh vector. It has the buffer protocol: `numpy.array(memoryview(vector), "float32")`."""
        if state.game is not self.game and state.game.setup != self.game.setup:
            raise BadPosition("This observer is for another game, or for other options or another pack.")
        if len(self._blank) != self.size:
            self._blank = vec[float]([0.0] * self.size)
        values = self._blank[:]
        self.write(state, self._seat(seat), values)
        return values

    def _seat(self, seat: Any) -> i64:
        if isinstance(seat, bool) or not hasattr(seat, "__index__") or not 0 <= seat < self.game.players:
            raise BadOption(f"There is no seat {quoted(seat)} to observe. Use 0 to {self.players - 1}.")
        return int(seat)

    def __reduce__(self) -> tuple[Any, ...]:
        return (self.game.box.observer, (self.game,))


@final
class Values:
    """An observation that is being written. It notes the places that are set, as many as `places` holds."""

    def __init__(self, numbers: vec[float], places: vec[i64]) -> None:
        self.numbers: Final = numbers
        self.places: Final = places
        self.writes: i64 = 0

    def __getitem__(self, at: i64) -> float:
        return self.numbers[at]

    def __setitem__(self, at: i64, number: float) -> None:
        writes = self.writes
        if writes < len(self.places):
            self.places[writes] = at
        self.writes = writes + 1
        self.numbers[at] = number


@mypyc_attr(allow_interpreted_subclasses=True)
class SparseObserver(Observer):
    """An observer whose writes are noted, so that a batch copies only the few numbers that are not 0.

    It writes in two parts, which share no place. A batch keeps the lasting part from step to step.
    """

    def write(self, state: State, seat: i64, values: vec[float]) -> None:
        # Interpreted, the bare vec serves as well, and saves a call for each number.
        written = Values(values, NO_PLACES) if COMPILED else cast(Values, values)
        self.write_lasting(state, written)
        self.write_changing(state, seat, written)

    def write_lasting(self, state: State, values: Values) -> None:
        """Write what all seats see alike and few moves change."""

    def same_lasting(self, one: State, other: State) -> bool:
        """Whether two positions agree in all that `write_lasting` reads."""
        return True

    def write_changing(self, state: State, seat: i64, values: Values) -> None:
        """Write the rest of what `seat` may know."""
        raise NotImplementedError
