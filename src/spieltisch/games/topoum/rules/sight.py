"""Sight lines (T9, T17)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.util.bits import has_bit
from spieltisch.core.util.hex_sets import members
from spieltisch.games.topoum.pack.codes import (
    NOBODY,
    NONE,
    Mark,
)
from spieltisch.games.topoum.rules.field import mole_hexes

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def tile_points(state: TopoumState, seat: i64, at: i64) -> i64:
    """A point for each level, and one more for your own base."""
    return state.height[at] + (state.content.own_base_points if state.colour[at] == seat else i64(0))


def line_points(
    state: TopoumState, seat: i64, one: i64, other: i64, over_moles: bool, absent: i64 = NONE
) -> i64:
    """What the line between two hexes scores, or NONE if there is none. A mole on `absent` is ignored."""
    grid = state.content.grid
    direction = grid.direction(one, other)
    if direction == NONE:
        return NONE
    points = (
        tile_points(state, seat, one) + tile_points(state, seat, other)
        if state.content.count_ends
        else i64(0)
    )
    at = grid.next_hex(one, direction)
    while at != other:
        if state.height[at] == 0 or (state.mole[at] != NOBODY and at != absent and not over_moles):
            return NONE
        points += tile_points(state, seat, at)
        at = grid.next_hex(at, direction)
    return points


def moles_of(state: TopoumState, seat: i64) -> vec[i64]:
    return members(mole_hexes(state, seat))


def scoring_line(state: TopoumState, one: i64, other: i64) -> i64:
    """What two moles of the player would score if the turn ended now."""
    marks = state.marks[one] | state.marks[other]
    if not (has_bit(marks, Mark.MOVED) or state.content.all_lines):
        return 0
    return max(i64(0), line_points(state, state.turn, one, other, has_bit(marks, Mark.PERISCOPE)))


def sight_points(state: TopoumState) -> i64:
    moles = moles_of(state, state.turn)
    total: i64 = 0
    for second in range(len(moles)):
        for first in range(second):
            total += scoring_line(state, moles[first], moles[second])
    return total


def scoring_lines(state: TopoumState) -> list[tuple[int, int, int]]:
    """The parts of `sight_points`: each line's two hexes and its points."""
    moles = list(moles_of(state, state.turn))
    pairs = [(one, other) for at, other in enumerate(moles) for one in moles[:at]]
    return [
        (one, other, scoring_line(state, one, other))
        for one, other in pairs
        if scoring_line(state, one, other)
    ]


def score_sight(state: TopoumState) -> None:
    state.points[state.turn] += sight_points(state)
    if state.telling():
        for one, other, points in scoring_lines(state):
            state.report("line", {"from": state.hex_name(one), "to": state.hex_name(other)}, points)
