"""Where a board's hexes and the airship's track lie in a drawing. The top hex is the origin."""

import functools
import math
from typing import Final, NamedTuple

from spieltisch.core.util import hexes
from spieltisch.games.havalandi.pack.codes import TERRAIN_NAMES
from spieltisch.games.havalandi.pack.content import EDGES, Board

RADIUS: Final = 32
MARGIN: Final = 38
"""Room beyond the middle of the track, for the airship."""


class Point(NamedTuple):
    x: float
    y: float

    def __str__(self) -> str:
        return f"{self.x:.1f} {self.y:.1f}"

    def towards(self, other: "Point", share: float) -> "Point":
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)


def centre(q: float, r: float) -> Point:
    return Point(*hexes.centre(q, r, RADIUS))


class Tile(NamedTuple):
    at: Point
    terrain: str
    colour: int
    """The colour of a pavilion. Other terrains ignore it."""


class Layout:
    def __init__(self, board: Board) -> None:
        length: int = board.length
        self.board = board
        self.centres = [centre(q, r) for q, r in board.axial]
        self.by_name = dict(zip(board.names, self.centres, strict=True))
        self.tiles = [
            Tile(at, TERRAIN_NAMES[board.terrain[index]], board.colour[index])
            for index, at in enumerate(self.centres)
        ]
        # The track runs through the ring of hexes just outside the board, where its rows of sight cross.
        edges = [[self._rotate(centre(1, row), edge) for row in range(-1, length)] for edge in range(EDGES)]
        self.corners = [(edges[edge - 1][-1], edges[edge][0]) for edge in range(EDGES)]
        self.spaces = [
            space
            for (before, after), edge in zip(self.corners, edges, strict=True)
            for space in (before.towards(after, 0.5), *edge[1:-1])
        ]
        self.top = edges[0][0].y - MARGIN
        self.half_width = edges[0][-1].x + MARGIN
        self.height = edges[1][0].y + MARGIN - self.top

    @property
    def view_box(self) -> str:
        return f"{-self.half_width:.0f} {self.top:.0f} {2 * self.half_width:.0f} {self.height:.0f}"

    def beams(self, space: int) -> list[tuple[Point, Point]]:
        """The two sight lines, each from the track to its last hex."""
        edge, step = divmod(space, self.board.length)
        starts = self.corners[edge] if step == 0 else (self.spaces[space],) * 2
        lines = self.board.sight_lines[space]
        return [(start, self.centres[line[-1]]) for start, line in zip(starts, lines, strict=True)]

    def borders(self) -> str:
        """An SVG path along every border between two terrains, and round the board."""
        terrain, strokes = self.board.terrain, []
        for index, ring in enumerate(hexes.neighbours(self.board.axial)):
            for direction, near in enumerate(ring):
                if near == hexes.OFF_BOARD or (near > index and terrain[near] != terrain[index]):
                    ends = [self._corner(index, direction + turn) for turn in (0, 1)]
                    strokes.append(f"M{ends[0]}L{ends[1]}")
        return "".join(strokes)

    def _corner(self, index: int, corner: int) -> Point:
        at, angle = self.centres[index], math.radians(60 * corner - 30)
        return Point(at.x + RADIUS * math.cos(angle), at.y + RADIUS * math.sin(angle))

    def _rotate(self, point: Point, thirds: int) -> Point:
        middle: int = RADIUS * (self.board.length - 1)
        turned = complex(point.x, point.y - middle) * complex(-0.5, math.sqrt(3) / 2) ** thirds
        return Point(turned.real, turned.imag + middle)


@functools.lru_cache(16)
def layout_of(board: Board) -> Layout:
    return Layout(board)
