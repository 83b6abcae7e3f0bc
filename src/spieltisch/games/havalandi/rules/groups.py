"""Points for placing a balloon: groups (V10) and pavilions (V11).

`holders` has, for each hex, one bit for each seat with a balloon there; `mine` is one seat's bit.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.games.havalandi.pack.content import Board, joined

SMALLEST_GROUP: Final = 3
PAVILION_POINTS: Final = 3


def group_at(board: Board, holders: vec[i64], mine: i64, site: i64) -> vec[i64]:
    """The balloon on `site` and all of the same seat that are joined to it within its region."""
    return joined(board.touching_in_region, holders, mine, site)


def group_points(size: i64) -> i64:
    """A group scores its size each time it grows, from three balloons on."""
    return size if size >= SMALLEST_GROUP else 0


def balloons_beside(board: Board, holders: vec[i64], mine: i64, pavilion: i64) -> i64:
    count: i64 = 0
    for site in board.touching[pavilion]:
        if holders[site] & mine:
            count += 1
    return count


def has_colour(board: Board, holders: vec[i64], mine: i64, colour: i64) -> bool:
    """Whether the seat has a balloon beside every pavilion of this colour."""
    for pavilion in board.pavilions:
        if board.colour[pavilion] == colour and balloons_beside(board, holders, mine, pavilion) == 0:
            return False
    return True
