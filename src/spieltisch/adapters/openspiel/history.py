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
    """A viewer's information state after so many moves of a trail. Clones share it, so it never changes."""

    text: str
    state: State
    moves: int = 0


class History:
    """Memories catch up only when asked for, so that rollouts build no events."""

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
        viewers = (None, *range(start.game.players))
        origins = {
            seat: InformationState("spectator" if seat is None else f"seat {seat}", start) for seat in viewers
        }
        return cls(start.clone(), origins, [])

    def apply(self, action: int) -> None:
        self.state.apply(action)
        self.actions.append(action)

    def recalled(self, seat: int | None) -> str:
        """A line for each move so far, with all that this viewer has learnt from it."""
        known = self.memories[seat]
        if known.moves < len(self.actions):
            state = known.state.clone()
            lines = [_play_and_describe(state, action, seat) for action in self.actions[known.moves :]]
            known = InformationState("\n".join([known.text, *lines]), state, len(self.actions))
            self.memories = {**self.memories, seat: known}
        return known.text

    def resampled(self, seat: int, rng: Random) -> History:
        """A new deal of the secrets, with no moves behind it. The others keep only their public past."""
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
    """Make the move. Another's move may be a secret, so only its events and the view after it count."""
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
    """Of the view, because some open things, such as a card that is laid out, come without an event."""
    return "#" + hashlib.blake2b(compact_json(state.view(seat)).encode(), digest_size=8).hexdigest()
