"""The results of a balance simulation, as plain data for the report and for `--json`."""

import itertools
import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from spieltisch.core.events import OPENING_SOURCES
from spieltisch.core.game import Game
from spieltisch.core.ledger import Entry, Group
from spieltisch.core.packs.model import Source, top_level_value
from spieltisch.lab.balance.simulation import Simulation
from spieltisch.lab.balance.totals import ComponentTotals, Estimate, PlayerCountTotals, Totals

# A seat is fair within so much win rate of its share.
FAIR_WITHIN = 0.05
# With fewer games than this, nothing is said of a component.
FEWEST_GAMES = 20
TOO_FEW = "too few games to tell"


@dataclass(frozen=True)
class Distribution:
    counts: list[tuple[int, int]]
    """Each value, with how often it came."""
    low: int
    median: int
    high: int
    """The 10th, 50th and 90th percentiles."""


@dataclass(frozen=True)
class SeatResult:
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
class PlayerCountResult:
    players: int
    games: int
    fair_share: float | None
    """The win rate of a fair seat, or `None` against an opponent that the rules run."""
    seats: list[SeatResult]
    scores: Distribution
    winning_scores: Distribution
    turns: Distribution
    sources: list[SourceShare]


@dataclass(frozen=True)
class ComponentResult:
    group: str
    key: str
    name: str
    source: Source
    games: int
    """The number of games in which the players could choose it."""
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
    tables: list[PlayerCountResult]
    components: list[ComponentResult]
    """The components, with those that most surely help first."""
    unseen: list[str]
    """The names of components that no game offered."""


def summarize(survey: Simulation, tally: Totals) -> Balance:
    """Turn a simulation's totals into its results."""
    game = survey.games[0]
    tables = [
        _player_count_result(survey, at, tally.sizes[each.players])
        for at, each in enumerate(survey.games)
        if each.players in tally.sizes
    ]
    entries = [(group, entry) for group in game.box.ledger(game).groups() for entry in group.entries]
    components = [
        _component_result(group, entry, tally.uptakes[group.key, entry.key], _baseline(tables))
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


def _player_count_result(simulation: Simulation, at: int, totals: PlayerCountTotals) -> PlayerCountResult:
    game = simulation.games[at]
    opponents = game.box.opponents(game)
    share = None if opponents else 1 / game.players
    seats = []
    for seat, name in enumerate([*(f"Seat {seat + 1}" for seat in range(game.players)), *opponents]):
        rate = Estimate.rate(totals.wins[seat] / totals.games, totals.games)
        verdict = "" if share is None else _fairness(rate.less(share))
        seats.append(SeatResult(name, rate, totals.points[seat] / totals.games, verdict))
    sources = [
        SourceShare(
            _source_name(game, source),
            totals.sources[source] / totals.games / game.players,
            won / totals.games,
        )
        for source, won in sorted(totals.winners_sources.items(), key=lambda each: -each[1])
    ]
    spreads = (_distribution(totals.scores), _distribution(totals.best_scores), _distribution(totals.turns))
    return PlayerCountResult(game.players, totals.games, share, seats, *spreads, sources)


def _source_name(game: Game, source: str) -> str:
    if source in OPENING_SOURCES:
        return OPENING_SOURCES[source]
    scene = game.box.scene()
    return scene.source_name(game, source, "en") if scene else source


def _fairness(advantage: Estimate) -> str:
    if advantage.low >= -FAIR_WITHIN and advantage.high <= FAIR_WITHIN:
        return "fair"
    if advantage.low > 0 or advantage.high < 0:
        return "favoured" if advantage.value > 0 else "behind"
    return TOO_FEW


def _distribution(counts: Counter[int]) -> Distribution:
    ordered = sorted(counts.items())
    upto = list(zip(itertools.accumulate(count for _, count in ordered), sorted(counts), strict=True))
    low, median, high = (
        next(value for seen, value in upto if seen >= share * counts.total()) for share in (0.1, 0.5, 0.9)
    )
    return Distribution(ordered, low, median, high)


def _baseline(tables: list[PlayerCountResult]) -> tuple[float, float]:
    """The lead and the wins above an even share that a lone player has with any component."""
    if tables[0].players > 1:
        return 0.0, 0.0
    own, *rivals = tables[0].seats
    lead = own.mean_score - sum(rival.mean_score for rival in rivals) / max(1, len(rivals))
    return lead, own.win_rate.value - 1 / (1 + len(rivals))


def _component_result(
    group: Group, entry: Entry, totals: ComponentTotals, baseline: tuple[float, float]
) -> ComponentResult:
    points, wins = totals.points(), totals.wins()
    if points and wins:
        points, wins = points.less(baseline[0]), wins.less(baseline[1])
    if points is None or totals.telling < FEWEST_GAMES:
        verdict = TOO_FEW
    else:
        verdict = "helps" if points.low > 0 else "hurts" if points.high < 0 else "no clear effect"
    if totals.games >= FEWEST_GAMES and totals.takes in (0, totals.offers):
        taken = "always taken" if totals.takes else "never taken"
        verdict = taken if verdict == TOO_FEW else f"{taken}, {verdict}"
    return ComponentResult(
        group.key, entry.key, entry.name, entry.source, totals.games, totals.rate(), points, wins, verdict
    )
