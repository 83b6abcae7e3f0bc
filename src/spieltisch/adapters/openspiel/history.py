"""A position with the moves that led to it, and what each seat remembers of them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from spieltisch.core.state import CHANCE, State

compact = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True)
class Memory:
    """A viewer's information state after so many moves of a trail. Clones share it, so it never changes."""

    text: str
    state: State
    moves: int = 0


class Trail:
    """Memories catch up only when asked for, so that rollouts build no events."""

    __slots__ = ("actions", "memories", "origins", "state")

    def __init__(self, state: State, origins: Mapping[int | None, Memory], actions: list[int]) -> None:
        self.state = state
        self.origins = origins
        self.actions = actions
        self.memories = origins

    @classmethod
    def opening(cls, start: State) -> Trail:
        viewers = (None, *range(start.game.players))
        origins = {seat: Memory("spectator" if seat is None else f"seat {seat}", start) for seat in viewers}
        return cls(start.clone(), origins, [])

    def apply(self, action: int) -> None:
        self.state.apply(action)
        self.actions.append(action)

    def recalled(self, seat: int | None) -> str:
        """A line for each move so far, with all that this viewer has learnt from it."""
        memory = self.memories[seat]
        if memory.moves < len(self.actions):
            state = memory.state.clone()
            lines = [_witnessed(state, action, seat) for action in self.actions[memory.moves :]]
            memory = Memory("\n".join([memory.text, *lines]), state, len(self.actions))
            self.memories = {**self.memories, seat: memory}
        return memory.text

    def resampled(self, seat: int, rng: Random) -> Trail:
        """A new deal of the secrets, with no moves behind it. The others keep only their public past."""
        twin, public = self.state.resample(seat, rng), self.recalled(None)
        origins = {None: Memory(public, twin), seat: Memory(self.recalled(seat), twin)}
        for other in set(range(twin.game.players)) - {seat}:
            origins[other] = Memory(f"{public}\nseat {other} is dealt anew {_digest(twin, other)}", twin)
        return Trail(twin.clone(), origins, [])

    def copy(self) -> Trail:
        twin = Trail(self.state.clone(), self.origins, self.actions[:])
        twin.memories = self.memories
        return twin

    def __deepcopy__(self, memo: object) -> Trail:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return (Trail, (self.state, self.origins, self.actions))


def _witnessed(state: State, action: int, seat: int | None) -> str:
    """Make the move. Another's move may be a secret, so only its events and the view after it count."""
    actor, move = state.actor, state.game.texts[action]
    mover = "chance" if actor == CHANCE else actor
    if not state.game.box.secrets:
        state.step(action)
        return f"{mover}: {move}"
    events = [
        compact([event.kind, event.seat, event.points, event.facts])
        for event in state.narrate(action)
        if event.seen_by(seat)
    ]
    return " ".join([f"{mover}:", *([move] if actor == seat else []), *events, _digest(state, seat)])


def _digest(state: State, seat: int | None) -> str:
    """Of the view, because some open things, such as a card that is laid out, come without an event."""
    return "#" + hashlib.blake2b(compact(state.view(seat)).encode(), digest_size=8).hexdigest()
