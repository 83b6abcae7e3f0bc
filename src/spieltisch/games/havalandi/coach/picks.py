"""Which pick leads towards a move: taking up a special balloon, or choosing a fleet's balloons."""

from collections.abc import Sequence
from itertools import takewhile
from typing import cast

from spieltisch.core.scene import SeatView
from spieltisch.games.havalandi.rules.moves import LIFT, is_hex_move, site_of, verb_of
from spieltisch.games.havalandi.rules.phases import PLACING
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import HavalandiScene
from spieltisch.games.havalandi.scene.launches import FleetChooser

PICKED_FIRST = ("wind", "share")


def next_pick(view: SeatView, moves: Sequence[str]) -> str | None:
    state = cast(HavalandiState, view.state)
    if not view.acting or not moves or moves[0] not in state.moves():
        return None
    verb = moves[0].split()[0]
    if state.phase == PLACING:
        wanted = verb if verb in PICKED_FIRST else ""
        in_hand = view.pick if view.pick in PICKED_FIRST else ""
        return None if wanted == in_hand else wanted
    return _next_toggle(state, view, moves) if verb in ("lift", "launch") else None


def _next_toggle(state: HavalandiState, view: SeatView, moves: Sequence[str]) -> str | None:
    """The pick that adds or removes one balloon, or None once a button launches the wanted fleet."""
    actions = (state.game.action(move) for move in moves)
    lifts = list(takewhile(lambda action: is_hex_move(action) and verb_of(action) == LIFT, actions))
    chooser = FleetChooser(HavalandiScene().words(view.language), state, view.pick)
    fleet = frozenset([*chooser.fixed, *map(site_of, lifts)])
    if "launch all" in moves[len(lifts) : len(lifts) + 1]:
        return None
    if fleet in (chooser.chosen, chooser.best, chooser.whole) or not fleet <= chooser.whole:
        return None
    # Adding comes first, so that the choice stays a fleet for as long as it can.
    return chooser.targets()[min(fleet - chooser.chosen or chooser.chosen - fleet)].pick
