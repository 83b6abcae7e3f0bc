"""Which games count, whom each seat is credited to, and its place."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.bots import LEVELS
from spieltisch.core.state import State
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.seats import Seat, forfeits


class Holder(NamedTuple):
    """A person who holds a seat's token."""

    person_id: str
    name: str
    token_hash: str


class Outcome(NamedTuple):
    """How a game has ended for one seat. With neither a person nor a bot's level, it is a guest's."""

    person_id: str | None
    level: str | None
    place: int
    """From 1. Seats that tie share a place."""
    score: int
    won: bool


def counts(ending: TableChange) -> bool:
    options = ending.options
    return (
        options.origin == "new" and options.chance == "drawn" and not ending.hints and len(ending.seats) >= 2
    )


def outcomes_of(state: State, seats: Sequence[Seat], holders: Sequence[Holder]) -> list[Outcome]:
    """One for each score, so an opponent that the rules run is a guest. The earliest holders come first."""
    credited = _credited(seats, holders)
    everyone = [*seats, *[Seat()] * (len(state.scores) - len(seats))]
    gone = forfeits(seats)
    ranks = {number: state.rank(number) for number in range(len(everyone)) if number not in gone}
    outcomes = []
    for number, seat in enumerate(everyone):
        place = 1 + sum(number in gone or rank > ranks[number] for rank in ranks.values())
        handed_over = seat.bot and not seat.departure
        outcomes.append(
            Outcome(
                person_id=None if handed_over else credited.get(number),
                level=seat.bot if seat.token_hash is None and seat.bot in LEVELS else None,
                place=place,
                score=state.scores[number],
                won=place == 1 and number not in gone,
            )
        )
    return outcomes


def _credited(seats: Sequence[Seat], holders: Sequence[Holder]) -> dict[int, str]:
    """The person of each seat that has one. A matching name goes before an earlier claim."""
    credited: dict[int, str] = {}
    for by_name in (True, False):
        for holder in holders:
            own = [number for number, seat in enumerate(seats) if seat.token_hash == holder.token_hash]
            named = [
                number for number in own if (seats[number].name or "").casefold() == holder.name.casefold()
            ]
            free = [number for number in (named if by_name else own[:1]) if number not in credited]
            if free and holder.person_id not in credited.values():
                credited[free[0]] = holder.person_id
    return credited
