"""The turn that is under way at a table, for its time limit and its notices."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.core.state import CHANCE, State
from spieltisch.server.tables.seats import Seat

STAND_IN = "medium"
"""The level that plays for a person who has run out of time or has left."""
FIRST_NOTICE_SECONDS = 5
"""A turn that is made within this time costs no look at who is present."""


class Turn(NamedTuple):
    """A person's turn. It lasts through its rolls and draws."""

    seat: int
    began: int
    """In seconds of uptime: when the table began to wait for the seat's person."""
    by_bot: bool = False
    """Whether its time has run out, so that a bot makes the rest of it."""


def bot_to_move(state: State, seats: Sequence[Seat], turn: Turn | None) -> str | None:
    """The bot that has the next move, if one has."""
    if state.actor < 0:
        return None
    return seats[state.actor].bot or (STAND_IN if turn and turn.by_bot else None)


def turn_is_over(seat: int | None, after: State, events: Iterable[Event]) -> bool:
    """Whether a move in this seat's turn, which led to `after` with these events, has ended that turn."""
    passed = after.between_turns() if after.actor == CHANCE else after.actor != seat
    return passed or any(event.starts_turn for event in events)
