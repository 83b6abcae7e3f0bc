"""Which cards came up in a game, and who played them."""

from collections.abc import Sequence

from spieltisch.core.events import Event
from spieltisch.core.i18n import MessageTemplate, message_templates
from spieltisch.core.ledger import Entry, Group, Ledger
from spieltisch.core.state import State
from spieltisch.games.topoum.game import Topoum

_ = message_templates(__package__)
# A component's name, which is English in the results and translated in the report.
NAME = MessageTemplate(__package__, "%(name)s", detail="%(english)s")
TYPES = "types"


class TopoumLedger(Ledger):
    game: Topoum

    def groups(self) -> list[Group]:
        types = self.game.components.types
        entries = tuple(
            Entry(key, NAME(name=card.name, english=card.name.en), card.source) for key, card in types.items()
        )
        return [
            Group(TYPES, _("Cards")(), _("Played, of the copies that reached the row or a hand.")(), entries)
        ]

    def note(self, state: State, events: Sequence[Event]) -> None:
        for event in events:
            if event.kind in ("refill", "drawn"):
                self.offered[TYPES, event.facts["card"]] += 1
            elif event.kind in ("play", "take"):
                self.taken[event.seat][TYPES, event.facts["card"]] += 1
