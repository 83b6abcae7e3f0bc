"""The features that the second set adds: a seat's best groups and fleets one by one, and its next gains."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Features
from spieltisch.core.util.bits import bit, bit_count, has_bit, with_bit, without_bits
from spieltisch.core.util.hex_sets import (
    HexSet,
    first,
    holds,
    is_empty,
    no_hexes,
    overlap,
    size_of,
    union,
    without,
)
from spieltisch.games.havalandi.ai.gains import Gains, chance_to_stand_on
from spieltisch.games.havalandi.ai.shapes import Group, Shapes, WaitingFleet
from spieltisch.games.havalandi.rules.fleets import POINTS_PER_REGION
from spieltisch.games.havalandi.rules.moves import SHARE, WIND
from spieltisch.games.havalandi.rules.pavilions import has_reached
from spieltisch.games.havalandi.rules.phases import ROLLING
from spieltisch.games.havalandi.rules.state import HavalandiState

RANKED_GROUPS: Final = 3
GROUP_FEATURES: Final = 21
RANKED_FLEETS: Final = 2
FLEET_FEATURES: Final = 9


def turns_left(state: HavalandiState, seat: i64) -> i64:
    if state.balloons_left[seat] == 0:
        return 0
    return (
        state.balloons_left[seat]
        + (1 if state.has_special(seat, WIND) else 0)
        + (1 if state.has_special(seat, SHARE) else 0)
    )


def rolls_to_next_turn(state: HavalandiState, seat: i64) -> i64:
    """How often the die is rolled until the seat next places a balloon, its own roll included."""
    next_seat = state.turn if state.phase == ROLLING else state.turn + 1
    return (seat - next_seat + state.players) % state.players + 1


@final
class Outlook:
    """One seat's groups that can grow and its waiting fleets, best first, and the sites near its groups."""

    def __init__(self) -> None:
        self.groups: Final[list[Group]] = []
        self.fleets: Final[list[WaitingFleet]] = []
        self.frontier = no_hexes()
        self.surroundings = no_hexes()

    def find(self, state: HavalandiState, shapes: Shapes, seat: i64) -> None:
        groups, fleets, turns = self.groups, self.fleets, turns_left(state, seat)
        groups.clear()
        fleets.clear()
        self.frontier = self.surroundings = no_hexes()
        balloons, grounded = state.balloons(seat), state.grounded(seat)
        unvisited = balloons if turns else no_hexes()
        while not is_empty(unvisited):
            group = shapes.group(seat, first(unvisited), balloons, state.free)
            unvisited = without(unvisited, group.sites)
            if group.frontier_size:
                self.frontier = union(self.frontier, group.frontier)
                self.surroundings = union(self.surroundings, group.surroundings)
                at = len(groups)
                while at and groups[at - 1].growth(turns) < group.growth(turns):
                    at -= 1
                groups.insert(at, group)
        unvisited = grounded if turns else no_hexes()
        while not is_empty(unvisited):
            fleet = shapes.fleet(seat, first(unvisited), grounded, state.free)
            unvisited = without(unvisited, fleet.sites)
            if not is_empty(fleet.frontier):
                at = len(fleets)
                while at and promise(fleets[at - 1]) < promise(fleet):
                    at -= 1
                fleets.insert(at, fleet)


def promise(fleet: WaitingFleet) -> i64:
    """Orders fleets: by their points, their way to a launch, and the regions that they could add."""
    launch = 2 * POINTS_PER_REGION if fleet.launch_site_count else 0
    return 2 * fleet.points + launch + fleet.new_regions


