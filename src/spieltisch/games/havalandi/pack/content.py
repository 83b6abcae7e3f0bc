"""A board as the rules read it, with its geometry worked out once (V1 to V3).

A hex is its index, row by row from the top. A site is a hex that is no pavilion.
"""

from collections.abc import Iterable
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.util.bits import has_bit, with_bit
from spieltisch.core.util.hex_sets import (
    HexSet,
    members,
    nearest_first,
    set_of,
    set_table,
)
from spieltisch.core.util.hexes import OFF_BOARD, neighbours
from spieltisch.core.util.vecs import table
from spieltisch.games.havalandi.pack.codes import GRAVEL, PAVILION, TERRAIN_OF_LETTER
from spieltisch.games.havalandi.pack.schema import hex_name

NO_SIDE: Final = -1
EDGES: Final = 3


def joined_within(links: vec[vec[i64]], sites: Iterable[int], start: int) -> list[int]:
    """`start` and all of `sites` that can be reached from it without leaving them, nearest first."""
    return list(nearest_first(links, start, set_of(sites)))


@final
class Board:
    def __init__(self, rows: list[list[str]], flags: list[str], pavilion_bonus: int) -> None:
        length = len(rows)
        places = [(row, place) for row in range(length) for place in range(row + 1)]
        letters = [rows[row][place] for row, place in places]
        names = [hex_name(row, place) for row, place in places]
        axial = [(place - row, row) for row, place in places]
        terrain = [PAVILION if letter.isdigit() else TERRAIN_OF_LETTER[letter] for letter in letters]
        around = [[near for near in ring if near != OFF_BOARD] for ring in neighbours(axial)]
        touching = [[near for near in ring if terrain[near] != PAVILION] for ring in around]
        in_region = [
            [near for near in ring if terrain[near] == terrain[at]] for at, ring in enumerate(touching)
        ]
        side = number_sides(touching, terrain)
        sites = [at for at, kind in enumerate(terrain) if kind != PAVILION]
        pavilions = [at for at, kind in enumerate(terrain) if kind == PAVILION]
        # How far each hex lies from the right, the bottom and the left edge.
        depths = [[row - place, length - 1 - row, place] for row, place in places]
        lines = [lines_from(depths, length, space) for space in range(EDGES * length)]
        sights = [sorted({at for at in one + other if terrain[at] != PAVILION}) for one, other in lines]

        # The number of hexes along an edge, of all hexes, and of the spaces of the airship's track.
        self.length: Final[i64] = length
        self.hexes: Final[i64] = len(places)
        self.spaces: Final[i64] = EDGES * length
        self.names: Final = names
        self.axial: Final = axial
        self.terrain: Final = vec[i64](terrain)
        self.sites: Final = vec[i64](sites)
        self.flags: Final = vec[i64]([names.index(flag) for flag in flags])
        # For each hex, the sites beside it.
        self.touching: Final = table(touching)
        self.touching_in_region: Final = table(in_region)
        self.pavilions: Final = vec[i64](pavilions)
        self.pavilions_beside: Final = table(
            [[near for near in ring if terrain[near] == PAVILION] for ring in around]
        )
        self.colour: Final = vec[i64]([int(letter) if letter.isdigit() else -1 for letter in letters])
        self.pavilion_bonus: Final[i64] = pavilion_bonus
        # For each hex, the bit set of the board's edges that it lies on.
        self.edges: Final = vec[i64](
            [bit_set([edge for edge in range(EDGES) if depth[edge] == 0]) for depth in depths]
        )
        # For each hex, the number of its side of the path. Gravel and pavilions have `NO_SIDE`.
        self.side: Final = vec[i64](side)
        # For each space of the airship, its two rows of hexes, and their sites.
        self.sight_lines: Final = lines
        self.sight: Final = table(sights)
        # For each site, the bit set of the spaces that see it.
        self.seen_from: Final = vec[i64](
            [bit_set([space for space, seen in enumerate(sights) if at in seen]) for at in range(len(places))]
        )

        # The same geometry as sets of hexes.
        self.all_sites: Final = set_of(sites)
        self.gravel: Final = set_of([at for at in sites if terrain[at] == GRAVEL])
        self.on_any_edge: Final = set_of([at for at in sites if 0 in depths[at]])
        # Tables of sets, to be read with `set_at`. By edge, its sites, and by space, the sites in sight.
        self.on_edge: Final = set_table(
            [[at for at in sites if depths[at][edge] == 0] for edge in range(EDGES)]
        )
        self.sight_sets: Final = set_table(sights)
        # By hex: the sites beside it, those of them in its region, and the pavilions beside it.
        self.links: Final = set_table(touching)
        self.region_links: Final = set_table(in_region)
        self.pavilion_links: Final = set_table([list(beside_it) for beside_it in self.pavilions_beside])
        # By hex, the sites of its terrain on its side of the path. A fleet scores once for all of them.
        kinds = list(zip(side, terrain, strict=True))
        self.same_region: Final = set_table([[at for at in sites if kinds[at] == kind] for kind in kinds])

    def in_sight(self, site: i64, airship: i64) -> bool:
        return has_bit(self.seen_from[site], airship)

    def sorted_names(self, sites: HexSet) -> list[str]:
        return [self.names[site] for site in members(sites)]


def bit_set(members: list[int]) -> i64:
    bits: i64 = 0
    for member in members:
        bits = with_bit(bits, member)
    return bits


def lines_from(depths: list[list[int]], length: int, space: int) -> tuple[list[int], list[int]]:
    """The two rows of hexes that the airship sees, each starting beside it (V3)."""
    edge, step = divmod(space, length)
    ahead, behind = (edge + 1) % EDGES, (edge + 2) % EDGES
    outward = sorted(range(len(depths)), key=lambda at: (depths[at][edge], depths[at][behind]))
    backward = [at for at in outward if depths[at][behind] == step]
    if step == 0:
        return [at for at in outward if depths[at][edge] == 0], backward
    return [at for at in outward if depths[at][ahead] == length - step], backward


def number_sides(touching: list[list[int]], terrain: list[int]) -> list[int]:
    """Number the connected areas of sites that are not gravel (V2)."""
    links = table(touching)
    off_path = {site for site, kind in enumerate(terrain) if kind not in (GRAVEL, PAVILION)}
    side = [NO_SIDE] * len(terrain)
    for start in sorted(off_path):
        if side[start] == NO_SIDE:
            number = max(side) + 1
            for site in joined_within(links, off_path, start):
                side[site] = number
    return side
