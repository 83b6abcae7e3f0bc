"""Sets of hexes of a fixed width. Compiled, they are four machine words and need no allocation."""

from collections.abc import Iterable
from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.util.bits import (
    bit,
    bit_count,
    has_bit,
    lowest_bit,
    with_bit,
    without_bit,
    without_lowest,
)

# Room for 248 hexes. The largest board of any game has 210, and the built-in ones fit the first two words.
HexSet = tuple[i64, i64, i64, i64]
WORDS: Final = 4
WORD_BITS: Final = 62

# Between the first two words, masks choose and not branches, which the processor would often mispredict.


def no_hexes() -> HexSet:
    return (0, 0, 0, 0)


def only(site: i64) -> HexSet:
    if site < 2 * WORD_BITS:
        second = i64(site >= WORD_BITS)
        word = bit(site - second * WORD_BITS)
        return (word & (second - 1), word & -second, 0, 0)
    if site < 3 * WORD_BITS:
        return (0, 0, bit(site - 2 * WORD_BITS), 0)
    return (0, 0, 0, bit(site - 3 * WORD_BITS))


def set_of(sites: Iterable[int]) -> HexSet:
    hexes = no_hexes()
    for site in sites:
        hexes = union(hexes, only(site))
    return hexes


def holds(hexes: HexSet, site: i64) -> bool:
    if site < 2 * WORD_BITS:
        second = i64(site >= WORD_BITS)
        return has_bit(hexes[0] ^ (hexes[0] ^ hexes[1]) & -second, site - second * WORD_BITS)
    return overlap(hexes, only(site))


def union(one: HexSet, other: HexSet) -> HexSet:
    return (one[0] | other[0], one[1] | other[1], one[2] | other[2], one[3] | other[3])


def common(one: HexSet, other: HexSet) -> HexSet:
    return (one[0] & other[0], one[1] & other[1], one[2] & other[2], one[3] & other[3])


def without(one: HexSet, other: HexSet) -> HexSet:
    return (one[0] & ~other[0], one[1] & ~other[1], one[2] & ~other[2], one[3] & ~other[3])


def is_empty(hexes: HexSet) -> bool:
    return hexes[0] | hexes[1] | hexes[2] | hexes[3] == 0


def overlap(one: HexSet, other: HexSet) -> bool:
    return not is_empty(common(one, other))


def differences(one: HexSet, other: HexSet) -> HexSet:
    """The hexes that only one of the two sets holds."""
    return (one[0] ^ other[0], one[1] ^ other[1], one[2] ^ other[2], one[3] ^ other[3])


def size_of(hexes: HexSet) -> i64:
    size = bit_count(hexes[0]) + bit_count(hexes[1])
    return size + bit_count(hexes[2]) + bit_count(hexes[3]) if hexes[2] | hexes[3] else size


def first(hexes: HexSet) -> i64:
    """The lowest hex of a set that is not empty."""
    low, high = hexes[0], hexes[1]
    start: i64 = 0
    if low | high == 0:
        low, high, start = hexes[2], hexes[3], 2 * WORD_BITS
    if_high = -i64(low == 0)
    return start + (WORD_BITS & if_high) + lowest_bit(low | high & if_high)


def without_first(hexes: HexSet) -> HexSet:
    if hexes[0] | hexes[1]:
        return (hexes[0] & (hexes[0] - 1), hexes[1] & (hexes[1] - i64(hexes[0] == 0)), hexes[2], hexes[3])
    return (0, 0, hexes[2] & (hexes[2] - 1), hexes[3] & (hexes[3] - i64(hexes[2] == 0)))


def nth(hexes: HexSet, index: i64) -> i64:
    """The hex at this index among the set's members, in rising order."""
    word, start = hexes[0], i64(0)
    while index >= (size := bit_count(word)):
        index -= size
        word, hexes, start = hexes[1], (hexes[1], hexes[2], hexes[3], 0), start + WORD_BITS
    for _skipped in range(index):
        word = without_lowest(word)
    return start + lowest_bit(word)


def members(hexes: HexSet) -> vec[i64]:
    """The hexes in rising order."""
    sites = vec[i64](capacity=8)
    while not is_empty(hexes):
        sites = append(sites, first(hexes))
        hexes = without_first(hexes)
    return sites


# A table of sets is a flat vec, with the words of one set after another.


def set_table(rows: Iterable[list[int]]) -> vec[i64]:
    return vec[i64]([word for row in rows for word in set_of(row)])


def empty_sets(count: int) -> vec[i64]:
    return vec[i64]([0] * (count * WORDS))


def set_at(table: vec[i64], index: i64) -> HexSet:
    at = index * WORDS
    return (table[at], table[at + 1], table[at + 2], table[at + 3])


def put_set(table: vec[i64], index: i64, hexes: HexSet) -> None:
    at = index * WORDS
    table[at] = hexes[0]
    table[at + 1] = hexes[1]
    table[at + 2] = hexes[2]
    table[at + 3] = hexes[3]


def add_hex(table: vec[i64], index: i64, site: i64) -> None:
    """Add a hex to one set of a table."""
    at = index * WORDS + site // WORD_BITS
    table[at] = with_bit(table[at], site % WORD_BITS)


def remove_hex(table: vec[i64], index: i64, site: i64) -> None:
    at = index * WORDS + site // WORD_BITS
    table[at] = without_bit(table[at], site % WORD_BITS)


def beside(links: vec[i64], hexes: HexSet) -> HexSet:
    """Every neighbour of these hexes. `links` is a table with the neighbours of each hex."""
    found = no_hexes()
    while not is_empty(hexes):
        found = union(found, set_at(links, first(hexes)))
        hexes = without_first(hexes)
    return found


def spread(links: vec[i64], start: HexSet, within: HexSet) -> HexSet:
    """`start`, all of `within` that is joined to it, and every neighbour of these."""
    reached = waiting = start
    while not is_empty(waiting):
        new = without(set_at(links, first(waiting)), reached)
        reached = union(reached, new)
        waiting = union(without_first(waiting), common(new, within))
    return reached


def joined(links: vec[i64], site: i64, within: HexSet) -> HexSet:
    """`site` and the part of `within` that is joined to it."""
    found = only(site)
    waiting = common(set_at(links, site), within)
    while not is_empty(waiting):
        near = first(waiting)
        found = union(found, waiting)
        waiting = union(without_first(waiting), without(common(set_at(links, near), within), found))
    return found


def nearest_first(touching: vec[vec[i64]], site: i64, within: HexSet) -> vec[i64]:
    """Like `joined`, but ordered by the distance from `site`. `touching` lists the neighbours of each hex."""
    found = vec[i64]([site], capacity=8)
    at: i64 = 0
    while at < len(found):
        for near in touching[found[at]]:
            if holds(within, near) and near not in found:
                found = append(found, near)
        at += 1
    return found
