"""A round robin: each group of entrants that fills the game's seats plays a match, and all get a rating."""

import functools
import itertools
import math
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from spieltisch.core.errors import BadOption
from spieltisch.core.game import Game
from spieltisch.core.records import Record
from spieltisch.lab.arena import Z_95, Match, Outcome, check_entrants, label_of, play_all, standings
from spieltisch.lab.bot_game import Player
from spieltisch.lab.ratings import Wins, likeliest_ratings
from spieltisch.lab.runners.protocol import Runner

MOST_MATCHES = 5000


@dataclass(frozen=True)
class RoundRobin:
    """The matches take turns game by game, so that an early end leaves them equally long."""

    game: Game
    entrants: Sequence[Callable[[int], Player]]
    seed: int = 0
    keep_moves: bool = False

    def __post_init__(self) -> None:
        check_entrants(self.entrants)
        count, players = len(self.entrants), self.game.players
        if players < 2:
            raise BadOption("A round robin needs a game of at least 2 players.")
        if count < players:
            raise BadOption(f"A round robin of {players} players needs at least as many bots, not {count}.")
        if math.comb(count, players) > MOST_MATCHES:
            raise BadOption(f"{count} bots make more than {MOST_MATCHES} matches of {players}. Name fewer.")

    @functools.cached_property
    def groups(self) -> list[tuple[int, ...]]:
        """For each match, the indexes of its entrants."""
        return list(itertools.combinations(range(len(self.entrants)), self.game.players))

    def play(self, number: int) -> Outcome:
        """Play game `number`. The outcome is for the entrants of `groups[number % len(groups)]`."""
        match, within = self._locate(number)
        return replace(match.play(within), number=number)

    def outcomes(self, games: int, jobs: int | Runner) -> Generator[Outcome, None, None]:
        """Yield the outcomes of `games` games for each match, as `Match.outcomes` does."""
        return play_all(self.play, games * len(self.groups), jobs)

    def record(self, outcome: Outcome) -> Record:
        match, within = self._locate(outcome.number)
        return match.record(replace(outcome, number=within))

    def matches(self, outcomes: Iterable[Outcome]) -> list[dict[str, Any]]:
        """For each match: its entrants' indexes, its number of games, and its standings."""
        played: list[list[Outcome]] = [[] for _ in self.groups]
        for outcome in outcomes:
            played[outcome.number % len(played)].append(outcome)
        names = [label_of(entrant) for entrant in self.entrants]
        return [
            {"entrants": list(group), "games": len(own), "bots": standings([names[at] for at in group], own)}
            for group, own in zip(self.groups, played, strict=True)
        ]

    def standings(self, outcomes: Iterable[Outcome]) -> list[dict[str, Any]]:
        """Each entrant's result over all its games, with its rating. The first entrant has 1000."""
        outcomes = list(outcomes)
        own: list[list[Outcome]] = [[] for _ in self.entrants]
        for outcome in outcomes:
            group = self.groups[outcome.number % len(self.groups)]
            for at, win, score in zip(group, outcome.wins, outcome.scores, strict=True):
                own[at].append(Outcome(outcome.number, (win,), (score,)))
        return [
            {
                **standings([label_of(entrant)], games)[0],
                "games": len(games),
                "rating": round(rating, 1),
                "rating_interval": [round(rating - Z_95 * error, 1), round(rating + Z_95 * error, 1)],
            }
            for entrant, games, (rating, error) in zip(
                self.entrants, own, self._ratings(outcomes), strict=True
            )
        ]

    def _ratings(self, outcomes: Sequence[Outcome]) -> list[tuple[float, float]]:
        # Each entrant gets one more game, which all share, spread over its matches. So no rating is infinite.
        count, players = len(self.entrants), self.game.players
        added = 1 / (players * math.comb(count - 1, players - 1))
        results = [
            Wins(match["entrants"], [bot["wins"] + added for bot in match["bots"]])
            for match in self.matches(outcomes)
        ]
        return likeliest_ratings(count, results, anchor=0)

    def _locate(self, number: int) -> tuple[Match, int]:
        """The match of a game, and the game's number within it."""
        within, group = divmod(number, len(self.groups))
        entrants = [self.entrants[at] for at in self.groups[group]]
        return Match(self.game, entrants, self.seed, self.keep_moves), within
