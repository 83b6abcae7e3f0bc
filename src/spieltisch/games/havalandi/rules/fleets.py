"""What is a fleet, and what it scores (V12, V13)."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.games.havalandi.pack.content import GRAVEL, NO_SIDE, Board

POINTS_PER_REGION: Final = 4


def is_fleet(board: Board, balloons: vec[i64]) -> bool:
    """Joined balloons are a fleet with one on gravel and one off it."""
    on_gravel: i64 = 0
    for site in balloons:
        if board.terrain[site] == GRAVEL:
            on_gravel += 1
    return 0 < on_gravel < len(balloons)


def fleet_points(board: Board, fleet: vec[i64]) -> i64:
    """Each side of the path scores 4, 8 or 12 for one, two or three regions."""
    regions: i64 = 0
    for at in range(len(fleet)):
        if board.side[fleet[at]] != NO_SIDE and is_first_in_region(board, fleet, at):
            regions += 1
    return POINTS_PER_REGION * regions


def is_first_in_region(board: Board, fleet: vec[i64], at: i64) -> bool:
    side, terrain = board.side[fleet[at]], board.terrain[fleet[at]]
    for earlier in range(at):
        if board.side[fleet[earlier]] == side and board.terrain[fleet[earlier]] == terrain:
            return False
    return True


def points_by_side(board: Board, fleet: vec[i64]) -> list[int]:
    """The parts of `fleet_points`, for the log."""
    sides = sorted({board.side[site] for site in list(fleet)} - {NO_SIDE})
    return [
        fleet_points(board, vec[i64]([site for site in list(fleet) if board.side[site] == side]))
        for side in sides
    ]
