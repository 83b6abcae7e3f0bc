"""The arena: bots play many games, with rotated seats and paired luck."""

import math
import multiprocessing
import os
import random
import signal
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Protocol

from spieltisch.bots.ladder import SHARE, bot
from spieltisch.core.errors import BadOption
from spieltisch.core.game import Game
from spieltisch.core.state import CHANCE, OVER, State

# The normal quantile of a 95% interval.
Z = 1.96


class Player(Protocol):
    def choose(self, state: State) -> int: ...


@dataclass(frozen=True)
class Level:
    """One of the built-in bots. The budget is that of `hard`, and `medium` gets its usual share."""

    name: str
    seconds: float | None = None
    iterations: int | None = None

    def __post_init__(self) -> None:
        bot(self.name, 0, self.seconds, self.iterations)

    def __call__(self, seed: int) -> Player:
        share = SHARE.get(self.name, 1.0)
        seconds = self.seconds and self.seconds * share
        return bot(self.name, seed, seconds, self.iterations and math.ceil(self.iterations * share))


@dataclass(frozen=True)
class Outcome:
    """One game, by entrant."""

    number: int
    wins: tuple[Fraction, ...]
    """A win that is shared counts in part."""
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Match:
    game: Game
    entrants: Sequence[Callable[[int], Player]]
    """Each makes a player from a seed."""
    seed: int = 0

    def __post_init__(self) -> None:
        if len(self.entrants) != self.game.players:
            raise BadOption(
                f"The game has {self.game.players} players, so name as many bots, not {len(self.entrants)}."
            )

    def play(self, number: int) -> Outcome:
        """Games come in rounds that share their luck, and in a round each entrant has each seat once."""
        players = self.game.players
        deal, shift = divmod(number, players)
        luck, seeds = random.Random(f"luck {self.seed} {deal}"), random.Random(f"bots {self.seed} {number}")
        seats = [(entrant + shift) % players for entrant in range(players)]
        seated = {seat: make(seeds.getrandbits(63)) for seat, make in zip(seats, self.entrants, strict=True)}
        state = self.game.start()
        while state.actor != OVER:
            state.apply(state.sample(luck) if state.actor == CHANCE else seated[state.actor].choose(state))
        wins = tuple(Fraction(seat in state.winners, len(state.winners)) for seat in seats)
        return Outcome(number, wins, tuple(state.scores[seat] for seat in seats))

    def outcomes(self, games: int, jobs: int) -> Generator[Outcome, None, None]:
        """As they finish. Closing the iterator stops the workers."""
        if min(jobs, games) == 1:
            yield from map(self.play, range(games))
            return
        with multiprocessing.get_context("spawn").Pool(min(jobs, games), _join, (self,)) as pool:
            yield from pool.imap_unordered(_play, range(games))


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


_joined: list[Match] = []


def _join(match: Match) -> None:
    # Ctrl-C reaches every process of the terminal, and is for the parent to answer.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _joined.append(match)


def _play(number: int) -> Outcome:
    return _joined[0].play(number)


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a rate."""
    if games == 0:
        return 0.0, 1.0
    centre = (wins + Z * Z / 2) / (games + Z * Z)
    half = Z * math.sqrt(wins * (games - wins) / games + Z * Z / 4) / (games + Z * Z)
    return max(0.0, centre - half), min(1.0, centre + half)


def standings(names: Sequence[str], outcomes: Sequence[Outcome]) -> list[dict[str, Any]]:
    """Each entrant's result. The sums are exact, so the order of the outcomes makes no difference."""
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
                "interval": list(interval(float(wins), games)),
            }
        )
    return rows
