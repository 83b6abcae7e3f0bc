"""For the balance report: which components were available in a game, and who took them.

What Jordan takes is not counted.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from spieltisch.core.events import Event
from spieltisch.core.i18n import MessageTemplate, message_templates
from spieltisch.core.ledger import Entry, Group, Ledger
from spieltisch.core.packs.model import Named
from spieltisch.core.state import OVER, State
from spieltisch.games.pirates.game import Pirates

_ = message_templates(__package__)
# A component's name, which is English in the results and translated in the report.
NAME = MessageTemplate(__package__, "%(name)s", detail="%(english)s")

# For each kind of event that takes a component: its group, and the fact that holds its key.
TAKING_EVENTS = {
    "buy": ("improvements", "card"),
    "build": ("residences", "card"),
    "sail": ("locations", "card"),
    "figurehead": ("figureheads", "figurehead"),
    "quest": ("quests", "quest"),
    "quest-kept": ("quests", "quest"),
    "fort-beaten": ("forts", "fort"),
    "black-market": ("black_markets", "market"),
}
# The groups whose components are not used up, so that every player could take each.
FOR_EACH_PLAYER = ("residences", "locations", "black_markets")


def _entry(key: str, component: Named) -> Entry:
    return Entry(key, NAME(name=component.name, english=component.name.en), component.source)


class PiratesLedger(Ledger):
    game: Pirates
    _turns_begun = False

    def groups(self) -> list[Group]:
        pack = self.game.components
        chosen = _(
            "Chosen, of the times that it was dealt. Every second game draws lots, and is not counted."
        )
        named: list[tuple[str, MessageTemplate, MessageTemplate, Mapping[str, Named]]] = [
            ("commanders", _("Commanders"), chosen, pack.commanders),
            ("figureheads", _("Figureheads"), _("Taken, of the games where it was shown."), pack.figureheads),
            (
                "improvements",
                _("Improvements"),
                _("Bought, of the games with it on the map."),
                pack.improvements,
            ),
            ("residences", _("Residences"), _("Built on, of the players who could."), pack.residences),
            ("locations", _("Locations"), _("Visited, of the players who could."), pack.locations),
            (
                "quests",
                _("Quests"),
                _("Chosen, of the games where it was dealt or in the market."),
                pack.quests,
            ),
            ("forts", _("Forts"), _("Beaten, of the games where it stood."), pack.forts),
            (
                "black_markets",
                _("Black markets"),
                _("Placed, of the players who had the tile."),
                self._tiles(),
            ),
        ]
        return [
            Group(group, title(), taken(), tuple(_entry(key, each) for key, each in table.items()))
            for group, title, taken, table in named
        ]

    def lot(self, state: State) -> str | None:
        return "commanders" if not self._turns_begun and state.moves()[0].startswith("command ") else None

    def note(self, state: State, events: Sequence[Event]) -> None:
        if state.actor == OVER:
            for seat, pirate in enumerate(state.dump()["pirates"]):
                self.taken[seat].update(("commanders", board) for board in pirate["boards"][:1])
        if any(event.kind == "turn" for event in events):
            self._turns_begun = True
            self._offer_table(state.dump())
        for event in events:
            if event.kind == "board-dealt":
                self._offer("commanders", [event.facts["board"]])
            elif event.kind == "quest-drawn" and not self._turns_begun:
                self._offer("quests", [event.facts["quest"]])
            elif event.kind in TAKING_EVENTS and event.seat < self.game.players:
                group, fact = TAKING_EVENTS[event.kind]
                key = event.facts[fact]
                # A figurehead or quest can be drawn and taken within one turn.
                if group not in FOR_EACH_PLAYER:
                    self._offer(group, [key])
                if (group, key) in self.offered:
                    self.taken[event.seat][group, key] = 1

    def _tiles(self) -> dict[str, Named]:
        return {key: market for key, market in self.game.components.black_markets.items() if market.tile}

    def _offer_table(self, table: dict[str, Any]) -> None:
        """Count all that is on the chart and in the markets as available."""
        pack, cards = self.game.components, {place["card"] for place in table["places"].values()}
        self._offer("improvements", cards & set(pack.improvements))
        self._offer("residences", cards & set(pack.residences))
        self._offer("locations", cards & set(pack.locations))
        self._offer("figureheads", table["figurehead_market"])
        self._offer("quests", table["quest_market"])
        self._offer("forts", table["forts"])
        self._offer("black_markets", table["sides"])

    def _offer(self, group: str, keys: Iterable[str]) -> None:
        for key in keys:
            self.offered[group, key] = self.game.players if group in FOR_EACH_PLAYER else 1
