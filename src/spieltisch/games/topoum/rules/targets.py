"""Which hexes an effect can be aimed at: what they hold, where they lie, and whether it can be done there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.util.hex_sets import (
    HexSet,
    common,
    first,
    holds,
    is_empty,
    overlap,
    set_at,
    without,
    without_first,
)
from spieltisch.games.topoum.pack.codes import (
    BROWN,
    NEUTRAL,
    NOBODY,
    NONE,
    Do,
    What,
    Where,
    is_players_mole,
)
from spieltisch.games.topoum.pack.content import CompiledEffect
from spieltisch.games.topoum.rules.field import (
    TALLEST,
    find_visitor,
    free_hexes,
    is_base,
    is_free,
    is_protected,
    landing_hex,
    mole_hexes,
    step_destination,
)
from spieltisch.games.topoum.rules.sight import line_points

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def target_hexes(state: TopoumState, effect: CompiledEffect) -> vec[i64]:
    """The effect's targets: clockwise if they must be beside the active mole, and else in rising order."""
    grid, active = state.content.grid, state.active
    hexes, found = candidates(state, effect), vec[i64]()
    if effect.farthest == 1:
        if overlap(hexes, set_at(grid.links, active)):
            for at in grid.touching[active]:
                if holds(hexes, at) and is_target(state, effect, at):
                    found = append(found, at)
        return found
    hexes = common(
        hexes, without(grid.within(active, effect.farthest), grid.within(active, effect.nearest - 1))
    )
    while not is_empty(hexes):
        at, hexes = first(hexes), without_first(hexes)
        if is_target(state, effect, at):
            found = append(found, at)
    return found


def candidates(state: TopoumState, effect: CompiledEffect) -> HexSet:
    """A set that holds all targets, so that `is_target` need not look at every hex."""
    grid, what = state.content.grid, effect.what
    if what == What.ENEMY:
        hexes = without(state.occupied, mole_hexes(state, state.turn))
    elif what in (What.OWN_MOLE, What.MOLE):
        hexes = state.occupied
    elif what == What.BARE:
        hexes = without(grid.all_hexes, state.tiled)
    elif what in (What.TILE, What.MOLELESS_TILE, What.OWN_BASE):
        hexes = state.tiled
    else:
        hexes = free_hexes(state)
    if effect.where in (Where.SIGHT, Where.RUN, Where.LEAP, Where.ONWARD):
        return common(hexes, set_at(grid.lines, state.active))
    return hexes


def is_target(state: TopoumState, effect: CompiledEffect, at: i64) -> bool:
    if not (
        matches_what(state, effect.what, at)
        and matches_where(state, effect, at)
        and can_be_done(state, effect, at)
    ):
        return False
    return effect.bases_around == 0 or bases_around(state, at) >= effect.bases_around


def bases_around(state: TopoumState, at: i64) -> i64:
    bases: i64 = 0
    for near in state.content.grid.touching[at]:
        if is_base(state, near):
            bases += 1
    return bases


def matches_what(state: TopoumState, what: i64, at: i64) -> bool:
    mole, colour = state.mole[at], state.colour[at]
    if what == What.ENEMY:
        return is_players_mole(mole) and mole != state.turn
    if what == What.OWN_MOLE:
        return mole == state.turn
    if what == What.MOLE:
        return mole != NOBODY
    if what == What.BARE:
        return state.height[at] == 0
    if what == What.TILE:
        return state.height[at] > 0
    if what == What.MOLELESS_TILE:
        return state.height[at] > 0 and mole == NOBODY
    if what == What.OWN_BASE:
        return colour == state.turn
    if not is_free(state, at):
        return False
    if what == What.FREE_BASE:
        return colour != NEUTRAL
    return what == What.FREE or colour == (state.turn if what == What.FREE_OWN_BASE else i64(NEUTRAL))


def matches_where(state: TopoumState, effect: CompiledEffect, at: i64) -> bool:
    grid, where, active = state.content.grid, effect.where, state.active
    if where in (Where.NEAR, Where.ANYWHERE):
        return True
    if where == Where.THERE:
        return at == state.last_target
    if where == Where.BESIDE_BASE:
        for near in grid.touching[at]:
            if state.colour[near] == state.turn:
                return True
        return False
    direction = grid.direction(active, at)
    if direction == NONE:
        return False
    if where == Where.SIGHT:
        leaving = find_visitor(state, BROWN) if effect.operation == Do.REPORTER else i64(NONE)
        return line_points(state, state.turn, active, at, False, leaving) != NONE
    between = grid.next_hex(active, direction)
    if where == Where.LEAP:
        return grid.distance(active, at) == 2 and state.mole[between] != NOBODY
    if where == Where.ONWARD:
        last = state.last_target
        return (
            last != NONE
            and grid.direction(active, last) == direction
            and grid.next_hex(last, direction) == at
        )
    # Where.RUN: all hexes on the way are free.
    while between != at and is_free(state, between):
        between = grid.next_hex(between, direction)
    return between == at


def flanking_hexes(state: TopoumState, at: i64) -> vec[i64]:
    """The hexes to either side of a target, as far from the active mole as it is (T13)."""
    grid = state.content.grid
    found = vec[i64](capacity=2)
    for near in grid.touching[at]:
        if grid.distance(state.active, near) == grid.distance(state.active, at):
            found = append(found, near)
    return found


def can_be_done(state: TopoumState, effect: CompiledEffect, at: i64) -> bool:
    """Whether the pieces are at hand (T8), the way is open, and the Red Cross allows it."""
    operation = effect.operation
    if operation in (Do.REMOVE, Do.CAPTURE, Do.DESTROY):
        if effect.flanks:
            for flank in flanking_hexes(state, at):
                if is_protected(state, flank):
                    return False
        return not is_protected(state, at)
    if operation == Do.PUSH:
        return step_destination(state, at, state.content.grid.direction(state.active, at)) != NONE
    if operation == Do.STEP:
        return landing_hex(state, at, state.content.grid.direction(state.active, at)) != NONE
    if operation in (Do.LAY_BASE, Do.LAY_NEUTRAL, Do.REPLACE):
        return state.supply[state.turn] > 0
    if operation == Do.STACK:
        return state.supply[state.turn] > 0 and state.height[at] < TALLEST
    return operation != Do.REINFORCE or state.reserve[state.turn] > 0
