"""Features for the sight lines that a seat could score in the rest of this turn, and in its next one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Features
from spieltisch.core.util.bits import has_bit
from spieltisch.games.topoum.ai.moles import Moles, has_another_turn, may_still_step
from spieltisch.games.topoum.pack.codes import DIRECTIONS, NOBODY, NONE, Mark
from spieltisch.games.topoum.rules.sight import line_points, tile_points

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


class Lines:
    """The features of one seat, by their place in their block. A pair is two of its moles."""

    # What the pairs could score in the next turn, if each mole steps at most once.
    NEXT_SUM: Final = 0
    NEXT_BEST: Final = 1
    NEXT_SECOND: Final = 2
    NEXT_PAIRS: Final = 3
    # The same for the rest of this turn, beyond what they score as they stand.
    NOW_SUM: Final = 4
    NOW_BEST: Final = 5
    # What the moles see, in points: in all, at best, and at best up to a bare hex where a mole could enter.
    VIEW_SUM: Final = 6
    VIEW_BEST: Final = 7
    ENTRY_BEST: Final = 8
    # The best straight rows of tiles through the moles, and what lies beyond a mole that blocks a view.
    ROW_SUM: Final = 9
    ROW_BEST: Final = 10
    BLOCKED: Final = 11
    OPEN_SIDES: Final = 12
    COUNT: Final = 13


def describe_lines(state: TopoumState, seat: i64, moles: Moles, features: Features) -> None:
    """It also fills in the `worth` of the seat's moles."""
    block = features.block(Lines.COUNT)
    goes_on = has_another_turn(state, seat)
    describe_pairs(state, seat, moles, block, goes_on, features)
    if goes_on or state.is_mid_turn(seat):
        describe_views(state, seat, moles, block, features)


def describe_pairs(
    state: TopoumState, seat: i64, moles: Moles, block: i64, goes_on: bool, features: Features
) -> None:
    best: i64 = 0
    second: i64 = 0
    best_now: i64 = 0
    for one in range(moles.count):
        for other in range(one if moles.owner[one] == seat else 0):
            if moles.owner[other] != seat:
                continue
            next_turn, now = best_lines(state, seat, moles, one, other)
            features.add(block + Lines.NOW_SUM, float(now))
            best_now = max(best_now, now)
            if goes_on and next_turn:
                features.add(block + Lines.NEXT_SUM, float(next_turn))
                features.add(block + Lines.NEXT_PAIRS, 1.0)
                second, best = max(second, min(best, next_turn)), max(best, next_turn)
                moles.worth[one] = max(moles.worth[one], next_turn)
                moles.worth[other] = max(moles.worth[other], next_turn)
    features.add(block + Lines.NEXT_BEST, float(best))
    features.add(block + Lines.NEXT_SECOND, float(second))
    features.add(block + Lines.NOW_BEST, float(best_now))


def best_lines(state: TopoumState, seat: i64, moles: Moles, one: i64, other: i64) -> tuple[i64, i64]:
    """The best line of two moles in their next turn, and what the rest of this turn could add to theirs."""
    start, end = moles.hex_of(one), moles.hex_of(other)
    one_is_ready, other_is_ready = may_still_step(state, start), may_still_step(state, end)
    standing = max(i64(0), line_points(state, seat, start, end, False))
    next_turn = standing if state.content.all_lines else 0
    if not (state.content.all_lines or has_bit(state.marks[start] | state.marks[end], Mark.MOVED)):
        standing = 0
    now = standing
    for first in range(moles.place_count[one]):
        at = moles.place(one, first)
        for second in range(i64(first == 0), moles.place_count[other]):
            to = moles.place(other, second)
            if state.content.grid.direction(at, to) == NONE:
                continue
            points = line_of_movers(state, seat, at, to, start, end)
            next_turn = max(next_turn, points)
            if (first == 0 or one_is_ready) and (second == 0 or other_is_ready):
                now = max(now, points)
    return next_turn, now - standing


def line_of_movers(state: TopoumState, seat: i64, one: i64, other: i64, left: i64, also_left: i64) -> i64:
    """The points of a straight line, once its two moles have left the hexes `left` and `also_left`."""
    grid, points = state.content.grid, i64(0)
    direction = grid.direction(one, other)
    at = grid.next_hex(one, direction)
    while at != other:
        if state.height[at] == 0 or (state.mole[at] != NOBODY and at not in (left, also_left)):
            return 0
        points += tile_points(state, seat, at)
        at = grid.next_hex(at, direction)
    if state.content.count_ends:
        points += tile_points(state, seat, one) + tile_points(state, seat, other)
    return points


def describe_views(state: TopoumState, seat: i64, moles: Moles, block: i64, features: Features) -> None:
    grid = state.content.grid
    best_view: i64 = 0
    best_entry: i64 = 0
    best_row: i64 = 0
    for mole in range(moles.count):
        if moles.owner[mole] != seat:
            continue
        start = moles.hex_of(mole)
        views: i64 = 0
        blocked: i64 = 0
        open_sides: i64 = 0
        own_row: i64 = 0
        for axis in range(i64(DIRECTIONS // 2)):
            row = tile_points(state, seat, start)
            for direction in range(axis, i64(DIRECTIONS), DIRECTIONS // 2):
                seen, beyond, at = look_along(state, seat, start, direction)
                views, blocked, row = views + seen, blocked + beyond, row + seen + beyond
                best_view = max(best_view, seen)
                if at != NONE and beyond == 0:
                    best_entry = max(best_entry, seen)
                    open_sides += i64(at == grid.next_hex(start, direction))
            own_row = max(own_row, row)
        best_row = max(best_row, own_row)
        features.add(block + Lines.VIEW_SUM, float(views))
        features.add(block + Lines.BLOCKED, float(blocked))
        features.add(block + Lines.OPEN_SIDES, float(open_sides))
        features.add(block + Lines.ROW_SUM, float(own_row))
    features.add(block + Lines.VIEW_BEST, float(best_view))
    features.add(block + Lines.ENTRY_BEST, float(best_entry if state.reserve[seat] else 0))
    features.add(block + Lines.ROW_BEST, float(best_row))


def look_along(state: TopoumState, seat: i64, start: i64, direction: i64) -> tuple[i64, i64, i64]:
    """The points of the tiles up to the first mole, those from there on, and the bare hex at their end."""
    grid = state.content.grid
    seen: i64 = 0
    beyond: i64 = 0
    at = grid.next_hex(start, direction)
    while at != NONE and state.height[at]:
        if beyond or state.mole[at] != NOBODY:
            beyond += tile_points(state, seat, at)
        else:
            seen += tile_points(state, seat, at)
        at = grid.next_hex(at, direction)
    return seen, beyond, at
