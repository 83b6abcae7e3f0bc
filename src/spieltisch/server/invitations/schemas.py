"""The API's models for invitations."""

from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, StrictBool, model_validator
from typing_extensions import TypedDict

from spieltisch.server.http.names import Name
from spieltisch.server.http.schemas import RequestBody
from spieltisch.server.tables.schemas import MOST_SEATS, SeatWanted, TableWanted
from spieltisch.server.tables.seats import Colour


class InvitedSeat(NamedTuple):
    """It is open without a name and a bot. With a name but no person, it will get a private link."""

    name: str | None = None
    bot: str | None = None
    screen: str | None = None
    colour: Colour | None = None
    person_id: str | None = None

    @property
    def is_open(self) -> bool:
        return not (self.name or self.bot)


class StoredInvitation(NamedTuple):
    id: str
    host_id: str
    request: dict[str, Any]
    """That for the table, without its seats."""
    seats: list[InvitedSeat]


class SeatOffered(SeatWanted):
    open: StrictBool = False
    mine: Annotated[StrictBool, Field(description="Whether the host plays it.")] = False

    @model_validator(mode="after")
    def _person_or_bot(self) -> Self:
        if [self.name is not None, self.bot is not None, self.open].count(True) != 1:
            raise ValueError("a seat has a `name` or a `bot`, or is `open`.")
        if self.name is None and (self.mine or self.screen is not None):
            raise ValueError("only a seat with a `name` has `mine` or a `screen`.")
        return self


class InvitationWanted(TableWanted):
    seats: Annotated[list[SeatOffered], Field(max_length=MOST_SEATS)]  # type: ignore[assignment]

    @model_validator(mode="after")
    def _open_seat(self) -> Self:
        if self.lesson is not None or not any(seat.open for seat in self.seats):
            raise ValueError("an invitation has an `open` seat, and no `lesson`.")
        return self


class Joining(RequestBody):
    name: Annotated[Name | None, Field(description="By default your own.")] = None
    colour: Colour | None = None


class Starting(RequestBody):
    bot: Annotated[str | None, Field(description="For the open seats. Null plays without them.")] = None


class InvitedSeatSeen(TypedDict):
    name: str | None
    bot: str | None
    colour: Colour
    you: bool
    guest: bool


class InvitationSeen(TypedDict):
    """Once it starts, the table has the same `id`."""

    id: str
    url: str
    game: str
    options: dict[str, Any]
    pack: str | None
    turn_seconds: int | None
    hints: bool | None
    match: bool
    listed: bool
    shuffle: bool
    host: bool
    seats: list[InvitedSeatSeen]
