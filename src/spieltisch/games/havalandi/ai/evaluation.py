"""The features by which the bots judge a position for a player. They fit any board."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Evaluation, Features
from spieltisch.core.state import State
from spieltisch.core.util.bits import bit, bit_count, has_bit, is_single, with_bit, without_bits
from spieltisch.games.havalandi.pack import codes
from spieltisch.games.havalandi.pack.codes import CARD_COUNT, COLOUR_COUNT, GRAVEL
from spieltisch.games.havalandi.pack.content import NO_SIDE, Board, joined_balloons
from spieltisch.games.havalandi.rules import end_cards
from spieltisch.games.havalandi.rules.fleets import POINTS_PER_REGION, fleet_points, liftable_fleet
from spieltisch.games.havalandi.rules.groups import group_points
from spieltisch.games.havalandi.rules.moves import DIE_FACES, SHARE, SPECIAL_COUNT, WIND
from spieltisch.games.havalandi.rules.pavilions import balloons_beside
from spieltisch.games.havalandi.rules.phases import LIFTING, PLACED, PLACING
from spieltisch.games.havalandi.rules.sites import may_use_neighbour
from spieltisch.games.havalandi.rules.state import HavalandiState

MOST_TURNS: Final = 22.0
# Free sites beyond so many make no difference to a group.
ENOUGH_ROOM: Final = 9
# Pavilions are counted by colour in fields of this many bits, all in one number, which needs no allocation.
TALLY_BITS: Final = 4
LARGEST_TALLY: Final = 15

# The features within each block. The fitted weights depend on these numbers.
# Summed over a seat's groups. The first three count the groups of one, two and more balloons.
GROUPS_OF_SIZE: Final = 0
GROUPS_GROWTH: Final = 3
GROUPS_NEXT_POINTS: Final = 4
GROUPS_NEXT_TURN: Final = 5
GROUPS_ON_ONE_SITE: Final = 6
GROUPS_SECOND_GROWTH: Final = 7
GROUPS_WITH_WIND: Final = 8
GROUPS_FEATURES: Final = 9
# The group that is expected to score the most.
BEST_GROWTH: Final = 0
BEST_SIZE: Final = 1
BEST_FRONTIER: Final = 2
BEST_ROOM: Final = 3
BEST_VISIBILITY: Final = 4
BEST_SIZE_BY_ROOM: Final = 5
BEST_NEXT_TURN: Final = 6
BEST_FEATURES: Final = 7
# Summed over a seat's sets of joined, grounded balloons.
FLEETS_DISTANT_POINTS: Final = 0
FLEETS_POINTS_ON_GRAVEL: Final = 1
FLEETS_POINTS_OFF_GRAVEL: Final = 2
FLEETS_NEW_REGIONS_ON_GRAVEL: Final = 3
FLEETS_NEW_REGIONS_OFF_GRAVEL: Final = 4
FLEETS_EXPECTED: Final = 5
FLEETS_NEXT_TURN: Final = 6
FLEETS_ON_ONE_SITE: Final = 7
FLEETS_GRAVEL_BALLOONS: Final = 8
FLEETS_COUNT: Final = 9
FLEETS_BALLOONS: Final = 10
FLEETS_BEST: Final = 11
FLEETS_FEATURES: Final = 12
# Unreached pavilions with no, one or more free sites; then bonuses that lack one to five or more pavilions.
PAVILIONS_BY_FREE_SITES: Final = 0
BONUS_BY_MISSING: Final = 3
PAVILIONS_FEATURES: Final = 8


@final
class HavalandiEvaluation(Evaluation):
    def describe(self, position: State, seat: i64, features: Features) -> float:
        state = cast(HavalandiState, position)
        launched, seats = state.launched(), state.players
        describe_turn(state, seat, features)
        lead = describe_seat(state, launched, seat, features)
        features.weight = 1.0 / float(seats - 1)
        start = features.at
        for rival in range(seats):
            if rival != seat:
                features.at = start
                lead -= features.weight * describe_seat(state, launched, rival, features)
        return lead


def turns_left(state: HavalandiState, seat: i64) -> i64:
    if state.balloons_left[seat] == 0:
        return 0
    return (
        state.balloons_left[seat]
        + (1 if state.has_special(seat, WIND) else 0)
        + (1 if state.has_special(seat, SHARE) else 0)
    )


def describe_turn(state: HavalandiState, seat: i64, features: Features) -> None:
    features.put(float(turns_left(state, seat)) / MOST_TURNS)
    features.one_of(state.players - 2, 3)
    features.count(len(state.board.pavilions))
    cards = features.block(CARD_COUNT)
    for card in state.cards:
        features.add(cards + card, 1.0)
    choosing = state.actor == seat and state.phase in (PLACED, LIFTING)
    features.flag(state.actor == seat and state.phase == PLACING)
    features.flag(choosing)
    features.flag(choosing and state.phase == PLACED and may_use_neighbour(state))
    fleet = liftable_fleet(state) if choosing and state.launchable else vec[i64]()
    features.count(fleet_points(state.board, fleet))
    features.count(len(fleet))
    features.count(fleet_points(state.board, fleet) if state.phase == LIFTING else 0)
    features.count(len(state.lifted))


def describe_seat(state: HavalandiState, launched: vec[i64], seat: i64, features: Features) -> float:
    """Add one seat's features. Returns its points, with the end cards as they stand."""
    board, turns = state.board, turns_left(state, seat)
    balloons = vec[i64](capacity=24)
    for site in board.sites:
        if has_bit(state.holders[site], seat):
            balloons = append(balloons, site)
    features.count(turns)
    features.one_of(turns, 5)
    for special in range(i64(SPECIAL_COUNT)):
        features.flag(turns > 0 and state.has_special(seat, special))
    features.count(min(state.balloons_left[seat], i64(3)) if turns > state.balloons_left[seat] else 0)
    next_spaces = likely_spaces(state, seat)
    describe_groups(state, seat, balloons, next_spaces, features)
    describe_fleets(state, seat, balloons, next_spaces, features)
    describe_pavilions(state, seat, features)
    points = state.points[seat]
    cards = features.block(3 * CARD_COUNT)
    for card in state.cards:
        standing = end_cards.card_points(card, board, state.holders, launched, seat, state.players)
        points += standing
        features.add(cards + 3 * card, float(standing))
        if turns:
            describe_card(state, card, seat, balloons, cards + 3 * card + 1, features)
    return float(points)


