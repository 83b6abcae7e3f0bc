"""What a seat's next balloon could score on each site, and what that comes to over the rolls of the die."""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Features
from spieltisch.core.util.bits import bit_count, has_bit, without_bits
from spieltisch.core.util.hex_sets import (
    HexSet,
    common,
    first,
    holds,
    is_empty,
    no_hexes,
    only,
    set_at,
    union,
    without_first,
)
from spieltisch.games.havalandi.ai.shapes import MOST_PLAYERS, Group, WaitingFleet, regions_of
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.rules.fleets import POINTS_PER_REGION
from spieltisch.games.havalandi.rules.groups import group_points
from spieltisch.games.havalandi.rules.moves import DIE_FACES
from spieltisch.games.havalandi.rules.pavilions import PAVILION_POINTS

# Larger gains count as this one.
LARGEST_GAIN: Final = 31
MOST_HEXES: Final = 256


def odds_of_sums(dice: int) -> list[float]:
    """By sum, its probability with so many dice."""
    odds = [1.0]
    for _ in range(dice):
        odds = [sum(odds[max(0, at - DIE_FACES) : at]) / DIE_FACES for at in range(len(odds) + DIE_FACES)]
    return odds


ODDS_OF_SUMS: Final = vec[vec[float]]([vec[float](odds_of_sums(dice)) for dice in range(MOST_PLAYERS + 1)])


def chance_to_stand_on(spaces: i64, board: Board, airship: i64, rolls: i64) -> float:
    """The probability that so many rolls take the airship to one of these spaces."""
    odds, chance = ODDS_OF_SUMS[rolls], 0.0
    space = (airship + rolls) % board.spaces
    for steps in range(rolls, len(odds) if spaces else 0):
        if has_bit(spaces, space):
            chance += odds[steps]
        space = space + 1 if space + 1 < board.spaces else 0
    return chance


@final
class BestGain:
    """The most points that can be had from each space of the airship."""

    def __init__(self) -> None:
        # By a number of points, the set of spaces from which a site with just so many can be reached.
        self.spaces: Final = vec[i64]([0] * (LARGEST_GAIN + 1))
        self.most: i64 = 0

    def add(self, points: i64, spaces: i64) -> None:
        points = min(points, i64(LARGEST_GAIN))
        self.spaces[points] |= spaces
        self.most = max(self.most, points)

    def describe(self, board: Board, airship: i64, rolls: i64, features: Features) -> None:
        """Write the most, its mean after `rolls` rolls, and its mean over all spaces. Then start afresh."""
        next_turn = any_turn = 0.0
        covered: i64 = 0
        for points in range(self.most, 0, -1):
            new = without_bits(self.spaces[points], covered)
            self.spaces[points] = 0
            if new:
                covered |= new
                next_turn += float(points) * chance_to_stand_on(new, board, airship, rolls)
                any_turn += float(points * bit_count(new))
        features.count(self.most)
        features.put(next_turn)
        features.put(any_turn / float(board.spaces))
        self.most = 0


@final
class Gains:
    """Collects a seat's groups, fleets and pavilions by the free sites that they touch."""

    def __init__(self) -> None:
        self.sites = no_hexes()
        # By site: the balloons in the groups that it would join, and the spaces that could extend these.
        self.group_size: Final = vec[i64]([0] * MOST_HEXES)
        self.extended_from: Final = vec[i64]([0] * MOST_HEXES)
        # By site: the regions of the fleets that it would join, and whether any has a balloon on gravel.
        self.regions: Final = vec[i64]([0] * MOST_HEXES)
        self.on_gravel: Final = vec[i64]([0] * MOST_HEXES)
        self.pavilion_points: Final = vec[i64]([0] * MOST_HEXES)
        self.without_launch: Final = BestGain()
        self.with_launch: Final = BestGain()

    def add_group(self, group: Group) -> None:
        sites = group.frontier
        self.sites = union(self.sites, sites)
        while not is_empty(sites):
            site, sites = first(sites), without_first(sites)
            self.group_size[site] += group.size
            self.extended_from[site] |= group.seen_from

    def add_fleet(self, fleet: WaitingFleet) -> None:
        sites = fleet.frontier
        self.sites = union(self.sites, sites)
        while not is_empty(sites):
            site, sites = first(sites), without_first(sites)
            self.regions[site] |= fleet.regions
            self.on_gravel[site] |= fleet.on_gravel

    def add_pavilion(self, board: Board, pavilion: i64, free: HexSet, bonus: i64) -> None:
        sites = common(set_at(board.links, pavilion), free)
        self.sites = union(self.sites, sites)
        while not is_empty(sites):
            site, sites = first(sites), without_first(sites)
            self.pavilion_points[site] += PAVILION_POINTS + bonus

    def describe(self, board: Board, airship: i64, rolls: i64, features: Features) -> None:
        """Write the features of all that was added. Then start afresh."""
        sites, self.sites = self.sites, no_hexes()
        double_uses: i64 = 0
        while not is_empty(sites):
            site, sites = first(sites), without_first(sites)
            group, launch = group_points(self.group_size[site] + 1), self.launch_points(board, site)
            points = group + self.pavilion_points[site]
            spaces = board.seen_from[site] | self.extended_from[site]
            self.without_launch.add(points, spaces)
            self.with_launch.add(points + launch, spaces)
            double_uses += i64(group > 0 and (launch > 0 or points > group))
            self.group_size[site] = self.extended_from[site] = self.pavilion_points[site] = 0
            self.regions[site] = self.on_gravel[site] = 0
        self.without_launch.describe(board, airship, rolls, features)
        self.with_launch.describe(board, airship, rolls, features)
        features.count(min(double_uses, i64(4)))

    def launch_points(self, board: Board, site: i64) -> i64:
        if holds(board.gravel, site):
            return POINTS_PER_REGION * bit_count(self.regions[site])
        if self.on_gravel[site] == 0:
            return 0
        return POINTS_PER_REGION * bit_count(self.regions[site] | regions_of(board, only(site)))
