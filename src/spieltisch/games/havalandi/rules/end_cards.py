"""The seven end cards (V16 to V22): which balloons count for each, and what they score."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.util.bits import bit, has_bit, without_bit
from spieltisch.games.havalandi.pack.codes import BRIDGE, EDGE, FLEET, GRAVEL, MAJORITY, PAVILIONS, SOLITUDE
from spieltisch.games.havalandi.pack.content import EDGES, Board, joined_balloons

OPEN_CARDS: Final = 2
PAVILIONS_TO_JOIN: Final = 4
JOINED_PAVILIONS_POINTS: Final = 8
FIRST_PLACE_POINTS: Final = 8
SECOND_PLACE_POINTS: Final = 4


def card_points(card: i64, board: Board, holders: vec[i64], launched: vec[i64], seat: i64, seats: i64) -> i64:
    if card == MAJORITY:
        return majority_points(board, launched, seat, seats)
    balloons = counted_balloons(card, board, holders, launched, seat)
    if card == PAVILIONS:
        return JOINED_PAVILIONS_POINTS if pavilions_touched(board, balloons) >= PAVILIONS_TO_JOIN else 0
    return len(balloons)


def counted_balloons(card: i64, board: Board, holders: vec[i64], launched: vec[i64], seat: i64) -> vec[i64]:
    """The balloons of one seat that count for a card."""
    if card == BRIDGE:
        return longest_bridge(board, holders, seat)
    if card == PAVILIONS:
        return best_pavilion_tour(board, holders, seat)
    if card == FLEET:
        return largest_fleet(board, launched, seat)
    found = vec[i64]()
    for site in board.sites:
        if card == SOLITUDE:
            counts = holders[site] == bit(seat) and is_solitary(board, holders, seat, site)
        elif not has_bit(launched[site], seat):
            counts = False
        elif card == EDGE:
            counts = board.edges[site] != 0
        else:
            counts = card == MAJORITY or board.terrain[site] == GRAVEL
        if counts:
            found = append(found, site)
    return found


def is_solitary(board: Board, holders: vec[i64], seat: i64, site: i64) -> bool:
    for near in board.touching[site]:
        if without_bit(holders[near], seat):
            return False
    return True


def joined_sets(board: Board, holders: vec[i64], seat: i64) -> vec[vec[i64]]:
    sets = vec[vec[i64]]()
    unvisited = holders[:]
    for site in board.sites:
        if has_bit(unvisited[site], seat):
            found = joined_balloons(board.touching, holders, seat, site)
            for each in found:
                unvisited[each] = 0
            sets = append(sets, found)
    return sets


def largest_fleet(board: Board, launched: vec[i64], seat: i64) -> vec[i64]:
    largest = vec[i64]()
    for fleet in joined_sets(board, launched, seat):
        if len(fleet) > len(largest):
            largest = fleet
    return largest


def pavilions_touched(board: Board, balloons: vec[i64]) -> i64:
    touched = vec[i64]()
    for site in balloons:
        for pavilion in board.pavilions_beside[site]:
            if pavilion not in touched:
                touched = append(touched, pavilion)
    return len(touched)


def best_pavilion_tour(board: Board, holders: vec[i64], seat: i64) -> vec[i64]:
    best = vec[i64]()
    most: i64 = 0
    for balloons in joined_sets(board, holders, seat):
        touched = pavilions_touched(board, balloons)
        if touched > most:
            best, most = balloons, touched
    return best


def longest_bridge(board: Board, holders: vec[i64], seat: i64) -> vec[i64]:
    """The longest of the shortest routes, over each joined set and each pair of edges."""
    longest = vec[i64]()
    for balloons in joined_sets(board, holders, seat):
        reached: i64 = 0
        for site in balloons:
            reached |= board.edges[site]
        for edge in range(i64(EDGES)):
            next_edge = (edge + 1) % EDGES
            if has_bit(reached, edge) and has_bit(reached, next_edge):
                route = shortest_route(board, balloons, edge, next_edge)
                if len(route) > len(longest):
                    longest = route
    return longest


def shortest_route(board: Board, balloons: vec[i64], from_edge: i64, to_edge: i64) -> vec[i64]:
    """The shortest route between two edges, through joined balloons that reach both."""
    found = vec[i64]()
    came_from = vec[i64]()
    for site in balloons:
        if has_bit(board.edges[site], from_edge):
            found = append(found, site)
            came_from = append(came_from, -1)
    at: i64 = 0
    while not has_bit(board.edges[found[at]], to_edge):
        for near in board.touching[found[at]]:
            if near in balloons and near not in found:
                found = append(found, near)
                came_from = append(came_from, at)
        at += 1
    route = vec[i64]()
    while at >= 0:
        route = append(route, found[at])
        at = came_from[at]
    return route


def majority_points(board: Board, launched: vec[i64], seat: i64, seats: i64) -> i64:
    own = launched_count(board, launched, seat)
    ahead: i64 = 0
    for rival in range(seats):
        if launched_count(board, launched, rival) > own:
            ahead += 1
    if own == 0 or ahead > 1:
        return 0
    if ahead == 0:
        return FIRST_PLACE_POINTS
    return SECOND_PLACE_POINTS if seats > 2 else 0


def launched_count(board: Board, launched: vec[i64], seat: i64) -> i64:
    count: i64 = 0
    for site in board.sites:
        count += i64(has_bit(launched[site], seat))
    return count
