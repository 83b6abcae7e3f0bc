"""The points for reaching a pavilion, and for reaching all of a colour (V11)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.core.events import Event
from spieltisch.core.util.bits import has_bit, with_bit
from spieltisch.core.util.hex_sets import (
    HexSet,
    only,
    overlap,
    set_at,
    without,
)
from spieltisch.games.havalandi.pack.codes import COLOUR_COUNT
from spieltisch.games.havalandi.pack.content import Board

if TYPE_CHECKING:
    from spieltisch.games.havalandi.rules.state import HavalandiState

PAVILION_POINTS: Final = 3


def has_reached(board: Board, balloons: HexSet, pavilion: i64) -> bool:
    return overlap(set_at(board.links, pavilion), balloons)


def has_reached_all(board: Board, balloons: HexSet, colour: i64) -> bool:
    """Whether one of the balloons is beside each pavilion of this colour."""
    for pavilion in board.pavilions:
        if board.colour[pavilion] == colour and not has_reached(board, balloons, pavilion):
            return False
    return True


def score_pavilions(state: HavalandiState, site: i64) -> None:
    """Score each pavilion that the balloon on `site` is the player's first to reach."""
    board, seat = state.board, state.turn
    colours: i64 = 0
    for pavilion in board.pavilions_beside[site]:
        if not has_reached(board, without(state.balloons(seat), only(site)), pavilion):
            state.points[seat] += PAVILION_POINTS
            colours = with_bit(colours, board.colour[pavilion])
            if state.telling():
                state.tell(Event("pavilion", seat, PAVILION_POINTS, {"pavilion": board.names[pavilion]}))
    if colours:
        score_bonuses(state, colours)


def score_bonuses(state: HavalandiState, colours: i64) -> None:
    """Score the bonus for each colour in the bit set `colours` that the player has completed."""
    board, seat = state.board, state.turn
    for colour in range(i64(COLOUR_COUNT)):
        if has_bit(colours, colour) and has_reached_all(board, state.balloons(seat), colour):
            state.points[seat] += board.pavilion_bonus
            if state.telling():
                state.tell(Event("pavilion-bonus", seat, board.pavilion_bonus, {"colour": colour}))
