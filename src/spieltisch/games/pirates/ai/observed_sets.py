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
    if which != NONE:
        values[at + which] = 1.0


def mark_bits(values: vec[float], at: i64, bits: i64) -> None:
    index: i64 = 0
    while has_any_from(bits, index):
        values[at + index] = 1.0 if has_bit(bits, index) else 0.0
        index += 1


def mark_in_order(values: vec[float], at: i64, items: vec[i64]) -> None:
    """Each is a little less than the one before: a network sees a set, and the order is not lost."""
    for place in range(len(items)):
        values[at + items[place]] = 1.0 - float(place) / RANKS


def checksum(items: vec[i64], start: i64, end: i64) -> float:
    """From 0 to 1. It is exact for up to three items below `BASE` − 1."""
    total: i64 = 0
    for at in range(start, end):
        total = (total * BASE + items[at] + 1) % PRIME
    return float(total) / float(PRIME)
