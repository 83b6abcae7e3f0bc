"""A turn, or the rest of one, played on a copy of the state to see what it does."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.core.util.hex_sets import (
    members,
)
from spieltisch.games.havalandi.pack.codes import NOWHERE, TERRAIN_NAMES
from spieltisch.games.havalandi.rules.fleets import can_launch, fleet_points, whole_fleet
from spieltisch.games.havalandi.rules.phases import PLACED
from spieltisch.games.havalandi.rules.sites import may_use_neighbour
from spieltisch.games.havalandi.rules.state import HavalandiState


class Placement(NamedTuple):
    balloon: str
    site: int


class PlayedTurn:
    def __init__(self, state: HavalandiState, moves: Sequence[str]) -> None:
        self.board = state.board
        self.seat: int = state.turn
        self.before = state
        self.after = after = state.clone()
        self.events: list[Event] = []
        # What the player could have launched at the end of the turn: the most points, and all balloons.
        self.best_launch_points = 0
        self.whole_fleet: list[int] = []
        self.stayed = False
        self.kept_neighbour = False
        # Without a launch to decide on, the table offers the Neighbour only if it was picked beforehand.
        self.picks_neighbour_first = False
        self.left_neighbour = "leave neighbour" in moves
        for move in moves:
            self.picks_neighbour_first |= move.startswith("neighbour") and not can_launch(after)
            if move in ("stay", "launch", "launch all"):
                self.stayed = move == "stay"
                self.kept_neighbour = after.phase == PLACED and may_use_neighbour(after)
                if can_launch(after):
                    self.whole_fleet = list(members(whole_fleet(after)))
                    self.best_launch_points = fleet_points(self.board, whole_fleet(after))
            self.events += [event for event in after.narrate(move) if not event.final]
        site_named = self.board.names.index
        self.placed = [
            Placement(event.facts["balloon"], site_named(event.facts["site"]))
            for event in self.events_of("place")
        ]
        self.launched = [
            site_named(name) for event in self.events_of("launch") for name in event.facts["sites"]
        ]
        # The balloons that the turn is about. One of them may have been placed before these moves.
        self.sites = [each.site for each in self.placed]
        if state.just_placed != NOWHERE:
            self.sites.append(state.just_placed)
        if state.placed_first not in (NOWHERE, *self.sites):
            self.sites.append(state.placed_first)

    def events_of(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]

    def terrain(self, site: int) -> str:
        return TERRAIN_NAMES[self.board.terrain[site]]

    @property
    def plays_again(self) -> bool:
        return self.after.balloons_left[self.seat] > 0

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(self.after.players) if seat != self.seat]
