"""The arena: bots play many games, with rotated seats and paired luck."""

import math
import random
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from spieltisch.bots.levels import TIME_SHARES, bot
from spieltisch.bots.weights import Weights
from spieltisch.core.errors import BadOption, quoted
from spieltisch.core.game import Game
from spieltisch.core.records import LONGEST_NAME, Record
from spieltisch.lab.bot_game import BotGame
from spieltisch.lab.bot_game import Player as Player
from spieltisch.lab.runners.processes import ProcessRunner
from spieltisch.lab.runners.processes import usable_cores as usable_cores
from spieltisch.lab.runners.protocol import Runner

# The normal quantile of a 95% interval.
Z_95 = 1.96


@dataclass(frozen=True)
class Level:
    """One of the built-in bots. The budget is that of `hard`, and the others get their usual shares."""

    name: str
    seconds: float | None = None
    iterations: int | None = None
    own_budget: bool = False
    """Whether the budget is for this level itself, which then gets all of it."""
    weights: Weights | None = None

    def __post_init__(self) -> None:
        bot(self.name, 0, self.seconds, self.iterations)

    def __call__(self, seed: int) -> Player:
        return replace(bot(self.name, seed, **self.budget()), weights=self.weights)

    @property
    def label(self) -> str:
        """The name with the settings."""
        settings = self.budget() if self.own_budget else {}
        if self.weights:
            settings["weights"] = self.weights.name
        return self.name + "".join(f":{key}={value}" for key, value in settings.items())

    def budget(self) -> dict[str, Any]:
        """This level's share of `seconds` or `iterations`. A level that does not search has no budget."""
        share = TIME_SHARES.get(self.name.strip().lower())
        if share and self.own_budget:
            share = 1
        if share and self.iterations:
            return {"iterations": math.ceil(self.iterations * share)}
        return {"seconds": self.seconds * share} if share and self.seconds else {}


@dataclass(frozen=True)
class Outcome:
    """The result of one game. Its tuples are in the order of the entrants."""

    number: int
    wins: tuple[Fraction, ...]
    """Each entrant's share of the win."""
    scores: tuple[int, ...]
    moves: tuple[str, ...] = ()
    """All moves with chance's, if the match keeps them."""


@dataclass(frozen=True)
class Match:
    """A series of games between the same entrants."""

    game: Game
    entrants: Sequence[Callable[[int], Player]]
    """For each entrant, a function that makes its player from a seed."""
    seed: int = 0
    keep_moves: bool = False
    """Whether outcomes hold their moves, which `record` needs."""

    def __post_init__(self) -> None:
        check_entrants(self.entrants)
        if len(self.entrants) != self.game.players:
            players = "1 player" if self.game.players == 1 else f"{self.game.players} players"
            raise BadOption(f"The game has {players}, so name as many bots, not {len(self.entrants)}.")

    def play(self, number: int) -> Outcome:
        """Play game `number`. Games come in rounds with the same luck, in which each entrant has each seat
        once.
        """
        players = self.game.players
        deal = number // players
        luck, seeds = random.Random(f"luck {self.seed} {deal}"), random.Random(f"bots {self.seed} {number}")
        seats = self.seats(number)
        by_seat = {seat: make(seeds.getrandbits(63)) for seat, make in zip(seats, self.entrants, strict=True)}
        played = BotGame(self.game, [by_seat[seat] for seat in range(players)], luck)
        state = played.play()
        wins = tuple(Fraction(seat in state.winners, len(state.winners)) for seat in seats)
        moves = tuple(self.game.texts[action] for action in played.actions) if self.keep_moves else ()
        return Outcome(number, wins, tuple(state.scores[seat] for seat in seats), moves)

    def seats(self, number: int) -> list[int]:
        """Each entrant's seat in game `number`."""
        return [(entrant + number) % self.game.players for entrant in range(self.game.players)]

    def record(self, outcome: Outcome) -> Record:
        if not outcome.moves:
            raise BadOption("This outcome has no moves. Play it with `keep_moves=True`.")
        labels = dict(zip(self.seats(outcome.number), map(label_of, self.entrants), strict=True))
        seats = [{"bot": labels[seat][-LONGEST_NAME:]} for seat in sorted(labels)]
        return Record.of(self.game, outcome.moves, seats)

    def outcomes(self, games: int, jobs: int | Runner) -> Generator[Outcome, None, None]:
        """Yield the outcomes in order. `jobs` is a number of processes or a runner.

        Closing the iterator stops the workers.
        """
        return play_all(self.play, games, jobs)


def check_entrants(entrants: Iterable[object]) -> None:
    for entrant in entrants:
        if not callable(entrant):
            raise BadOption(
                'An entrant makes a new player for each game: a Level such as Level("easy"), a Factory, '
                f"or a function of a seed, not {quoted(entrant)}."
            )


def play_all(
    play: Callable[[int], Outcome], games: int, jobs: int | Runner
) -> Generator[Outcome, None, None]:
    if not (jobs >= 1 if isinstance(jobs, int) else hasattr(jobs, "results")):
        raise BadOption(f"`jobs` is a number of processes from 1, or a runner, not {quoted(jobs)}.")
    runner = ProcessRunner(min(jobs, max(1, games))) if isinstance(jobs, int) else jobs
    return runner.results(play, range(games))


def label_of(entrant: object) -> str:
    """What results and records call an entrant: its `label`, or the name of its function or class."""
    return str(getattr(entrant, "label", None) or getattr(entrant, "__name__", "agent"))


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate."""
    if games == 0:
        return 0.0, 1.0
    centre = (wins + Z_95 * Z_95 / 2) / (games + Z_95 * Z_95)
    half = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95 * Z_95 / 4) / (games + Z_95 * Z_95)
    return max(0.0, centre - half), min(1.0, centre + half)


def standings(names: Sequence[str], outcomes: Iterable[Outcome]) -> list[dict[str, Any]]:
    """Each entrant's result. The sums are exact, so the order of the outcomes makes no difference."""
    outcomes = list(outcomes)
    games, rows = len(outcomes), []
    for entrant, name in enumerate(names):
        wins = sum((outcome.wins[entrant] for outcome in outcomes), Fraction())
        points = sum(outcome.scores[entrant] for outcome in outcomes)
        rows.append(
            {
                "name": name,
                "wins": int(wins) if wins.denominator == 1 else float(wins),
                "mean_score": points / games if games else 0.0,
                "win_rate": float(wins / games) if games else 0.0,
                "interval": list(wilson_interval(float(wins), games)),
            }
        )
    return rows
