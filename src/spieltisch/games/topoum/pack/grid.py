"""The geometry of the field (T1). A hex is known by its index, counted row by row from the top."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.util.hex_sets import (
    HexSet,
    add_hex,
    empty_sets,
    no_hexes,
    put_set,
    set_at,
    set_of,
    set_table,
    union,
)
from spieltisch.core.util.hexes import OFF_BOARD, distance, neighbours
from spieltisch.core.util.vecs import table
from spieltisch.games.topoum.pack.codes import DIRECTIONS, NONE


@final
class Grid:
    def __init__(self, hexes: dict[str, tuple[int, int]]) -> None:
        axial = list(hexes.values())
        around = neighbours(axial)
        size = len(axial)
        directions = [NONE] * (size * size)
        for start in range(size):
            for direction in range(DIRECTIONS):
                at = around[start][direction]
                while at != OFF_BOARD:
                    directions[start * size + at] = direction
                    at = around[at][direction]
        self.names: Final = list(hexes)
        self.axial: Final = axial
        self.size: Final[i64] = size
        self.centre: Final[i64] = size // 2
        self.touching: Final = table([[near for near in ring if near != OFF_BOARD] for ring in around])
        self.around: Final = vec[i64](
            [NONE if near == OFF_BOARD else near for ring in around for near in ring]
        )
        self.directions: Final = vec[i64](directions)
        self.distances: Final = vec[i64]([distance(one, other) for one in axial for other in axial])
        self.zeros: Final = vec[i64]([0] * size)
        self.all_hexes: Final = set_of(range(size))
        # Tables of sets, by hex: its neighbours, and the hexes in a straight line from it.
        self.links: Final = set_table([list(ring) for ring in self.touching])
        self.lines: Final = set_table(
            [[at for at in range(size) if directions[start * size + at] != NONE] for start in range(size)]
        )
        # By hex and by distance, up to the largest, the set of the hexes that are no farther away.
        self.diameter: Final[i64] = max(list(self.distances))
        self.discs: Final = disc_table(self.distances, size, self.diameter)

    def within(self, at: i64, steps: i64) -> HexSet:
        """The hexes that are at most so many steps from this one."""
        if steps < 0:
            return no_hexes()
        return set_at(self.discs, at * (self.diameter + 1) + min(steps, self.diameter))

    def next_hex(self, at: i64, direction: i64) -> i64:
        """The next hex in a direction, or NONE past the edge."""
        return self.around[at * DIRECTIONS + direction]

    def direction(self, start: i64, end: i64) -> i64:
        """The direction of a straight line between two hexes, or NONE."""
        return self.directions[start * self.size + end]

    def distance(self, one: i64, other: i64) -> i64:
        return self.distances[one * self.size + other]


def disc_table(distances: vec[i64], size: i64, diameter: i64) -> vec[i64]:
    discs = empty_sets(size * (diameter + 1))
    for centre in range(size):
        row = centre * (diameter + 1)
        for at in range(size):
            add_hex(discs, row + distances[centre * size + at], at)
        for index in range(row + 1, row + diameter + 1):
            put_set(discs, index, union(set_at(discs, index - 1), set_at(discs, index)))
    return discs
