"""Cut a game into segments, each the consecutive moves of one seat or of chance."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spieltisch.core.events import Event
from spieltisch.core.state import CHANCE, State
from spieltisch.lab.analysis.turns import interrupts_turn


@dataclass(frozen=True)
class Segment:
    at: int
    """How many moves came before it."""
    before: State
    after: State
    actions: tuple[int, ...]
    events: tuple[Event, ...]
    forced: bool
    """Whether each of its moves was the only legal one."""

    @property
    def actor(self) -> int:
        return self.before.actor

    @property
    def until(self) -> int:
        return self.at + len(self.actions)

    @property
    def ends_turn(self) -> bool:
        """For a seat's segment: whether its turn is over, with no roll or draw of the same turn to follow."""
        return self.after.actor != CHANCE or self.after.between_turns()


def segments(start: State, moves: Iterable[str]) -> Iterator[Segment]:
    """Yield the segments of a game. A seat's segment also ends wherever `interrupts_turn` says so."""
    at, before, state = 0, start, start.clone()
    actions: list[int] = []
    events: list[Event] = []
    forced = True
    for move in moves:
        forced = forced and len(state.actions()) == 1
        actions.append(state.game.action(move))
        move_events = state.narrate(move)
        events += move_events
        if state.actor != before.actor or (
            state.actor != CHANCE and interrupts_turn(move_events, state.game.players)
        ):
            after = state.clone()
            yield Segment(at, before, after, tuple(actions), tuple(events), forced)
            at, before, actions, events, forced = at + len(actions), after, [], [], True
