"""The sites on which a player may place an ordinary or a special balloon (V7, V9)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.hex_sets import (
    HexSet,
    common,
    first,
    holds,
    is_empty,
    no_hexes,
    nth,
    overlap,
    set_at,
    size_of,
    spread,
    union,
    without,
    without_first,
)
from spieltisch.core.util.rng import Rng
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.rules.moves import (
    DRIFT,
    NEIGHBOUR,
    ORDINARY,
    PLACE,
    SHARE,
    VERB_COUNT,
    WIND,
    hex_move,
)

if TYPE_CHECKING:
    from spieltisch.games.havalandi.rules.state import HavalandiState


def list_sites(sites: HexSet, verb: i64, choices: Choices) -> None:
    """Add a move with this verb for each of the sites."""
    choices.add_hexes(sites, hex_move(verb, 0), VERB_COUNT)


def list_sites_beside(board: Board, site: i64, sites: HexSet, verb: i64, choices: Choices) -> None:
    """Add a move with this verb for each of `sites` that touches `site`, clockwise."""
    for near in board.touching[site]:
        choices.add_if(holds(sites, near), hex_move(verb, near))


def sites_in_sight(state: HavalandiState) -> HexSet:
    return set_at(state.board.sight_sets, state.airship)


def extension_sites(state: HavalandiState) -> HexSet:
    """V7: the free sites out of sight that extend from a balloon of yours in sight."""
    own, sight = state.balloons(state.turn), sites_in_sight(state)
    return without(common(spread(state.board.region_links, common(own, sight), own), state.free), sight)


def list_placements(state: HavalandiState, choices: Choices) -> None:
    """V7: the free sites in sight, and then the extensions."""
    list_sites(common(sites_in_sight(state), state.free), PLACE, choices)
    list_extensions(state, choices)


def list_extensions(state: HavalandiState, choices: Choices) -> None:
    """List the `extension_sites`, the nearest first. Seeded playouts depend on this order."""
    board, own, sight = state.board, state.balloons(state.turn), sites_in_sight(state)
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
    return overlap(sites_in_sight(state), state.free) or not is_empty(extension_sites(state))


def wind_sites(state: HavalandiState) -> HexSet:
    """V9: Wind goes on any free site."""
    return state.free if state.has_special(state.turn, WIND) else no_hexes()


def share_sites(state: HavalandiState) -> HexSet:
    """V9: Share goes on a site in sight."""
    if not state.has_special(state.turn, SHARE):
        return no_hexes()
    return common(shareable_sites(state, state.turn), sites_in_sight(state))


def shareable_sites(state: HavalandiState, seat: i64) -> HexSet:
    """V9: Share needs a site with a single balloon, a rival's."""
    return without(state.rival_balloons(seat), state.shared)


def can_use_wind_or_share(state: HavalandiState) -> bool:
    return not is_empty(union(wind_sites(state), share_sites(state)))


def list_placing_moves(state: HavalandiState, choices: Choices) -> None:
    """An ordinary balloon, or drifting if it has no site (V8), and then Wind and Share."""
    list_placements(state, choices)
    if choices.count == 0:
        choices.add(DRIFT)
    list_sites(wind_sites(state), WIND, choices)
    list_sites(share_sites(state), SHARE, choices)


def random_placing_move(state: HavalandiState, rng: Rng, choices: Choices) -> i64:
    """The move that `rng` would draw from `list_placing_moves`, found by counting and not by listing."""
    seen, winds, shares = common(sites_in_sight(state), state.free), wind_sites(state), share_sites(state)
    first_extension = size_of(seen)
    placements = first_extension + size_of(extension_sites(state))
    first_wind = max(placements, i64(1))
    first_share = first_wind if is_empty(winds) else first_wind + size_of(winds)
    drawn = rng.below(first_share if is_empty(shares) else first_share + size_of(shares))
    if drawn < first_extension:
        return hex_move(PLACE, nth(seen, drawn))
    if drawn < placements:
        list_extensions(state, choices)
        return choices.ids[drawn - first_extension]
    if drawn < first_wind:
        return DRIFT
    if drawn < first_share:
        return hex_move(WIND, nth(winds, drawn - first_wind))
    return hex_move(SHARE, nth(shares, drawn - first_share))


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
