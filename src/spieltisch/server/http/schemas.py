"""The shapes of answers, as the OpenAPI description gives them."""

from typing import Any, NotRequired

from typing_extensions import TypedDict

from spieltisch.server.packs.schemas import PackInPlay


class Problem(TypedDict):
    detail: str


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


class Health(TypedDict):
    status: str
    version: str


class LogEntry(TypedDict):
    index: int
    kind: str
    seat: int | None
    points: int
    facts: dict[str, Any]
    text: NotRequired[str]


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
