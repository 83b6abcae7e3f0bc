"""Fleets: which balloons may go up together, choosing them, and what they score (V12 to V14)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import Event
from spieltisch.core.util.bits import has_bit, without_bit
from spieltisch.games.havalandi.pack.codes import GRAVEL, NOWHERE
from spieltisch.games.havalandi.pack.content import NO_SIDE, Board, joined_balloons
from spieltisch.games.havalandi.rules.moves import (
    LAUNCH,
    LAUNCH_ALL,
    LIFT,
    NEIGHBOUR,
    hex_move,
)
from spieltisch.games.havalandi.rules.phases import LIFTING, PLACED

if TYPE_CHECKING:
    from spieltisch.games.havalandi.rules.state import HavalandiState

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


def whole_fleet(state: HavalandiState) -> vec[i64]:
    """Every grounded balloon of the player that is joined to the one just placed."""
    return joined_balloons(state.board.touching, state.grounded, state.turn, state.just_placed)


def fleet_without_neighbour(state: HavalandiState) -> vec[i64]:
    """The grounded balloons that are joined to `placed_first` otherwise than by the Neighbour."""
    grounded = state.grounded[:]
    grounded[state.special_site(state.turn, NEIGHBOUR)] = 0
    return joined_balloons(state.board.touching, grounded, state.turn, state.placed_first)


def can_leave_neighbour(state: HavalandiState) -> bool:
    """V12: whether a fleet can still start from this turn's ordinary balloon, without its Neighbour."""
    return (
        state.placed_first != NOWHERE
        and state.phase == PLACED
        and is_fleet(state.board, fleet_without_neighbour(state))
    )


def leave_neighbour(state: HavalandiState) -> None:
    state.just_placed = state.placed_first
    state.lifted = vec[i64]([state.just_placed])
    state.phase = LIFTING


def left_behind(state: HavalandiState) -> i64:
    """The site of the Neighbour if the player has chosen to leave it on the ground, or else `NOWHERE`."""
    return state.special_site(state.turn, NEIGHBOUR) if state.just_placed == state.placed_first else NOWHERE


def liftable_fleet(state: HavalandiState) -> vec[i64]:
    """All the balloons that can still go up in this turn."""
    return whole_fleet(state) if left_behind(state) == NOWHERE else fleet_without_neighbour(state)


def can_launch(state: HavalandiState) -> bool:
    """Whether `whole_fleet` is a fleet. The search stops at the first balloon that makes it one."""
    board, found = state.board, state.search_queue
    on_gravel = board.terrain[state.just_placed] == GRAVEL
    found.clear()
    found.add(state.just_placed)
    at: i64 = 0
    while at < found.count:
        for near in board.touching[found.ids[at]]:
            if has_bit(state.grounded[near], state.turn) and not found.holds(near):
                if (board.terrain[near] == GRAVEL) != on_gravel:
                    return True
                found.add(near)
        at += 1
    return False


def list_launch_moves(state: HavalandiState, lifted: vec[i64], choices: Choices) -> None:
    """The moves are: launch all, launch the `lifted` balloons if they are a fleet, or lift one more."""
    choices.add(LAUNCH_ALL)
    if is_fleet(state.board, lifted):
        choices.add(LAUNCH)
    barred = left_behind(state)
    for site in lifted:
        for near in state.board.touching[site]:
            if (
                has_bit(state.grounded[near], state.turn)
                and near != barred
                and near not in lifted
                and not choices.holds(hex_move(LIFT, near))
            ):
                choices.add(hex_move(LIFT, near))


def lift(state: HavalandiState, site: i64) -> None:
    """Add a balloon to those chosen to go up, which always include the one just placed."""
    if state.phase == PLACED:
        state.lifted = vec[i64]([state.just_placed])
        state.phase = LIFTING
    state.lifted = append(state.lifted, site)


def launch(state: HavalandiState, fleet: vec[i64]) -> None:
    board, seat = state.board, state.turn
    for site in fleet:
        state.grounded[site] = without_bit(state.grounded[site], seat)
    points = fleet_points(board, fleet)
    state.points[seat] += points
    if state.telling():
        facts = {"sites": board.sorted_names(fleet), "sides": points_by_side(board, fleet)}
        state.tell(Event("launch", seat, points, facts))