@final
class Prospects:
    """Holds the buffers for these features."""

    def __init__(self) -> None:
        self.outlooks: Final[list[Outlook]] = []
        self.gains: Final = Gains()

    def describe(self, state: HavalandiState, shapes: Shapes, seat: i64, features: Features) -> None:
        while len(self.outlooks) < state.players:
            self.outlooks.append(Outlook())
        for each in range(state.players):
            self.outlooks[each].find(state, shapes, each)
        features.weight = 1.0
        features.one_of(rolls_to_next_turn(state, seat) - 1, 4)
        features.count(size_of(state.free))
        self.describe_seat(state, seat, features)
        features.weight = 1.0 / float(state.players - 1)
        start = features.at
        for rival in range(state.players):
            if rival != seat:
                features.at = start
                self.describe_seat(state, rival, features)

    def describe_seat(self, state: HavalandiState, seat: i64, features: Features) -> None:
        outlook, rolls = self.outlooks[seat], rolls_to_next_turn(state, seat)
        contested = near_rivals = no_hexes()
        for rival in range(state.players):
            if rival != seat:
                contested = union(contested, self.outlooks[rival].frontier)
                near_rivals = union(near_rivals, self.outlooks[rival].surroundings)
        for rank in range(i64(RANKED_GROUPS)):
            if rank < len(outlook.groups):
                describe_group(state, seat, outlook, outlook.groups[rank], contested, near_rivals, features)
            else:
                features.block(GROUP_FEATURES)
        for rank in range(i64(RANKED_FLEETS)):
            if rank < len(outlook.fleets):
                describe_fleet(state, rolls, outlook, outlook.fleets[rank], contested, features)
            else:
                features.block(FLEET_FEATURES)
        features.count(size_of(without(outlook.frontier, contested)))
        features.count(size_of(without(outlook.surroundings, near_rivals)))
        for group in outlook.groups:
            self.gains.add_group(group)
        for fleet in outlook.fleets:
            self.gains.add_fleet(fleet)
        self.add_pavilions(state, seat, features)
        self.gains.describe(state.board, state.airship, rolls, features)

    def add_pavilions(self, state: HavalandiState, seat: i64, features: Features) -> None:
        """Add the pavilions that the seat has yet to reach to the gains. Write how many are the last ones."""
        board, balloons = state.board, state.balloons(seat)
        # The sets of colours with at least one pavilion that is not reached, and with more.
        missing: i64 = 0
        several: i64 = 0
        for pavilion in board.pavilions:
            if state.balloons_left[seat] and not has_reached(board, balloons, pavilion):
                several |= missing & bit(board.colour[pavilion])
                missing = with_bit(missing, board.colour[pavilion])
        for pavilion in board.pavilions:
            if missing and not has_reached(board, balloons, pavilion):
                bonus = 0 if has_bit(several, board.colour[pavilion]) else board.pavilion_bonus
                self.gains.add_pavilion(board, pavilion, state.free, bonus)
        features.count(bit_count(without_bits(missing, several)))


def describe_group(
    state: HavalandiState,
    seat: i64,
    outlook: Outlook,
    group: Group,
    contested: HexSet,
    near_rivals: HexSet,
    features: Features,
) -> None:
    board, turns = state.board, turns_left(state, seat)
    # The seat's balloons in other groups that one more would join to this one, and two more.
    one_apart: i64 = 0
    two_apart: i64 = 0
    for other in outlook.groups:
        if other is not group and overlap(other.frontier, group.frontier):
            one_apart += other.size
        elif other is not group and overlap(other.frontier, group.surroundings):
            two_apart += other.size
    safe = size_of(without(group.frontier, contested))
    own_room = size_of(without(group.surroundings, near_rivals))
    next_turn = chance_to_stand_on(group.spaces, board, state.airship, rolls_to_next_turn(state, seat))
    features.one_of(group.size - 1, 5)
    features.count(group.size)
    features.put(group.growth(turns))
    features.one_of(group.frontier_size - 1, 3)
    features.count(safe)
    features.count(size_of(group.surroundings))
    features.count(own_room)
    features.count(min(own_room + safe, turns) * group.size)
    features.count(group.room)
    features.count(one_apart)
    features.count(two_apart)
    features.count(min(one_apart + two_apart, i64(3)) * group.size)
    features.put(next_turn * float(group.size))
    features.put(group.chance)
    features.flag(holds(board.gravel, first(group.sites)))


def describe_fleet(
    state: HavalandiState,
    rolls: i64,
    outlook: Outlook,
    fleet: WaitingFleet,
    contested: HexSet,
    features: Features,
) -> None:
    regions_nearby = fleet.regions
    for other in outlook.fleets:
        if overlap(other.frontier, fleet.frontier):
            regions_nearby |= other.regions
    features.count(fleet.points)
    features.count(fleet.size)
    features.flag(fleet.on_gravel > 0)
    features.count(min(fleet.launch_site_count, i64(4)))
    features.count(min(size_of(without(fleet.launch_sites, contested)), i64(3)))
    features.count(fleet.new_regions)
    features.count(bit_count(regions_nearby) - bit_count(fleet.regions))
    features.put(chance_to_stand_on(fleet.spaces, state.board, state.airship, rolls))
    features.flag(overlap(fleet.launch_sites, outlook.frontier))
