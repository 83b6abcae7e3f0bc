"""Where a bot loses its points: every decision of its games, judged as the review does, at a large budget.

    .check/bin/python benchmarks/lost_points.py [GAME...] [--release PYTHON] [--games 6] [--iterations 2000]

Two equal bots play under revision 1 of the rules: today's `hard`, or with `--release` that of the release
whose interpreter is PYTHON. A mistake counts for the first move in which the better turn differs.
"""

import argparse
import random
from collections import Counter
from itertools import zip_longest

from against_release import ReleasedBot
from coach import play_on

import spieltisch
from spieltisch import CHANCE
from spieltisch.core.util.rng import Rng
from spieltisch.lab.analysis.mistakes import MistakeFinder, TurnComparison
from spieltisch.lab.analysis.segments import segments
from spieltisch.lab.analysis.turns import BudgetClock, evaluation_for

PLAYERS = 2
# A second look gets this many times the budget of the first.
SECOND_LOOK = 4
KINDS_SHOWN = 5


def kind_of(mistake: TurnComparison) -> str:
    """The first word of the move at which the two turns part."""
    pairs = zip_longest(mistake.played.moves, mistake.best.moves)
    return next((played or better).split()[0] for played, better in pairs if played != better)


def mistakes_in(game: spieltisch.Game, moves: list[str], iterations: int) -> list[TurnComparison]:
    clock, found = BudgetClock(), []
    judge = MistakeFinder(evaluation_for(game.start()), Rng(0), clock)
    for segment in segments(game.start(), moves):
        if segment.actor != CHANCE and not segment.forced:
            first = judge.first_look(segment, clock.now() + iterations)
            if first.is_mistake:
                found.append(judge.second_look(first, clock.now() + SECOND_LOOK * iterations))
    return [each for each in found if each.is_mistake]


def main() -> None:
    parser = argparse.ArgumentParser(description="Find where a bot loses its points.")
    parser.add_argument("names", nargs="*", default=spieltisch.game_names())
    parser.add_argument("--release", metavar="PYTHON")
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--seconds", type=float, default=0.01, help="for a decision of the bots")
    parser.add_argument("--iterations", type=int, default=2000, help="for judging a decision")
    given = parser.parse_args()
    for name in given.names:
        game, by_kind, by_third = spieltisch.load(name, players=PLAYERS, rules=1), Counter(), [0.0] * 3
        for number in range(given.games):
            if given.release:
                bot = ReleasedBot(given.release, "hard", given.seconds, number)
            else:
                bot = spieltisch.bot("hard", number, given.seconds)
            moves = play_on(game.start(), bot, random.Random(number))
            for mistake in mistakes_in(game, moves, given.iterations):
                cost = mistake.cost / PLAYERS / given.games
                by_kind[kind_of(mistake)] += cost
                by_third[3 * mistake.passage.at // len(moves)] += cost
        kinds = ", ".join(f"{kind} {points:.1f}" for kind, points in by_kind.most_common(KINDS_SHOWN))
        thirds = ", ".join(f"{points:.1f}" for points in by_third)
        print(f"{name}: {sum(by_third):.1f} points a seat and game; by thirds {thirds}; {kinds}", flush=True)


if __name__ == "__main__":
    main()
