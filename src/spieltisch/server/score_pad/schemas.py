"""The API's models for score pads."""

from typing import Annotated, Any

from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from spieltisch.core.score_pad import Asked
from spieltisch.server.http.names import Name
from spieltisch.server.http.schemas import RequestBody

MOST_SEATS = 20

Entries = Annotated[
    dict[str, Any], Field(max_length=100, description="By the key of a question. Any may be left out.")
]


class SeatEntered(RequestBody):
    name: Name
    entries: Entries = Field(default_factory=dict)


class SheetEntered(RequestBody):
    players: StrictInt
    seats: Annotated[
        list[SeatEntered],
        Field(max_length=MOST_SEATS, description="The players, and then the opponents that the rules run."),
    ]
    table: Entries = Field(default_factory=dict)
    pack: Annotated[str | None, Field(max_length=64, description="The id of an uploaded pack.")] = None


class QuestionSeen(TypedDict):
    key: str
    label: str
    kind: str
    asked: Asked
    least: int
    most: int
    default: int
    options: list[str]


class RowSeen(TypedDict):
    source: str
    label: str
    points: list[int]


class DoubtSeen(TypedDict):
    """An impossible count. It is scored all the same."""

    question: str
    seat: int | None
    text: str


class TallySeen(TypedDict):
    """The points by source and in all, and the places after the tie-breaks."""

    rows: list[RowSeen]
    scores: list[int]
    places: list[int]
    winners: list[int]
    doubts: list[DoubtSeen]
