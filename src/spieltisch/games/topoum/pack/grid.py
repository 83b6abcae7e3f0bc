"""The geometry of the field (T1). A hex is known by its index, counted row by row from the top."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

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

    def next_hex(self, at: i64, direction: i64) -> i64:
        """The next hex in a direction, or NONE past the edge."""
        return self.around[at * DIRECTIONS + direction]

    def direction(self, start: i64, end: i64) -> i64:
        """The direction of a straight line between two hexes, or NONE."""
        return self.directions[start * self.size + end]

    def distance(self, one: i64, other: i64) -> i64:
        return self.distances[one * self.size + other]
