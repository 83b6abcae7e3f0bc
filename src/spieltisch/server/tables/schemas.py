"""The API's models for tables. Their class names are public, as OpenAPI schema names."""

from dataclasses import replace
from typing import Annotated, Any, Literal, NotRequired, Self

from pydantic import (
    Field,
    StrictBool,
    StrictInt,
    field_validator,
    model_validator,
)
from typing_extensions import TypedDict

from spieltisch.core.errors import quoted
from spieltisch.core.i18n import LANGUAGES
from spieltisch.server.http.names import LONGEST_NAME, Name
from spieltisch.server.http.schemas import RequestBody
from spieltisch.server.packs.schemas import PackInPlay
from spieltisch.server.tables import messages
from spieltisch.server.tables.options import TableOptions
from spieltisch.server.tables.real_table.requests import Kind
from spieltisch.server.tables.seats import Colour
from spieltisch.server.tables.turns import STAND_IN

MOST_SEATS = 16
MOST_MOVES = 200
SHORTEST_TURN, LONGEST_TURN = 60, 7 * 24 * 3600


class SeatWanted(RequestBody):
    name: Name | None = None
    screen: Annotated[str, Field(max_length=LONGEST_NAME, coerce_numbers_to_str=True)] | None = None
    bot: str | None = None
    colour: Annotated[Colour | None, Field(description="By default it follows from the seat's number.")] = (
        None
    )

    @model_validator(mode="after")
    def _person_or_bot(self) -> Self:
        if (self.name is None) == (self.bot is None):
            raise ValueError("a seat has either a `name` or a `bot`.")
        if self.bot is not None and self.screen is not None:
            raise ValueError("a bot has no `screen`.")
        return self


class OptionsWanted(RequestBody):
    """The fields that every request for a new table has."""

    hold: StrictBool = False
    auto_moves: Annotated[
        StrictBool, Field(description="Whether the server also makes moves whose choice cannot matter.")
    ] = False
    hold_last_move: Annotated[
        StrictBool,
        Field(description="Whether the move that ends the game is held, so that it can be undone."),
    ] = False

    @property
    def table_options(self) -> TableOptions:
        return TableOptions(self.auto_moves, self.hold_last_move)


class TableWanted(OptionsWanted):
    game: str
    options: dict[str, Any] = Field(default_factory=dict)
    seats: Annotated[list[SeatWanted], Field(max_length=MOST_SEATS)] = Field(default_factory=list)
    shuffle: StrictBool = False
    hints: StrictBool | None = None
    lesson: str | None = None
    rules: Annotated[
        StrictInt | None, Field(description="The revision of the rules. By default the newest.")
    ] = None
    pack: Annotated[
        str | None, Field(description="The id of an uploaded pack. `options` may hold it too.")
    ] = None
    turn_seconds: Annotated[
        StrictInt | None,
        Field(ge=SHORTEST_TURN, le=LONGEST_TURN, description="After this, a bot makes the turn."),
    ] = None
    listed: Annotated[StrictBool, Field(description="Whether everyone on the server can find it.")] = False
    match: Annotated[StrictBool, Field(description="Whether it is the first game of a match.")] = False
    chance: Annotated[
        Literal["drawn", "entered"],
        Field(description="With `entered`, people enter the rolls and draws of a game on cardboard."),
    ] = "drawn"

    @property
    def table_options(self) -> TableOptions:
        return replace(
            super().table_options,
            turn_seconds=self.turn_seconds,
            listed=self.listed,
            chance=self.chance,
            origin="new" if self.lesson is None else "lesson",
            earlier_scores=() if self.match and len(self.seats) > 1 else None,
        )

    @model_validator(mode="after")
    def _own_colours(self) -> Self:
        chosen = [seat.colour for seat in self.seats if seat.colour]
        if len(set(chosen)) < len(chosen):
            raise ValueError(messages.SAME_COLOUR())
        return self

    @model_validator(mode="after")
    def _real_table(self) -> Self:
        if self.chance == "entered" and (self.lesson is not None or self.turn_seconds is not None):
            raise ValueError("a table with `chance: entered` has no `lesson` and no `turn_seconds`.")
        return self

    @model_validator(mode="after")
    def _pack_among_options(self) -> Self:
        for key in [key for key in self.options if key.strip().lower() == "pack"]:
            pack = self.options.pop(key)
            if not isinstance(pack, str | None):
                raise ValueError(f"`pack` is the id of an uploaded pack, not {quoted(pack)}.")
            if pack is not None:
                if self.pack not in (None, pack):
                    raise ValueError("`pack` is given twice, with different ids. Give one.")
                object.__setattr__(self, "pack", pack)
        return self

    @model_validator(mode="after")
    def _seats_or_lesson(self) -> Self:
        if self.lesson is None and "seats" not in self.model_fields_set:
            raise ValueError("'seats' is missing.")
        if self.lesson is not None and (self.options or self.shuffle or self.hints is False):
            raise ValueError("a lesson settles `options`, `shuffle` and `hints` itself. Leave them out.")
        if self.lesson is not None and self.pack is not None:
            raise ValueError("a lesson plays with the built-in pack. Leave `pack` out.")
        if self.lesson is not None and self.rules is not None:
            raise ValueError("a lesson plays by the newest rules. Leave `rules` out.")
        return self


