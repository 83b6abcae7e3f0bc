"""Topoum's turns as the pages tell them: summed up, with their places and moments."""

from collections.abc import Callable, Sequence

from spieltisch.core.events import TURN_STARTS, Event
from spieltisch.core.i18n import N_, Translator
from spieltisch.core.story import Line, Moment, Narrator, board_area, sum_up
from spieltisch.games.topoum.game import Topoum
from spieltisch.games.topoum.scene.geometry import RADIUS, layout_of
from spieltisch.games.topoum.scene.ids import hex_id

FIR_ICON = "m12 2-5 7h2.5L5 15h3l-4 4h16l-4-4h3l-4.5-6H17zm0 17v3"
FLAG_ICON = "M5 22V3m0 1c5-3 8 3 15 0v10c-7 3-10-3-15 0"
CAGE_ICON = "M5 21V10a7 7 0 0 1 14 0v11M3 21h18M9.7 4v17m4.6-17v17M5 12h14"
OPENING_KINDS = (TURN_STARTS, "truce-drawn", "peace")
DEEDS = {
    "pass": (3, N_("passes")),
    "ransom": (2, N_("frees a prisoner")),
    "capture": (2, N_("takes a prisoner")),
    "remove": (2, N_("removes a mole")),
    "ice": (3, N_("calls the farmer")),
    "line": (1, N_("scores a sight line")),
}
"""What a summary says of an event, and its weight."""


class TopoumNarrator(Narrator):
    def __init__(
        self, tell: Callable[[Event], str], game: Topoum, names: Sequence[str], translator: Translator
    ) -> None:
        super().__init__(tell)
        self.pack, self.layout = game.components, layout_of(game.content.grid)
        self.names, self.translator = names, translator

    def opens_passage(self, event: Event, passage: Sequence[Event]) -> bool:
        return event.kind in OPENING_KINDS or event.final != passage[0].final

    def mover(self, passage: Sequence[Event]) -> int | None:
        return passage[0].seat if passage[0].kind == TURN_STARTS else None

    def summary(self, passage: Sequence[Event]) -> str:
        _, first = self.translator, passage[0]
        if first.kind == TURN_STARTS:
            return sum_up(_, self.names[first.seat], self._deeds(passage))
        if first.kind in OPENING_KINDS:
            return self.tell(first)
        return _("The cards are scored.") if first.final else _("The field is set up.")

    def line(self, event: Event, before: Sequence[Event]) -> Line:
        _, facts, text = self.translator, event.facts, self.tell(event)
        if event.kind in ("line", "report"):
            ends = facts["from"], facts["to"]
            where = _("From %(start)s to %(end)s.", start=self._hex(ends[0]), end=self._hex(ends[1]))
            return Line(text, where, tuple(map(hex_id, ends)))
        if "to" in facts:
            where = _("To %(hex)s, %(area)s.", hex=self._hex(facts["to"]), area=self._area(facts["to"]))
            return Line(text, where, tuple(hex_id(facts[end]) for end in ("to", "from") if facts[end]))
        if "at" in facts:
            where = _("In %(hex)s, %(area)s.", hex=self._hex(facts["at"]), area=self._area(facts["at"]))
            return Line(text, where, (hex_id(facts["at"]),))
        if event.kind in ("take", "copy"):
            return Line(text, places=(f"tp-place-{facts['place']}",))
        return Line(text, places=tuple(map(hex_id, facts.get("hexes", ()))))

    def moment(self, event: Event, passage: Sequence[Event]) -> Moment | None:
        _ = self.translator
        match event.kind:
            case "truce-drawn":
                gains = [
                    f"{self.names[each.seat]} +{each.points}" for each in passage if each.kind == "truce"
                ]
                text = _("Everyone celebrates and scores: %(gains)s.", gains=_.all_of(gains))
                return Moment(_("Christmas Truce"), text, FIR_ICON)
            case "peace":
                return Moment(
                    _("Peace!"), _("The game ends after %(name)s’s turn.", name=self.names[-1]), FLAG_ICON
                )
            case "capture":
                return Moment(_("Taken prisoner"), self.tell(event), CAGE_ICON, event.seat)
        return None

    def _deeds(self, turn: Sequence[Event]) -> list[tuple[int, str]]:
        _ = self.translator
        deeds = [
            (3, _("brings in a mole %(area)s", area=self._area(event.facts["at"])))
            for event in turn
            if event.kind == "enter"
        ]
        if ends := [event.facts["to"] for event in turn if event.kind == "step"]:
            area = self._area(ends[0])
            deeds.append(
                (3, _.ngettext("moves a mole %(area)s", "moves %(num)d moles", len(ends), area=area))
            )
        if cards := [self._card(event) for event in turn if event.kind in ("play", "take", "copy")]:
            deeds.append((4, _("plays %(card)s", card=_.all_of(cards))))
        return deeds + [
            (DEEDS[event.kind][0], _(DEEDS[event.kind][1])) for event in turn if event.kind in DEEDS
        ]

    def _card(self, event: Event) -> str:
        return self.pack.types[event.facts["card"]].name.said_in(self.translator.language)

    def _hex(self, name: str) -> str:
        _, (row, place) = self.translator, self.layout.numbers[name]
        return _("row %(row)d, hex %(place)d", row=row, place=place)

    def _area(self, name: str) -> str:
        return board_area(self.translator.language, *self.layout.places[name], middle=2 * RADIUS)
