"""The bots' strength: each row of the ladder, for each game.

    .check/bin/python benchmarks/ladder.py [GAME...] [--games 200] [--seconds 0.02] [--rows WORD...]

`--seconds` is the time of `hard` and `plain` for a decision. The other levels get their usual share of that,
and `tenfold` is `hard` with ten times as much.
"""

import argparse
import time
from functools import partial

from opponents import Balloonist, Plain

import spieltisch
from spieltisch.lab.arena import Level, Match, standings, usable_cores

# The bots' time is processor time here and in the workers, so that other work takes none from them.
time.perf_counter = time.thread_time

ROWS = [
    ("easy", "random"),
    ("medium", "easy"),
    ("advanced", "medium"),
    ("hard", "advanced"),
    ("tenfold", "hard"),
    ("hard", "easy"),
    ("hard", "plain"),
    ("hard", "easy", "easy", "easy"),
]


def rows_for(game: str) -> list[tuple[str, tuple[str, ...], dict[str, int]]]:
    rows = [*ROWS, ("hard", "scripted")] if game == "havalandi" else ROWS
    named = [("-".join(bots), bots, {}) for bots in rows]
    if game == "pirates":
        named += [(f"hard-jordan{level}", ("hard",), {"difficulty": level}) for level in (0, 3, 6)]
    return named


def print_row(game: str, row: str, match: Match, games: int, jobs: int) -> None:
    """Play a match, and print the first entrant's win rate with its interval, and the mean scores."""
    results = standings([""] * len(match.entrants), list(match.outcomes(games, jobs)))
    low, high = results[0]["interval"]
    scores = " to ".join(f"{result['mean_score']:.1f}" for result in results[:2])
    print(f"{game:<11}{row:<21}{results[0]['win_rate']:6.1%} ({low:.0%}–{high:.0%})  {scores}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots against each other.")
    parser.add_argument("names", nargs="*", default=spieltisch.game_names())
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.02)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    parser.add_argument("--rows", nargs="*", help="only these, such as hard-easy")
    given = parser.parse_args()
    others = {"plain": partial(Plain, given.seconds), "scripted": Balloonist}
    others["tenfold"] = Level("hard", 10 * given.seconds)
    for name in given.names:
        for row, bots, options in rows_for(name):
            if given.rows and row not in given.rows:
                continue
            entrants = [others.get(each) or Level(each, given.seconds) for each in bots]
            match = Match(spieltisch.load(name, players=len(bots), **options), entrants, given.seed)
            print_row(name, row, match, given.games, given.jobs)


if __name__ == "__main__":
    main()
