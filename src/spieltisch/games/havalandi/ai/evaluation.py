"""What a position is worth to a player, for the bots. The features fit any board."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Evaluation, Features
from spieltisch.core.state import State
from spieltisch.core.util.bits import bit_count
from spieltisch.games.havalandi.pack.content import GRAVEL, NO_SIDE, Board, joined
from spieltisch.games.havalandi.rules import end_cards
from spieltisch.games.havalandi.rules.fleets import POINTS_PER_REGION, fleet_points
from spieltisch.games.havalandi.rules.groups import balloons_beside, group_points
from spieltisch.games.havalandi.rules.moves import CARD_COUNT, DIE_FACES, SHARE, SPECIALS, WIND
from spieltisch.games.havalandi.rules.phases import LIFTING, PLACED, PLACING
from spieltisch.games.havalandi.rules.state import HavalandiState

MOST_TURNS: Final = 22.0
# Free sites beyond so many make no difference to a group.
ROOM_ENOUGH: Final = 9
COLOURS: Final = 10


@final
class Outlook(Evaluation):
    def describe(self, position: State, seat: i64, features: Features) -> float:
        state = cast(HavalandiState, position)
        launched, seats = state.launched(), len(state.left)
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
    if state.left[seat] == 0:
        return 0
    return (
        state.left[seat]
        + (1 if state.has_special(seat, WIND) else 0)
        + (1 if state.has_special(seat, SHARE) else 0)
    )


def describe_turn(state: HavalandiState, seat: i64, features: Features) -> None:
    features.put(float(turns_left(state, seat)) / MOST_TURNS)
    features.one_of(len(state.left) - 2, 3)
    features.count(len(state.board.pavilions))
    cards = features.block(CARD_COUNT)
    for card in state.cards:
        features.add(cards + card, 1.0)
    choosing = state.actor == seat and state.phase in (PLACED, LIFTING)
    features.flag(state.actor == seat and state.phase == PLACING)
    features.flag(choosing)
    features.flag(choosing and state.phase == PLACED and state.may_use_neighbour())
    fleet = state.whole_fleet() if choosing and state.launchable else vec[i64]()
    features.count(fleet_points(state.board, fleet))
    features.count(len(fleet))
    features.count(fleet_points(state.board, fleet) if state.phase == LIFTING else 0)
    features.count(len(state.lifted))


def describe_seat(state: HavalandiState, launched: vec[i64], seat: i64, features: Features) -> float:
    """Returns the seat's points, with the end cards as they stand."""
    board, turns = state.board, turns_left(state, seat)
    balloons = vec[i64](capacity=24)
    for site in board.sites:
        if state.holders[site] >> seat & 1:
            balloons = append(balloons, site)
    features.count(turns)
    features.one_of(turns, 5)
    for special in range(i64(SPECIALS)):
        features.flag(turns > 0 and state.has_special(seat, special))
    features.count(min(state.left[seat], i64(3)) if turns > state.left[seat] else 0)
    soon = spaces_soon(state, seat)
    describe_groups(state, seat, balloons, soon, features)
    describe_fleets(state, seat, balloons, soon, features)
    describe_pavilions(state, seat, features)
    points = state.points[seat]
    cards = features.block(3 * CARD_COUNT)
    for card in state.cards:
        standing = end_cards.card_points(card, board, state.holders, launched, seat, len(state.left))
        points += standing
        features.add(cards + 3 * card, float(standing))
        if turns:
            describe_card(state, card, seat, balloons, cards + 3 * card + 1, features)
    return float(points)


