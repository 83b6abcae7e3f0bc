"""Measure the numbers of `handicap="even"`, and write them to the game's `ai/handicap.json`.

    .check/bin/python -m tools.measure_handicap GAME [--minutes 5] [--usual | --variants] [--check]

`hard` plays itself, each game with luck of its own. Points can be spent in play, and bots play to the
score, so the games are played with a handicap already: first the file's, and then the best one so far. It is
taken off the final scores again, and the new numbers are those that even out these scores.

A variant gets numbers of its own only if the usual ones plainly fail in it. `--usual` leaves the variants'
numbers as they are, and `--variants` the usual ones. `--check` writes nothing: it plays fresh
games with the numbers of the installed package, and prints each seat's share of the wins.
"""

import argparse
import itertools
import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from spieltisch.core.box import Box
from spieltisch.core.game import Game
from spieltisch.core.handicap.even import EvenHandicap, even_points
from spieltisch.core.handicap.option import EVEN, MOST_POINTS, handicap_of
from spieltisch.core.registry import box_named
from spieltisch.lab.arena import Z_95, Level, Match, Outcome, standings
from spieltisch.lab.balance.results import FAIR_WITHIN
from tools.measuring import data_path, parser_for, play_for, write_data

# The shares of the time for the games with the file's numbers, and for those with the first estimate.
STAGES = (0.3, 0.7)
# How far a win is blurred, as a share of the spread of the leads. At 0, only raw wins would count.
BLUR = 0.5
# By so many standard errors, a seat's share in a variant has to miss its aim.
PLAIN_ERRORS = 2.5
# With fewer games, the standard errors themselves are too uncertain.
FEWEST_GAMES = 30
# Keeps the games of a check apart from those of every measurement.
CHECK_SEEDS = 10**6


def leads(scores: np.ndarray) -> np.ndarray:
    """Each score less the mean of its game. `scores` is games × seats, here and below."""
    return scores - scores.mean(1, keepdims=True)


def spread(scores: np.ndarray) -> float:
    """The standard deviation of a seat's lead, but at least a point."""
    return max(1.0, float(np.sqrt(leads(scores).var(0).mean())))


def soft_wins(scores: np.ndarray, points: Sequence[float] | np.ndarray) -> np.ndarray:
    """Each seat's part of each win under this handicap, where a narrow loss counts as a part of a win.

    That uses the margins, and so needs fewer games than raw wins do.
    """
    totals = scores + np.asarray(points)
    powers = np.exp((totals - totals.max(1, keepdims=True)) / (BLUR * spread(scores)))
    return powers / powers.sum(1, keepdims=True)


def evening_points(scores: np.ndarray) -> list[int]:
    """The whole numbers, with 0 as the least, that bring the seats' shares closest to even."""
    seats, step = scores.shape[1], BLUR * spread(scores)
    exact = -leads(scores).mean(0)
    for _ in range(100):
        exact -= step * np.log(seats * soft_wins(scores, exact).mean(0))
    nearby = itertools.product(*({int(np.floor(each)), int(np.ceil(each))} for each in exact - exact.min()))
    best = min(nearby, key=lambda points: float(soft_wins(scores, points).mean(0).var()))
    return [min(points, MOST_POINTS) for points in best]


def plainly_uneven(scores: np.ndarray, points: Sequence[int]) -> bool:
    """Whether this handicap leaves a seat further from its share than is fair, and than luck explains."""
    games, seats = scores.shape
    wins = soft_wins(scores, points)
    misses, errors = np.abs(wins.mean(0) - 1 / seats), wins.std(0, ddof=1) / np.sqrt(games)
    return games >= FEWEST_GAMES and bool(np.any((misses > FAIR_WITHIN) & (misses > PLAIN_ERRORS * errors)))


def self_play(
    game: Game, seconds: float, seed: int, given: argparse.Namespace
) -> tuple[list[Outcome], np.ndarray]:
    """The outcomes and scores by seat. Of each round only the first game is played: all share their luck."""
    match = Match(game, [Level("hard", iterations=given.iterations)] * game.players, seed)
    outcomes, _ = play_for(seconds, match, itertools.count(0, game.players), given.jobs)
    return outcomes, np.array([outcome.scores for outcome in outcomes], float)


