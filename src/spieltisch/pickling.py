"""Lets `pickle` and `copy` handle the random generator, whose compiled class they cannot rebuild."""

import copyreg
from collections.abc import Callable

from spieltisch.core.util.rng import Rng


def install() -> None:
    copyreg.pickle(Rng, _reduce_rng)


def restore_rng(word: int) -> Rng:
    """Pickles name this function, so it must not move."""
    rng = Rng(0)
    rng.word = word
    return rng


def _reduce_rng(rng: Rng) -> tuple[Callable[[int], Rng], tuple[int]]:
    return restore_rng, (rng.word,)
