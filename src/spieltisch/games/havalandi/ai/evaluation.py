"""The features by which the bots judge a position for a player. They fit any board."""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Evaluation, Features, Network
from spieltisch.core.choices import Choices
from spieltisch.core.state import State
from spieltisch.core.util.bits import bit, bit_count, has_bit, is_single, with_bit
from spieltisch.core.util.hex_sets import (
    beside,
    common,
    first,
    holds,
    is_empty,
    no_hexes,
    set_at,
    size_of,
    union,
    without,
)
from spieltisch.games.havalandi.ai.prospects import Prospects, turns_left
from spieltisch.games.havalandi.ai.shapes import Shapes
from spieltisch.games.havalandi.pack import codes
from spieltisch.games.havalandi.pack.codes import CARD_COUNT, COLOUR_COUNT
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.rules import end_cards
from spieltisch.games.havalandi.rules.fleets import POINTS_PER_REGION, fleet_points, liftable_fleet
from spieltisch.games.havalandi.rules.groups import group_points
from spieltisch.games.havalandi.rules.moves import (
    DIE_FACES,
    SHARE,
    SPECIAL_COUNT,
    WIND,
    is_hex_move,
    site_of,
    verb_of,
)
from spieltisch.games.havalandi.rules.pavilions import has_reached
from spieltisch.games.havalandi.rules.phases import LIFTING, PLACED, PLACING
from spieltisch.games.havalandi.rules.sites import may_use_neighbour
from spieltisch.games.havalandi.rules.state import HavalandiState

MOST_TURNS: Final = 22.0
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
    def __init__(self, network: Network) -> None:
        super().__init__(network)
        self.shapes: Shapes | None = None
        self.prospects: Final = Prospects()

    def shapes_on(self, board: Board) -> Shapes:
        shapes = self.shapes
        if shapes is None or shapes.board is not board:
            shapes = self.shapes = Shapes(board)
        return shapes

    def feature_sets(self) -> dict[str, int]:
        return {"havalandi-1": 153, "havalandi-2": 340}

    def list_likely_moves(self, position: State, choices: Choices) -> None:
        """Wind counts only beside a balloon of the player, or beside a pavilion that it has yet to reach."""
        state = cast(HavalandiState, position)
        state.legal(choices)
        if state.phase != PLACING or not state.has_special(state.turn, WIND):
            return
        board, balloons, count = state.board, state.balloons(state.turn), choices.count
        likely = beside(board.links, balloons)
        for pavilion in board.pavilions:
            if not has_reached(board, balloons, pavilion):
                likely = union(likely, set_at(board.links, pavilion))
        choices.clear()
        for at in range(count):
            move = choices.ids[at]
            if not (is_hex_move(board, move) and verb_of(move) == WIND) or holds(likely, site_of(move)):
                choices.add(move)

    def describe(self, position: State, seat: i64, features: Features) -> float:
        state = cast(HavalandiState, position)
        shapes, seats = self.shapes_on(state.board), state.players
        describe_turn(state, seat, features)
        lead = describe_seat(state, shapes, seat, features)
        features.weight = 1.0 / float(seats - 1)
        start = features.at
        for rival in range(seats):
            if rival != seat:
                features.at = start
                lead -= features.weight * describe_seat(state, shapes, rival, features)
        if self.needs_more(features):
            self.prospects.describe(state, shapes, seat, features)
        return lead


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
    fleet = liftable_fleet(state) if choosing and state.launchable else no_hexes()
    features.count(fleet_points(state.board, fleet))
    features.count(size_of(fleet))
    features.count(fleet_points(state.board, fleet) if state.phase == LIFTING else 0)
    features.count(len(state.lifted))


def describe_seat(state: HavalandiState, shapes: Shapes, seat: i64, features: Features) -> float:
    """Add one seat's features. Returns its points, with the end cards as they stand."""
    turns = turns_left(state, seat)
    features.count(turns)
    features.one_of(turns, 5)
    for special in range(i64(SPECIAL_COUNT)):
        features.flag(turns > 0 and state.has_special(seat, special))
    features.count(min(state.balloons_left[seat], i64(3)) if turns > state.balloons_left[seat] else 0)
    next_spaces = likely_spaces(state, seat)
    describe_groups(state, shapes, seat, next_spaces, features)
    describe_fleets(state, shapes, seat, next_spaces, features)
    describe_pavilions(state, seat, features)
    points = state.points[seat]
    cards = features.block(3 * CARD_COUNT)
    for card in state.cards:
        standing = end_cards.card_points(state, card, seat)
        points += standing
        features.add(cards + 3 * card, float(standing))
        if turns:
            describe_card(state, card, seat, cards + 3 * card + 1, features)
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