class AtVersion(RequestBody):
    version: StrictInt


class Choice(AtVersion):
    move: str | None = None
    moves: Annotated[list[str], Field(min_length=1, max_length=MOST_MOVES)] | None = None
    hold: Annotated[StrictBool, Field(description="With false, no hold follows, unless the game ends.")] = (
        True
    )

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if (self.move is None) == (self.moves is None):
            raise ValueError("give either `move` or `moves`.")
        return self

    @property
    def texts(self) -> list[str]:
        return self.moves or [self.move or ""]


class HoldSetting(RequestBody):
    hold: StrictBool
    own: Annotated[StrictBool, Field(description="Whether it is for your seats alone.")] = False


class HandOver(RequestBody):
    bot: str


class Leaving(RequestBody):
    bot: str = STAND_IN
    resign: StrictBool = False


class ClaimWanted(RequestBody):
    token: str
    sure: Annotated[StrictBool, Field(description="Whether you want it although you play or host here.")] = (
        False
    )


class Claimed(TypedDict):
    outcome: Literal["yours", "ask", "borrowed"]
    seats: list[int]


class MatchSeen(TypedDict):
    """`scores` has a row for each finished game, in the order of this table's seats."""

    number: int
    games: int
    scores: list[list[int]]
    totals: list[int]
    winners: list[int]


class ScreenWanted(RequestBody):
    """The state of a page that affects its drawing. `rendering.drawing.Screen` explains most of it."""

    lang: str = LANGUAGES[0]
    number: Annotated[int, Field(ge=0, lt=2**53)] = 0
    """The page's own count of its requests, which the socket repeats with each drawing."""
    pick: str = ""
    picked_at: int | None = None
    """The only version at which `pick` applies."""
    present: int | None = None
    covered: bool = False
    whole_log: bool = False
    step: int = 0
    hinted_at: int | None = None
    """The version at which the hints were given, of which `followed` is one."""
    followed: int = 0

    @field_validator("lang")
    @classmethod
    def _spoken(cls, lang: str) -> str:
        if lang not in LANGUAGES:
            raise ValueError(f"the languages are {', '.join(LANGUAGES)}.")
        return lang


class Greeting(RequestBody):
    """The first message that a client sends on a table's WebSocket."""

    token: str | None = None
    screen: ScreenWanted | None = None
    hidden: bool = False
    """Whether the page is out of sight, so that its player is to get turn notices."""


class Invitation(TypedDict, total=False):
    name: str
    token: str
    url: str
    bot: str


class NewTable(TypedDict):
    id: str
    host_token: str
    watch_url: str
    seats: list[Invitation]


class NewLink(TypedDict):
    token: str
    url: str


class Rematch(TypedDict):
    id: str


class HintGiven(TypedDict):
    moves: list[str]
    chance: float
    reason: str
    steps: list[str]
    marks: list[str]


class Hints(TypedDict):
    version: int
    hints: list[HintGiven]


class LogEntry(TypedDict):
    index: int
    kind: str
    seat: int | None
    points: int
    facts: dict[str, Any]
    text: NotRequired[str]
    time: NotRequired[int | None]


class RealTableSeen(TypedDict):
    """`named` and `unnamed` are about the face-down cards of each seat in `you`."""

    waits_for: Kind | None
    seat: int | None
    steps: list[str]
    named: list[list[str]]
    unnamed: list[int]


class TableSeen(TypedDict):
    version: int
    game: str
    options: dict[str, Any]
    pack: PackInPlay
    seats: list[dict[str, str | None]]
    you: list[int]
    actor: int
    moves: list[str]
    view: dict[str, Any]
    log: list[LogEntry]
    scores: list[int]
    winners: list[int]
    over: bool
    hold: bool
    held: bool
    undo: bool
    rematch: str | None
    hints: bool
    lesson: str | None
    colours: list[Colour]
    resigned: list[int]
    turn_seconds: int | None
    deadline: int | None
    match: MatchSeen | None
    real_table: NotRequired[RealTableSeen]
