"""Running sums over pairs of games that had the same luck. Their size does not grow with the games."""

import itertools
import math
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from spieltisch.lab.balance.simulation import GameSummary
from spieltisch.lab.balance.totals import (
    FEWEST_FOR_AN_INTERVAL,
    Totals,
    counts_against_kind,
    slope_terms,
    student_quantile,
)

Ratio = tuple[float, float]
"""What one game adds to a figure's numerator and to its denominator."""
ABSENT: Ratio = (0.0, 0.0)


class Figure(NamedTuple):
    """Something that is compared: of the games with a number of players, or of a component."""

    measure: str
    players: int | None = None
    group: str = ""
    key: str = ""
    """The seat counted from 0, the source of points, or the component."""


@dataclass
class PairedRatio:
    """The sums for one figure on both sides. A mean is a ratio to whose denominator each game adds 1."""

    pairs: int = 0
    differing: int = 0
    own_games: int = 0
    other_games: int = 0
    sums: list[float] = field(default_factory=lambda: [0.0] * 4)
    """Of the own numerator and denominator, and of the other side's."""
    products: list[float] = field(default_factory=lambda: [0.0] * 16)
    """Of each of those four times each."""

    def add(self, own: Ratio, other: Ratio) -> None:
        if not (own[1] or other[1]):
            return
        self.pairs += 1
        self.differing += own != other
        self.own_games += own[1] > 0
        self.other_games += other[1] > 0
        terms = (*own, *other)
        self.sums = [total + term for total, term in zip(self.sums, terms, strict=True)]
        for at, (first, second) in enumerate(itertools.product(terms, terms)):
            self.products[at] += first * second

    def add_zeros(self, pairs: int) -> None:
        """Add pairs in which a mean's value was 0 on both sides."""
        for _ in range(pairs):
            self.add((0, 1), (0, 1))

    @property
    def games(self) -> int:
        """The number of games that count for the figure, on the side that has fewer."""
        return min(self.own_games, self.other_games)

    def values(self) -> tuple[float, float]:
        return self.sums[0] / self.sums[1], self.sums[2] / self.sums[3]

    def half_width(self) -> float | None:
        """Half the 95% interval of the difference, by the delta method, or `None` with too few games.

        Luck that both games of a pair share cancels in it.
        """
        if self.games < FEWEST_FOR_AN_INTERVAL:
            return None
        if not self.differing:
            return 0.0
        own, other = self.values()
        gradient = (1 / self.sums[1], -own / self.sums[1], -1 / self.sums[3], other / self.sums[3])
        factors = map(math.prod, itertools.product(gradient, gradient))
        variance = sum(factor * product for factor, product in zip(factors, self.products, strict=True))
        freedom = self.games - 1
        return student_quantile(freedom) * math.sqrt(max(0.0, variance) * self.games / freedom)


@dataclass
class PairedTotals:
    """The sums of each side, and those of the differences."""

    own: Totals = field(default_factory=Totals)
    other: Totals = field(default_factory=Totals)
    figures: defaultdict[Figure, PairedRatio] = field(default_factory=lambda: defaultdict(PairedRatio))

    def add(self, pair: tuple[GameSummary, GameSummary]) -> None:
        own, other = map(_figures, pair)
        players = pair[0].players
        # A game does not list a source that gave no points, but counts for its mean all the same.
        for figure in [each for each in {**own, **other} if each.measure == "source"]:
            if figure not in self.figures and players in self.own.sizes:
                self.figures[figure].add_zeros(self.own.sizes[players].games)
        for figure in {**self.figures, **own, **other}:
            absent = (0.0, 1.0) if (figure.measure, figure.players) == ("source", players) else ABSENT
            self.figures[figure].add(own.get(figure, absent), other.get(figure, absent))
        self.own.add(pair[0])
        self.other.add(pair[1])


def _figures(played: GameSummary) -> dict[Figure, Ratio]:
    players, ranked = played.players, sorted(played.scores, reverse=True)
    figures: dict[Figure, Ratio] = {
        Figure("win_rate", players, key=str(seat)): (win, 1) for seat, win in enumerate(played.wins)
    }
    figures[Figure("score", players)] = (sum(played.scores[:players]) / players, 1)
    figures[Figure("winning_score", players)] = (ranked[0], 1)
    if len(ranked) > 1:
        figures[Figure("margin", players)] = (ranked[0] - ranked[1], 1)
    figures[Figure("turns", players)] = (played.turns, 1)
    for source, points in played.sources.items():
        figures[Figure("source", players, key=source)] = (sum(points[:players]) / players, 1)
    for ref, counts in counts_against_kind(played).items():
        if ref[0] not in played.by_lot:
            takes = sum(taken[ref] for taken in played.taken)
            figures[Figure("taken", None, *ref)] = (takes, played.offered[ref])
        if min(counts) != max(counts):
            figures[Figure("points", None, *ref)] = slope_terms(counts, played)
    return figures
