"""The API's models for lists of tables."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from spieltisch.server.http.schemas import RequestBody
from spieltisch.server.tables.seats import Colour

MOST_TOKENS = 200


class SeatListed(TypedDict):
    """A seat with neither a `name` nor a `bot` is open."""

    name: str | None
    bot: str | None
    colour: Colour


class TableListed(TypedDict):
    """`changed` and `deadline` are seconds since 1970. `awaited` is the seat whose person is to move."""

    id: str
    game: str
    status: Literal["open", "running", "finished"]
    origin: str | None
    chance: str
    seats: list[SeatListed]
    opponents: list[str]
    you: list[int]
    awaited: int | None
    scores: list[int]
    winners: list[int]
    changed: int
    deadline: int | None


class MyTables(TypedDict):
    """`waiting` has those at which you are to move. `more` counts the finished ones on later pages."""

    waiting: list[TableListed]
    running: list[TableListed]
    finished: list[TableListed]
    more: int


class NewsWanted(RequestBody):
    """The first message on the socket for lists."""

    token: str | None = None
    watch: str | None = None


class TableTokens(RequestBody):
    id: str
    tokens: Annotated[list[str], Field(max_length=2, description="A seat's, the host's, or both.")]


class Belongings(RequestBody):
    """Tokens from before a browser was a person. `packs` and `records` have them by id."""

    tables: Annotated[list[TableTokens], Field(max_length=MOST_TOKENS)] = Field(default_factory=list)
    packs: Annotated[dict[str, str], Field(max_length=MOST_TOKENS)] = Field(default_factory=dict)
    records: Annotated[dict[str, str], Field(max_length=MOST_TOKENS)] = Field(default_factory=dict)


class Adopted(TypedDict):
    """The tokens that you now hold, and so need no longer keep."""

    tokens: list[str]
