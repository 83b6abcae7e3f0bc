"""Small sets as the bits of an i64."""

from mypy_extensions import i64


def bit(index: i64) -> i64:
    """The set that holds only `index`."""
    return i64(1) << index


def all_bits(count: i64) -> i64:
    """The set of 0 to `count` - 1."""
    return bit(count) - 1


def has_bit(bits: i64, index: i64) -> bool:
    return bits >> index & 1 != 0


def with_bit(bits: i64, index: i64) -> i64:
    return bits | bit(index)


def without_bit(bits: i64, index: i64) -> i64:
    return bits & ~bit(index)


def without_bits(bits: i64, others: i64) -> i64:
    return bits & ~others


def more_than_one(bits: i64) -> bool:
    return bits & (bits - 1) != 0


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
