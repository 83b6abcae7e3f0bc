"""Running sums over games. Their size does not grow with the number of games."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

from spieltisch.core.ledger import Ref
from spieltisch.lab.arena import Z_95, wilson_interval
from spieltisch.lab.balance.simulation import GameSummary

FEWEST_FOR_AN_INTERVAL = 5
# What is smaller than this is an error of rounding.
NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, half: float) -> "Estimate":
        return cls(value, value - half, value + half)

    @classmethod
    def rate(cls, share: float, games: int) -> "Estimate":
        return cls(share, *wilson_interval(share * games, games))

    def less(self, amount: float) -> "Estimate":
        """This estimate minus a constant."""
        return Estimate(self.value - amount, self.low - amount, self.high - amount)

    def stands_out_among(self, figures: int, games: int) -> bool:
        """Whether it is so far from 0 that luck would put any of so many figures there in one report of
        twenty at most. This is Bonferroni's correction. `games` are those behind the interval.
        """
        strict = NormalDist().inv_cdf(1 - 0.025 / max(1, figures))
        widening = student_quantile(games - 1, strict) / student_quantile(games - 1)
        return abs(self.value) > max(NEGLIGIBLE, (self.high - self.value) * widening)


def student_quantile(freedom: int, normal: float = Z_95) -> float:
    """Student's quantile for a normal one, by Fisher's expansion. For a 95% interval, it is within 2% from
    four degrees of freedom on.
    """
    first, second = (normal**3 + normal) / 4, (5 * normal**5 + 16 * normal**3 + 3 * normal) / 96
    return normal + first / freedom + second / freedom**2


def leads(values: Sequence[float]) -> list[float]:
    """Each seat's value less its rivals' mean."""
    total, rivals = sum(values), max(1, len(values) - 1)
    return [value - (total - value) / rivals for value in values]


def counts_against_kind(played: GameSummary) -> dict[Ref, list[float]]:
    """For each component, how many more each seat took than its share of all takes of that kind suggests.

    So a seat that merely takes more of everything has 0 for each. A lone player has nobody to share with,
    and keeps the plain counts.
    """
    of_kind: defaultdict[str, list[int]] = defaultdict(lambda: [0] * len(played.taken))
    for seat, taken in enumerate(played.taken):
        for (group, _), count in taken.items():
            of_kind[group][seat] += count
    result = {}
    for ref in played.offered:
        counts, totals = [taken[ref] for taken in played.taken], of_kind[ref[0]]
        takes, all_takes = sum(counts) if played.players > 1 else 0, max(1, sum(totals))
        result[ref] = [count - total * takes / all_takes for count, total in zip(counts, totals, strict=True)]
    return result


def slope_terms(counts: Sequence[float], played: GameSummary) -> tuple[float, float]:
    """What a game adds to the numerator and the denominator of the slope of the lead on these counts."""
    more = leads(counts)
    return sum(map(math.prod, zip(more, leads(played.scores), strict=True))), sum(
        each * each for each in more
    )


@dataclass
class PlayerCountTotals:
    """The sums over the games with one number of players."""

    games: int = 0
    wins: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    points: Counter[int] = field(default_factory=Counter)
    scores: Counter[int] = field(default_factory=Counter)
    """How often a player ended with each score."""
    best_scores: Counter[int] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    sources: Counter[str] = field(default_factory=Counter)
    winners_sources: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))

    def add(self, played: GameSummary) -> None:
        self.games += 1
        for seat, (win, score) in enumerate(zip(played.wins, played.scores, strict=True)):
            self.wins[seat] += win
            self.points[seat] += score
        self.scores.update(played.scores[: played.players])
        self.best_scores[max(played.scores)] += 1
        self.turns[played.turns] += 1
        for source, points in played.sources.items():
            self.sources[source] += sum(points[: played.players])
            self.winners_sources[source] += sum(map(math.prod, zip(played.wins, points, strict=True)))


@dataclass
class ComponentTotals:
    """The sums for one component.

    Its effect is the slope of a seat's result on how many more it took than its rivals. For a card that only
    one seat can have, that is the mean result of those who had it.
    """

    games: int = 0
    offers: int = 0
    takes: int = 0
    telling: int = 0
    """The number of games in which the seats did not all take it equally often."""
    # Sums over games, of each game's weight and of its weighted lead and win.
    weight: float = 0.0
    lead: float = 0.0
    win: float = 0.0
    weight_squared: float = 0.0
    lead_squared: float = 0.0
    lead_by_weight: float = 0.0
    win_variance: float = 0.0

    def add(self, offers: int, counts: Sequence[float], played: GameSummary) -> None:
        """Add one game. `counts` is how often each seat took it, and `offers` is 0 if nobody had a choice."""
        if offers:
            self.games += 1
            self.offers += offers
            self.takes += round(sum(counts))
        if min(counts) == max(counts):
            return
        more, seats = leads(counts), len(counts)
        lead, weight = slope_terms(counts, played)
        self.telling += 1
        self.weight += weight
        self.lead += lead
        self.win += sum(map(math.prod, zip(more, played.wins, strict=True)))
        self.weight_squared += weight * weight
        self.lead_squared += lead * lead
        self.lead_by_weight += lead * weight
        # If it made no difference, each seat would be as likely to win as another.
        self.win_variance += weight / seats

    def rate(self) -> Estimate:
        """The share of offers that were taken. Those of one game are not independent, so the interval counts
        games.
        """
        return Estimate.rate(self.takes / max(1, self.offers), self.games)

    def points(self) -> Estimate | None:
        """The component's effect on the lead, or `None` with too few games."""
        if self.telling < FEWEST_FOR_AN_INTERVAL:
            return None
        slope, freedom = self.lead / self.weight, self.telling - 1
        left = self.lead_squared - 2 * slope * self.lead_by_weight + slope * slope * self.weight_squared
        error = math.sqrt(max(0.0, left) * self.telling / freedom) / self.weight
        return Estimate.around(slope, student_quantile(freedom) * error)

    def wins(self) -> Estimate | None:
        """The component's effect on the win rate, or `None` with too few games."""
        if self.telling < FEWEST_FOR_AN_INTERVAL:
            return None
        return Estimate.around(self.win / self.weight, Z_95 * math.sqrt(self.win_variance) / self.weight)


@dataclass
class Totals:
    """The sums over all games, by number of players and by component."""

    sizes: defaultdict[int, PlayerCountTotals] = field(default_factory=lambda: defaultdict(PlayerCountTotals))
    uptakes: defaultdict[Ref, ComponentTotals] = field(default_factory=lambda: defaultdict(ComponentTotals))
    against_kind: defaultdict[Ref, ComponentTotals] = field(
        default_factory=lambda: defaultdict(ComponentTotals)
    )
    """Like `uptakes`, but of `counts_against_kind`, and without the offers."""

    @property
    def games(self) -> int:
        return sum(size.games for size in self.sizes.values())

    def add(self, played: GameSummary) -> None:
        self.sizes[played.players].add(played)
        for ref, offers in played.offered.items():
            counts = [taken[ref] for taken in played.taken]
            self.uptakes[ref].add(0 if ref[0] in played.by_lot else offers, counts, played)
        for ref, beyond_share in counts_against_kind(played).items():
            self.against_kind[ref].add(0, beyond_share, played)
