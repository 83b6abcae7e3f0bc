"""The bots' strength: each row of the ladder, for each game.

    .check/bin/python benchmarks/ladder.py [GAME...] [--games 200] [--seconds 0.02] [--rows WORD...]

`--seconds` is the time of `hard` and `plain` for a decision. `medium` gets its usual share of that.
"""

import argparse
from functools import partial

from opponents import Balloonist, Plain

import spieltisch
from spieltisch.lab.arena import Level, Match, standings, usable_cores

ROWS = [
    ("easy", "random"),
    ("medium", "easy"),
    ("hard", "medium"),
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
    for name in given.names:
        for row, bots, options in rows_for(name):
            if given.rows and row not in given.rows:
                continue
            entrants = [others.get(each) or Level(each, given.seconds) for each in bots]
            match = Match(spieltisch.load(name, players=len(bots), **options), entrants, given.seed)
            results = standings(bots, list(match.outcomes(given.games, given.jobs)))
            low, high = results[0]["interval"]
            scores = " to ".join(f"{result['mean_score']:.0f}" for result in results[:2])
            print(
                f"{name:<11}{row:<21}{results[0]['win_rate']:6.1%} ({low:.0%}–{high:.0%})  {scores}",
                flush=True,
            )


if __name__ == "__main__":
    main()