def describe_groups(
    state: HavalandiState, shapes: Shapes, seat: i64, next_spaces: i64, features: Features
) -> None:
    board, turns = state.board, turns_left(state, seat)
    sums, best = features.block(GROUPS_FEATURES), features.block(BEST_FEATURES)
    best_growth = second_growth = 0.0
    best_size: i64 = 0
    best_frontier: i64 = 0
    best_room: i64 = 0
    best_spaces: i64 = 0
    balloons, free = state.balloons(seat), state.free
    unvisited = balloons if turns else no_hexes()
    while not is_empty(unvisited):
        group = shapes.group(seat, first(unvisited), balloons, free)
        unvisited = without(unvisited, group.sites)
        if group.frontier_size == 0:
            continue
        size, spaces, growth = group.size, group.spaces, group.growth(turns)
        features.add(sums + GROUPS_OF_SIZE + min(size, i64(3)) - 1, 1.0)
        features.add(sums + GROUPS_GROWTH, growth)
        features.add(sums + GROUPS_NEXT_POINTS, group.chance * float(group_points(size + 1)))
        features.add(
            sums + GROUPS_NEXT_TURN,
            float(bit_count(spaces & next_spaces) * group_points(size + 1)) / DIE_FACES,
        )
        features.add(
            sums + GROUPS_ON_ONE_SITE, float(group_points(size + 1)) if group.frontier_size == 1 else 0.0
        )
        if growth > best_growth:
            best_growth, second_growth = growth, best_growth
            best_size, best_frontier, best_room, best_spaces = size, group.frontier_size, group.room, spaces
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


def describe_fleets(
    state: HavalandiState, shapes: Shapes, seat: i64, next_spaces: i64, features: Features
) -> None:
    sums = features.block(FLEETS_FEATURES)
    best = 0.0
    grounded, free = state.grounded(seat), state.free
    unvisited = grounded if state.balloons_left[seat] else no_hexes()
    while not is_empty(unvisited):
        fleet = shapes.fleet(seat, first(unvisited), grounded, free)
        unvisited = without(unvisited, fleet.sites)
        points, on_gravel = float(fleet.points), fleet.on_gravel
        if fleet.launch_site_count == 0:
            features.add(sums + FLEETS_DISTANT_POINTS, 0.0 if is_empty(fleet.frontier) else points)
            continue
        worth = points + (float(POINTS_PER_REGION) if fleet.new_regions and on_gravel else 0.0)
        best = max(best, worth)
        features.add(sums + (FLEETS_POINTS_ON_GRAVEL if on_gravel else FLEETS_POINTS_OFF_GRAVEL), points)
        features.add(
            sums + (FLEETS_NEW_REGIONS_ON_GRAVEL if on_gravel else FLEETS_NEW_REGIONS_OFF_GRAVEL),
            float(fleet.new_regions),
        )
        features.add(sums + FLEETS_EXPECTED, worth * fleet.chance)
        features.add(
            sums + FLEETS_NEXT_TURN, worth * float(bit_count(fleet.spaces & next_spaces)) / DIE_FACES
        )
        features.add(sums + FLEETS_ON_ONE_SITE, worth if fleet.launch_site_count == 1 else 0.0)
        features.add(sums + FLEETS_GRAVEL_BALLOONS, float(on_gravel))
        features.add(sums + FLEETS_COUNT, 1.0)
        features.add(sums + FLEETS_BALLOONS, float(fleet.size))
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
    balloons = state.balloons(seat)
    for pavilion in board.pavilions:
        if turns == 0 or has_reached(board, balloons, pavilion):
            continue
        free = size_of(common(set_at(board.links, pavilion), state.free))
        missing = add_to_tally(missing, board.colour[pavilion])
        if free == 0 and not state.has_special(seat, SHARE):
            lost = with_bit(lost, board.colour[pavilion])
        features.add(sums + PAVILIONS_BY_FREE_SITES + min(free, i64(2)), 1.0)
    for colour in range(i64(COLOUR_COUNT)):
        count = tally_of(missing, colour)
        if 0 < count <= turns and not has_bit(lost, colour):
            features.add(sums + BONUS_BY_MISSING + min(count, i64(5)) - 1, float(board.pavilion_bonus))


def describe_card(state: HavalandiState, card: i64, seat: i64, at: i64, features: Features) -> None:
    """Add two features for what could still count on an end card."""
    board, balloons, grounded = state.board, state.balloons(seat), state.grounded(seat)
    if card == codes.PAVILIONS:
        touched = end_cards.pavilions_touched(board, end_cards.best_pavilion_tour(board, balloons))
        features.add(at, 1.0 if touched == 2 else 0.0)
        features.add(at + 1, 1.0 if touched == 3 else 0.0)
    elif card in (codes.BRIDGE, codes.FLEET):
        largest = end_cards.largest_fleet(board, balloons)
        features.add(at, float(size_of(largest)))
        if card == codes.FLEET:
            features.add(at + 1, float(size_of(common(largest, grounded))))
        elif is_single(end_cards.edges_reached(board, largest)):
            features.add(at + 1, float(size_of(largest)))
    else:
        if card in (codes.EDGE, codes.ON_GRAVEL):
            balloons = common(balloons, board.on_any_edge if card == codes.EDGE else board.gravel)
        features.add(at, float(size_of(without(balloons, grounded))))
        features.add(at + 1, float(size_of(common(balloons, grounded))))
