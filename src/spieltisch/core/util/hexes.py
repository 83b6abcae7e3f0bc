"""Hex geometry in axial coordinates, for pointy-topped hexes: q grows to the right, r downwards."""

import math
from collections.abc import Sequence
from typing import Final

Hex = tuple[int, int]

# Clockwise from east.
DIRECTIONS: Final[tuple[Hex, ...]] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
OFF_BOARD: Final = -1


def neighbours(hexes: Sequence[Hex]) -> list[list[int]]:
    """For each hex, the index of its neighbour in each direction, or `OFF_BOARD`."""
    index = {each: at for at, each in enumerate(hexes)}
    return [[index.get((q + dq, r + dr), OFF_BOARD) for dq, dr in DIRECTIONS] for q, r in hexes]


def distance(one: Hex, other: Hex) -> int:
    dq, dr = one[0] - other[0], one[1] - other[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def centre(q: float, r: float, radius: float) -> tuple[float, float]:
    """Where a hex lies in a drawing, with `radius` from its centre to a corner."""
    return radius * math.sqrt(3) * (q + r / 2), radius * 1.5 * r


def outline(radius: float) -> str:
    """The corners of a hex round the origin, as the `points` of an SVG polygon."""
    angles = (math.radians(60 * corner - 30) for corner in range(6))
    return " ".join(f"{radius * math.cos(angle):.1f},{radius * math.sin(angle):.1f}" for angle in angles)
