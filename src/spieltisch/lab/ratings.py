"""Ratings on Elo's scale: Bradley and Terry's model, in Luce's form for games of more than two."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.core.util.extras import requires_extra

with requires_extra("research", "Rating bots"):
    import numpy as np

ANCHOR_RATING = 1000
# A lead of 400 means odds of ten to one.
SCALE = 400 / math.log(10)
MOST_STEPS = 100


class Wins(NamedTuple):
    """How often each of some entrants won in their games together. A shared win counts in part."""

    entrants: Sequence[int]
    wins: Sequence[float]


def likeliest_ratings(count: int, results: Sequence[Wins], anchor: int) -> list[tuple[float, float]]:
    """For each of `count` entrants: its rating, and the standard error of its distance from the anchor.

    The ratings are finite only if everyone has won and lost, so callers add some shared wins.
    """
    entrants, wins = np.array([each.entrants for each in results]), np.array([each.wins for each in results])
    games, free = wins.sum(1, keepdims=True), np.arange(count) != anchor
    strengths, errors = np.zeros(count), np.zeros(count)
    for _ in range(MOST_STEPS):  # Newton's method.
        chances = np.exp(strengths[entrants])
        chances /= chances.sum(1, keepdims=True)
        expected = games * chances
        slope, information = np.zeros(count), np.zeros((count, count))
        np.add.at(slope, entrants, wins - expected)
        np.add.at(information, (entrants, entrants), expected)
        pairs = (entrants[:, :, None], entrants[:, None, :])
        np.subtract.at(information, pairs, expected[:, :, None] * chances[:, None, :])
        covariance = np.linalg.inv(information[free][:, free])
        step = covariance @ slope[free]
        strengths[free] += step / max(1, abs(step).max())
        errors[free] = np.sqrt(covariance.diagonal())
    return list(zip((ANCHOR_RATING + SCALE * strengths).tolist(), (SCALE * errors).tolist(), strict=True))
