"""The way through the scene's picks to a move: a special balloon to take up, or a fleet to choose."""

from collections.abc import Sequence
from itertools import takewhile
from typing import cast

from spieltisch.core.scene import SeatView
from spieltisch.games.havalandi.rules.moves import LIFT, is_hex_move, site_of, verb_of
from spieltisch.games.havalandi.rules.phases import PLACING
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import HavalandiScene
from spieltisch.games.havalandi.scene.launches import Launch

PICKED_FIRST = ("wind", "share")


def next_pick(glance: SeatView, moves: Sequence[str]) -> str | None:
    state = cast(HavalandiState, glance.state)
    if not glance.acting or not moves or moves[0] not in state.moves():
        return None
    verb = moves[0].split()[0]
    if state.phase == PLACING:
        wanted = verb if verb in PICKED_FIRST else ""
        in_hand = glance.pick if glance.pick in PICKED_FIRST else ""
        return None if wanted == in_hand else wanted
    return _next_toggle(state, glance, moves) if verb in ("lift", "launch") else None


def _next_toggle(state: HavalandiState, glance: SeatView, moves: Sequence[str]) -> str | None:
    """None once a button launches that fleet, though it may lift the balloons in another order."""
    actions = (state.game.action(move) for move in moves)
    lifts = list(takewhile(lambda action: is_hex_move(action) and verb_of(action) == LIFT, actions))
    launch = Launch(HavalandiScene().words(glance.language), state, glance.pick)
    fleet = frozenset([*launch.fixed, *map(site_of, lifts)])
    if "launch all" in moves[len(lifts) : len(lifts) + 1]:
        return None
    if fleet in (launch.chosen, launch.best, launch.whole) or not fleet <= launch.whole:
        return None
    # Adding comes first, so that the choice stays a fleet for as long as it can.
    return launch.targets()[min(fleet - launch.chosen or launch.chosen - fleet)].pick
