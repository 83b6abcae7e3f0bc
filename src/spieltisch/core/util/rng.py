"""The random generator of simulations. It gives the same numbers compiled and interpreted."""

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.errors import BadOption, quoted

# Marsaglia's multiply-with-carry. The product stays below 2**63, so an i64 never wraps.
MULTIPLIER: Final = 2083801278
LOW_32_BITS: Final = 0xFFFFFFFF
LOW_64_BITS: Final = 0xFFFFFFFFFFFFFFFF


def whole_seed(seed: object) -> int:
    """Return a seed as an `int`, or raise `BadOption`. NumPy's integers are accepted."""
    index = getattr(seed, "__index__", None)
    if index is None:
        raise BadOption(f"A seed is a whole number, not {quoted(seed)}.")
    return int(index())


def scramble_seed(seed: int) -> int:
    """SplitMix64, so that neighbouring seeds start far apart."""
    mixed = (seed + 0x9E3779B97F4A7C15) & LOW_64_BITS
    mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & LOW_64_BITS
    mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & LOW_64_BITS
    return mixed ^ (mixed >> 31)


@final
class Rng:
    def __init__(self, seed: int) -> None:
        self.word: i64 = (scramble_seed(seed) >> 2) | 1

    def below(self, limit: i64) -> i64:
        """A number from 0 to `limit` - 1, for a limit below 2**31."""
        self.word = MULTIPLIER * (self.word & LOW_32_BITS) + (self.word >> 32)
        return ((self.word & LOW_32_BITS) * limit) >> 32
