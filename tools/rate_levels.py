"""Rate the levels of the bots in a round robin, and write the game's `ai/ratings.json`.

    .check/bin/python -m tools.rate_levels GAME [--minutes 5] [--seconds 0.02] [--games 400]

Each two levels play games of two in the arena. `--seconds` is the time of `hard` for a decision, and the
others get their usual shares of it. The ratings are Bradley and Terry's, on Elo's scale, with `easy` at 1000.
"""

import itertools
from collections.abc import Sequence
from typing import TypedDict

import spieltisch
from spieltisch.bots import LEVELS
from spieltisch.lab.arena import Z_95, Level, Match, standings
from spieltisch.lab.ratings import Wins, likeliest_ratings
from tools.measuring import data_path, parser_for, play_for, write_data

ANCHOR = "easy"
# Games between levels that lie far apart say little, so neighbours get this many times as much time.
NEIGHBOURS_WEIGHT = 4


class Pairing(TypedDict):
    levels: list[str]
    games: int
    wins: float
    """Of the first level. A shared win counts half."""


def fit_ratings(levels: Sequence[str], pairings: Sequence[Pairing]) -> dict[str, tuple[float, float]]:
    """Each level's likeliest rating, and the standard error of its distance from the anchor.

    One shared win is added between neighbouring levels, so that a level which never wins has a rating too.
    """
    shared = [Pairing(levels=list(pair), games=1, wins=0.5) for pair in itertools.pairwise(levels)]
    results = [
        Wins([levels.index(level) for level in each["levels"]], [each["wins"], each["games"] - each["wins"]])
        for each in (*pairings, *shared)
    ]
    return dict(zip(levels, likeliest_ratings(len(levels), results, levels.index(ANCHOR)), strict=True))


def main() -> None:
    parser = parser_for("Rate the levels of the bots in a round robin.")
    parser.add_argument("--seconds", type=float, default=0.02, help="for a decision of hard")
    parser.add_argument("--games", type=int, default=400, help="the most for two levels")
    given = parser.parse_args()
    game, left = spieltisch.load(given.game, players=2), 60 * given.minutes
    # The quick pairs come first, and leave the time that they do not need to the others.
    weights = {
        (LEVELS[stronger], LEVELS[weaker]): NEIGHBOURS_WEIGHT if stronger == weaker + 1 else 1
        for stronger in range(len(LEVELS))
        for weaker in range(stronger)
    }
    pairings: list[Pairing] = []
    for pair in list(weights):
        seconds = left * weights[pair] / sum(weights.values())
        match = Match(game, [Level(level, given.seconds) for level in pair], given.seed)
        outcomes, spent = play_for(seconds, match, range(given.games), given.jobs)
        left -= spent
        del weights[pair]
        # Each level has each seat equally often.
        outcomes = outcomes[: len(outcomes) // 2 * 2]
        first = standings(pair, outcomes)[0]
        pairings.append(Pairing(levels=list(pair), games=len(outcomes), wins=first["wins"]))
        print(f"{pair[0]} against {pair[1]}: {first['win_rate']:.1%} of {len(outcomes)} games", flush=True)
    fitted = fit_ratings(LEVELS, pairings)
    for level, (rating, error) in fitted.items():
        print(f"{level:<10}{rating:5.0f} ±{Z_95 * error:.0f}")
    ratings = {level: int(round(rating, -1)) for level, (rating, _) in fitted.items()}
    data = {"ratings": ratings, "seconds": given.seconds, "pairings": pairings}
    write_data(data_path(game.box, game.box.ratings_file), data)


if __name__ == "__main__":
    main()
