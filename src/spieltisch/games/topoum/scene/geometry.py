"""Where the hexes lie in the drawing."""

import functools
import math
from dataclasses import dataclass

from spieltisch.core.util.hexes import centre
from spieltisch.games.topoum.pack.grid import Grid

RADIUS = 40
MARGIN = 12
# How far each further tile of a tower rises, and how many are drawn. A number gives its height.
LEVEL_HEIGHT = 8
LEVELS_DRAWN = 4

Point = tuple[float, float]


@dataclass(frozen=True)
class LineSegment:
    """The straight line from one point to another."""

    start: Point
    end: Point

    @property
    def length(self) -> float:
        return round(math.dist(self.start, self.end), 1)

    @property
    def angle(self) -> float:
        return round(math.degrees(math.atan2(self.end[1] - self.start[1], self.end[0] - self.start[0])), 1)

    @property
    def frame(self) -> str:
        """An SVG transform under which the line runs from the origin along the x axis."""
        return f"translate({point_text(self.start)}) rotate({self.angle})"

    @property
    def middle(self) -> Point:
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2


@dataclass(frozen=True, eq=False)
class Layout:
    places: dict[str, Point]
    numbers: dict[str, tuple[int, int]]
    """Each hex's row, and its place in the row, for screen readers and the coach."""
    view_box: str
    rim: str
    visitor_places: tuple[Point, Point]
    """Where the brown and the white mole wait: beside the field, in the lower corners."""


def point_text(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def tower_rise(height: int) -> int:
    return LEVEL_HEIGHT * (min(max(height, 1), LEVELS_DRAWN) - 1)


@functools.lru_cache(maxsize=16)
def layout_of(grid: Grid) -> Layout:
    hexes = dict(zip(grid.names, grid.axial, strict=True))
    reach = max(r for _, r in grid.axial)
    width, height = centre(reach + 0.5, 0, RADIUS)[0] + MARGIN, RADIUS * (1.5 * reach + 1) + MARGIN
    corner = centre(reach + 0.5, 0, RADIUS)[0]
    angles = [math.radians(60 * side) for side in range(6)]
    return Layout(
        places={name: centre(q, r, RADIUS) for name, (q, r) in hexes.items()},
        numbers={name: (r + reach + 1, q + reach + min(r, 0) + 1) for name, (q, r) in hexes.items()},
        view_box=f"{-width:.0f} {-height - LEVEL_HEIGHT:.0f} {2 * width:.0f} {2 * height + LEVEL_HEIGHT:.0f}",
        rim=" ".join(point_text((corner * math.cos(angle), corner * math.sin(angle))) for angle in angles),
        visitor_places=((RADIUS - width, height - RADIUS), (width - RADIUS, height - RADIUS)),
    )
