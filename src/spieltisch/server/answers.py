"""The bodies of answers. All that a token learns of a table through the API is put together here."""

import functools
from collections.abc import Sequence
from typing import Any, NotRequired

from typing_extensions import TypedDict

from spieltisch.core.box import Box
from spieltisch.core.scene import Scene
from spieltisch.core.state import OVER
from spieltisch.server.seats import english_names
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
    seats: list[Invitation]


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
    }


def _log_page(table: Table, viewer: int | None, since: int | None) -> list[LogEntry]:
    """Entries count from 1 among those that the viewer sees, so that no gap shows a hidden one."""
    log, scene = table.log(viewer), _scene(table.game.box)
    names = [*english_names(table.seats), *(scene.opponents(table.game) if scene else ())]
    start = max(0, len(log) - LOG_PAGE) if since is None else since
    page = []
    for index, event in enumerate(log[start : start + LOG_PAGE], start + 1):
        entry: Any = {"index": index, **event.as_json()}
        if scene is not None:
            entry["text"] = scene.tell(table.game, event, names, "en")
        page.append(entry)
    return page


@functools.cache
def _scene(box: Box) -> Scene | None:
    return box.scene()
