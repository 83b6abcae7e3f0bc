"""Tiles, moles and ice on the field (T1, T8, T21)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.core.util.bits import bit, with_bit
from spieltisch.core.util.hex_sets import (
    HexSet,
    add_hex,
    first,
    holds,
    is_empty,
    only,
    overlap,
    remove_hex,
    set_at,
    union,
    without,
)
from spieltisch.core.util.vecs import replaced
from spieltisch.games.topoum.pack.codes import (
    BARE,
    NEUTRAL,
    NOBODY,
    NONE,
    UNUSED_COLOUR,
    WHITE,
    Mark,
    is_players_mole,
    mole_name,
)

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState

# A tower's owners are packed into one number, the top tile's in the lowest bits.
OWNER_BITS: Final = 3
OWNER_MASK: Final = 7
TALLEST: Final = 20


def tile_owner(state: TopoumState, at: i64, depth: i64) -> i64:
    """The owner of one tile of a tower. The top tile has depth 0."""
    return state.owners[at] >> OWNER_BITS * depth & OWNER_MASK


def with_top_owner(owners: i64, owner: i64) -> i64:
    """A tower's packed owners after one more tile is put on top."""
    return owners << OWNER_BITS | owner


def owners_at(state: TopoumState, at: i64) -> list[int]:
    """The owners of a hex's tiles, from the bottom up."""
    return [tile_owner(state, at, depth) for depth in range(state.height[at] - 1, -1, -1)]


def free_hexes(state: TopoumState) -> HexSet:
    """The hexes with a tile, and with neither a mole nor ice."""
    return without(state.tiled, union(state.occupied, state.frozen))


def is_free(state: TopoumState, at: i64) -> bool:
    return holds(free_hexes(state), at)


def mole_hexes(state: TopoumState, mole: i64) -> HexSet:
    """The hexes with a mole of this seat, or with the brown or the white one."""
    return set_at(state.mole_sets, mole)


def is_base(state: TopoumState, at: i64) -> bool:
    return state.colour[at] not in (BARE, NEUTRAL)


def touches_tile(state: TopoumState, at: i64) -> bool:
    return holds(state.beside_tiles, at)


def is_protected(state: TopoumState, at: i64) -> bool:
    """Whether the hex holds a mole that stands next to the Red Cross's white mole."""
    return state.mole[at] != NOBODY and overlap(
        set_at(state.content.grid.links, at), mole_hexes(state, WHITE)
    )


def find_visitor(state: TopoumState, mole: i64) -> i64:
    """Where the brown or the white mole stands, or NONE."""
    hexes = mole_hexes(state, mole)
    return i64(NONE) if is_empty(hexes) else first(hexes)


def landing_hex(state: TopoumState, at: i64, direction: i64) -> i64:
    """Where a mole that comes onto a hex ends, sliding over ice. NONE if it could not stand there."""
    while at != NONE and state.ice[at]:
        at = i64(NONE) if direction == NONE else state.content.grid.next_hex(at, direction)
    return at if at != NONE and state.height[at] and state.mole[at] == NOBODY else i64(NONE)


def step_destination(state: TopoumState, start: i64, direction: i64) -> i64:
    """Where a step or a push from a hex ends, or NONE."""
    return (
        i64(NONE)
        if direction == NONE
        else landing_hex(state, state.content.grid.next_hex(start, direction), direction)
    )


def set_ice(state: TopoumState, at: i64, frozen: bool) -> None:
    if holds(state.frozen, at) != frozen:
        state.ice = replaced(state.ice, at, i64(frozen))
        state.frozen = union(state.frozen, only(at)) if frozen else without(state.frozen, only(at))


def put_mole(state: TopoumState, at: i64, mole: i64) -> None:
    """Stand a mole on a hex that has none."""
    state.mole[at] = mole
    add_hex(state.mole_sets, mole, at)
    state.occupied = union(state.occupied, only(at))


def stack_tile(state: TopoumState, at: i64, owner: i64) -> None:
    state.tiled = union(state.tiled, only(at))
    state.beside_tiles = union(state.beside_tiles, set_at(state.content.grid.links, at))
    state.owners[at] = with_top_owner(state.owners[at], owner)
    state.height[at] += 1
    state.colour[at] = owner


