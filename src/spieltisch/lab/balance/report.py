"""The balance report: one HTML file, with its styles and SVG charts inside and no script."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import jinja2

from spieltisch.core.game import Game
from spieltisch.lab.balance.results import FAIR_WITHIN, FEWEST_GAMES, TOO_FEW, Balance, Distribution
from spieltisch.lab.balance.totals import Estimate

MOST_BARS = 24
FEATURED_COMPONENTS = 10


@dataclass(frozen=True)
class Scale:
    """Maps values to percent of a chart's width."""

    low: float
    high: float

    @classmethod
    def over(cls, values: Iterable[float]) -> "Scale":
        """The smallest scale that covers these values and 0."""
        seen = [0.0, *values]
        return cls(min(seen), max(*seen, min(seen) + 1e-9))

    def __call__(self, value: float) -> float:
        return round(min(100.0, max(0.0, 100 * (value - self.low) / (self.high - self.low))), 2)


def scale_for(estimates: Iterable[Estimate | None]) -> Scale:
    """A scale that fits the estimates. A very wide interval runs off the edge and does not squeeze the
    others.
    """
    known = [each for each in estimates if each]
    halves = sorted(each.high - each.value for each in known) or [1.0]
    usual = halves[len(halves) * 3 // 4]
    return Scale.over(each.value + side * usual for each in known for side in (-1, 1))


def histogram_bars(spread: Distribution) -> list[tuple[int, int, int]]:
    """A histogram: the first and last value of each bar, and its count."""
    first, last = spread.counts[0][0], spread.counts[-1][0]
    width = math.ceil((last - first + 1) / MOST_BARS)
    counts: Counter[int] = Counter()
    for value, count in spread.counts:
        counts[(value - first) // width] += count
    return [(first + at * width, first + (at + 1) * width - 1, counts[at]) for at in range(max(counts) + 1)]


def as_html(balance: Balance, game: Game, bot: str) -> str:
    """Render the report. `bot` says who played, and with what budget."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(Scale=Scale, scale_for=scale_for, bars=histogram_bars, TOO_FEW=TOO_FEW)
    return environment.get_template("report.html").render(
        balance=balance,
        title=game.box.title,
        groups={group.key: group for group in game.box.ledger(game).groups()},
        bot=bot,
        featured=FEATURED_COMPONENTS,
        enough=FEWEST_GAMES,
        fair_within=FAIR_WITHIN,
    )
