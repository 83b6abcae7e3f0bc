"""What a survey's sums say, as plain data for the report and for `--json`."""

import itertools
import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from spieltisch.core.game import Game
from spieltisch.core.ledger import Entry, Group
from spieltisch.core.packs.model import Source, top_level_value
from spieltisch.lab.balance.simulation import Survey
from spieltisch.lab.balance.totals import Estimate, TableSize, Tally, Uptake

# A seat is fair within so much win rate of its share.
FAIR_WITHIN = 0.05
# With fewer games than this, nothing is said of a component.
ENOUGH = 20
TOO_FEW = "too few games to tell"


@dataclass(frozen=True)
class Spread:
    counts: list[tuple[int, int]]
    """Each value, with how often it came."""
    low: int
    median: int
    high: int
    """The 10th, 50th and 90th percentiles."""


@dataclass(frozen=True)
class SeatVerdict:
    name: str
    win_rate: Estimate
    mean_score: float
    verdict: str


@dataclass(frozen=True)
class SourceShare:
    name: str
    mean: float
    winners_mean: float


@dataclass(frozen=True)
class TableVerdict:
    players: int
    games: int
    fair_share: float | None
    """None against an opponent that the rules run."""
    seats: list[SeatVerdict]
    scores: Spread
    winning_scores: Spread
    turns: Spread
    sources: list[SourceShare]


@dataclass(frozen=True)
class ComponentVerdict:
    group: str
    key: str
    name: str
    source: Source
    games: int
    """In which the players could choose it."""
    taken: Estimate
    points: Estimate | None
    """What having it adds to the lead over the rivals' mean."""
    wins: Estimate | None
    """What it adds to the win rate."""
    verdict: str


@dataclass(frozen=True)
class Balance:
    game: str
    pack: str
    options: dict[str, Any]
    seed: int
    games: int
    tables: list[TableVerdict]
    components: list[ComponentVerdict]
    """Those that most surely help come first."""
    unseen: list[str]
    """The names of components that no game offered."""


def judged(survey: Survey, tally: Tally) -> Balance:
    game = survey.games[0]
    tables = [
        _table(survey, at, tally.sizes[each.players])
        for at, each in enumerate(survey.games)
        if each.players in tally.sizes
    ]
    entries = [(group, entry) for group in game.box.ledger(game).groups() for entry in group.entries]
    components = [
        _component(group, entry, tally.uptakes[group.key, entry.key], _baseline(tables))
        for group, entry in entries
        if (group.key, entry.key) in tally.uptakes
    ]
    return Balance(
        game=game.name,
        pack=top_level_value(game.pack, "name"),
        options={key: value for key, value in game.options.items() if key != "players"},
        seed=survey.seed,
        games=tally.games,
        tables=tables,
        components=sorted(components, key=lambda each: -each.points.low if each.points else math.inf),
        unseen=[entry.name for group, entry in entries if (group.key, entry.key) not in tally.uptakes],
    )


def _table(survey: Survey, at: int, size: TableSize) -> TableVerdict:
    game = survey.games[at]
    opponents = game.box.opponents(game)
    share = None if opponents else 1 / game.players
    seats = []
    for seat, name in enumerate([*(f"Seat {seat + 1}" for seat in range(game.players)), *opponents]):
        rate = Estimate.rate(size.wins[seat] / size.games, size.games)
        verdict = "" if share is None else _fairness(rate.less(share))
        seats.append(SeatVerdict(name, rate, size.points[seat] / size.games, verdict))
    sources = [
        SourceShare(
            _source_name(game, source),
            size.sources[source] / size.games / game.players,
            won / size.games,
        )
        for source, won in sorted(size.winners_sources.items(), key=lambda each: -each[1])
    ]
    spreads = (_spread(size.scores), _spread(size.best_scores), _spread(size.turns))
    return TableVerdict(game.players, size.games, share, seats, *spreads, sources)


def _source_name(game: Game, source: str) -> str:
    if source == "start":
        return "Starting points"
    scene = game.box.scene()
    return scene.source_name(game, source, "en") if scene else source


def _fairness(advantage: Estimate) -> str:
    if advantage.low >= -FAIR_WITHIN and advantage.high <= FAIR_WITHIN:
        return "fair"
    if advantage.low > 0 or advantage.high < 0:
        return "favoured" if advantage.value > 0 else "behind"
    return TOO_FEW


def _spread(counts: Counter[int]) -> Spread:
    ordered = sorted(counts.items())
    upto = list(zip(itertools.accumulate(count for _, count in ordered), sorted(counts), strict=True))
    low, median, high = (
        next(value for seen, value in upto if seen >= share * counts.total()) for share in (0.1, 0.5, 0.9)
    )
    return Spread(ordered, low, median, high)


def _baseline(tables: list[TableVerdict]) -> tuple[float, float]:
    """The lead and the wins above an even share that a lone player has with any component."""
    if tables[0].players > 1:
        return 0.0, 0.0
    own, *rivals = tables[0].seats
    lead = own.mean_score - sum(rival.mean_score for rival in rivals) / max(1, len(rivals))
    return lead, own.win_rate.value - 1 / (1 + len(rivals))


def _component(group: Group, entry: Entry, uptake: Uptake, baseline: tuple[float, float]) -> ComponentVerdict:
    points, wins = uptake.points(), uptake.wins()
    if points and wins:
        points, wins = points.less(baseline[0]), wins.less(baseline[1])
    if points is None or uptake.telling < ENOUGH:
        verdict = TOO_FEW
    else:
        verdict = "helps" if points.low > 0 else "hurts" if points.high < 0 else "no clear effect"
    if uptake.games >= ENOUGH and uptake.takes in (0, uptake.offers):
        taken = "always taken" if uptake.takes else "never taken"
        verdict = taken if verdict == TOO_FEW else f"{taken}, {verdict}"
    return ComponentVerdict(
        group.key, entry.key, entry.name, entry.source, uptake.games, uptake.rate(), points, wins, verdict
    )
