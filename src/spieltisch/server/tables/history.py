"""The earlier positions of a table, for looking back."""

from collections.abc import Sequence
from dataclasses import dataclass

from spieltisch.core.events import Event
from spieltisch.core.game import Game
from spieltisch.core.state import State

SNAPSHOT_INTERVAL = 16


@dataclass(frozen=True)
class History:
    """Moves with their events, and snapshots that put any position a few moves away."""

    game: Game
    moves: tuple[str, ...] = ()
    events: tuple[tuple[Event, ...], ...] = ()
    """Those of each move."""
    snapshots: tuple[State, ...] = ()
    """The positions after 1, 2, 3 and so on times `SNAPSHOT_INTERVAL` moves."""

    def state(self, made: int) -> State:
        """A new copy of the position after `made` moves, with all its secrets."""
        passed = made // SNAPSHOT_INTERVAL
        state = self.snapshots[passed - 1].clone() if passed else self.game.start()
        for move in self.moves[passed * SNAPSHOT_INTERVAL : made]:
            state.play(move)
        return state

    def updated(self, moves: Sequence[str]) -> "History":
        """The history of `moves`. Only those that differ from this one's are played."""
        pairs = enumerate(zip(self.moves, moves, strict=False))
        kept = next((at for at, (old, new) in pairs if old != new), min(len(self.moves), len(moves)))
        if kept == len(self.moves) == len(moves):
            return self
        state = self.state(kept)
        events, snapshots = list(self.events[:kept]), list(self.snapshots[: kept // SNAPSHOT_INTERVAL])
        for move in moves[kept:]:
            events.append(tuple(state.narrate(move)))
            if len(events) % SNAPSHOT_INTERVAL == 0:
                snapshots.append(state.clone())
        return History(self.game, tuple(moves), tuple(events), tuple(snapshots))
