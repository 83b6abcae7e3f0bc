"""How far a player has followed a hint. Positions are compared, so the order of moves may differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from spieltisch.core.state import CHANCE, State
from spieltisch.lab.clicks import positions_along


@dataclass(frozen=True)
class Progress:
    status: Literal["following", "left", "paused", "done"]
    """`paused` is after the hint's last move if the turn goes on, and `done` if it is over."""
    rest: tuple[str, ...] = ()
    """While the player is following: the hint's moves that are still to be made."""


def progress(start: State, moves: Sequence[str], played: Sequence[str]) -> Progress:
    """Compare a hint's `moves` with all that were `played` since. Both begin at `start`."""
    positions = [start.dump(), *positions_along(start, moves)]
    state, position = start.clone(), positions[0]
    for index, move in enumerate(played):
        if state.actor != start.actor:
            return Progress("left")
        state.play(move)
        if (position := state.dump()) == positions[-1]:
            return Progress("paused" if _turn_goes_on(start.actor, state, played[index + 1 :]) else "done")
    if position in positions:
        return Progress("following", tuple(moves[positions.index(position) :]))
    return Progress("left")


def _turn_goes_on(seat: int, state: State, played: Sequence[str]) -> bool:
    """Whether `seat` is to move after `played`, and no turn has ended on the way."""
    for move in played:
        if state.actor != seat and (state.actor != CHANCE or state.between_turns()):
            return False
        state.play(move)
    return state.actor == seat
