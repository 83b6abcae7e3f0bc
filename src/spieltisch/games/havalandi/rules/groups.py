"""Groups of balloons within a region, and what they score (V10)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.events import Event
from spieltisch.games.havalandi.pack.codes import TERRAIN_NAMES
from spieltisch.games.havalandi.pack.content import Board, joined_balloons

if TYPE_CHECKING:
    from spieltisch.games.havalandi.rules.state import HavalandiState

SMALLEST_GROUP: Final = 3


def group_at(board: Board, holders: vec[i64], seat: i64, site: i64) -> vec[i64]:
    """`site` and the seat's balloons that are joined to it within its region."""
    return joined_balloons(board.touching_in_region, holders, seat, site)


def group_points(size: i64) -> i64:
    """A group scores its size each time it grows, from three balloons on."""
    return size if size >= SMALLEST_GROUP else 0


def score_group(state: HavalandiState, site: i64) -> None:
    board = state.board
    group = group_at(board, state.holders, state.turn, site)
    points = group_points(len(group))
    state.points[state.turn] += points
    if points and state.telling():
        facts = {"sites": board.sorted_names(group), "terrain": TERRAIN_NAMES[board.terrain[site]]}
        state.tell(Event("group", state.turn, points, facts))
