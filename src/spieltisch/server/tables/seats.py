"""Who sits at a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from spieltisch.core.state import OVER, State

Colour = Literal["red", "blue", "yellow", "purple"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
Departure = Literal["resigned", "left"]
DELETED_PERSON = "deleted"
"""In place of the token's hash, at a seat whose person has been deleted. No token opens it."""


@dataclass(frozen=True)
class Seat:
    """A person or a bot. A seat that was handed over to a bot keeps its person's name and token."""

    name: str | None = None
    bot: str | None = None
    token_hash: str | None = None
    hold: bool | None = None
    """Whether this person's turns are held. None leaves it to the table's setting."""
    colour: Colour | None = None
    departure: Departure | None = None
    """Set while a bot has the seat because its person has given it up."""

    def holds(self, table_hold: bool) -> bool:
        return table_hold if self.hold is None else self.hold

    def as_json(self) -> dict[str, str | None]:
        return {"bot": self.bot} if self.bot else {"name": self.name}

    def as_it_began(self) -> "Seat":
        """The seat without a bot that has taken over from its person."""
        return replace(self, bot=None, departure=None) if self.token_hash else self


def plays_alone(seats: Sequence[Seat]) -> bool:
    """Whether the table began with exactly one person. Such a table gives hints by default."""
    return sum(seat.token_hash is not None for seat in seats) == 1


def colours_of(chosen: Sequence[Colour | None]) -> list[Colour]:
    """All colours in the order of the seats: the chosen one, else the seat's usual one, else a free one."""
    wanted = [*chosen, *[None] * len(COLOURS)][: len(COLOURS)]
    kept = [own or (None if usual in wanted else usual) for own, usual in zip(wanted, COLOURS, strict=True)]
    free = (colour for colour in COLOURS if colour not in kept)
    return [colour or next(free) for colour in kept]


def forfeits(seats: Sequence[Seat]) -> list[int]:
    """The seats of those who have resigned or left. Leaving costs nothing once all others have resigned."""
    remaining = [number for number, seat in enumerate(seats) if seat.departure != "resigned"]
    last = remaining if len(remaining) == 1 < len(seats) else []
    return [number for number, seat in enumerate(seats) if seat.departure and number not in last]


def winners_of(state: State, seats: Sequence[Seat]) -> list[int]:
    """The game's winners. Whoever has forfeited cannot win, whatever a bot has made of their seat."""
    gone = forfeits(seats)
    if not gone or state.actor != OVER:
        return state.winners
    ranks = {seat: state.rank(seat) for seat in range(len(state.scores)) if seat not in gone}
    return [seat for seat, rank in ranks.items() if rank == max(ranks.values())]
