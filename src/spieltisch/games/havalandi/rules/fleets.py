"""Fleets: which balloons may go up together, choosing them, and what they score (V12 to V14)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import Event
from spieltisch.core.util.hex_sets import (
    HexSet,
    first,
    is_empty,
    joined,
    members,
    no_hexes,
    only,
    overlap,
    set_at,
    set_of,
    union,
    without,
)
from spieltisch.core.util.vecs import plus
from spieltisch.games.havalandi.pack.codes import NOWHERE
from spieltisch.games.havalandi.pack.content import NO_SIDE, Board
from spieltisch.games.havalandi.rules.moves import (
    LAUNCH,
    LAUNCH_ALL,
    LIFT,
    NEIGHBOUR,
)
from spieltisch.games.havalandi.rules.phases import LIFTING, PLACED
from spieltisch.games.havalandi.rules.sites import list_sites_beside

if TYPE_CHECKING:
    from spieltisch.games.havalandi.rules.state import HavalandiState

POINTS_PER_REGION: Final = 4


def is_fleet(board: Board, balloons: HexSet) -> bool:
    """Joined balloons are a fleet with one on gravel and one off it."""
    return overlap(balloons, board.gravel) and not is_empty(without(balloons, board.gravel))


def fleet_points(board: Board, fleet: HexSet) -> i64:
    """Each side of the path scores 4, 8 or 12 for one, two or three regions."""
    points: i64 = 0
    unscored = without(fleet, board.gravel)
    while not is_empty(unscored):
        points += POINTS_PER_REGION
        unscored = without(unscored, set_at(board.same_region, first(unscored)))
    return points


def points_by_side(board: Board, fleet: HexSet) -> list[int]:
    """The parts of `fleet_points`, for the log."""
    sites = list(members(fleet))
    sides = sorted({board.side[site] for site in sites} - {NO_SIDE})
    return [
        fleet_points(board, set_of([site for site in sites if board.side[site] == side])) for side in sides
    ]


def whole_fleet(state: HavalandiState) -> HexSet:
    """Every grounded balloon of the player that is joined to the one just placed."""
    return joined(state.board.links, state.just_placed, state.grounded(state.turn))


def grounded_without_neighbour(state: HavalandiState) -> HexSet:
    return without(state.grounded(state.turn), only(state.special_site(state.turn, NEIGHBOUR)))


def fleet_without_neighbour(state: HavalandiState) -> HexSet:
    """The grounded balloons that are joined to `placed_first` otherwise than by the Neighbour."""
    return joined(state.board.links, state.placed_first, grounded_without_neighbour(state))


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


def liftable_balloons(state: HavalandiState) -> HexSet:
    """The player's grounded balloons, but for a Neighbour that they have chosen to leave on the ground."""
    if state.just_placed == state.placed_first:
        return grounded_without_neighbour(state)
    return state.grounded(state.turn)


def liftable_fleet(state: HavalandiState) -> HexSet:
    """All the balloons that can still go up in this turn."""
    return joined(state.board.links, state.just_placed, liftable_balloons(state))


def lifted_balloons(state: HavalandiState) -> HexSet:
    balloons = no_hexes()
    for site in state.lifted:
        balloons = union(balloons, only(site))
    return balloons


def can_launch(state: HavalandiState) -> bool:
    return is_fleet(state.board, whole_fleet(state))


def list_first_launch_moves(state: HavalandiState, choices: Choices) -> None:
    """The moves are: launch all, or lift a balloon beside the one just placed."""
    choices.add(LAUNCH_ALL)
    list_sites_beside(state.board, state.just_placed, state.grounded(state.turn), LIFT, choices)


def list_launch_moves(state: HavalandiState, choices: Choices) -> None:
    """The moves are: launch all, launch the lifted balloons if they are a fleet, or lift one more."""
    board, lifted = state.board, lifted_balloons(state)
    choices.add(LAUNCH_ALL)
    choices.add_if(is_fleet(board, lifted), LAUNCH)
    unlisted = without(liftable_balloons(state), lifted)
    for site in state.lifted:
        if overlap(set_at(board.links, site), unlisted):
            list_sites_beside(board, site, unlisted, LIFT, choices)
            unlisted = without(unlisted, set_at(board.links, site))


def lift(state: HavalandiState, site: i64) -> None:
    """Add a balloon to those chosen to go up, which always include the one just placed."""
    if state.phase == PLACED:
        state.lifted = vec[i64]([state.just_placed, site])
        state.phase = LIFTING
    else:
        state.lifted = plus(state.lifted, site)


def launch(state: HavalandiState, fleet: HexSet) -> None:
    board, seat = state.board, state.turn
    state.send_up(seat, fleet)
    points = fleet_points(board, fleet)
    state.points[seat] += points
    if state.telling():
        facts = {"sites": board.sorted_names(fleet), "sides": points_by_side(board, fleet)}
        state.tell(Event("launch", seat, points, facts))
