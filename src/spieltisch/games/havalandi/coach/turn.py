"""A turn, or the rest of one, played out on a copy."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.games.havalandi.pack.content import TERRAIN_NAMES
from spieltisch.games.havalandi.rules.fleets import fleet_points
from spieltisch.games.havalandi.rules.phases import NOWHERE, PLACED
from spieltisch.games.havalandi.rules.state import HavalandiState


class Placement(NamedTuple):
    balloon: str
    site: int


class Turn:
    def __init__(self, state: HavalandiState, moves: Sequence[str]) -> None:
        self.board = state.board
        self.seat: int = state.turn
        self.before = state
        self.after = after = state.clone()
        self.events: list[Event] = []
        # The points of the best launch and the balloons that could go up, as the player stayed or launched.
        self.on_offer = 0
        self.whole_fleet: list[int] = []
        self.stayed = False
        self.kept_neighbour = False
        for move in moves:
            if move in ("stay", "launch", "launch all"):
                self.stayed = move == "stay"
                self.kept_neighbour = after.phase == PLACED and after.may_use_neighbour()
                if after.can_launch():
                    self.whole_fleet = list(after.whole_fleet())
                    self.on_offer = fleet_points(self.board, after.whole_fleet())
            self.events += [event for event in after.narrate(move) if not event.final]
        site_named = self.board.names.index
        self.placed = [
            Placement(event.facts["balloon"], site_named(event.facts["site"])) for event in self.told("place")
        ]
        self.launched = [site_named(name) for event in self.told("launch") for name in event.facts["sites"]]
        # The balloons that the turn is about. One of them may have been placed before these moves.
        self.sites = [each.site for each in self.placed]
        if state.just_placed != NOWHERE:
            self.sites.append(state.just_placed)

    def told(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]

    def terrain(self, site: int) -> str:
        return TERRAIN_NAMES[self.board.terrain[site]]

    @property
    def plays_again(self) -> bool:
        return self.after.left[self.seat] > 0

    @property
    def rivals(self) -> list[int]:
        return [seat for seat in range(len(self.after.left)) if seat != self.seat]
