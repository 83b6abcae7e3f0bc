"""A seat's groups and waiting fleets, with what lies round them, as the evaluation reads them.

The positions of one search differ in a few sites, so a shape is kept until a site that it rests on changes.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.util.bits import bit, bit_count, without_bits
from spieltisch.core.util.hex_sets import (
    HexSet,
    beside,
    common,
    differences,
    first,
    is_empty,
    joined,
    overlap,
    set_at,
    size_of,
    union,
    without,
    without_first,
)
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.rules.fleets import POINTS_PER_REGION
from spieltisch.games.havalandi.rules.groups import group_at, group_points

# Free sites beyond so many make no difference to a group.
ENOUGH_ROOM: Final = 9
MOST_PLAYERS: Final = 4


def spaces_that_see(board: Board, sites: HexSet) -> i64:
    """The bit set of the airship's spaces that see one of these sites."""
    spaces: i64 = 0
    while not is_empty(sites):
        spaces |= board.seen_from[first(sites)]
        sites = without_first(sites)
    return spaces


def regions_of(board: Board, sites: HexSet) -> i64:
    """A bit for each side and terrain off the path. Beyond 15 sides bits repeat, which only blurs a guess."""
    regions: i64 = 0
    sites = without(sites, board.gravel)
    while not is_empty(sites):
        site = first(sites)
        regions |= bit(board.side[site] % 15 * 4 + board.terrain[site])
        sites = without(sites, set_at(board.same_region, site))
    return regions


@final
class Group:
    """A seat's balloon on `site`, and those that are joined to it within its region."""

    def __init__(self, board: Board, site: i64, balloons: HexSet, free: HexSet) -> None:
        sites = group_at(board, balloons, site)
        examined = union(sites, beside(board.region_links, sites))
        frontier = common(examined, free)
        further = without(beside(board.region_links, frontier), examined)
        examined, ring = union(examined, further), common(further, free)
        surroundings = union(frontier, ring)
        room = size_of(surroundings)
        while room < ENOUGH_ROOM and not is_empty(ring):
            further = without(beside(board.region_links, ring), examined)
            examined, ring = union(examined, further), common(further, free)
            room += size_of(ring)
        seen_from = spaces_that_see(board, sites)
        spaces = seen_from | spaces_that_see(board, frontier)

        self.sites: Final = sites
        self.size: Final = size_of(sites)
        # The free sites beside it in its region, and how many it could grow over, up to `ENOUGH_ROOM`.
        self.frontier: Final = frontier
        self.frontier_size: Final = size_of(frontier)
        self.room: Final = min(room, i64(ENOUGH_ROOM))
        # The free sites of its region that it could reach with two balloons.
        self.surroundings: Final = surroundings
        # The spaces that see it; those that see it or its frontier, and their share of all spaces.
        self.seen_from: Final = seen_from
        self.spaces: Final = spaces
        self.chance: Final = float(bit_count(spaces)) / float(board.spaces)
        # All of the above follows from what `balloons` and `free` say about the sites in `examined`.
        self.examined: Final = examined
        self.balloons: Final = balloons
        self.free: Final = free
        # The last result of `growth`, and its argument.
        self.known_growth = 0.0
        self.known_turns: i64 = 0

    def growth(self, turns: i64) -> float:
        """The points to expect: each further balloon scores the size, and is less likely than the last."""
        if turns != self.known_turns:
            growth, likely = 0.0, 1.0
            for more in range(1, min(self.room, turns) + 1):
                likely *= 0.9 if self.frontier_size > 1 else 0.8
                in_time = min(1.0, self.chance * float(turns) / float(more))
                growth += likely * in_time * float(group_points(self.size + more))
            self.known_growth, self.known_turns = growth, turns
        return self.known_growth


@final
class WaitingFleet:
    """A seat's grounded balloon on `site`, and the grounded ones that are joined to it."""

    def __init__(self, board: Board, site: i64, grounded: HexSet, free: HexSet) -> None:
        sites = joined(board.links, site, grounded)
        examined = union(sites, beside(board.links, sites))
        frontier, regions = common(examined, free), regions_of(board, sites)
        on_gravel = size_of(common(sites, board.gravel))
        launch_sites = frontier if on_gravel else common(frontier, board.gravel)
        if not regions:
            launch_sites = without(launch_sites, board.gravel)
        spaces = spaces_that_see(board, launch_sites)

        self.sites: Final = sites
        self.size: Final = size_of(sites)
        self.on_gravel: Final = on_gravel
        self.regions: Final = regions
        self.points: Final[i64] = POINTS_PER_REGION * bit_count(regions)
        # The free sites beside it, and the number of regions that they would add.
        self.frontier: Final = frontier
        self.new_regions: Final = bit_count(without_bits(regions_of(board, frontier), regions))
        # The free sites that would let it launch, the spaces that see one, and their share of all spaces.
        self.launch_sites: Final = launch_sites
        self.launch_site_count: Final = size_of(launch_sites)
        self.spaces: Final = spaces
        self.chance: Final = float(bit_count(spaces)) / float(board.spaces)
        # All of the above follows from what `grounded` and `free` say about the sites in `examined`.
        self.examined: Final = examined
        self.grounded: Final = grounded
        self.free: Final = free


@final
class Shapes:
    """The shape that was last found at each site of one board, for each seat."""

    def __init__(self, board: Board) -> None:
        self.board: Final = board
        self.groups: Final[list[Group | None]] = [None] * (MOST_PLAYERS * board.hexes)
        self.fleets: Final[list[WaitingFleet | None]] = [None] * (MOST_PLAYERS * board.hexes)

    def group(self, seat: i64, site: i64, balloons: HexSet, free: HexSet) -> Group:
        at = seat * self.board.hexes + site
        group = self.groups[at]
        if group is None or overlap(
            group.examined, union(differences(group.balloons, balloons), differences(group.free, free))
        ):
            group = Group(self.board, site, balloons, free)
            self.groups[at] = group
        return group

    def fleet(self, seat: i64, site: i64, grounded: HexSet, free: HexSet) -> WaitingFleet:
        at = seat * self.board.hexes + site
        fleet = self.fleets[at]
        if fleet is None or overlap(
            fleet.examined, union(differences(fleet.grounded, grounded), differences(fleet.free, free))
        ):
            fleet = WaitingFleet(self.board, site, grounded, free)
            self.fleets[at] = fleet
        return fleet
