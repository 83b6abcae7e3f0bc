"""What each operation does to its target (T13 to T19, T23)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.events import Event
from spieltisch.games.topoum.pack.codes import BROWN, NOBODY, NONE, WHITE, Do, Mark, mole_name
from spieltisch.games.topoum.pack.content import Effect
from spieltisch.games.topoum.rules.field import (
    find,
    landing,
    lay_tile,
    lift_mole,
    move_mole,
    place_mole,
    remove_mole,
    remove_tiles,
    stepping,
    turn_tile,
)
from spieltisch.games.topoum.rules.sight import line_points
from spieltisch.games.topoum.rules.targets import flanks, targets

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def carry_out(state: TopoumState, effect: Effect, at: i64) -> None:
    operation, active = effect.operation, state.active
    direction = state.content.grid.heading(active, at)
    state.last_target = at
    if operation == Do.REMOVE:
        remove_mole(state, at)
        if effect.flanks:
            for flank in flanks(state, at):
                remove_mole(state, flank)
        if effect.retreat and direction != NONE:
            retreat(state, state.content.grid.beyond(at, direction), direction)
    elif operation == Do.CAPTURE:
        capture(state, at)
    elif operation == Do.PUSH:
        move_mole(state, at, stepping(state, at, direction), "push")
    elif operation == Do.SWAP:
        move_mole(state, active, at, "swap")
    elif operation == Do.COMMAND:
        state.active = at
    elif operation == Do.STEP:
        move_mole(state, active, landing(state, at, direction), "move")
    elif operation == Do.GO:
        move_mole(state, active, at, "move")
    elif operation == Do.DESTROY:
        remove_mole(state, at)
        remove_tiles(state, at)
    elif operation <= Do.STACK:
        if operation == Do.REPLACE:
            remove_tiles(state, at)
        lay_tile(state, at, operation == Do.LAY_NEUTRAL)
    elif operation == Do.TURN:
        turn_tile(state, at)
    elif operation == Do.REINFORCE:
        place_mole(state, at)
    elif operation == Do.RED_CROSS:
        put_visitor(state, WHITE, at)
    else:
        report(state, at)


def retreat(state: TopoumState, at: i64, direction: i64) -> None:
    """Every mole from here to the first bare hex goes a hex back, the farthest first (T14)."""
    if at == NONE or state.height[at] == 0:
        return
    retreat(state, state.content.grid.beyond(at, direction), direction)
    if state.mole[at] != NOBODY and stepping(state, at, direction) != NONE:
        move_mole(state, at, stepping(state, at, direction), "retreat")


def capture(state: TopoumState, at: i64) -> None:
    owner = lift_mole(state, at)
    state.captives[state.turn * state.content.players + owner] += 1
    if state.telling():
        state.say("capture", {"at": state.name(at), "mole": owner})


def put_visitor(state: TopoumState, mole: i64, at: i64) -> None:
    start = find(state, mole)
    if start != NONE:
        lift_mole(state, start)
    state.mole[at] = mole
    if state.telling():
        came_from = None if start == NONE else state.name(start)
        state.say("visitor", {"mole": mole_name(mole), "from": came_from, "to": state.name(at)})


def report(state: TopoumState, at: i64) -> None:
    put_visitor(state, BROWN, at)
    points = line_points(state, state.turn, state.active, at, False)
    state.points[state.turn] += points
    if state.telling():
        state.say("report", {"from": state.name(state.active), "to": state.name(at)}, points)


def carry_out_unaimed(state: TopoumState, effect: Effect) -> None:
    """The operations that take every matching hex, or none."""
    if effect.operation == Do.PERISCOPE:
        state.marks[state.active] |= Mark.PERISCOPE
        if state.telling():
            state.say("periscope", {"at": state.name(state.active)})
        return
    found = targets(state, effect)
    if effect.operation == Do.SCORE:
        points = effect.points * len(found)
        state.points[state.turn] += points
        if state.telling():
            state.say("score", {"hexes": [state.name(at) for at in list(found)]}, points)
        return
    for at in found:
        owner = state.mole[at]
        lost = min(effect.points, state.points[owner])
        state.points[owner] -= lost
        if state.telling():
            state.tell(Event("drain", owner, -lost, {"at": state.name(at), "by": state.turn}))
