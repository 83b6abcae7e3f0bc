"""A position with the moves that led to it, and what each seat remembers of them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from spieltisch.core.state import CHANCE, State

compact_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True)
class InformationState:
    """What a viewer knows after the first `moves` moves of a history. It is immutable, so clones share it."""

    text: str
    state: State
    moves: int = 0


class History:
    """A position with its moves, and each viewer's information state.

    Information states are brought up to date only on request, so that rollouts build no events.
    """

    __slots__ = ("actions", "memories", "origins", "state")

    def __init__(
        self, state: State, origins: Mapping[int | None, InformationState], actions: list[int]
    ) -> None:
        self.state = state
        self.origins = origins
        self.actions = actions
        self.memories = origins

    @classmethod
    def opening(cls, start: State) -> History:
        """The history of a game that has not begun."""
        viewers = (None, *range(start.game.players))
        origins = {
            seat: InformationState("spectator" if seat is None else f"seat {seat}", start) for seat in viewers
        }
        return cls(start.clone(), origins, [])

    def apply(self, action: int) -> None:
        self.state.apply(action)
        self.actions.append(action)

    def recalled(self, seat: int | None) -> str:
        """The viewer's information state: a line for each move so far, with all that they learnt from it."""
        known = self.memories[seat]
        if known.moves < len(self.actions):
            state = known.state.clone()
            lines = [_play_and_describe(state, action, seat) for action in self.actions[known.moves :]]
            known = InformationState("\n".join([known.text, *lines]), state, len(self.actions))
            self.memories = {**self.memories, seat: known}
        return known.text

    def resampled(self, seat: int, rng: Random) -> History:
        """A history with the secrets dealt anew and no moves. The other seats keep only their public past."""
        twin, public = self.state.resample(seat, rng), self.recalled(None)
        origins = {None: InformationState(public, twin), seat: InformationState(self.recalled(seat), twin)}
        for other in set(range(twin.game.players)) - {seat}:
            origins[other] = InformationState(
                f"{public}\nseat {other} is dealt anew {_view_digest(twin, other)}", twin
            )
        return History(twin.clone(), origins, [])

    def copy(self) -> History:
        twin = History(self.state.clone(), self.origins, self.actions[:])
        twin.memories = self.memories
        return twin

    def __deepcopy__(self, memo: object) -> History:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return (History, (self.state, self.origins, self.actions))


def _play_and_describe(state: State, action: int, seat: int | None) -> str:
    """Make the move, and return the line that describes it to `seat`.

    Another seat's move may be a secret, so the line has only its visible events and the view after it.
    """
    actor, move = state.actor, state.game.texts[action]
    mover = "chance" if actor == CHANCE else actor
    if not state.game.box.secrets:
        state.step(action)
        return f"{mover}: {move}"
    events = [
        compact_json([event.kind, event.seat, event.points, event.facts])
        for event in state.narrate(action)
        if event.seen_by(seat)
    ]
    return " ".join([f"{mover}:", *([move] if actor == seat else []), *events, _view_digest(state, seat)])


def _view_digest(state: State, seat: int | None) -> str:
    """A hash of the seat's view. Some public changes, such as a card that is laid out, have no event."""
    return "#" + hashlib.blake2b(compact_json(state.view(seat)).encode(), digest_size=8).hexdigest()
