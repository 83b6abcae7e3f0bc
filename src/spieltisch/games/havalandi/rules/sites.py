"""The sites on which a player may place an ordinary or a special balloon (V7, V9)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.pack.hex_sets import (
    HexSet,
    common,
    first,
    holds,
    is_empty,
    overlap,
    set_at,
    union,
    without,
    without_first,
)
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


def list_sites(sites: HexSet, verb: i64, choices: Choices) -> None:
    """Add a move with this verb for each of the sites."""
    while not is_empty(sites):
        choices.add(hex_move(verb, first(sites)))
        sites = without_first(sites)


def list_sites_beside(board: Board, site: i64, sites: HexSet, verb: i64, choices: Choices) -> None:
    """Add a move with this verb for each of `sites` that touches `site`, clockwise."""
    for near in board.touching[site]:
        choices.add_if(holds(sites, near), hex_move(verb, near))


def sites_in_sight(state: HavalandiState) -> HexSet:
    return set_at(state.board.sight_sets, state.airship)


def list_placements(state: HavalandiState, choices: Choices) -> None:
    """V7: the free sites in sight, and those that extend from a balloon of yours in sight."""
    board, own, sight = state.board, state.balloons(state.turn), sites_in_sight(state)
    list_sites(common(sight, state.free), PLACE, choices)
    unvisited = without(union(state.free, own), sight)
    # The balloons to extend from: first those in sight, and then those that they lead to, nearest first.
    seen, further = common(own, sight), vec[i64]()
    at: i64 = 0
    while not is_empty(seen) or at < len(further):
        if is_empty(seen):
            site = further[at]
            at += 1
        else:
            site, seen = first(seen), without_first(seen)
        new = common(set_at(board.region_links, site), unvisited)
        unvisited = without(unvisited, new)
        if overlap(new, state.free):
            list_sites_beside(board, site, without(new, own), PLACE, choices)
        if overlap(new, own):
            for near in board.touching_in_region[site]:
                if holds(common(new, own), near):
                    further = append(further, near)


def can_place(state: HavalandiState) -> bool:
    if overlap(sites_in_sight(state), state.free):
        return True
    extensions = Choices()
    list_placements(state, extensions)
    return extensions.count > 0


def list_wind_and_share(state: HavalandiState, choices: Choices) -> None:
    """V9: Wind goes on any free site, and Share on a site in sight."""
    if state.has_special(state.turn, WIND):
        list_sites(state.free, WIND, choices)
    if state.has_special(state.turn, SHARE):
        list_sites(common(shareable_sites(state, state.turn), sites_in_sight(state)), SHARE, choices)


def shareable_sites(state: HavalandiState, seat: i64) -> HexSet:
    """V9: Share needs a site with a single balloon, a rival's."""
    return without(state.rival_balloons(seat), state.shared)


def can_use_wind_or_share(state: HavalandiState) -> bool:
    moves = Choices()
    list_wind_and_share(state, moves)
    return moves.count > 0


def list_neighbours(state: HavalandiState, choices: Choices) -> None:
    if may_use_neighbour(state):
        list_sites_beside(state.board, state.just_placed, state.free, NEIGHBOUR, choices)


def may_use_neighbour(state: HavalandiState) -> bool:
    """V9: Neighbour follows an ordinary balloon, and needs a free site beside it."""
    seat, site = state.turn, state.just_placed
    return (
        state.has_special(seat, NEIGHBOUR)
        and state.balloon_on(seat, site) == ORDINARY
        and overlap(set_at(state.board.links, site), state.free)
    )
