"""Running sums over games. Their size does not grow with the number of games."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from spieltisch.core.ledger import Ref
from spieltisch.lab.arena import Z_95, wilson_interval
from spieltisch.lab.balance.simulation import GameSummary

FEWEST_FOR_AN_INTERVAL = 5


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


def leads(values: Sequence[float]) -> list[float]:
    """Each seat's value less its rivals' mean."""
    total, rivals = sum(values), max(1, len(values) - 1)
    return [value - (total - value) / rivals for value in values]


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

    def add(self, offers: int, counts: Sequence[int], played: GameSummary) -> None:
        """Add one game. `counts` is how often each seat took it, and `offers` is 0 if nobody had a choice."""
        if offers:
            self.games += 1
            self.offers += offers
            self.takes += sum(counts)
        if min(counts) == max(counts):
            return
        more, seats = leads(counts), len(counts)
        weight = sum(each * each for each in more)
        lead = sum(map(math.prod, zip(more, leads(played.scores), strict=True)))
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
        # Student's quantile, to within 1% from four degrees of freedom on.
        return Estimate.around(slope, (Z_95 + 2.4 / freedom + 3 / freedom**2) * error)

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

    @property
    def games(self) -> int:
        return sum(size.games for size in self.sizes.values())

    def add(self, played: GameSummary) -> None:
        self.sizes[played.players].add(played)
        for ref, offers in played.offered.items():
            counts = [taken[ref] for taken in played.taken]
            self.uptakes[ref].add(0 if ref[0] in played.by_lot else offers, counts, played)
