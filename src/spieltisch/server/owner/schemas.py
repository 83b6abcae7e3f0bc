"""The API's models for the login and for the owner."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field
from typing_extensions import TypedDict

from spieltisch.server.http.names import Name
from spieltisch.server.http.schemas import RequestBody
from spieltisch.server.standings.schemas import PastSeat

ROWS_A_PAGE = 25

Status = Literal["open", "running", "finished", "unknown"]


class Login(RequestBody):
    password: str


class HostWanted(RequestBody):
    person: Annotated[str, Field(max_length=100, description="The id of a person.")]


class NameWanted(RequestBody):
    name: Name


class Selection(NamedTuple):
    """The part of a list that is asked for."""

    search: str = ""
    page: int = 0

    @property
    def skipped(self) -> int:
        return self.page * ROWS_A_PAGE


class PersonNamed(TypedDict):
    id: str
    name: str


class PersonRow(PersonNamed):
    """`devices` holds their labels, and `seen` is exact to half a day."""

    devices: list[str]
    seen: int | None
    tables: int


class SeatRow(TypedDict):
    name: str | None
    bot: str | None


class PersonAtTable(PersonNamed):
    host: bool


class TableRow(TypedDict):
    """`open` is an invitation. `unknown` is a table of an older release that has not been opened since."""

    id: str
    game: str
    status: Status
    changed: int
    seats: list[SeatRow]
    people: list[PersonAtTable]


class PackRow(TypedDict):
    id: str
    game: str
    name: str
    changed: int
    person: PersonNamed | None


class RecordRow(TypedDict):
    id: str
    bytes: int
    added: int | None
    person: PersonNamed | None


class ResultRow(TypedDict):
    """It has its table's id, unless it was played on `cardboard`. Then `person` has entered it."""

    id: str
    game: str
    finished: int
    cardboard: bool
    person: PersonNamed | None
    seats: list[PastSeat]


class PeopleFound(TypedDict):
    total: int
    rows: list[PersonRow]


class TablesFound(TypedDict):
    total: int
    rows: list[TableRow]


class PacksFound(TypedDict):
    total: int
    rows: list[PackRow]


class RecordsFound(TypedDict):
    total: int
    rows: list[RecordRow]


class ResultsFound(TypedDict):
    total: int
    rows: list[ResultRow]
