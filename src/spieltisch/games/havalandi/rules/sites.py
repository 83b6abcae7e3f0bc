"""The sites on which a player may place an ordinary or a special balloon (V7, V9)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import has_bit, is_single
from spieltisch.games.havalandi.rules.moves import (
    NEIGHBOUR,
    ORDINARY,
    PLACE,
    SHARE,
    WIND,
    hex_move,
)

if TYPE_CHECKING:
    from spieltisch.games.havalandi.rules.state import HavalandiState


def list_placements(state: HavalandiState, choices: Choices) -> None:
    """V7: the free sites in sight, and those that extend from a balloon of yours in sight."""
    board, holders, seat, own = state.board, state.holders, state.turn, state.search_queue
    own.clear()
    for site in board.sight[state.airship]:
        choices.add_if(holders[site] == 0, hex_move(PLACE, site))
        own.add_if(has_bit(holders[site], seat), site)
    first_extension = choices.count
    at: i64 = 0
    while at < own.count:
        for near in board.touching_in_region[own.ids[at]]:
            if board.in_sight(near, state.airship):
                continue
            if holders[near] == 0:
                move = hex_move(PLACE, near)
                choices.add_if(not choices.holds(move, first_extension), move)
            elif has_bit(holders[near], seat):
                own.add_if(not own.holds(near), near)
        at += 1


def can_place(state: HavalandiState) -> bool:
    for site in state.board.sight[state.airship]:
        if state.holders[site] == 0:
            return True
    extensions = Choices()
    list_placements(state, extensions)
    return extensions.count > 0


def list_wind_and_share(state: HavalandiState, choices: Choices) -> None:
    """V9: Wind goes on any free site, and Share on a site in sight."""
    holders, seat = state.holders, state.turn
    if state.has_special(seat, WIND):
        for site in state.board.sites:
            choices.add_if(holders[site] == 0, hex_move(WIND, site))
    if state.has_special(seat, SHARE):
        for site in state.board.sight[state.airship]:
            if may_share(holders[site], seat):
                choices.add(hex_move(SHARE, site))


def may_share(held: i64, seat: i64) -> bool:
    """V9: Share needs a site with a single balloon, a rival's. `held` is the bit set of seats there."""
    return is_single(held) and not has_bit(held, seat)


def can_use_wind_or_share(state: HavalandiState) -> bool:
    moves = Choices()
    list_wind_and_share(state, moves)
    return moves.count > 0


def list_neighbours(state: HavalandiState, choices: Choices) -> None:
    if may_use_neighbour(state):
        for near in state.board.touching[state.just_placed]:
            if state.holders[near] == 0:
                choices.add(hex_move(NEIGHBOUR, near))


def may_use_neighbour(state: HavalandiState) -> bool:
    """V9: Neighbour follows an ordinary balloon, and needs a free site beside it."""
    seat, site = state.turn, state.just_placed
    if not state.has_special(seat, NEIGHBOUR) or state.balloon_on(seat, site) != ORDINARY:
        return False
    for near in state.board.touching[site]:
        if state.holders[near] == 0:
            return True
    return False