def scores_without_handicap(
    box: Box, options: dict[str, Any], seconds: float, given: argparse.Namespace
) -> np.ndarray:
    points = even_points(box, box.load(options).options) or [0] * options["players"]
    scores = np.empty((0, options["players"]))
    for stage, share in enumerate(STAGES):
        game = box.load(options | {"handicap": points})
        _, played = self_play(game, share * seconds, given.seed * len(STAGES) + stage, given)
        scores = np.concatenate([scores, played - points])
        points = evening_points(scores)
    return scores


def schedule(box: Box, given: argparse.Namespace) -> list[tuple[dict[str, Any], float]]:
    """Each set of options with its seconds. The usual ones come first, and get as much as all variants.

    More players get more time, since their games are longer.
    """
    counts = [players for players in given.players or box.players if players > 1]
    variants = [] if given.usual else box.handicap_variants()
    seconds = 60 * given.minutes / sum(counts) / (2 if variants and not given.variants else 1)
    return [
        *(({"players": players}, players * seconds) for players in counts if not given.variants),
        *(
            ({"players": players, **each}, players * seconds / len(variants))
            for each in variants
            for players in counts
        ),
    ]


def measure(box: Box, given: argparse.Namespace) -> None:
    path, planned = data_path(box, box.handicap_file), schedule(box, given)
    earlier = json.loads(path.read_text("utf-8"))["handicaps"] if path.is_file() else []
    rows: list[EvenHandicap] = [row for row in earlier if all(row["options"] != each for each, _ in planned)]
    usual = {row["options"]["players"]: row["points"] for row in rows if len(row["options"]) == 1}
    for options, seconds in planned:
        scores = scores_without_handicap(box, options, seconds, given)
        points, is_usual = evening_points(scores), len(options) == 1
        usual.setdefault(options["players"], points)
        kept = is_usual or plainly_uneven(scores, usual[options["players"]])
        if kept:
            rows.append(
                EvenHandicap(options=options, points=points, games=len(scores), iterations=given.iterations)
            )
        margin = Z_95 * spread(scores) / np.sqrt(len(scores))
        verdict = "" if kept else "; the usual numbers stay"
        print(f"{_label(options)}: {points}, leads ±{margin:.1f}, {len(scores)} games{verdict}", flush=True)
    order = [{}, *box.handicap_variants()]
    in_order = [
        row for each in order for n in box.players for row in rows if row["options"] == {"players": n, **each}
    ]
    write_data(path, {"handicaps": in_order})


def check(box: Box, given: argparse.Namespace) -> None:
    for options, seconds in schedule(box, given):
        game = box.load(options | {"handicap": EVEN})
        outcomes, scores = self_play(game, seconds, CHECK_SEEDS + given.seed, given)
        print(f"{_label(options)}: {handicap_of(game) or 'no points'}, {len(scores)} games")
        margins = Z_95 * leads(scores).std(0, ddof=1) / np.sqrt(len(scores))
        rows = standings([f"seat {seat}" for seat in range(game.players)], outcomes)
        for row, lead, margin in zip(rows, leads(scores).mean(0), margins, strict=True):
            low, high = row["interval"]
            share = f"{row['win_rate']:.1%} ({low:.0%}–{high:.0%})"
            print(f"  {row['name']}: {share}, lead {lead:+.1f} ±{margin:.1f}", flush=True)


def _label(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value}" for name, value in options.items())


def main() -> None:
    parser = parser_for("Measure or check a game's even handicap.")
    parser.add_argument("--iterations", type=int, default=30, help="for a decision of hard")
    parser.add_argument("--players", type=int, nargs="+", choices=range(2, 9), help="only these counts")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--usual", action="store_true", help="leave out the variants")
    only.add_argument("--variants", action="store_true", help="leave out the usual options")
    parser.add_argument("--check", action="store_true", help="try the numbers on fresh games")
    given = parser.parse_args()
    (check if given.check else measure)(box_named(given.game), given)


if __name__ == "__main__":
    main()