def lay_tile(state: TopoumState, at: i64, neutral: bool) -> None:
    """Lay a tile from the current player's supply, on top of any tiles on the hex."""
    state.supply[state.turn] -= 1
    stack_tile(state, at, state.turn)
    if neutral:
        state.colour[at] = NEUTRAL
    if state.telling():
        state.report("lay", {"at": state.hex_name(at), "neutral": neutral, "height": state.height[at]})


def colour_when_turned(state: TopoumState, at: i64) -> i64:
    """T6: a base turns neutral. With `turn_back`, a neutral tile of a player turns into their base."""
    if state.content.turn_back and state.colour[at] == NEUTRAL and tile_owner(state, at, 0) != UNUSED_COLOUR:
        return tile_owner(state, at, 0)
    return NEUTRAL


def turn_tile(state: TopoumState, at: i64) -> None:
    colour = colour_when_turned(state, at)
    if state.telling():
        if colour == NEUTRAL:
            owner = int(state.colour[at]) if is_base(state, at) else None
            state.report("turn", {"at": state.hex_name(at), "owner": owner})
        else:
            state.report("turn-back", {"at": state.hex_name(at), "owner": int(colour)})
    state.colour[at] = colour


def remove_tiles(state: TopoumState, at: i64) -> None:
    """Return all tiles of a hex to their owners. Ice on them goes beside the board."""
    if state.telling():
        owner = int(state.colour[at]) if is_base(state, at) else None
        facts = {
            "at": state.hex_name(at),
            "owner": owner,
            "height": state.height[at],
            "ice": state.ice[at] == 1,
        }
        state.report("destroy", facts)
    for depth in range(state.height[at]):
        seat = tile_owner(state, at, depth)
        if seat != UNUSED_COLOUR:
            state.supply[seat] += 1
    state.owners[at] = state.height[at] = 0
    state.colour[at] = BARE
    set_ice(state, at, False)
    state.tiled = without(state.tiled, only(at))
    grid = state.content.grid
    for near in grid.touching[at]:
        if not overlap(set_at(grid.links, near), state.tiled):
            state.beside_tiles = without(state.beside_tiles, only(near))


def place_mole(state: TopoumState, at: i64) -> None:
    """Place a mole from the current player's reserve. It counts as moved, and takes no step this turn."""
    state.reserve[state.turn] -= 1
    put_mole(state, at, state.turn)
    state.marks[at] = with_bit(bit(Mark.MOVED), Mark.STEPPED)
    if state.telling():
        state.report("enter", {"at": state.hex_name(at)})


def lift_mole(state: TopoumState, at: i64) -> i64:
    """Take the mole off a hex and return it, for the caller to put somewhere."""
    mole = state.mole[at]
    if mole != NOBODY:
        state.mole[at] = NOBODY
        remove_hex(state.mole_sets, mole, at)
        state.occupied = without(state.occupied, only(at))
    state.marks[at] = 0
    return mole


def remove_mole(state: TopoumState, at: i64) -> None:
    """Return a hex's mole to its owner's reserve. The brown and the white mole go beside the board."""
    mole = lift_mole(state, at)
    if is_players_mole(mole):
        state.reserve[mole] += 1
    if mole != NOBODY and state.telling():
        state.report("remove", {"at": state.hex_name(at), "mole": mole_name(mole)})


def move_mole(state: TopoumState, start: i64, end: i64, how: str) -> None:
    """Move a mole. If another stands on `end`, the two change places. `how` is the kind of the event."""
    mole, marks = state.mole[start], state.marks[start]
    if state.telling():
        other = None if state.mole[end] == NOBODY else mole_name(state.mole[end])
        facts = {
            "from": state.hex_name(start),
            "to": state.hex_name(end),
            "mole": mole_name(mole),
            "other": other,
        }
        state.report(how, facts)
    lift_mole(state, start)
    if state.mole[end] != NOBODY:
        state.marks[start] = with_bit(state.marks[end], Mark.MOVED)
        put_mole(state, start, lift_mole(state, end))
    if mole != NOBODY:
        put_mole(state, end, mole)
    state.marks[end] = with_bit(marks, Mark.MOVED)
    if state.active == start:
        state.active = end