def likely_spaces(state: HavalandiState, seat: i64) -> i64:
    """The bit set of the six spaces where the airship will most likely stand on the seat's next turn."""
    seats = state.players
    rolls_before = (seat - state.turn + seats) % seats
    if state.actor >= 0:
        rolls_before = (rolls_before + seats - 1) % seats
    spaces: i64 = 0
    for face in range(1, i64(DIE_FACES + 1)):
        spaces = with_bit(spaces, (state.airship + rolls_before * 7 // 2 + face) % state.board.spaces)
    return spaces


def free_beside(links: vec[vec[i64]], holders: vec[i64], sites: vec[i64]) -> vec[i64]:
    free = vec[i64](capacity=16)
    for site in sites:
        for near in links[site]:
            if holders[near] == 0 and near not in free:
                free = append(free, near)
    return free


def room_to_grow(board: Board, holders: vec[i64], frontier: vec[i64]) -> i64:
    """The number of free sites in its region that a group could grow over."""
    free = frontier[:]
    at: i64 = 0
    while at < len(free) < ENOUGH_ROOM:
        for near in board.touching_in_region[free[at]]:
            if holders[near] == 0 and near not in free:
                free = append(free, near)
        at += 1
    return min(len(free), i64(ENOUGH_ROOM))


def spaces_that_see(board: Board, sites: vec[i64]) -> i64:
    spaces: i64 = 0
    for site in sites:
        spaces |= board.seen_from[site]
    return spaces


def describe_groups(
    state: HavalandiState, seat: i64, balloons: vec[i64], next_spaces: i64, features: Features
) -> None:
    board, turns = state.board, turns_left(state, seat)
    sums, best = features.block(GROUPS_FEATURES), features.block(BEST_FEATURES)
    best_growth = second_growth = 0.0
    best_size: i64 = 0
    best_frontier: i64 = 0
    best_room: i64 = 0
    best_spaces: i64 = 0
    unvisited = state.holders[:]
    for site in balloons:
        if turns == 0 or unvisited[site] == 0:
            continue
        group = joined_balloons(board.touching_in_region, state.holders, seat, site)
        for member in group:
            unvisited[member] = 0
        frontier = free_beside(board.touching_in_region, state.holders, group)
        if len(frontier) == 0:
            continue
        size, sites = len(group), room_to_grow(board, state.holders, frontier)
        spaces = spaces_that_see(board, group) | spaces_that_see(board, frontier)
        chance = float(bit_count(spaces)) / float(board.spaces)
        # Each further balloon scores the group's size, and is less likely than the one before.
        growth, likely = 0.0, 1.0
        for more in range(1, min(sites, turns) + 1):
            likely *= 0.9 if len(frontier) > 1 else 0.8
            growth += (
                likely * min(1.0, chance * float(turns) / float(more)) * float(group_points(size + more))
            )
        features.add(sums + GROUPS_OF_SIZE + min(size, i64(3)) - 1, 1.0)
        features.add(sums + GROUPS_GROWTH, growth)
        features.add(sums + GROUPS_NEXT_POINTS, chance * float(group_points(size + 1)))
        features.add(
            sums + GROUPS_NEXT_TURN,
            float(bit_count(spaces & next_spaces) * group_points(size + 1)) / DIE_FACES,
        )
        features.add(sums + GROUPS_ON_ONE_SITE, float(group_points(size + 1)) if len(frontier) == 1 else 0.0)
        if growth > best_growth:
            best_growth, second_growth = growth, best_growth
            best_size, best_frontier, best_room, best_spaces = size, len(frontier), sites, spaces
        else:
            second_growth = max(second_growth, growth)
    features.add(sums + GROUPS_SECOND_GROWTH, second_growth)
    features.add(
        sums + GROUPS_WITH_WIND, float(best_size + 1 if state.has_special(seat, WIND) and best_size else 0)
    )
    features.add(best + BEST_GROWTH, best_growth)
    features.add(best + BEST_SIZE, float(best_size))
    features.add(best + BEST_FRONTIER, float(min(best_frontier, i64(4))))
    features.add(best + BEST_ROOM, float(best_room))
    features.add(best + BEST_VISIBILITY, float(bit_count(best_spaces)) / float(board.spaces))
    features.add(best + BEST_SIZE_BY_ROOM, float(best_size * min(best_room, turns)))
    features.add(best + BEST_NEXT_TURN, float(bit_count(best_spaces & next_spaces) * best_size) / DIE_FACES)


def region_bit(board: Board, site: i64) -> i64:
    """The bit for a site's side and terrain. Beyond 15 sides bits repeat, which only blurs the estimate."""
    return 0 if board.side[site] == NO_SIDE else bit(board.side[site] % 15 * 4 + board.terrain[site])


def describe_fleets(
    state: HavalandiState, seat: i64, balloons: vec[i64], next_spaces: i64, features: Features
) -> None:
    board = state.board
    sums = features.block(FLEETS_FEATURES)
    best = 0.0
    unvisited = state.grounded[:]
    for site in balloons:
        if state.balloons_left[seat] == 0 or not has_bit(unvisited[site], seat):
            continue
        fleet = joined_balloons(board.touching, state.grounded, seat, site)
        regions: i64 = 0
        on_gravel: i64 = 0
        for member in fleet:
            unvisited[member] = 0
            regions |= region_bit(board, member)
            on_gravel += 1 if board.terrain[member] == GRAVEL else 0
        # The sites that would let it launch, and the regions that they would add.
        launch_sites = vec[i64](capacity=16)
        more: i64 = 0
        frontier = free_beside(board.touching, state.holders, fleet)
        for near in frontier:
            more |= without_bits(region_bit(board, near), regions)
            if (on_gravel or board.terrain[near] == GRAVEL) and (regions or board.terrain[near] != GRAVEL):
                launch_sites = append(launch_sites, near)
        points = float(POINTS_PER_REGION * bit_count(regions))
        if len(launch_sites) == 0:
            features.add(sums + FLEETS_DISTANT_POINTS, points if len(frontier) else 0.0)
            continue
        spaces = spaces_that_see(board, launch_sites)
        chance = float(bit_count(spaces)) / float(board.spaces)
        worth = points + (POINTS_PER_REGION if more and on_gravel else 0)
        best = max(best, worth)
        features.add(sums + (FLEETS_POINTS_ON_GRAVEL if on_gravel else FLEETS_POINTS_OFF_GRAVEL), points)
        features.add(
            sums + (FLEETS_NEW_REGIONS_ON_GRAVEL if on_gravel else FLEETS_NEW_REGIONS_OFF_GRAVEL),
            float(bit_count(more)),
        )
        features.add(sums + FLEETS_EXPECTED, worth * chance)
        features.add(sums + FLEETS_NEXT_TURN, worth * float(bit_count(spaces & next_spaces)) / DIE_FACES)
        features.add(sums + FLEETS_ON_ONE_SITE, worth if len(launch_sites) == 1 else 0.0)
        features.add(sums + FLEETS_GRAVEL_BALLOONS, float(on_gravel))
        features.add(sums + FLEETS_COUNT, 1.0)
        features.add(sums + FLEETS_BALLOONS, float(len(fleet)))
    features.add(sums + FLEETS_BEST, best)


def tally_of(tallies: i64, colour: i64) -> i64:
    return tallies >> TALLY_BITS * colour & LARGEST_TALLY


def add_to_tally(tallies: i64, colour: i64) -> i64:
    return tallies + bit(TALLY_BITS * colour) if tally_of(tallies, colour) < LARGEST_TALLY else tallies


def describe_pavilions(state: HavalandiState, seat: i64, features: Features) -> None:
    board, turns = state.board, turns_left(state, seat)
    sums = features.block(PAVILIONS_FEATURES)
    # The tally of unreached pavilions, and the bit set of colours with a pavilion that is out of reach.
    missing: i64 = 0
    lost: i64 = 0
    for pavilion in board.pavilions:
        if turns == 0 or balloons_beside(board, state.holders, seat, pavilion):
            continue
        free: i64 = 0
        for site in board.touching[pavilion]:
            free += 1 if state.holders[site] == 0 else 0
        missing = add_to_tally(missing, board.colour[pavilion])
        if free == 0 and not state.has_special(seat, SHARE):
            lost = with_bit(lost, board.colour[pavilion])
        features.add(sums + PAVILIONS_BY_FREE_SITES + min(free, i64(2)), 1.0)
    for colour in range(i64(COLOUR_COUNT)):
        count = tally_of(missing, colour)
        if 0 < count <= turns and not has_bit(lost, colour):
            features.add(sums + BONUS_BY_MISSING + min(count, i64(5)) - 1, float(board.pavilion_bonus))


def describe_card(
    state: HavalandiState, card: i64, seat: i64, balloons: vec[i64], at: i64, features: Features
) -> None:
    """Add two features for what could still count on an end card."""
    board = state.board
    if card == codes.PAVILIONS:
        touched = end_cards.pavilions_touched(board, end_cards.best_pavilion_tour(board, state.holders, seat))
        features.add(at, 1.0 if touched == 2 else 0.0)
        features.add(at + 1, 1.0 if touched == 3 else 0.0)
    elif card in (codes.BRIDGE, codes.FLEET):
        largest = end_cards.largest_fleet(board, state.holders, seat)
        edges: i64 = 0
        grounded: i64 = 0
        for site in largest:
            edges |= board.edges[site]
            grounded += i64(has_bit(state.grounded[site], seat))
        features.add(at, float(len(largest)))
        features.add(
            at + 1,
            float(grounded if card == codes.FLEET else len(largest) if is_single(edges) else 0),
        )
    else:
        for site in balloons:
            counts = card in (codes.MAJORITY, codes.SOLITUDE) or (
                board.edges[site] != 0 if card == codes.EDGE else board.terrain[site] == GRAVEL
            )
            if counts:
                features.add(at + i64(has_bit(state.grounded[site], seat)), 1.0)
