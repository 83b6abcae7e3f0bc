"""What each operation does to its target (T13 to T19, T23)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.events import Event
from spieltisch.core.util.bits import with_bit
from spieltisch.games.topoum.pack.codes import (
    BROWN,
    NOBODY,
    NONE,
    WHITE,
    Do,
    Mark,
    mole_name,
)
from spieltisch.games.topoum.pack.content import CompiledEffect
from spieltisch.games.topoum.rules.field import (
    find_visitor,
    landing_hex,
    lay_tile,
    lift_mole,
    move_mole,
    place_mole,
    put_mole,
    remove_mole,
    remove_tiles,
    step_destination,
    turn_tile,
)
from spieltisch.games.topoum.rules.prisoners import (
    capture,
)
from spieltisch.games.topoum.rules.sight import line_points
from spieltisch.games.topoum.rules.targets import flanking_hexes, target_hexes

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def carry_out(state: TopoumState, effect: CompiledEffect, at: i64) -> None:
    operation, active = effect.operation, state.active
    direction = state.content.grid.direction(active, at)
    state.last_target = at
    if operation == Do.REMOVE:
        remove_mole(state, at)
        if effect.flanks:
            for flank in flanking_hexes(state, at):
                remove_mole(state, flank)
        if effect.retreat and direction != NONE:
            retreat(state, state.content.grid.next_hex(at, direction), direction)
    elif operation == Do.CAPTURE:
        capture(state, at)
    elif operation == Do.PUSH:
        move_mole(state, at, step_destination(state, at, direction), "push")
    elif operation == Do.SWAP:
        move_mole(state, active, at, "swap")
    elif operation == Do.COMMAND:
        state.active = at
    elif operation == Do.STEP:
        move_mole(state, active, landing_hex(state, at, direction), "move")
    elif operation == Do.GO:
        move_mole(state, active, at, "move")
    elif operation == Do.DESTROY:
        remove_mole(state, at)
        remove_tiles(state, at)
    elif operation in (Do.LAY_BASE, Do.LAY_NEUTRAL, Do.STACK):
        lay_tile(state, at, operation == Do.LAY_NEUTRAL)
    elif operation == Do.REPLACE:
        remove_tiles(state, at)
        lay_tile(state, at, False)
    elif operation == Do.TURN:
        turn_tile(state, at)
    elif operation == Do.REINFORCE:
        place_mole(state, at)
    elif operation == Do.RED_CROSS:
        put_visitor(state, WHITE, at)
    else:
        place_reporter(state, at)


def retreat(state: TopoumState, at: i64, direction: i64) -> None:
    """Every mole from here to the first bare hex goes a hex back, the farthest first (T14)."""
    if at == NONE or state.height[at] == 0:
        return
    retreat(state, state.content.grid.next_hex(at, direction), direction)
    if state.mole[at] != NOBODY and step_destination(state, at, direction) != NONE:
        move_mole(state, at, step_destination(state, at, direction), "retreat")


def put_visitor(state: TopoumState, mole: i64, at: i64) -> None:
    """Put the brown or the white mole on a hex, from wherever it is."""
    start = find_visitor(state, mole)
    if start != NONE:
        lift_mole(state, start)
    put_mole(state, at, mole)
    if state.telling():
        came_from = None if start == NONE else state.hex_name(start)
        state.report("visitor", {"mole": mole_name(mole), "from": came_from, "to": state.hex_name(at)})


def place_reporter(state: TopoumState, at: i64) -> None:
    put_visitor(state, BROWN, at)
    points = line_points(state, state.turn, state.active, at, False)
    state.points[state.turn] += points
    if state.telling():
        state.report("report", {"from": state.hex_name(state.active), "to": state.hex_name(at)}, points)


def carry_out_unaimed(state: TopoumState, effect: CompiledEffect) -> None:
    """Carry out an effect for which no hex is chosen: it acts on every matching hex, or needs none."""
    if effect.operation == Do.PERISCOPE:
        state.marks[state.active] = with_bit(state.marks[state.active], Mark.PERISCOPE)
        if state.telling():
            state.report("periscope", {"at": state.hex_name(state.active)})
        return
    found = target_hexes(state, effect)
    if effect.operation == Do.SCORE:
        points = effect.points * len(found)
        state.points[state.turn] += points
        if state.telling():
            state.report("score", {"hexes": [state.hex_name(at) for at in list(found)]}, points)
        return
    for at in found:
        owner = state.mole[at]
        lost = min(effect.points, state.points[owner])
        state.points[owner] -= lost
        if state.telling():
            state.tell(Event("drain", owner, -lost, {"at": state.hex_name(at), "by": state.turn}))
