"""The results of a balance simulation, as plain data for the report and for `--json`."""

import itertools
import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

from spieltisch.core.events import OPENING_SOURCES
from spieltisch.core.game import Game
from spieltisch.core.i18n import N_, translator
from spieltisch.core.ledger import Entry, Group
from spieltisch.core.packs.model import Source, top_level_value
from spieltisch.lab.balance.simulation import Simulation
from spieltisch.lab.balance.totals import ComponentTotals, Estimate, PlayerCountTotals, Totals

# A seat is fair within so much win rate of its share.
FAIR_WITHIN = 0.05
# With fewer games than this, nothing is said of a component.
FEWEST_GAMES = 20
TOO_FEW = N_("too few games to tell")
NEVER_TAKEN = N_("never taken")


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
    key: str = ""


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
    """What it adds to the lead over the rivals' mean, in place of an average component of its kind."""
    wins: Estimate | None
    """What it adds to the win rate, likewise."""
    verdict: str
    raw_points: Estimate | None = None
    raw_wins: Estimate | None = None
    """The same two, but against not having it. They include that winners take more of everything."""


@dataclass(frozen=True)
class Balance:
    game: str
    pack: str
    options: dict[str, Any]
    seed: int
    games: int
    tables: list[PlayerCountResult]
    components: list[ComponentResult]
    """The components, with those that most surely help first, and those that most surely hurt last."""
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
    judged = sum(each.telling >= FEWEST_GAMES for each in tally.against_kind.values())
    components = [
        _component_result(group, entry, tally, _baseline(tables), judged)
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
        components=sorted(components, key=_rank),
        unseen=[str(entry.name) for group, entry in entries if (group.key, entry.key) not in tally.uptakes],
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
            source_name(game, source, "en"),
            totals.sources[source] / totals.games / game.players,
            won / totals.games,
            source,
        )
        for source, won in sorted(totals.winners_sources.items(), key=lambda each: -each[1])
    ]
    spreads = (_distribution(totals.scores), _distribution(totals.best_scores), _distribution(totals.turns))
    return PlayerCountResult(game.players, totals.games, share, seats, *spreads, sources)


def source_name(game: Game, source: str, language: str) -> str:
    if source in OPENING_SOURCES:
        return translator(__package__, language)(OPENING_SOURCES[source])
    scene = game.box.scene()
    return scene.source_name(game, source, language) if scene else source


def _fairness(advantage: Estimate) -> str:
    if advantage.low >= -FAIR_WITHIN and advantage.high <= FAIR_WITHIN:
        return N_("fair")
    if advantage.low > 0 or advantage.high < 0:
        return N_("favoured") if advantage.value > 0 else N_("behind")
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
    group: Group, entry: Entry, tally: Totals, baseline: tuple[float, float], judged: int
) -> ComponentResult:
    """`judged` is the number of components that have enough games for a verdict."""
    totals = tally.uptakes[group.key, entry.key]
    raw = _effects(totals, baseline)
    kind = [each for (key, _), each in tally.against_kind.items() if key == group.key]
    # The only one of its kind has no average to be measured against.
    measured = tally.against_kind[group.key, entry.key] if len(kind) > 1 else totals
    points, wins = _effects(measured, _average(kind)) if len(kind) > 1 else raw
    games = measured.telling
    verdict = TOO_FEW if points is None or games < FEWEST_GAMES else _help(points, games, judged)
    if totals.games >= FEWEST_GAMES and totals.takes in (0, totals.offers):
        taken = N_("always taken") if totals.takes else NEVER_TAKEN
        verdict = taken if verdict == TOO_FEW else f"{taken}, {verdict}"
    about = (group.key, entry.key, str(entry.name), entry.source)
    return ComponentResult(*about, totals.games, totals.rate(), points, wins, verdict, *raw)


def _effects(totals: ComponentTotals, less: tuple[float, float]) -> tuple[Estimate | None, Estimate | None]:
    points, wins = totals.points(), totals.wins()
    return points and points.less(less[0]), wins and wins.less(less[1])


def _average(kind: list[ComponentTotals]) -> tuple[float, float]:
    """The mean effect of a kind on lead and wins. It is 0 already, unless a lone player took them."""
    weight = sum(each.weight for each in kind) or 1.0
    return sum(each.lead for each in kind) / weight, sum(each.win for each in kind) / weight


def _help(points: Estimate, games: int, judged: int) -> str:
    if points.stands_out_among(judged, games):
        return N_("helps") if points.value > 0 else N_("hurts")
    if points.stands_out_among(1, games):
        return N_("may help") if points.value > 0 else N_("may hurt")
    return N_("no clear effect")


def _rank(component: ComponentResult) -> tuple[float, float]:
    """Order by the point of the interval that is nearest to 0. What nobody ever takes comes last."""
    if (points := component.points) is None:
        return math.inf if component.verdict == NEVER_TAKEN else 0.0, 0.0
    return -max(points.low, min(0.0, points.high)), -points.value
