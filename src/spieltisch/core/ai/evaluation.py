"""A fast guess at how a game will end for a seat, from features of the position and fitted weights."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from spieltisch.core.state import OVER, State

MOST_FEATURES: Final = 400
# The network's first two sums skip the hidden layer. The second is scaled by the share of the game to come.
LINEAR_SUM: Final = 0
FADING_SUM: Final = 1
DIRECT_SUMS: Final = 2


@final
class Features:
    """A position as numbers, in a fixed order. The first is the share of the game still to come."""

    def __init__(self) -> None:
        self.values: Final = vec[float]([0.0] * MOST_FEATURES)
        self.at: i64 = 0
        # All rivals are added into the same features, each with this weight, which gives their mean.
        self.weight = 1.0

    def clear(self) -> None:
        for at in range(self.at):
            self.values[at] = 0.0
        self.at = 0
        self.weight = 1.0

    def put(self, value: float) -> None:
        """Add `value` to the next feature."""
        self.values[self.at] += value * self.weight
        self.at += 1

    def count(self, value: i64) -> None:
        self.put(float(value))

    def flag(self, holds: bool) -> None:
        self.put(1.0 if holds else 0.0)

    def block(self, size: i64) -> i64:
        """Reserve features to fill in any order with `add`. Returns the first one's place."""
        self.at += size
        return self.at - size

    def add(self, at: i64, value: float) -> None:
        self.values[at] += value * self.weight

    def one_of(self, which: i64, size: i64) -> None:
        """Mark one of `size` cases. The last stands for all from there on."""
        self.add(self.block(size) + min(which, size - 1), 1.0)


@final
class Network:
    """A linear model, a second one that fades as the game runs out, and one hidden layer."""

    def __init__(self, weights: dict[str, Any]) -> None:
        self.width: Final[i64] = len(weights["bias"])
        self.bias: Final = vec[float]([float(each) for each in weights["bias"]])
        self.inner: Final = vec[float]([float(each) for row in weights["inner"] for each in row])
        self.outer: Final = vec[float]([float(each) for each in weights["outer"]])

    def output(self, features: Features, sums: vec[float]) -> float:
        width, inner, values = self.width, self.inner, features.values
        for unit in range(width):
            sums[unit] = self.bias[unit]
        for at in range(min(features.at, len(inner) // width)):
            value = values[at]
            if value != 0.0:
                row = at * width
                for unit in range(width):
                    sums[unit] += value * inner[row + unit]
        total = sums[LINEAR_SUM] + values[0] * sums[FADING_SUM]
        for unit in range(DIRECT_SUMS, width):
            if sums[unit] > 0.0:
                total += sums[unit] * self.outer[unit - DIRECT_SUMS]
        return total


@mypyc_attr(allow_interpreted_subclasses=True)
class Evaluation:
    """Estimates a seat's final lead from the position just after one of its own decisions.

    An evaluation holds buffers, so each search needs its own.
    """

    def __init__(self, network: Network) -> None:
        self.network: Final = network
        self.features: Final = Features()
        self.sums: Final = vec[float]([0.0] * network.width)

    def describe(self, state: State, seat: i64, features: Features) -> float:
        """Write the position's features, and return the lead that `seat` has already scored.

        Use only what `seat` knows.
        """
        raise NotImplementedError

    def lead(self, state: State, seat: i64) -> float:
        """By how many points the seat will end ahead of its rivals' mean."""
        if state.actor == OVER:
            return points_ahead(state, seat)
        self.features.clear()
        made = self.describe(state, seat, self.features)
        return made + self.network.output(self.features, self.sums)


def points_ahead(state: State, seat: i64) -> float:
    """The seat's points minus the mean of its rivals' points."""
    rivals: i64 = -state.points[seat]
    for points in state.points:
        rivals += points
    return float(state.points[seat]) - float(rivals) / float(max(i64(1), len(state.points) - 1))
