"""Many games that are stepped and observed in one call, for the environments of learning agents."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import Any, Final, final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from spieltisch.core.ai.observer import Observer, SparseObserver, Values
from spieltisch.core.choices import Choices
from spieltisch.core.state import CHANCE, OVER, MoveCachingState, State

# The learner of a game in which the caller moves for every seat.
EVERY_SEAT: Final = -1
# In place of an action: this game is left as it is.
NO_ACTION: Final = -1

# Returns a legal move, and takes any random numbers from the generator.
Opponent = Callable[[State, Random], int]


@final
class Entries:
    """Numbers that are not 0, each with its place in a flat array of all observations."""

    def __init__(self) -> None:
        # Only the first `count` are in use.
        self.places = vec[i64]()
        self.numbers = vec[float]()
        self.count: i64 = 0

    def take(self, values: Values, first: i64) -> None:
        """Add the numbers of `values` for the row that begins at `first`, and set them back to 0."""
        source, noted, count = values.numbers, values.places, self.count
        all_noted = values.writes <= len(noted)
        candidates = values.writes if all_noted else len(source)
        self._make_room(candidates)
        places, numbers = self.places, self.numbers
        for each in range(candidates):
            at = noted[each] if all_noted else each
            number = source[at]
            source[at] = 0.0
            places[count] = first + at
            numbers[count] = number
            # A 0, or a place that was noted twice, is overwritten by the next.
            count += i64(number != 0.0)
        self.count = count
        values.writes = 0

    def add_lasting(self, lasting: Lasting, first: i64) -> None:
        """Add these numbers for the row that begins at `first`."""
        lasting_places, lasting_numbers = lasting.places, lasting.numbers
        self._make_room(len(lasting_places))
        places, numbers, count = self.places, self.numbers, self.count
        for each in range(len(lasting_places)):
            places[count + each] = first + lasting_places[each]
            numbers[count + each] = lasting_numbers[each]
        self.count = count + len(lasting_places)

    def _make_room(self, more: i64) -> None:
        missing: int = self.count + more - len(self.places)
        if missing > 0:
            self.numbers = extend(self.numbers, [0.0] * missing)
            self.places = extend(self.places, [0] * missing)


@final
class Lasting:
    """The lasting part of an observation, with the position that it was written for. Games may share one."""

    def __init__(self, state: State, written: Entries) -> None:
        self.state: Final = state.clone()
        self.places: Final = written.places[: written.count]
        self.numbers: Final = written.numbers[: written.count]


@final
class Episode:
    """One game, with the generators that make the moves of chance and of the opponents."""

    def __init__(self, state: State, learner: i64, luck: Random, draws: Random, actions: list[int]) -> None:
        self.state: Final = state
        self.learner: Final = learner
        self.luck: Final = luck
        self.draws: Final = draws
        self.actions = vec[i64](actions)
        self._roll: Final = luck.random
        self._draw: Final = draws.random
        self.lasting: Lasting | None = None
        # Who is observed: the learner, or else the seat that moves next, or that moved last in the end.
        self.seat: i64 = learner if learner != EVERY_SEAT else max(state.actor, i64(0))
        self._buffer: Final = Choices()
        self.legal = self._buffer
        self._list_moves()

    def make(self, action: i64) -> None:
        """Make a move that is known to be legal."""
        self.state.step(action)
        self.actions = append(self.actions, action)
        self._list_moves()

    def advance(self, opponents: list[Opponent | None]) -> None:
        """Play on to the caller's next decision.

        `opponents` follow the learner in turn order, and `None` among them plays at random.
        """
        state = self.state
        while state.actor != OVER:
            actor = state.actor
            if actor == CHANCE:
                self.make(drawn_move(self.legal, self._roll()))
            elif actor == self.learner or self.learner == EVERY_SEAT:
                self.seat = actor
                return
            else:
                opponent = opponents[(actor - self.learner - 1) % (len(opponents) + 1)]
                if opponent is None:
                    self.make(drawn_move(self.legal, self._draw()))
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
        return (Episode, (self.state, self.learner, self.luck, self.draws, list(self.actions)))


def drawn_move(choices: Choices, luck: float) -> i64:
    """The move that `State.sample` would draw with this random number, found without sorting."""
    ids, count = choices.ids, choices.count
    place = i64(int(luck * float(count)))
    low = high = ids[0]
    rising = True
    for at in range(1, count):
        rising &= ids[at] >= high
        low, high = min(low, ids[at]), max(high, ids[at])
    if rising:
        return ids[place]
    # Bisect for the lowest id that more than `place` of them do not exceed.
    while low < high:
        middle = (low + high) >> 1
        up_to_middle: i64 = 0
        for at in range(count):
            up_to_middle += i64(ids[at] <= middle)
        if up_to_middle > place:
            high = middle
        else:
            low = middle + 1
    return low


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
        # The observations of the last `step` or `observe`, and its legal moves as places in all masks.
        self.entries: Final = Entries()
        self.mask_places: Final = Choices()
        self._values: Final = Values(vec[float]([0.0] * observer.size), vec[i64]([0] * observer.size))
        self._scratch: Final = Entries()
        self._newest: Lasting | None = None

    def illegal(self, actions: list[int]) -> list[int]:
        """The games whose action is not legal."""
        found: list[int] = []
        for at in range(len(actions)):
            action: i64 = actions[at]
            if action != NO_ACTION and not self.episodes[at].legal.holds(action):
                found.append(at)
        return found

    def step(self, actions: list[int]) -> list[int]:
        """Make a legal move in each game, play on to its next decision, and observe it.

        Returns the games that this ended. A game without an action is observed with no legal move.
        """
        ended: list[int] = []
        self._forget()
        for at in range(i64(len(actions))):
            action: i64 = actions[at]
            episode = self.episodes[at]
            if action != NO_ACTION:
                episode.make(action)
                episode.advance(self.opponents)
                if episode.state.actor == OVER:
                    ended.append(at)
                self._list_legal(episode, at)
            self._observe(episode, at)
        return ended

    def observe(self, games: list[int]) -> None:
        """Put what these games show into `entries`, `mask_places`, `seats` and `points`."""
        self._forget()
        for at in games:
            self._list_legal(self.episodes[at], at)
            self._observe(self.episodes[at], at)

    def _forget(self) -> None:
        # An interrupted observer may have left some values.
        self.entries.take(self._values, 0)
        self.entries.count = 0
        self.mask_places.clear()

    def _list_legal(self, episode: Episode, at: i64) -> None:
        legal, first = episode.legal, at * self.action_count
        for move in range(legal.count):
            self.mask_places.add(first + legal.ids[move])

    def _observe(self, episode: Episode, at: i64) -> None:
        state, observer, values = episode.state, self.observer, self._values
        first, players = at * observer.size, observer.players
        if isinstance(observer, SparseObserver):
            self.entries.add_lasting(self._lasting(observer, episode), first)
            observer.write_changing(state, episode.seat, values)
        else:
            # It may write anywhere, which counts as more writes than can be noted.
            values.writes = len(values.places) + 1
            observer.write(state, episode.seat, values.numbers)
        self.entries.take(values, first)
        self.seats[at] = episode.seat
        for seat in range(players):
            self.points[at * players + seat] = state.points[seat]

    def _lasting(self, observer: SparseObserver, episode: Episode) -> Lasting:
        """The lasting part of a game's observation. A new game first tries the one that was written last."""
        lasting = self._newest if episode.lasting is None else episode.lasting
        if lasting is None or not observer.same_lasting(lasting.state, episode.state):
            observer.write_lasting(episode.state, self._values)
            self._scratch.count = 0
            self._scratch.take(self._values, 0)
            lasting = self._newest = Lasting(episode.state, self._scratch)
        episode.lasting = lasting
        return lasting
