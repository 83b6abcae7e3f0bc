"""Play the games for a balance report, and reduce each to the figures that the report counts."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spieltisch.core.events import Event, points_by_source
from spieltisch.core.game import Game
from spieltisch.core.handicap.option import handicap_of
from spieltisch.core.ledger import Ref
from spieltisch.core.state import CHANCE
from spieltisch.lab.analysis.win_probability import win_shares
from spieltisch.lab.bot_game import BotGame, Player

# The default search budget, for each decision of a usual turn. It is low, so that more games fit.
ITERATIONS = 2


@dataclass(frozen=True)
class GameSummary:
    """The figures of one game. Lists are by seat, and include an opponent that the rules run."""

    players: int
    scores: list[int]
    wins: list[float]
    sources: dict[str, list[int]]
    turns: int
    offered: Counter[Ref]
    taken: list[Counter[Ref]]
    by_lot: frozenset[str] = frozenset()
    """The groups of components in which the players' choices were made at random."""


@dataclass(frozen=True)
class Simulation:
    """A repeatable series of games between equal bots."""

    games: Sequence[Game]
    """One game for each number of players. They are played in rotation."""
    entrant: Callable[[int], Player]
    """A function that makes each seat's player from a seed."""
    seed: int = 0

    def play(self, number: int) -> GameSummary:
        game, luck = self.games[number % len(self.games)], random.Random(f"balance {self.seed} {number}")
        players = [self.entrant(luck.getrandbits(63)) for _ in range(game.players)]
        return _CountingGame(
            game, players, luck, draws_lots=number // len(self.games) % 2 == 1
        ).play_and_summarize()


@dataclass(frozen=True)
class PairedSimulation:
    """Two series with one seed, so that games of one number have the same luck and the same bots."""

    own: Simulation
    other: Simulation

    def play(self, number: int) -> tuple[GameSummary, GameSummary]:
        return self.own.play(number), self.other.play(number)


class _CountingGame(BotGame):
    def __init__(self, game: Game, players: Sequence[Player], luck: random.Random, draws_lots: bool) -> None:
        super().__init__(game, players, luck)
        self._ledger = game.box.ledger(game)
        self._draws_lots = draws_lots
        self._by_lot: set[str] = set()
        self._events: list[Event] = []
        self._turns, self._mover = 0, CHANCE

    def play_and_summarize(self) -> GameSummary:
        opening = self.state.scores
        end = self.play()
        sources = points_by_source(self._events, len(opening), opening, handicap_of(end.game))
        result = (end.game.players, end.scores, win_shares(end), sources, self._turns)
        return GameSummary(*result, self._ledger.offered, self._ledger.taken, frozenset(self._by_lot))

    def decide(self, seat: int) -> int:
        if seat != self._mover:
            self._turns, self._mover = self._turns + 1, seat
        if self._draws_lots and (group := self._ledger.lot(self.state)):
            self._by_lot.add(group)
            return self.luck.choice(self.state.actions())
        return super().decide(seat)

    def make(self, action: int) -> None:
        if self.state.actor == CHANCE and self.state.between_turns():
            self._mover = CHANCE
        events = self.state.narrate(action)
        self._ledger.note(self.state, events)
        self._events += events
