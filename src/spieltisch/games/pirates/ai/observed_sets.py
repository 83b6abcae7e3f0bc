"""Sets and lists as the numbers of an observation."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.util.bits import has_any_from, has_bit
from spieltisch.games.pirates.pack.codes import NONE

# More than the longest list, which is all the assets of the largest pack.
RANKS: Final = 4096.0
# The largest prime that a float32 holds exactly.
PRIME: Final = 16_777_213
BASE: Final = 251


def mark(values: vec[float], at: i64, which: i64) -> None:
    """Set the value for index `which` of the field at `at` to 1, unless `which` is NONE."""
    if which != NONE:
        values[at + which] = 1.0


def mark_bits(values: vec[float], at: i64, bits: i64) -> None:
    """Set the value for each member of a set to 1."""
    index: i64 = 0
    while has_any_from(bits, index):
        values[at + index] = 1.0 if has_bit(bits, index) else 0.0
        index += 1


def mark_in_order(values: vec[float], at: i64, items: vec[i64]) -> None:
    """Mark each item with a value just under that of the one before.

    A network sees the items as a set, and their order is still not lost.
    """
    for place in range(len(items)):
        values[at + items[place]] = 1.0 - float(place) / RANKS


def checksum(items: vec[i64], start: i64, end: i64) -> float:
    """A number from 0 to 1 for a slice of items. It is unique for up to three items below `BASE` − 1."""
    total: i64 = 0
    for at in range(start, end):
        total = (total * BASE + items[at] + 1) % PRIME
    return float(total) / float(PRIME)
