"""A few hexes with moles, marks and arrows, and where each of them lies in a drawing."""

import math
from dataclasses import dataclass, field
from typing import Literal

from spieltisch.core.util import hexes
from spieltisch.core.util.hexes import Hex

RADIUS = 10
MIN_SIZE = (60, 30)

Ground = Literal["bare", "neutral", "own", "enemy", "gap", "ice", "card"]
Stroke = Literal["move", "both", "arc", "sight", "over"]


@dataclass
class Cell:
    ground: Ground = "neutral"
    mole: str = ""
    mark: str = ""
    badge: str = ""
    height: int = 1
    aimed: bool = False


@dataclass(frozen=True)
class Arrow:
    start: Hex
    end: Hex
    stroke: Stroke
    label: str = ""

    @property
    def curved(self) -> bool:
        return self.stroke in ("arc", "over")

    @property
    def top(self) -> tuple[float, float]:
        """Where the label goes."""
        (x, y), (x2, y2) = centre_of(self.start), centre_of(self.end)
        return round((x + x2) / 2, 1), round((y + y2) / 2 - 14, 1)

    @property
    def path(self) -> str:
        start, end = centre_of(self.start), centre_of(self.end)
        if self.curved:
            bend = (self.top[0], self.top[1] - 8)
            start, end = _towards(start, bend, 10), _towards(end, bend, 9)
        else:
            bend = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
            start, end = (
                _towards(start, bend, 4 if self.stroke == "both" else 7),
                _towards(end, bend, self._end_gap),
            )
            bend = ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        path = f"M{start[0]:.1f} {start[1]:.1f}Q{bend[0]:.1f} {bend[1]:.1f} {end[0]:.1f} {end[1]:.1f}"
        if self.stroke in ("sight", "over"):
            return path
        return path + _arrowhead(end, bend) + (_arrowhead(start, bend) if self.stroke == "both" else "")

    @property
    def _end_gap(self) -> int:
        return {"sight": 7, "both": 4}.get(self.stroke, -1)


@dataclass
class Diagram:
    cells: dict[Hex, Cell] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)

    def cell(self, at: Hex) -> Cell:
        return self.cells.setdefault(at, Cell())

    @property
    def placed(self) -> list[tuple[float, float, Cell]]:
        """Each cell with its centre, in drawing order: from the back to the front."""
        return [(*centre_of(at), self.cells[at]) for at in sorted(self.cells, key=lambda at: at[::-1])]

    @property
    def view_box(self) -> str:
        xs = [x for x, _, _ in self.placed]
        tops = [y - (16 if cell.badge or cell.height > 1 else 11) for _, y, cell in self.placed]
        tops += [arrow.top[1] - 6 for arrow in self.arrows if arrow.curved or arrow.label]
        left, right = min(xs) - 11, max(xs) + 11
        top, bottom = min(tops), max(y for _, y, _ in self.placed) + 11
        width, height = max(right - left, MIN_SIZE[0]), max(bottom - top, MIN_SIZE[1])
        return f"{(left + right - width) / 2:.1f} {(top + bottom - height) / 2:.1f} {width:.1f} {height:.1f}"


def centre_of(at: Hex) -> tuple[float, float]:
    x, y = hexes.centre(*at, RADIUS)
    return round(x, 1), round(y, 1)


def _towards(start: tuple[float, float], end: tuple[float, float], length: float) -> tuple[float, float]:
    share = length / (math.dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _arrowhead(tip: tuple[float, float], behind: tuple[float, float]) -> str:
    angle = math.atan2(behind[1] - tip[1], behind[0] - tip[0])
    one, other = (
        f"{tip[0] + 4 * math.cos(angle + turn):.1f} {tip[1] + 4 * math.sin(angle + turn):.1f}"
        for turn in (-0.7, 0.7)
    )
    return f"M{one}L{tip[0]:.1f} {tip[1]:.1f}L{other}"
