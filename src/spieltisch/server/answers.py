"""The bodies of answers. All that a token learns of a table through the API is put together here."""

import functools
import weakref
from collections.abc import Sequence
from typing import Any, NotRequired

from typing_extensions import TypedDict

from spieltisch.core.box import Box
from spieltisch.core.events import Event
from spieltisch.core.scene import Scene
from spieltisch.core.state import OVER
from spieltisch.server.seats import Seat, english_names
from spieltisch.server.table import Table

LOG_PAGE = 50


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


def table_seen(table: Table, seats: Sequence[int], since: int | None = None) -> TableSeen:
    state, viewer = table.state, table.viewer(seats)
    return {
        "version": table.version,
        "game": table.game.name,
        "options": table.game.options,
        "seats": [seat.as_json() for seat in table.seats],
        "you": list(seats),
        "actor": state.actor,
        "moves": state.moves() if state.actor in seats else [],
        "view": state.view(viewer),
        "log": _log_page(table, viewer, since),
        "scores": state.scores,
        "winners": state.winners,
        "over": state.actor == OVER,
        "hold": table.hold,
        "held": table.held,
        "undo": table.may_undo(seats),
        "rematch": table.rematch,
    }


def _log_page(table: Table, viewer: int | None, since: int | None) -> list[LogEntry]:
    """Entries count from 1 among those that the viewer sees, so that no gap shows a hidden one."""
    log, teller = table.log(viewer), _tellers.get(table)
    if teller is None or teller.seats != table.seats:
        teller = _tellers[table] = _Teller(table)
    start = max(0, len(log) - LOG_PAGE) if since is None else since
    page: list[Any] = [
        {"index": index, **teller.entry(event)}
        for index, event in enumerate(log[start : start + LOG_PAGE], start + 1)
    ]
    return page


class _Teller:
    """Puts a table's events into English. It remembers the latest, which every answer repeats."""

    def __init__(self, table: Table) -> None:
        self.seats: tuple[Seat, ...] = table.seats
        self._game = table.game
        self._scene = scene = _scene(table.game.box)
        self._names = [*english_names(table.seats), *(scene.opponents(table.game) if scene else ())]
        # Events cannot be hashed. Each is kept beside its entry, so that no other takes its id.
        self._told: dict[int, tuple[Event, dict[str, Any]]] = {}

    def entry(self, event: Event) -> dict[str, Any]:
        if id(event) not in self._told:
            if len(self._told) >= 3 * LOG_PAGE:
                del self._told[next(iter(self._told))]
            self._told[id(event)] = (event, event.as_json() | self._text(event))
        return self._told[id(event)][1]

    def _text(self, event: Event) -> dict[str, str]:
        if event.kind == "new-link":
            return {"text": f"The host gives {self.seats[event.seat].name} a new link."}
        if event.kind == "hand-over":
            name, level = self.seats[event.seat].name, event.facts["bot"]
            return {"text": f"The host hands the seat of {name} to the {level} bot."}
        return {"text": self._scene.tell(self._game, event, self._names, "en")} if self._scene else {}


_tellers: weakref.WeakKeyDictionary[Table, _Teller] = weakref.WeakKeyDictionary()


@functools.cache
def _scene(box: Box) -> Scene | None:
    return box.scene()
