"""A fast guess at how a game will end for a seat, from features of the position and fitted weights."""

from __future__ import annotations

from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from spieltisch.core.choices import Choices
from spieltisch.core.errors import BadOption, listed, quoted
from spieltisch.core.state import OVER, State

MOST_FEATURES: Final = 768
# The sums in the two layers of the built-in networks.
WIDTH: Final = 64
DEEPER_WIDTH: Final = 16
# Adding one of these and taking it away again rounds to a multiple of 2**-12 or 2**-20. Sums of such products
# are exact, so an output does not depend on the positions that were evaluated before.
FEATURE_ROUNDER: Final = 1649267441664.0
WEIGHT_ROUNDER: Final = 6442450944.0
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
    """A linear model, a second one that fades as the game runs out, and a hidden layer.

    The hidden layer may feed a `deeper` network of the same form, whose output is added.
    """

    def __init__(self, weights: dict[str, Any]) -> None:
        # The name of the features that it was fitted to. The weights of release 69cc872 have none.
        self.feature_set: Final[str] = weights.get("features", "")
        self.width: Final[i64] = len(weights["bias"])
        self.bias: Final = rounded_weights(weights["bias"])
        self.rows: Final = vec[vec[float]]([rounded_weights(row) for row in weights["inner"]])
        self.outer: Final = vec[float]([float(each) for each in weights["outer"]])
        self.deeper: Final[Network | None] = Network(weights["deeper"]) if "deeper" in weights else None

    @property
    def inner(self) -> vec[float]:
        """All rows, one after the other."""
        return vec[float]([weight for row in self.rows for weight in row])

    def output(self, features: Features, sums: vec[float]) -> float:
        """The output for these features, worked out afresh. The first layer's sums are left in `sums`."""
        accumulator = Accumulator(self)
        output = accumulator.output(features)
        for unit in range(self.width):
            sums[unit] = accumulator.sums[unit]
        return output


@final
class Accumulator:
    """Runs a network. It keeps the first layer's sums, and updates them only for features that changed."""

    def __init__(self, network: Network) -> None:
        self.network: Final = network
        self.sums: Final = network.bias[:]
        self.known: Final = vec[float]([0.0] * len(network.rows))
        deeper = network.deeper
        self.deeper: Final[Accumulator | None] = None if deeper is None else Accumulator(deeper)

    def output(self, features: Features) -> float:
        values, known, rows, sums = features.values, self.known, self.network.rows, self.sums
        for at in range(len(known)):
            value = values[at]
            if value != known[at]:
                add_row(sums, rows[at], rounded_feature(value) - rounded_feature(known[at]))
                known[at] = value
        return self.from_sums(values[0])

    def from_sums(self, to_come: float) -> float:
        sums, outer, deeper = self.sums, self.network.outer, self.deeper
        total = sums[LINEAR_SUM] + to_come * sums[FADING_SUM]
        if deeper is not None:
            for unit in range(len(deeper.sums)):
                deeper.sums[unit] = deeper.network.bias[unit]
        for unit in range(len(outer)):
            hidden = sums[DIRECT_SUMS + unit]
            if hidden > 0.0:
                total += hidden * outer[unit]
                if deeper is not None:
                    add_row(deeper.sums, deeper.network.rows[unit], hidden)
        return total if deeper is None else total + deeper.from_sums(to_come)


def add_row(sums: vec[float], row: vec[float], factor: float) -> None:
    # The C compiler vectorizes only a loop of known length, which makes it twice as fast.
    if len(sums) == len(row) == WIDTH:
        for unit in range(i64(WIDTH)):
            sums[unit] += factor * row[unit]
    elif len(sums) == len(row) == DEEPER_WIDTH:
        for unit in range(i64(DEEPER_WIDTH)):
            sums[unit] += factor * row[unit]
    else:
        for unit in range(len(sums)):
            sums[unit] += factor * row[unit]


def rounded_weights(weights: list[float]) -> vec[float]:
    return vec[float]([float(weight) + WEIGHT_ROUNDER - WEIGHT_ROUNDER for weight in weights])


def rounded_feature(value: float) -> float:
    return value + FEATURE_ROUNDER - FEATURE_ROUNDER


@mypyc_attr(allow_interpreted_subclasses=True)
class Evaluation:
    """Estimates a seat's final lead, after one of its own decisions or at the end of anyone's turn.

    An evaluation holds buffers, so each search needs its own.
    """

    def __init__(self, network: Network) -> None:
        self.network: Final = network
        self.features: Final = Features()
        self.sums: Final = vec[float]([0.0] * network.width)
        # One for each seat, since a seat's positions in a search differ in few features.
        self.accumulators: Final[list[Accumulator]] = []
        check_feature_set(network, self.feature_sets())

    def feature_sets(self) -> dict[str, int]:
        """The sets of features that weights may be made for, oldest first: each one's name and size.

        A set is the first so many features of `describe`. With no sets, any weights are accepted.
        """
        return {}

    def needs_more(self, features: Features) -> bool:
        """Whether the weights read more features than these. A network without any is yet to be trained."""
        return len(self.network.rows) > features.at or len(self.network.rows) == 0

    def describe(self, state: State, seat: i64, features: Features) -> float:
        """Write the position's features, and return the lead that `seat` has already scored.

        Use only what `seat` knows.
        """
        raise NotImplementedError

    def list_likely_moves(self, state: State, choices: Choices) -> None:
        """Add the legal moves that quick play considers. A game may leave out some that are seldom good."""
        state.legal(choices)

    def lead(self, state: State, seat: i64) -> float:
        """By how many points the seat will end ahead of its rivals' mean."""
        if state.actor == OVER:
            return points_ahead(state, seat)
        while len(self.accumulators) <= seat:
            self.accumulators.append(Accumulator(self.network))
        self.features.clear()
        made = self.describe(state, seat, self.features)
        return made + self.accumulators[seat].output(self.features)


def check_feature_set(network: Network, sets: dict[str, int]) -> None:
    """Refuse weights that were made for other features. Those without a name count as the oldest set's."""
    size: int = len(network.rows)
    if not sets or size == 0 or sets.get(network.feature_set or next(iter(sets))) == size:
        return
    made_for = (
        f"the {size} features {quoted(network.feature_set)}" if network.feature_set else f"{size} features"
    )
    known = listed([f"{quoted(name)} with {count}" for name, count in sets.items()])
    raise BadOption(f"These weights were made for {made_for}. This game has: {known}.")


def points_ahead(state: State, seat: i64) -> float:
    """The seat's points minus the mean of its rivals' points."""
    rivals: i64 = -state.points[seat]
    for points in state.points:
        rivals += points
    return float(state.points[seat]) - float(rivals) / float(max(i64(1), len(state.points) - 1))
