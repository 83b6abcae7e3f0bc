"""Many games that are stepped and observed in one call, for the environments of learning agents."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, Final, final

from librt.vecs import extend, vec
from mypy_extensions import i64

from spieltisch.core.ai.observer import Observer
from spieltisch.core.choices import Choices
from spieltisch.core.state import CHANCE, OVER, MoveCachingState, State

# The learner of a game in which the caller moves for every seat.
EVERY_SEAT: Final = -1
# In place of an action: this game is left as it is.
NO_ACTION: Final = -1

# Returns a legal move, and takes any random numbers from the generator.
Opponent = Callable[[State, Random], int]


@final
class Episode:
    """One game, with the generators that make the moves of chance and of the opponents."""

    def __init__(self, state: State, learner: i64, luck: Random, draws: Random, actions: list[int]) -> None:
        self.state: Final = state
        self.learner: Final = learner
        self.luck: Final = luck
        self.draws: Final = draws
        self.actions: Final = actions
        # Who is observed: the learner, or else the seat that moves next, or that moved last in the end.
        self.seat: i64 = learner if learner != EVERY_SEAT else max(state.actor, i64(0))
        self._buffer: Final = Choices()
        self.legal = self._buffer
        self._list_moves()

    def make(self, action: i64) -> None:
        """Make a move that is known to be legal."""
        self.state.step(action)
        self.actions.append(action)
        self._list_moves()

    def advance(self, opponents: list[Opponent | None]) -> None:
        """Play on to the caller's next decision.

        `opponents` follow the learner in turn order, and `None` among them plays at random.
        """
        state = self.state
        while state.actor != OVER:
            actor = state.actor
            if actor == CHANCE:
                self.make(drawn_move(self.legal, self.luck))
            elif actor == self.learner or self.learner == EVERY_SEAT:
                self.seat = actor
                return
            else:
                opponent = opponents[(actor - self.learner - 1) % (len(opponents) + 1)]
                if opponent is None:
                    self.make(drawn_move(self.legal, self.draws))
                else:
                    self.make(opponent(state, self.draws))

    def _list_moves(self) -> None:
        state = self.state
        if state.actor != OVER and isinstance(state, MoveCachingState) and state.offered.count > 0:
            self.legal = state.offered
            return
        self.legal = self._buffer
        self.legal.clear()
        if state.actor != OVER:
            state.legal(self.legal)

    def __reduce__(self) -> tuple[Any, ...]:
        return (Episode, (self.state, self.learner, self.luck, self.draws, self.actions))


def drawn_move(choices: Choices, rng: Random) -> i64:
    """The move that `State.sample` would draw with this generator."""
    ids, count = choices.ids, choices.count
    place = i64(int(rng.random() * float(count)))
    for at in range(1, count):
        if ids[at] < ids[at - 1]:
            return sorted(choices.listed())[place]
    return ids[place]


@final
class Batch:
    """Steps episodes, and writes what they show into vecs, which the caller reads as arrays."""

    def __init__(self, observer: Observer, size: i64, opponents: list[Opponent | None]) -> None:
        self.observer: Final = observer
        self.opponents: Final = opponents
        self.episodes: Final[list[Episode]] = []
        self.action_count: Final[i64] = observer.game.action_count
        self.seats: Final = vec[i64]([0] * size)
        self.points: Final = vec[i64]([0] * (size * observer.players))
        # The legal moves that `observe` found, as places in a flat array of all masks.
        self.mask_places: Final = Choices()
        self._zeros: Final = vec[float]([0.0] * observer.size)
        # These two share one buffer, so extending the empty one clears `values` in a single copy.
        self._empty: Final = vec[float](capacity=observer.size)
        self.values: Final = extend(self._empty, self._zeros)

    def illegal(self, actions: list[int]) -> list[int]:
        """The games whose action is not legal."""
        found: list[int] = []
        for at in range(len(actions)):
            action: i64 = actions[at]
            if action != NO_ACTION and not self.episodes[at].legal.holds(action):
                found.append(at)
        return found

    def step(self, actions: list[int], rows: list[Any], values: Any) -> list[int]:
        """Make a legal move in each game, play on to its next decision, and observe it.

        Returns the games that this ended. `rows` and `values` are as in `observe`.
        """
        ended: list[int] = []
        for at in range(i64(len(actions))):
            action: i64 = actions[at]
            if action != NO_ACTION:
                episode = self.episodes[at]
                episode.make(action)
                episode.advance(self.opponents)
                if episode.state.actor == OVER:
                    ended.append(at)
                self.observe(at, rows[at], values)
        return ended

    def observe(self, at: i64, row: Any, values: Any) -> None:
        """Write a game's observation into the array `row`, by way of `values`, an array over `self.values`.

        Its seat, points and legal moves go into `seats`, `points` and `mask_places`.
        """
        episode = self.episodes[at]
        state, players = episode.state, self.observer.players
        self.observer.write(state, episode.seat, extend(self._empty, self._zeros))
        row[...] = values
        self.seats[at] = episode.seat
        for seat in range(players):
            self.points[at * players + seat] = state.points[seat]
        legal, first = episode.legal, at * self.action_count
        for move in range(legal.count):
            self.mask_places.add(first + legal.ids[move])
