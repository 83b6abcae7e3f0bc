"""Which pick leads towards a move: taking up a special balloon, or choosing a fleet's balloons."""

from collections.abc import Sequence
from itertools import takewhile
from typing import cast

from spieltisch.core.scene import SeatView
from spieltisch.core.util.hex_sets import (
    members,
)
from spieltisch.games.havalandi.rules.fleets import liftable_fleet
from spieltisch.games.havalandi.rules.phases import PLACED, PLACING
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import HavalandiScene
from spieltisch.games.havalandi.scene.launches import FleetChooser

PICKED_FIRST = ("wind", "share", "neighbour")


def next_pick(view: SeatView, moves: Sequence[str]) -> str | None:
    state = cast(HavalandiState, view.state)
    if not view.acting or not moves or moves[0] not in state.moves():
        return None
    verb = moves[0].split()[0]
    if state.phase == PLACING:
        wanted = verb if verb in PICKED_FIRST else "neighbour" if _waits_for_neighbour(state, moves) else ""
        in_hand = view.pick if view.pick in PICKED_FIRST else ""
        return None if wanted == in_hand else wanted
    return _next_toggle(state, view, moves) if verb in ("leave", "lift", "launch") else None


def _waits_for_neighbour(state: HavalandiState, moves: Sequence[str]) -> bool:
    """Whether the turn goes on after a balloon that would end it, were the Neighbour not picked first."""
    after = state.clone()
    after.play(moves[0])
    return after.phase == PLACED and not after.launchable and "stay" not in moves[1:2]


def _next_toggle(state: HavalandiState, view: SeatView, moves: Sequence[str]) -> str | None:
    """The pick that adds or removes one balloon, or None once a button launches the wanted fleet."""
    after = state.clone()
    for move in takewhile(lambda move: move.startswith(("leave", "lift")), moves):
        if move not in after.moves():
            return None
        after.play(move)
    chooser = FleetChooser(HavalandiScene().words(view.language), state, view.pick)
    fleet = frozenset(
        members(liftable_fleet(after)) if "launch all" in moves else [after.just_placed, *after.lifted]
    )
    if fleet in (chooser.chosen, chooser.best, chooser.whole):
        return None
    # Adding comes first, so that the choice stays a fleet for as long as it can.
    return chooser.targets()[min(fleet - chooser.chosen or chooser.chosen - fleet)].pick
