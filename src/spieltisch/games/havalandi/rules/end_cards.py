"""The seven end cards (V16 to V22): which balloons count for each, and what they score."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.util.bits import has_bit, with_bit
from spieltisch.core.util.hex_sets import (
    HexSet,
    beside,
    common,
    first,
    holds,
    is_empty,
    joined,
    nearest_first,
    no_hexes,
    only,
    overlap,
    set_at,
    size_of,
    union,
    without,
    without_first,
)
from spieltisch.games.havalandi.pack.codes import BRIDGE, EDGE, FLEET, MAJORITY, PAVILIONS, SOLITUDE
from spieltisch.games.havalandi.pack.content import EDGES, Board

if TYPE_CHECKING:
    from spieltisch.games.havalandi.rules.state import HavalandiState

OPEN_CARDS: Final = 2
PAVILIONS_TO_JOIN: Final = 4
JOINED_PAVILIONS_POINTS: Final = 8
FIRST_PLACE_POINTS: Final = 8
SECOND_PLACE_POINTS: Final = 4


def card_points(state: HavalandiState, card: i64, seat: i64) -> i64:
    if card == MAJORITY:
        return majority_points(state, seat)
    balloons = counted_balloons(state, card, seat)
    if card == PAVILIONS:
        return tour_points(pavilions_touched(state.board, balloons))
    return size_of(balloons)


def counted_balloons(state: HavalandiState, card: i64, seat: i64) -> HexSet:
    """The balloons of one seat that count for a card."""
    board = state.board
    if card == BRIDGE:
        return longest_bridge(board, state.balloons(seat))
    if card == PAVILIONS:
        return best_pavilion_tour(board, state.balloons(seat))
    if card == FLEET:
        return largest_fleet(board, state.launched(seat))
    if card == SOLITUDE:
        return solitary_balloons(state, seat)
    if card == MAJORITY:
        return state.launched(seat)
    return common(state.launched(seat), board.on_any_edge if card == EDGE else board.gravel)


def solitary_balloons(state: HavalandiState, seat: i64) -> HexSet:
    """The seat's balloons with no rival's on their site or beside it."""
    rivals = state.rival_balloons(seat)
    solitary = waiting = without(state.balloons(seat), rivals)
    while not is_empty(waiting):
        site, waiting = first(waiting), without_first(waiting)
        if overlap(set_at(state.board.links, site), rivals):
            solitary = without(solitary, only(site))
    return solitary


def first_joined(board: Board, balloons: HexSet) -> HexSet:
    """The first of these balloons, and those that are joined to it."""
    return joined(board.links, first(balloons), balloons)


def largest_fleet(board: Board, balloons: HexSet) -> HexSet:
    largest = no_hexes()
    most: i64 = 0
    unvisited = size_of(balloons)
    while unvisited > most:
        fleet = first_joined(board, balloons)
        size = size_of(fleet)
        balloons, unvisited = without(balloons, fleet), unvisited - size
        if size > most:
            largest, most = fleet, size
    return largest


def pavilions_touched(board: Board, balloons: HexSet) -> i64:
    return size_of(beside(board.pavilion_links, balloons))


def tour_points(pavilions: i64) -> i64:
    return JOINED_PAVILIONS_POINTS if pavilions >= PAVILIONS_TO_JOIN else 0


def best_pavilion_tour(board: Board, balloons: HexSet) -> HexSet:
    best = no_hexes()
    most: i64 = 0
    while not is_empty(balloons):
        tour = first_joined(board, balloons)
        balloons = without(balloons, tour)
        touched = pavilions_touched(board, tour)
        if touched > most:
            best, most = tour, touched
    return best


def edges_reached(board: Board, balloons: HexSet) -> i64:
    """The bit set of the board's edges on which one of the balloons lies."""
    edges: i64 = 0
    for edge in range(i64(EDGES)):
        if overlap(balloons, set_at(board.on_edge, edge)):
            edges = with_bit(edges, edge)
    return edges


def longest_bridge(board: Board, balloons: HexSet) -> HexSet:
    """The longest of the shortest routes, over each joined set and each pair of edges."""
    longest = no_hexes()
    while overlap(balloons, board.on_any_edge):
        together = first_joined(board, balloons)
        balloons = without(balloons, together)
        reached = edges_reached(board, together)
        for edge in range(i64(EDGES)):
            next_edge = (edge + 1) % EDGES
            if has_bit(reached, edge) and has_bit(reached, next_edge):
                route = shortest_route(board, together, edge, next_edge)
                if size_of(route) > size_of(longest):
                    longest = route
    return longest


def shortest_route(board: Board, balloons: HexSet, from_edge: i64, to_edge: i64) -> HexSet:
    """The shortest route between two edges, through joined balloons that reach both."""
    found = vec[i64]()
    came_from = vec[i64]()
    for site in nearest_first(board.touching, first(balloons), balloons):
        if has_bit(board.edges[site], from_edge):
            found = append(found, site)
            came_from = append(came_from, -1)
    at: i64 = 0
    while not has_bit(board.edges[found[at]], to_edge):
        for near in board.touching[found[at]]:
            if holds(balloons, near) and near not in found:
                found = append(found, near)
                came_from = append(came_from, at)
        at += 1
    route = no_hexes()
    while at >= 0:
        route = union(route, only(found[at]))
        at = came_from[at]
    return route


def majority_points(state: HavalandiState, seat: i64) -> i64:
    own = size_of(state.launched(seat))
    ahead: i64 = 0
    for rival in range(state.players):
        if size_of(state.launched(rival)) > own:
            ahead += 1
    if own == 0 or ahead > 1:
        return 0
    if ahead == 0:
        return FIRST_PLACE_POINTS
    return SECOND_PLACE_POINTS if state.players > 2 else 0
