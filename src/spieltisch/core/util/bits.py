"""Small sets as the bits of an i64."""

from mypy_extensions import i64


def bit_count(bits: i64) -> i64:
    """For bits below 2**62. It adds neighbouring counts in ever wider fields, and nothing overflows."""
    bits -= bits >> 1 & 0x1555555555555555
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x0333333333333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F
    bits += bits >> 8
    bits += bits >> 16
    return (bits + (bits >> 32)) & 0x7F
