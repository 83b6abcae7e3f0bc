"""A record played through once, with snapshots from which any position can be rebuilt quickly."""

import bisect
from collections import defaultdict
from collections.abc import Sequence

from spieltisch.core.events import Event
from spieltisch.core.records import Record
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.server.tables.notices import Notice
from spieltisch.server.tables.seats import Seat, winners_of

MOVES_A_SNAPSHOT = 32


class Replay:
    """A position is named by `at`, the number of moves made before it. Nothing here changes once built."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.game = record.load()
        self.length = len(record.moves)
        self.events: list[Event] = []
        self.stops: list[int] = []
        """Where the replay stops when stepping: at each turn, each real choice, and the end."""
        self.turns: list[int] = []
        """The stops at which a turn starts."""
        self._event_counts = [0]
        self._notices: defaultdict[int, list[Event]] = defaultdict(list)
        """By the number of the move that follows them."""
        for each in record.history.substitutions if record.history else ():
            self._notices[each.at].append(Notice.of(each).event())
        # Events cannot be hashed, so their ids are the keys.
        self._times: dict[int, int | None] = {}
        self.end = self.game.start()
        self._snapshots = [self.end.clone()]
        self._play_through(self.end)
        self.over = self.end.actor == OVER
        self.hides_secrets = self.game.box.secrets and not self.over
        """Whether the game may still be running somewhere, with hands that nobody else must see."""

    @property
    def winners(self) -> list[int]:
        """As at the table, whoever has forfeited is not among them."""
        seats = [Seat()] * self.game.players
        for each in self.record.history.substitutions if self.record.history else ():
            if not each.bot:
                seats[each.seat] = Seat()
            elif each.reason == "left" or each.reason == "resigned":
                seats[each.seat] = Seat(departure=each.reason)
        return winners_of(self.end, seats)

    def state(self, at: int) -> State:
        """A new copy of the state after `at` moves, with all its secrets."""
        state = self._snapshots[at // MOVES_A_SNAPSHOT].clone()
        for move in self.record.moves[at - at % MOVES_A_SNAPSHOT : at]:
            state.play(move)
        return state

    def events_of(self, start: int, until: int) -> Sequence[Event]:
        return self.events[self._event_counts[start] : self._event_counts[until]]

    def log(self, until: int) -> Sequence[Event]:
        """The events up to a position, with the notices of the bots that have played for people."""
        if not self._notices:
            return self.events_of(0, until)
        return [e for at in range(until) for e in (*self._notices.get(at, ()), *self.events_of(at, at + 1))]

    def time_of(self, event: Event) -> int | None:
        return self._times.get(id(event))

    def step_at(self, at: int) -> int:
        """The index of the first stop that is not before the position."""
        return bisect.bisect_left(self.stops, at)

    def turn_at(self, at: int) -> int:
        """The number of the turn that a position belongs to, from 1. The set-up belongs to the first turn."""
        return max(1, bisect.bisect_right(self.turns, at))

    def _play_through(self, state: State) -> None:
        steps = self.record.steps(state)
        # Who is in the middle of a turn.
        mover: int | None = None
        for at in range(self.length):
            actor = state.actor
            if actor == CHANCE:
                mover = None if state.between_turns() else mover
            elif actor != mover:
                mover = actor
                self.turns.append(at)
                self.stops.append(at)
            elif len(state.actions()) > 1:
                self.stops.append(at)
            told = next(steps)
            # An opponent that the rules run takes its turn within a player's move.
            if any(event.seat >= self.game.players for event in told):
                mover = None
            self.events += told
            if self.record.history:
                self._times.update((id(event), self.record.history.times[at]) for event in told)
            self._event_counts.append(len(self.events))
            if (at + 1) % MOVES_A_SNAPSHOT == 0:
                self._snapshots.append(state.clone())
        # One more step makes the record compare its stored scores with the replayed ones.
        next(steps, None)
        self.stops.append(self.length)
