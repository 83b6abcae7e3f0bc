"""Pirates of Maracaibo between bots: the spread of the winners' scores, and where the points come from.

    .check/bin/python benchmarks/pirates_scores.py [--bot hard] [--iterations 200] [--games 20] [--players 3]
        [--no-commanders] [--auction] [--difficulty 0] [--jordan-forts always] [--pack PATH] [--seed 0]

The same arguments give the same games. In solo, it compares the bot with Jordan.
"""

import argparse
import random
import statistics
from collections import Counter
from dataclasses import dataclass

import spieltisch
from spieltisch.core.game import Game


@dataclass
class Result:
    """One seat's game."""

    won: bool
    score: int
    sources: Counter[str]


def play(game: Game, bot_name: str, iterations: int, seed: int) -> list[Result]:
    state, rng = game.start(), random.Random(seed)
    bot = spieltisch.bot(bot_name, seed=seed, iterations=iterations)
    sources: list[Counter[str]] = [Counter() for _ in state.scores]
    while state.actor != spieltisch.OVER:
        action = state.sample(rng) if state.actor == spieltisch.CHANCE else bot.choose(state)
        for event in state.narrate(action):
            if event.points:
                sources[event.seat][event.source] += event.points
    return [Result(seat in state.winners, score, sources[seat]) for seat, score in enumerate(state.scores)]


def report(groups: dict[str, list[Result]]) -> None:
    def line(label: str, figures: list[float]) -> None:
        print(f"{label:<24}" + "".join(f"{figure:>10.1f}" for figure in figures))

    print(" " * 24 + "".join(f"{name:>10}" for name in groups))
    deciles = [
        statistics.quantiles([result.score for result in group], n=10, method="inclusive")
        for group in groups.values()
    ]
    for label, at in (("10th percentile", 0), ("median", 4), ("90th percentile", 8)):
        line(label, [cuts[at] for cuts in deciles])
    print("mean points by source")
    for source in sorted({source for group in groups.values() for each in group for source in each.sources}):
        means = [statistics.mean(result.sources[source] for result in group) for group in groups.values()]
        line(f"  {source}", means)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the scores of bots in Pirates of Maracaibo.")
    parser.add_argument("--bot", default="hard")
    parser.add_argument("--iterations", type=int, default=200, help="for each decision")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--pack")
    parser.add_argument("--players", type=int, default=3)
    parser.add_argument("--commanders", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--auction", action="store_true")
    parser.add_argument("--difficulty", type=int, default=0)
    parser.add_argument("--jordan-forts", default="always")
    given = parser.parse_args()
    if given.games < 2:
        parser.error("a spread needs at least 2 games.")
    options = ("pack", "players", "commanders", "auction", "difficulty", "jordan_forts")
    try:
        game = spieltisch.load("pirates", **{name: getattr(given, name) for name in options})
        games = [play(game, given.bot, given.iterations, given.seed + at) for at in range(given.games)]
    except spieltisch.Error as error:
        parser.error(str(error))
    seats = [list(results) for results in zip(*games, strict=True)]
    wins = ", ".join(str(sum(result.won for result in seat)) for seat in seats)
    print(f"{given.games} games of {given.bot} at {given.iterations} iterations. Wins by seat: {wins}")
    if given.players == 1:
        report({given.bot: seats[0], "Jordan": seats[1]})
    else:
        everyone = [result for seat in seats for result in seat]
        report({"winners": [result for result in everyone if result.won], "all": everyone})


if __name__ == "__main__":
    main()
