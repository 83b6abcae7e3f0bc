"""Havalandi's turns as the pages tell them: summed up, with their places and moments."""

from collections.abc import Callable, Sequence

from spieltisch.core.events import Event
from spieltisch.core.i18n import Translator
from spieltisch.core.story import Line, Moment, Narrator, board_area, sum_up
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.scene import terms
from spieltisch.games.havalandi.scene.geometry import RADIUS, layout_of
from spieltisch.games.havalandi.scene.targets import hex_id

BALLOON_ICON = "M9.5 16C7 14 5.5 11.5 5.5 8.5a6.5 6.5 0 0 1 13 0c0 3-1.5 5.5-4 7.5zM10 19h4v3h-4zM12 2v14"
PAVILION_ICON = "M3 11c4-1 7-4 9-8 2 4 5 7 9 8zM6 11v9m12-9v9m-6-9v9M4 20h16"


class HavalandiNarrator(Narrator):
    def __init__(
        self, tell: Callable[[Event], str], board: Board, names: Sequence[str], translator: Translator
    ) -> None:
        super().__init__(tell)
        self.board, self.names, self.translator = board, names, translator

    def opens_passage(self, event: Event, passage: Sequence[Event]) -> bool:
        return event.kind == "roll" or event.final != passage[0].final

    def mover(self, passage: Sequence[Event]) -> int | None:
        return passage[0].seat if passage[0].kind == "roll" else None

    def summary(self, passage: Sequence[Event]) -> str:
        _, first = self.translator, passage[0]
        if first.kind != "roll":
            return _("The end cards are scored.") if first.final else _("The end cards are drawn.")
        return sum_up(_, self.names[first.seat], [deed for event in passage if (deed := self._deed(event))])

    def line(self, event: Event, before: Sequence[Event]) -> Line:
        _, facts, text = self.translator, event.facts, self.tell(event)
        match event.kind:
            case "place" | "pavilion":
                name = facts.get("site") or facts["pavilion"]
                q, r = self.board.axial[self.board.names.index(name)]
                where = _(
                    "Row %(row)d, place %(place)d, %(area)s.",
                    row=r + 1,
                    place=q + r + 1,
                    area=self._area([name]),
                )
                return Line(text, where, (hex_id(name),))
            case "group":
                return Line(text, places=tuple(map(hex_id, facts["sites"])))
            case "launch":
                where = _("They rise %(area)s.", area=self._area(facts["sites"]))
                return Line(text, where, tuple(map(hex_id, facts["sites"])))
            case "pavilion-bonus":
                pavilions = [at for at in self.board.pavilions if self.board.colour[at] == facts["colour"]]
                return Line(text, places=tuple(hex_id(self.board.names[at]) for at in pavilions))
            case "roll" | "drift":
                return Line(text, places=("hv-airship-aloft",))
            case "end-card":
                return Line(text, places=(f"hv-card-{facts['card']}",))
        return Line(text)

    def moment(self, event: Event, passage: Sequence[Event]) -> Moment | None:
        _ = self.translator
        if event.kind == "launch":
            text = _(
                "%(name)s launches %(size)d balloons for %(points)s.",
                name=self.names[event.seat],
                size=len(event.facts["sites"]),
                points=terms.points_text(_, event.points),
            )
            return Moment(_("A fleet rises"), text, BALLOON_ICON, event.seat)
        if event.kind == "pavilion-bonus":
            return Moment(_("Pavilion bonus"), self.tell(event), PAVILION_ICON, event.seat)
        return None

    def _deed(self, event: Event) -> tuple[int, str] | None:
        _, facts = self.translator, event.facts
        match event.kind:
            case "place" if facts["balloon"] == "ordinary":
                where, area = _(terms.ON_TERRAIN[facts["terrain"]]), self._area([facts["site"]])
                return 3, _("places a balloon %(where)s %(area)s", where=where, area=area)
            case "place":
                special, area = _(terms.SPECIALS[facts["balloon"]].name), self._area([facts["site"]])
                return 3, _("plays %(special)s %(area)s", special=special, area=area)
            case "pavilion":
                return 1, _("reaches a pavilion")
            case "launch":
                return 3, _("launches %(size)d balloons", size=len(facts["sites"]))
        return None

    def _area(self, names: Sequence[str]) -> str:
        """The part of the board in which these hexes lie, on average."""
        points, length = [layout_of(self.board).by_name[name] for name in names], int(self.board.length)
        x, y = (sum(values) / len(points) for values in zip(*points, strict=True))
        return board_area(self.translator.language, x, y - RADIUS * (length - 1), RADIUS * length / 4)
