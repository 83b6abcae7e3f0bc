"""The differences between two packs or sets of options, as plain data for the report and for `--json`."""

import math
from dataclasses import dataclass

from spieltisch.core.i18n import N_
from spieltisch.lab.balance.paired_totals import Figure, PairedRatio, PairedTotals
from spieltisch.lab.balance.results import FAIR_WITHIN, FEWEST_GAMES, TOO_FEW, Balance, summarize
from spieltisch.lab.balance.simulation import PairedSimulation
from spieltisch.lab.balance.totals import Estimate

HIGHER, LOWER = N_("clearly higher"), N_("clearly lower")
MAY_BE_HIGHER, MAY_BE_LOWER = N_("may be higher"), N_("may be lower")
SAME, ABOUT_THE_SAME = N_("the same in every game"), N_("about the same")
RATES = ("win_rate", "taken")


@dataclass(frozen=True)
class Difference:
    """One figure on both sides. Its first four fields are those of a `Figure`."""

    measure: str
    players: int | None
    group: str
    key: str
    games: int
    own: float
    other: float
    change: Estimate | None
    """`own` minus `other`, or `None` with too few games for an interval."""
    verdict: str


@dataclass(frozen=True)
class Comparison:
    own: Balance
    other: Balance
    differences: list[Difference]
    games_needed: int | None
    """About how many games tell each change of a seat's win rate to 5 points, if that is more than were
    played.
    """

    @property
    def clear(self) -> list[Difference]:
        """The differences that luck does not explain."""
        return [each for each in self.differences if each.verdict in (HIGHER, LOWER)]

    @property
    def undecided(self) -> list[Difference]:
        """The figures for which the games are too few."""
        return [each for each in self.differences if each.verdict in (TOO_FEW, MAY_BE_HIGHER, MAY_BE_LOWER)]


def compare(simulation: PairedSimulation, totals: PairedTotals) -> Comparison:
    """Turn the totals of paired games into each side's results and their differences."""
    own, other = summarize(simulation.own, totals.own), summarize(simulation.other, totals.other)
    shared = {figure: sums for figure, sums in totals.figures.items() if sums.games}
    judged = sum(sums.games >= FEWEST_GAMES and sums.differing > 0 for sums in shared.values())
    own_effects, other_effects = _effects(own), _effects(other)
    differences = []
    for figure, sums in shared.items():
        values = sums.values()
        if figure.measure == "points":
            if figure not in own_effects or figure not in other_effects:
                continue
            values = own_effects[figure], other_effects[figure]
        half = sums.half_width()
        change = None if half is None else Estimate.around(values[0] - values[1], half)
        verdict = _verdict(change, sums, _tolerance(figure, totals), judged)
        differences.append(Difference(*figure, sums.games, *values, change, verdict))
    return Comparison(own, other, differences, _games_needed(differences, own.games))


def _effects(balance: Balance) -> dict[Figure, float]:
    return {
        Figure("points", None, each.group, each.key): each.points.value
        for each in balance.components
        if each.points
    }


def _tolerance(figure: Figure, totals: PairedTotals) -> float:
    """The change that counts as small: 5 points of a rate, and 5% of the mean length or score."""
    if figure.measure in RATES:
        return FAIR_WITHIN
    players = figure.players or min(totals.other.sizes)
    usual = totals.figures[Figure("turns" if figure.measure == "turns" else "score", players)]
    return FAIR_WITHIN * abs(usual.values()[1])


def _verdict(change: Estimate | None, sums: PairedRatio, tolerance: float, judged: int) -> str:
    if change is None or sums.games < FEWEST_GAMES:
        return TOO_FEW
    if not sums.differing:
        return SAME
    if change.stands_out_among(judged, sums.games):
        return HIGHER if change.value > 0 else LOWER
    if -tolerance <= change.low and change.high <= tolerance:
        return ABOUT_THE_SAME
    if change.stands_out_among(1, sums.games):
        return MAY_BE_HIGHER if change.value > 0 else MAY_BE_LOWER
    return TOO_FEW


def _games_needed(differences: list[Difference], played: int) -> int | None:
    """`None` also if the games are too few to estimate it."""
    seats = [each for each in differences if each.measure == "win_rate" and each.games >= FEWEST_GAMES]
    widest = max((each.change.high - each.change.value for each in seats if each.change), default=0.0)
    return 100 * math.ceil(played * (widest / FAIR_WITHIN) ** 2 / 100) if widest > FAIR_WITHIN else None
