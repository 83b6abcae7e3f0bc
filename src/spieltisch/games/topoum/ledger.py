"""Which cards came up in a game, and who played them."""

from collections.abc import Sequence

from spieltisch.core.events import Event
from spieltisch.core.ledger import Entry, Group, Ledger
from spieltisch.core.state import State
from spieltisch.games.topoum.game import Topoum

TYPES = "types"


class TopoumLedger(Ledger):
    game: Topoum

    def groups(self) -> list[Group]:
        types = self.game.components.types
        entries = tuple(Entry(key, card.name.en, card.source) for key, card in types.items())
        return [Group(TYPES, "Cards", "Played, of the copies that reached the row or a hand.", entries)]

    def note(self, state: State, events: Sequence[Event]) -> None:
        for event in events:
            if event.kind in ("refill", "drawn"):
                self.offered[TYPES, event.facts["card"]] += 1
            elif event.kind in ("play", "take"):
                self.taken[event.seat][TYPES, event.facts["card"]] += 1
