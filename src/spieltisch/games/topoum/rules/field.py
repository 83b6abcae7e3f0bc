"""Tiles, moles and ice on the field (T1, T8, T21)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.games.topoum.pack.codes import BARE, NEUTRAL, NOBODY, NONE, WHITE, Mark, mole_name

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState

# A tower's owners are packed into one number, the top tile's in the lowest bits.
OWNER_BITS: Final = 3
OWNER_MASK: Final = 7
TALLEST: Final = 20


def owners_at(state: TopoumState, at: i64) -> list[int]:
    """From the bottom up."""
    levels = range(state.height[at] - 1, -1, -1)
    return [state.owners[at] >> OWNER_BITS * level & OWNER_MASK for level in levels]


def is_free(state: TopoumState, at: i64) -> bool:
    return state.height[at] > 0 and state.mole[at] == NOBODY and not state.ice[at]


def is_base(state: TopoumState, at: i64) -> bool:
    return 0 <= state.colour[at] < NEUTRAL


def touches_tile(state: TopoumState, at: i64) -> bool:
    for near in state.content.grid.touching[at]:
        if state.height[near]:
            return True
    return False


def is_protected(state: TopoumState, at: i64) -> bool:
    """Whether a mole stands there beside the Red Cross."""
    if state.mole[at] != NOBODY:
        for near in state.content.grid.touching[at]:
            if state.mole[near] == WHITE:
                return True
    return False


def find(state: TopoumState, mole: i64) -> i64:
    """Where the brown or the white mole stands, or NONE."""
    for at in range(len(state.mole)):
        if state.mole[at] == mole:
            return at
    return NONE


def landing(state: TopoumState, at: i64, direction: i64) -> i64:
    """Where a mole that comes onto a hex ends, sliding over ice. NONE if it could not stand there."""
    while at != NONE and state.ice[at]:
        at = NONE if direction == NONE else state.content.grid.beyond(at, direction)
    return at if at != NONE and state.height[at] and state.mole[at] == NOBODY else NONE


def stepping(state: TopoumState, start: i64, direction: i64) -> i64:
    """Where a step or a push from a hex ends, or NONE."""
    return (
        NONE if direction == NONE else landing(state, state.content.grid.beyond(start, direction), direction)
    )


def stack_tile(state: TopoumState, at: i64, owner: i64) -> None:
    state.owners[at] = state.owners[at] << OWNER_BITS | owner
    state.height[at] += 1
    state.colour[at] = owner


def lay_tile(state: TopoumState, at: i64, neutral: bool) -> None:
    """From the supply of the player whose turn it is, onto whatever lies there."""
    state.supply[state.turn] -= 1
    stack_tile(state, at, state.turn)
    if neutral:
        state.colour[at] = NEUTRAL
    if state.telling():
        state.say("lay", {"at": state.name(at), "neutral": neutral, "height": state.height[at]})


def turn_tile(state: TopoumState, at: i64) -> None:
    if state.telling():
        state.say(
            "turn", {"at": state.name(at), "owner": int(state.colour[at]) if is_base(state, at) else None}
        )
    state.colour[at] = NEUTRAL


def remove_tiles(state: TopoumState, at: i64) -> None:
    """A tower goes whole, each tile to its owner. Ice on it goes beside the board."""
    if state.telling():
        owner = int(state.colour[at]) if is_base(state, at) else None
        facts = {"at": state.name(at), "owner": owner, "height": state.height[at], "ice": state.ice[at] == 1}
        state.say("destroy", facts)
    for level in range(state.height[at]):
        seat = state.owners[at] >> OWNER_BITS * level & OWNER_MASK
        if seat < state.content.players:
            state.supply[seat] += 1
    state.owners[at] = state.height[at] = state.ice[at] = 0
    state.colour[at] = BARE


def place_mole(state: TopoumState, at: i64) -> None:
    """From the reserve. It counts as moved, and takes no step this turn."""
    state.reserve[state.turn] -= 1
    state.mole[at] = state.turn
    state.marks[at] = Mark.MOVED | Mark.STEPPED
    if state.telling():
        state.say("enter", {"at": state.name(at)})


def lift_mole(state: TopoumState, at: i64) -> i64:
    mole = state.mole[at]
    state.mole[at] = NOBODY
    state.marks[at] = 0
    return mole


def remove_mole(state: TopoumState, at: i64) -> None:
    """To its owner's reserve, or beside the board."""
    mole = lift_mole(state, at)
    if 0 <= mole < state.content.players:
        state.reserve[mole] += 1
    if mole != NOBODY and state.telling():
        state.say("remove", {"at": state.name(at), "mole": mole_name(mole)})


def move_mole(state: TopoumState, start: i64, end: i64, how: str) -> None:
    """If a mole stands at the end, the two change places."""
    mole, marks = state.mole[start], state.marks[start]
    if state.telling():
        other = None if state.mole[end] == NOBODY else mole_name(state.mole[end])
        facts = {"from": state.name(start), "to": state.name(end), "mole": mole_name(mole), "other": other}
        state.say(how, facts)
    state.mole[start] = state.mole[end]
    state.marks[start] = 0 if state.mole[end] == NOBODY else state.marks[end] | Mark.MOVED
    state.mole[end], state.marks[end] = mole, marks | Mark.MOVED
    if state.active == start:
        state.active = end