def spaces_soon(state: HavalandiState, seat: i64) -> i64:
    """Bits for the six spaces where the airship will most likely stand on the seat's next turn."""
    seats = len(state.left)
    rolls_before = (seat - state.turn + seats) % seats
    if state.actor >= 0:
        rolls_before = (rolls_before + seats - 1) % seats
    spaces: i64 = 0
    for face in range(1, i64(DIE_FACES + 1)):
        spaces |= 1 << (state.airship + rolls_before * 7 // 2 + face) % state.board.spaces
    return spaces


def free_beside(links: vec[vec[i64]], holders: vec[i64], sites: vec[i64]) -> vec[i64]:
    free = vec[i64](capacity=16)
    for site in sites:
        for near in links[site]:
            if holders[near] == 0 and near not in free:
                free = append(free, near)
    return free


def room(board: Board, holders: vec[i64], frontier: vec[i64]) -> i64:
    """The free sites of the region that a group could grow over."""
    free = frontier[:]
    at: i64 = 0
    while at < len(free) < ROOM_ENOUGH:
        for near in board.touching_in_region[free[at]]:
            if holders[near] == 0 and near not in free:
                free = append(free, near)
        at += 1
    return min(len(free), i64(ROOM_ENOUGH))


def seen_from(board: Board, sites: vec[i64]) -> i64:
    spaces: i64 = 0
    for site in sites:
        spaces |= board.seen_from[site]
    return spaces


def describe_groups(
    state: HavalandiState, seat: i64, balloons: vec[i64], soon: i64, features: Features
) -> None:
    board, turns = state.board, turns_left(state, seat)
    sums, best = features.block(9), features.block(7)
    best_promise = second_promise = 0.0
    best_size: i64 = 0
    best_frontier: i64 = 0
    best_room: i64 = 0
    best_spaces: i64 = 0
    left = state.holders[:]
    for site in balloons:
        if turns == 0 or left[site] == 0:
            continue
        group = joined(board.touching_in_region, state.holders, 1 << seat, site)
        for member in group:
            left[member] = 0
        frontier = free_beside(board.touching_in_region, state.holders, group)
        if len(frontier) == 0:
            continue
        size, sites = len(group), room(board, state.holders, frontier)
        spaces = seen_from(board, group) | seen_from(board, frontier)
        chance = float(bit_count(spaces)) / float(board.spaces)
        # Each further balloon scores the group's size, and is less likely than the one before.
        promise, likely = 0.0, 1.0
        for more in range(1, min(sites, turns) + 1):
            likely *= 0.9 if len(frontier) > 1 else 0.8
            promise += (
                likely * min(1.0, chance * float(turns) / float(more)) * float(group_points(size + more))
            )
        features.add(sums + min(size, i64(3)) - 1, 1.0)
        features.add(sums + 3, promise)
        features.add(sums + 4, chance * float(group_points(size + 1)))
        features.add(sums + 5, float(bit_count(spaces & soon) * group_points(size + 1)) / DIE_FACES)
        features.add(sums + 6, float(group_points(size + 1)) if len(frontier) == 1 else 0.0)
        if promise > best_promise:
            best_promise, second_promise = promise, best_promise
            best_size, best_frontier, best_room, best_spaces = size, len(frontier), sites, spaces
        else:
            second_promise = max(second_promise, promise)
    features.add(sums + 7, second_promise)
    features.add(sums + 8, float(best_size + 1 if state.has_special(seat, WIND) and best_size else 0))
    features.add(best, best_promise)
    features.add(best + 1, float(best_size))
    features.add(best + 2, float(min(best_frontier, i64(4))))
    features.add(best + 3, float(best_room))
    features.add(best + 4, float(bit_count(best_spaces)) / float(board.spaces))
    features.add(best + 5, float(best_size * min(best_room, turns)))
    features.add(best + 6, float(bit_count(best_spaces & soon) * best_size) / DIE_FACES)


def region_bit(board: Board, site: i64) -> i64:
    """One bit for each region of a side. Boards with very many sides share bits, which only blurs a guess."""
    return 0 if board.side[site] == NO_SIDE else 1 << board.side[site] % 15 * 4 + board.terrain[site]


def describe_fleets(
    state: HavalandiState, seat: i64, balloons: vec[i64], soon: i64, features: Features
) -> None:
    board = state.board
    sums = features.block(12)
    best = 0.0
    left = state.grounded[:]
    for site in balloons:
        if state.left[seat] == 0 or not left[site] >> seat & 1:
            continue
        fleet = joined(board.touching, state.grounded, 1 << seat, site)
        regions: i64 = 0
        on_gravel: i64 = 0
        for member in fleet:
            left[member] = 0
            regions |= region_bit(board, member)
            on_gravel += 1 if board.terrain[member] == GRAVEL else 0
        # The sites that would let it launch, and the regions that they would add.
        triggers = vec[i64](capacity=16)
        more: i64 = 0
        frontier = free_beside(board.touching, state.holders, fleet)
        for near in frontier:
            more |= region_bit(board, near) & ~regions
            if (on_gravel or board.terrain[near] == GRAVEL) and (regions or board.terrain[near] != GRAVEL):
                triggers = append(triggers, near)
        points = float(POINTS_PER_REGION * bit_count(regions))
        if len(triggers) == 0:
            features.add(sums, points if len(frontier) else 0.0)
            continue
        spaces = seen_from(board, triggers)
        chance = float(bit_count(spaces)) / float(board.spaces)
        worth = points + (POINTS_PER_REGION if more and on_gravel else 0)
        best = max(best, worth)
        features.add(sums + (1 if on_gravel else 2), points)
        features.add(sums + (3 if on_gravel else 4), float(bit_count(more)))
        features.add(sums + 5, worth * chance)
        features.add(sums + 6, worth * float(bit_count(spaces & soon)) / DIE_FACES)
        features.add(sums + 7, worth if len(triggers) == 1 else 0.0)
        features.add(sums + 8, float(on_gravel))
        features.add(sums + 9, 1.0)
        features.add(sums + 10, float(len(fleet)))
    features.add(sums + 11, best)


def describe_pavilions(state: HavalandiState, seat: i64, features: Features) -> None:
    board, turns = state.board, turns_left(state, seat)
    sums = features.block(8)
    # By colour, four bits that count the pavilions missing, and a bit for one that is out of reach.
    missing: i64 = 0
    lost: i64 = 0
    for pavilion in board.pavilions:
        if turns == 0 or balloons_beside(board, state.holders, 1 << seat, pavilion):
            continue
        free: i64 = 0
        for site in board.touching[pavilion]:
            free += 1 if state.holders[site] == 0 else 0
        if missing >> 4 * board.colour[pavilion] & 15 < 15:
            missing += 1 << 4 * board.colour[pavilion]
        if free == 0 and not state.has_special(seat, SHARE):
            lost |= 1 << board.colour[pavilion]
        features.add(sums + min(free, i64(2)), 1.0)
    for colour in range(i64(COLOURS)):
        count = missing >> 4 * colour & 15
        if 0 < count <= turns and not lost >> colour & 1:
            features.add(sums + 2 + min(count, i64(5)), float(board.pavilion_bonus))


def describe_card(
    state: HavalandiState, card: i64, seat: i64, balloons: vec[i64], at: i64, features: Features
) -> None:
    """Two features for what could still count on an end card."""
    board, mine = state.board, i64(1) << seat
    if card == end_cards.PAVILIONS:
        touched = end_cards.pavilions_touched(board, end_cards.most_pavilions(board, state.holders, mine))
        features.add(at, 1.0 if touched == 2 else 0.0)
        features.add(at + 1, 1.0 if touched == 3 else 0.0)
    elif card in (end_cards.BRIDGE, end_cards.FLEET):
        largest = end_cards.largest_fleet(board, state.holders, mine)
        edges: i64 = 0
        grounded: i64 = 0
        for site in largest:
            edges |= board.edges[site]
            grounded += state.grounded[site] >> seat & 1
        features.add(at, float(len(largest)))
        features.add(
            at + 1,
            float(grounded if card == end_cards.FLEET else len(largest) if bit_count(edges) == 1 else 0),
        )
    else:
        for site in balloons:
            counts = card in (end_cards.MAJORITY, end_cards.SOLITUDE) or (
                board.edges[site] != 0 if card == end_cards.EDGE else board.terrain[site] == GRAVEL
            )
            if counts:
                features.add(at + (state.grounded[site] >> seat & 1), 1.0)
