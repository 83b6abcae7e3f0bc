"""A board's geometry, worked out once (V1 to V3). A hex is its index, row by row from the top."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.util.hexes import OFF_BOARD, neighbours
from spieltisch.core.util.vecs import table
from spieltisch.games.havalandi.pack.schema import TERRAIN_LETTERS, hex_name

GRAVEL: Final = 0
MEADOW: Final = 1
TULIPS: Final = 2
SAND: Final = 3
PAVILION: Final = 4
TERRAIN_NAMES: Final = ("gravel", "meadow", "tulips", "sand", "pavilion")

NO_SIDE: Final = -1
EDGES: Final = 3


def joined(links: vec[vec[i64]], marks: vec[i64], mark: i64, start: i64) -> vec[i64]:
    """`start` and every hex that it reaches over `links` through hexes with `mark`, nearest first."""
    found = vec[i64]([start], capacity=8)
    at: i64 = 0
    while at < len(found):
        for near in links[found[at]]:
            if marks[near] & mark and near not in found:
                found = append(found, near)
        at += 1
    return found


@final
class Board:
    def __init__(self, rows: list[list[str]], flags: list[str], pavilion_bonus: int) -> None:
        length = len(rows)
        places = [(row, place) for row in range(length) for place in range(row + 1)]
        letters = [rows[row][place] for row, place in places]
        names = [hex_name(row, place) for row, place in places]
        axial = [(place - row, row) for row, place in places]
        terrain = [PAVILION if letter.isdigit() else TERRAIN_LETTERS.index(letter) for letter in letters]
        around = [[near for near in ring if near != OFF_BOARD] for ring in neighbours(axial)]
        touching = [[near for near in ring if terrain[near] != PAVILION] for ring in around]
        sites = [at for at, kind in enumerate(terrain) if kind != PAVILION]
        pavilions = [at for at, kind in enumerate(terrain) if kind == PAVILION]
        # How far each hex lies from the right, the bottom and the left edge.
        depths = [[row - place, length - 1 - row, place] for row, place in places]
        lines = [sight_lines(depths, length, space) for space in range(EDGES * length)]
        sights = [sorted({at for at in one + other if terrain[at] != PAVILION}) for one, other in lines]

        self.length: Final[i64] = length
        self.hexes: Final[i64] = len(places)
        self.spaces: Final[i64] = EDGES * length
        self.names: Final = names
        self.axial: Final = axial
        self.terrain: Final = vec[i64](terrain)
        self.sites: Final = vec[i64](sites)
        self.flags: Final = vec[i64]([names.index(flag) for flag in flags])
        self.touching: Final = table(touching)
        self.touching_in_region: Final = table(
            [[near for near in ring if terrain[near] == terrain[at]] for at, ring in enumerate(touching)]
        )
        self.pavilions: Final = vec[i64](pavilions)
        self.pavilions_beside: Final = table(
            [[near for near in ring if terrain[near] == PAVILION] for ring in around]
        )
        self.colour: Final = vec[i64]([int(letter) if letter.isdigit() else -1 for letter in letters])
        self.pavilion_bonus: Final[i64] = pavilion_bonus
        # One bit for each edge of the board that a hex lies on.
        self.edges: Final = vec[i64](
            [sum(1 << edge for edge in range(EDGES) if depth[edge] == 0) for depth in depths]
        )
        self.side: Final = vec[i64](sides(touching, terrain))
        # For each space of the airship, its two rows of hexes, and their sites.
        self.lines: Final = lines
        self.sight: Final = table(sights)
        # For each site, a bit for each space that sees it.
        self.seen_from: Final = vec[i64](
            [sum(1 << space for space, seen in enumerate(sights) if at in seen) for at in range(len(places))]
        )


def sight_lines(depths: list[list[int]], length: int, space: int) -> tuple[list[int], list[int]]:
    """The two rows of hexes that the airship sees, each starting beside it (V3)."""
    edge, step = divmod(space, length)
    ahead, behind = (edge + 1) % EDGES, (edge + 2) % EDGES
    outward = sorted(range(len(depths)), key=lambda at: (depths[at][edge], depths[at][behind]))
    backward = [at for at in outward if depths[at][behind] == step]
    if step == 0:
        return [at for at in outward if depths[at][edge] == 0], backward
    return [at for at in outward if depths[at][ahead] == length - step], backward


def sides(touching: list[list[int]], terrain: list[int]) -> list[int]:
    """Number the connected areas of sites that are not gravel (V2)."""
    links = table(touching)
    off_path = vec[i64]([int(kind not in (GRAVEL, PAVILION)) for kind in terrain])
    side = [NO_SIDE] * len(terrain)
    for start in range(len(terrain)):
        if off_path[start] and side[start] == NO_SIDE:
            number = max(side) + 1
            for site in joined(links, off_path, 1, start):
                side[site] = number
    return side
