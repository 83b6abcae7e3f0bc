"""The seven end cards (V16 to V22). Each function gives the balloons that count, so a table can show them."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.games.havalandi.pack.content import EDGES, GRAVEL, Board, joined

# In the order of `schema.CARDS`.
EDGE: Final = 0
BRIDGE: Final = 1
PAVILIONS: Final = 2
FLEET: Final = 3
ON_GRAVEL: Final = 4
MAJORITY: Final = 5
SOLITUDE: Final = 6

PAVILIONS_TO_JOIN: Final = 4
JOINED_PAVILIONS_POINTS: Final = 8
FIRST_PLACE_POINTS: Final = 8
SECOND_PLACE_POINTS: Final = 4


def card_points(card: i64, board: Board, holders: vec[i64], launched: vec[i64], seat: i64, seats: i64) -> i64:
    if card == MAJORITY:
        return majority_points(board, launched, seat, seats)
    balloons = counted(card, board, holders, launched, 1 << seat)
    if card == PAVILIONS:
        return JOINED_PAVILIONS_POINTS if pavilions_touched(board, balloons) >= PAVILIONS_TO_JOIN else 0
    return len(balloons)


def counted(card: i64, board: Board, holders: vec[i64], launched: vec[i64], mine: i64) -> vec[i64]:
    """The balloons of one seat that a card looks at."""
    if card == BRIDGE:
        return longest_bridge(board, holders, mine)
    if card == PAVILIONS:
        return most_pavilions(board, holders, mine)
    if card == FLEET:
        return largest_fleet(board, launched, mine)
    found = vec[i64]()
    for site in board.sites:
        if card == SOLITUDE:
            counts = holders[site] == mine and is_solitary(board, holders, mine, site)
        elif not launched[site] & mine:
            counts = False
        elif card == EDGE:
            counts = board.edges[site] != 0
        else:
            counts = card == MAJORITY or board.terrain[site] == GRAVEL
        if counts:
            found = append(found, site)
    return found


def is_solitary(board: Board, holders: vec[i64], mine: i64, site: i64) -> bool:
    for near in board.touching[site]:
        if holders[near] & ~mine:
            return False
    return True


def joined_sets(board: Board, marks: vec[i64], mine: i64) -> vec[vec[i64]]:
    sets = vec[vec[i64]]()
    left = marks[:]
    for site in board.sites:
        if left[site] & mine:
            found = joined(board.touching, marks, mine, site)
            for each in found:
                left[each] = 0
            sets = append(sets, found)
    return sets


def largest_fleet(board: Board, launched: vec[i64], mine: i64) -> vec[i64]:
    largest = vec[i64]()
    for fleet in joined_sets(board, launched, mine):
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


def most_pavilions(board: Board, holders: vec[i64], mine: i64) -> vec[i64]:
    best = vec[i64]()
    most: i64 = 0
    for balloons in joined_sets(board, holders, mine):
        touched = pavilions_touched(board, balloons)
        if touched > most:
            best, most = balloons, touched
    return best


def longest_bridge(board: Board, holders: vec[i64], mine: i64) -> vec[i64]:
    """The longest of the shortest routes, over each joined set and each pair of edges."""
    longest = vec[i64]()
    for balloons in joined_sets(board, holders, mine):
        reached: i64 = 0
        for site in balloons:
            reached |= board.edges[site]
        for edge in range(i64(EDGES)):
            here: i64 = 1 << edge
            there: i64 = 1 << (edge + 1) % EDGES
            if reached & here and reached & there:
                route = shortest_route(board, balloons, here, there)
                if len(route) > len(longest):
                    longest = route
    return longest


def shortest_route(board: Board, balloons: vec[i64], here: i64, there: i64) -> vec[i64]:
    """Search breadth first from one edge, through joined balloons that reach the other."""
    found = vec[i64]()
    came_from = vec[i64]()
    for site in balloons:
        if board.edges[site] & here:
            found = append(found, site)
            came_from = append(came_from, -1)
    at: i64 = 0
    while not board.edges[found[at]] & there:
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
        count += launched[site] >> seat & 1
    return count
