"""The balance report: one HTML file, with its styles and SVG charts inside and no script."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from spieltisch.core.game import Game
from spieltisch.core.i18n import LANGUAGES, Translatable, translator
from spieltisch.core.registry import RULES
from spieltisch.lab.balance.comparison import HIGHER, LOWER, RATES, Comparison
from spieltisch.lab.balance.results import (
    FAIR_WITHIN,
    FEWEST_GAMES,
    TOO_FEW,
    Balance,
    ComponentResult,
    Distribution,
)
from spieltisch.lab.balance.totals import Estimate
from spieltisch.lab.balance.wording import Wording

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


def as_html(balance: Balance, game: Game, bot: str | Translatable, language: str = LANGUAGES[0]) -> str:
    """Render the report. `bot` says who played, and with what budget."""
    return _render(balance, None, [game], bot, language)


def comparison_as_html(
    comparison: Comparison, own: Game, other: Game, bot: str | Translatable, language: str = LANGUAGES[0]
) -> str:
    """Render the differences between two sides, and below them the report on the own side."""
    return _render(comparison.own, comparison, [own, other], bot, language)


def _components_missing(side: Balance, opposite: Balance) -> list[ComponentResult]:
    """The components that came up in the games of one side, and in none of the opposite side."""
    known = {(each.group, each.key) for each in opposite.components}
    return [each for each in side.components if (each.group, each.key) not in known]


def _changed_options(own: Game, other: Game) -> dict[str, Any]:
    """The other side's options that differ, with its revision of the rules if that does."""
    changes = {key: value for key, value in other.options.items() if value != own.options.get(key)}
    return changes if own.revision == other.revision else {**changes, RULES: other.revision}


def _render(
    balance: Balance, comparison: Comparison | None, games: list[Game], bot: str | Translatable, language: str
) -> str:
    game, words = games[0], Wording(language, *games)
    groups = {group.key: group for group in game.box.ledger(game).groups()}
    seen = {(each.group, each.key) for each in balance.components}
    refs = [(group.key, entry.key) for group in groups.values() for entry in group.entries]
    html = translator(__package__, language).render(
        "report.html",
        balance=balance,
        comparison=comparison,
        changes=_changed_options(game, games[-1]),
        title=game.box.title,
        groups=groups,
        unseen=[words.component(*ref) for ref in refs if ref not in seen],
        bot=words.text(bot),
        words=words,
        featured=FEATURED_COMPONENTS,
        enough=FEWEST_GAMES,
        fair_within=FAIR_WITHIN,
        fair_points=round(100 * FAIR_WITHIN),
        Scale=Scale,
        scale_for=scale_for,
        bars=histogram_bars,
        components_missing=_components_missing,
        TOO_FEW=TOO_FEW,
        CLEAR=(HIGHER, LOWER),
        RATES=RATES,
    )
    return str(html)
