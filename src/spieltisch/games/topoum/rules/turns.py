"""The founding (T3) and the course of a turn (T5, T6, T10, T11)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import has_bit, with_bit
from spieltisch.core.util.hex_sets import (
    common,
    first,
    is_empty,
    overlap,
    set_at,
    without,
    without_first,
)
from spieltisch.games.topoum.pack.codes import (
    DIRECTIONS,
    NONE,
    Mark,
    Phase,
)
from spieltisch.games.topoum.pack.moves import Move
from spieltisch.games.topoum.rules.deck import next_drawer, slide_row
from spieltisch.games.topoum.rules.field import (
    free_hexes,
    lay_tile,
    mole_hexes,
    move_mole,
    place_mole,
    step_destination,
)
from spieltisch.games.topoum.rules.prisoners import (
    captive_moles,
    offer_captors,
)
from spieltisch.games.topoum.rules.scoring import score_cards
from spieltisch.games.topoum.rules.sight import score_sight

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def offer_bare_hexes(state: TopoumState, choices: Choices, move: i64) -> None:
    state.offer_hexes(choices, move, without(state.beside_tiles, state.tiled))


def founder(players: i64, founded: i64) -> i64:
    """The seat that lays the next founding base: each in turn, and then each in reverse order."""
    return founded if founded < players else 2 * players - 1 - founded


def lay_founding_base(state: TopoumState, at: i64) -> None:
    """Lay a founding base. A seat's second one gets its first mole."""
    players = state.content.players
    lay_tile(state, at, False)
    if state.founded >= players:
        place_mole(state, at)
        state.marks[at] = 0
    state.founded += 1
    if state.founded < 2 * players:
        state.turn = founder(players, state.founded)
        state.enter_phase(Phase.FOUND)
    else:
        # The opening deal follows as if it ended the last seat's turn.
        state.turn = players - 1
        refill(state)


def offer_start(state: TopoumState, choices: Choices) -> None:
    if state.reserve[state.turn]:
        if state.supply[state.turn]:
            offer_bare_hexes(state, choices, Move.ENTER)
        if choices.count == 0:
            state.offer_hexes(choices, Move.ENTER, free_hexes(state))
    offer_steps(state, choices)
    if choices.count == 0:
        state.offer(choices, Move.PASS, 0)
    if state.points[state.turn] >= state.content.ransom:
        offer_captors(state, choices, Move.RANSOM)


def offer_steps(state: TopoumState, choices: Choices) -> None:
    moles = mole_hexes(state, state.turn)
    while not is_empty(moles):
        at, moles = first(moles), without_first(moles)
        if not has_bit(state.marks[at], Mark.STEPPED):
            choices.add_bits(
                step_directions(state, at), state.content.moves.first[Move.STEP] + at * DIRECTIONS, 1
            )


def step_directions(state: TopoumState, at: i64) -> i64:
    """The bit set of the directions in which the mole on a hex can step."""
    grid = state.content.grid
    directions: i64 = 0
    # A step onto a free hex ends there, and one onto ice may slide to a free hex.
    ways = common(set_at(grid.links, at), without(state.tiled, state.occupied))
    slippery = overlap(ways, state.frozen)
    while not is_empty(ways):
        direction, ways = grid.direction(at, first(ways)), without_first(ways)
        if not slippery or step_destination(state, at, direction) != NONE:
            directions = with_bit(directions, direction)
    return directions


def enter(state: TopoumState, at: i64) -> None:
    if state.height[at] == 0:
        lay_tile(state, at, False)
    place_mole(state, at)
    state.active, state.entered = at, True
    state.enter_phase(Phase.ENTERED)


def step(state: TopoumState, at: i64, direction: i64) -> None:
    state.active = at
    state.marks[at] = with_bit(state.marks[at], Mark.STEPPED)
    move_mole(state, at, step_destination(state, at, direction), "step")
    state.enter_phase(Phase.STEPPED)


def finish_mole(state: TopoumState) -> None:
    state.active = state.card = state.last_target = NONE
    state.effect, state.copied = 0, False
    if state.entered:
        end_turn(state)
    else:
        state.enter_phase(Phase.MORE)


def end_turn(state: TopoumState) -> None:
    score_sight(state)
    state.marks = state.content.grid.zeros[:]
    slide_row(state)
    state.has_played = state.entered = False
    refill(state)


def refill(state: TopoumState) -> None:
    """Draw while the row or a hand lacks a card. Then the next turn starts, unless Peace ends the game."""
    content = state.content
    if next_drawer(state) != NONE:
        state.enter_phase(Phase.DRAW)
    elif state.peace and state.turn == content.players - 1:
        score_cards(state)
        state.enter_phase(Phase.OVER)
    else:
        state.turn = (state.turn + 1) % content.players
        all_captive = captive_moles(state, state.turn) == content.moles
        if state.telling():
            state.report("turn-starts", {})
        state.enter_phase(Phase.RELEASE if all_captive else Phase.START)
