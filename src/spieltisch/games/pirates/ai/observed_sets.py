"""Sets and lists as the numbers of an observation."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.ai.observer import Values
from spieltisch.core.util.bits import lowest_bit, without_lowest
from spieltisch.games.pirates.pack.codes import NONE

# More than the longest list, which is all the assets of the largest pack.
RANKS: Final = 4096.0
# The largest prime that a float32 holds exactly.
PRIME: Final = 16_777_213
BASE: Final = 251


def mark(values: Values, at: i64, which: i64) -> None:
    """Set the value for index `which` of the field at `at` to 1, unless `which` is NONE."""
    if which != NONE:
        values[at + which] = 1.0


def mark_bits(values: Values, at: i64, bits: i64) -> None:
    """Set the value for each member of a set to 1."""
    while bits:
        values[at + lowest_bit(bits)] = 1.0
        bits = without_lowest(bits)


def mark_in_order(values: Values, at: i64, items: vec[i64]) -> None:
    """Mark each item with a value just under that of the one before.

    A network sees the items as a set, and their order is still not lost.
    """
    for place in range(len(items)):
        values[at + items[place]] = 1.0 - float(place) / RANKS


def same_items(one: vec[i64], other: vec[i64]) -> bool:
    if len(one) != len(other):
        return False
    different: i64 = 0
    for at in range(len(one)):
        different |= one[at] ^ other[at]
    return different == 0


def checksum(items: vec[i64], start: i64, end: i64) -> float:
    """A number from 0 to 1 for a slice of items. It is unique for up to three items below `BASE` − 1."""
    total: i64 = 0
    for at in range(start, end):
        total = (total * BASE + items[at] + 1) % PRIME
    return float(total) / float(PRIME)
