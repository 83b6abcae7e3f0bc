"""Small pieces of board for the end cards and the rules page, written as text.

A hex is its terrain as in a pack, or `=` for a space of the track. A seat's letter after it (r, b, y, v) is
a balloon, launched if it is a capital. Then `*` rings the hex, `?` makes it a target, and `+4` shows points.
Two spaces of indent are half a hex, and `.` is a gap.
"""

import re
from dataclasses import dataclass
from typing import Final, NamedTuple

from spieltisch.games.havalandi.pack.codes import TERRAIN_NAMES, TERRAIN_OF_LETTER
from spieltisch.games.havalandi.scene.geometry import RADIUS, Point, Tile, centre

SEAT_LETTERS: Final = "rbyv"
CELL: Final = re.compile(r"([gmts=\d])([rbyvRBYV]?)([*?]?)(?:\+(\d+))?")


class Cell(NamedTuple):
    tile: Tile
    seat: int | None
    launched: bool
    mark: str
    points: str


@dataclass(frozen=True)
class Diagram:
    cells: list[Cell]
    left: float
    top: float
    width: float
    height: float


def parse_diagram(*rows: str) -> Diagram:
    cells = []
    for row, text in enumerate(rows):
        indent = (len(text) - len(text.lstrip())) / 4
        for place, token in enumerate(text.split()):
            if found := CELL.fullmatch(token):
                cells.append(_cell(centre(place + indent - row / 2, row), *found.groups("")))
    xs, ys = zip(*(cell.tile.at for cell in cells), strict=True)
    # A launched balloon reaches above its hex.
    left, top = min(xs) - RADIUS, min(ys) - RADIUS - 8
    return Diagram(cells, left, top, max(xs) + RADIUS - left, max(ys) + RADIUS + 3 - top)


def _cell(at: Point, ground: str, balloon: str, mark: str, points: str) -> Cell:
    if ground.isdigit():
        tile = Tile(at, "pavilion", int(ground))
    else:
        tile = Tile(at, "track" if ground == "=" else TERRAIN_NAMES[TERRAIN_OF_LETTER[ground]], 0)
    seat = SEAT_LETTERS.index(balloon.lower()) if balloon else None
    return Cell(tile, seat, balloon.isupper(), mark, points)


CARD_DIAGRAMS: Final = {
    "edge": parse_diagram("  t   m   s", "tR* m   mR* sR*", "  =   =   ="),
    "bridge": parse_diagram("  =   m   m   =", "=   tr* gR* mr* =", "  t   t   g   m"),
    "pavilions": parse_diagram("  1   m   1", "t   mr* gR* mr*", "  1   g   1"),
    "fleet": parse_diagram("  tR* mR* g", "t   mR* gR* mR*", "  t   m   g"),
    "gravel": parse_diagram("  m   gR* m", "t   m   gR* m", "  m   gR* m"),
    "majority": parse_diagram("  tR* mR* g", "sR* t   gR* mB", "  s   m   gB"),
    "solitude": parse_diagram("  tr* m   g", "t   m   g   mb", "  sR* m   gr"),
}

RULE_DIAGRAMS: Final = {
    "extend": parse_diagram("  t   m?  m?  g", "t   m?  mr  m?  g", "  tb  t   mr  g"),
    "group": parse_diagram("  t   mr  mR", "t   mr  mr*+4 g", "  t   m   gr"),
    "pavilion": parse_diagram("  t   m", "t   1   mr*+3", "  s   m"),
    "one_region": parse_diagram("  m   g", "t   mR  gR*+4"),
    "two_regions": parse_diagram("  t   m   g", "s   tR  mR  gR*+8"),
    "two_sides": parse_diagram("  s   t   m   g   m", "sR+12 tR  mR  gR* mR+4 t"),
}
