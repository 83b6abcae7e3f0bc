"""Groups of balloons within a region, and what they score (V10)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.core.events import Event
from spieltisch.core.util.hex_sets import (
    HexSet,
    joined,
    size_of,
)
from spieltisch.games.havalandi.pack.codes import TERRAIN_NAMES
from spieltisch.games.havalandi.pack.content import Board

if TYPE_CHECKING:
    from spieltisch.games.havalandi.rules.state import HavalandiState

SMALLEST_GROUP: Final = 3


def group_at(board: Board, balloons: HexSet, site: i64) -> HexSet:
    """`site` and those of a seat's balloons that are joined to it within its region."""
    return joined(board.region_links, site, balloons)


def group_points(size: i64) -> i64:
    """A group scores its size each time it grows, from three balloons on."""
    return size if size >= SMALLEST_GROUP else i64(0)


def score_group(state: HavalandiState, site: i64) -> None:
    board = state.board
    group = group_at(board, state.balloons(state.turn), site)
    points = group_points(size_of(group))
    state.points[state.turn] += points
    if points and state.telling():
        facts = {"sites": board.sorted_names(group), "terrain": TERRAIN_NAMES[board.terrain[site]]}
        state.tell(Event("group", state.turn, points, facts))
