"""Small sets as the bits of an i64."""

from collections.abc import Iterable

from mypy_extensions import i64


def bit(index: i64) -> i64:
    """The set that holds only `index`."""
    return i64(1) << index


def all_bits(count: i64) -> i64:
    """The set of 0 to `count` - 1."""
    return bit(count) - 1


def bits_of(indexes: Iterable[int]) -> int:
    """The set that holds these indexes."""
    return sum(1 << index for index in set(indexes))


def has_bit(bits: i64, index: i64) -> bool:
    return bits >> index & 1 != 0


def with_bit(bits: i64, index: i64) -> i64:
    return bits | bit(index)


def without_bit(bits: i64, index: i64) -> i64:
    return bits & ~bit(index)


def without_bits(bits: i64, others: i64) -> i64:
    return bits & ~others


def has_all(bits: i64, wanted: i64) -> bool:
    return bits & wanted == wanted


def has_any(bits: i64, wanted: i64) -> bool:
    return bits & wanted != 0


def has_any_from(bits: i64, index: i64) -> bool:
    """Whether the set holds `index` or anything higher."""
    return bits >> index != 0


def bits_up_to(bits: i64, index: i64) -> i64:
    """The set without anything higher than `index`."""
    return bits & all_bits(index + 1)


def highest_bit(bits: i64) -> i64:
    """The highest index in a set that is not empty."""
    index: i64 = 0
    while has_any_from(bits, index + 1):
        index += 1
    return index


def lowest_bit(bits: i64) -> i64:
    """The lowest index in a set that is not empty."""
    return bit_count(~bits & (bits - 1))


def without_lowest(bits: i64) -> i64:
    return bits & (bits - 1)


def more_than_one(bits: i64) -> bool:
    return without_lowest(bits) != 0


def is_single(bits: i64) -> bool:
    return bits != 0 and not more_than_one(bits)


def bit_count(bits: i64) -> i64:
    """The size of a set, for bits below 2**62. It adds neighbouring counts in ever wider fields."""
    bits -= bits >> 1 & 0x1555555555555555
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x0333333333333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F
    bits += bits >> 8
    bits += bits >> 16
    return (bits + (bits >> 32)) & 0x7F
