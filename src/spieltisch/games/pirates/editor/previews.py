"""The editor's previews. A component looks as at the table, and a board gets a simple diagram."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from spieltisch.core.editor import Face, Place
from spieltisch.core.i18n import N_, translator
from spieltisch.games.pirates.pack.schema import Commander, Leg, PiratesPack, Space, Track
from spieltisch.games.pirates.pack.vocabulary import Effects
from spieltisch.games.pirates.scene.cards import Faces

PACKAGE = "spieltisch.games.pirates.editor"

CARDS = ("improvement", "location", "residence")
FRAMES = {
    **dict.fromkeys(("card", "jordan-card"), "wide"),
    **dict.fromkeys(("quest", "figurehead", "commander", "scroll", "option"), "flat"),
}
NAMES = {
    "chart": N_("The chart"),
    "ship": N_("The ship"),
    "jordan": N_("Jordan’s numbers"),
    "numbers": N_("The base game’s numbers"),
    "commander_numbers": N_("The numbers of Commanders"),
}
TRACKS = {
    "base": N_("The base game’s track"),
    "near-a": N_("Near half A"),
    "near-b": N_("Near half B"),
    "far-a": N_("Far half A"),
    "far-b": N_("Far half B"),
}


class Cell(NamedTuple):
    icons: Markup
    css_class: str = ""


class Previews:
    def __init__(self, pack: PiratesPack, language: str) -> None:
        self._pack = pack
        self._faces = Faces(pack, language)
        self._translator = translator(PACKAGE, language)

    def face(self, section: str, place: Place) -> Face:
        _, pack = self._translator, self._pack
        tracks: dict[Any, Track] = pack.tracks
        match place:
            case ("commanders", str(key), *path) if section == "scroll":
                return self._component("scroll", f"{key}-{2 * _row_index(path) + int(path[-1]) + 1}")
            case ("commanders", str(key), *path) if section == "row":
                return self._row(key, pack.commanders[key], _row_index(path))
            case ("tracks", str(key)):
                return self._track(_(TRACKS[key]), tracks[key])
            case ("tracks", str(key), "spaces", int(index)):
                name = _("%(track)s, space %(number)d", track=_(TRACKS[key]), number=index + 1)
                return self._space(name, tracks[key].spaces[index])
            case ("jordan", "ship"):
                return self._board(
                    _("Jordan’s ship"), [[self._cell(slot) for slot in pack.jordan.ship.slots]]
                )
            case ("ship",):
                return self._ship()
            case ("chart",):
                chart = _.render("chart.svg", columns=pack.chart.columns)
                return Face(_(NAMES["chart"]), "", chart, chart)
            case (str(key),):
                return Face(_(NAMES[key]))
        return self._component("card" if section in CARDS else section, str(place[-1]))

    def _component(self, kind: str, key: str) -> Face:
        faces = self._faces
        small = Markup('<div class="frame-{}">{}</div>').format(
            FRAMES.get(kind, "token"), faces.small(kind, key)
        )
        return Face(faces.name(kind, key), faces.text(kind, key), small, faces.large(kind, key))

    def _row(self, key: str, commander: Commander, index: int) -> Face:
        _, bonus = self._translator, commander.rows[index].bonus
        name = _(
            "Row %(number)d of %(commander)s", number=index + 1, commander=self._faces.name("commander", key)
        )
        lines = [_("With both scrolls: %(effects)s", effects=self._faces.sentence(bonus))] if bonus else []
        return self._board(name, [[self._cell(bonus)]], lines, single=True)

    def _ship(self) -> Face:
        sections: dict[int, list[Cell]] = {}
        for key, slot in self._pack.ship.slots.items():
            sections.setdefault(slot.section, []).append(Cell(self._faces.small("slot", key), "bare"))
        return self._board(self._translator(NAMES["ship"]), [sections[number] for number in sorted(sections)])

    def _track(self, name: str, track: Track) -> Face:
        _, sentence = self._translator, self._faces.sentence
        cells = [cell for leg in track.spaces for row in self._leg(leg) for cell in row]
        lines = [_("In the Gulf: %(effects)s", effects=" ".join(map(sentence, track.gulf)))] * bool(
            track.gulf
        )
        if track.maracaibo:
            lines.append(_("In Maracaibo: %(effects)s", effects=sentence(track.maracaibo)))
        return self._board(name, [cells], lines)

    def _space(self, name: str, leg: Leg) -> Face:
        _ = self._translator
        lines = [
            _("The track forks here.") if leg.fork else self._faces.sentence(leg.gives),
            _("A river lies just before it.") if leg.river else "",
            _("A fort stands here.") if leg.fort else "",
        ]
        return self._board(name, self._leg(leg), [line for line in lines if line], single=True)

    def _leg(self, leg: Leg) -> list[list[Cell]]:
        def cell(space: Space, css_class: str) -> Cell:
            return self._cell(space.gives, css_class + " guarded" * space.fort)

        if leg.fork:
            return [[cell(space, "branch") for space in branch] for branch in leg.fork]
        return [[cell(leg, "divided" * leg.river)]]

    def _cell(self, effects: Effects, css_class: str = "") -> Cell:
        return Cell(self._faces.fitted_icons(effects, 50, 36) if effects else Markup(), css_class)

    def _board(
        self, name: str, rows: list[list[Cell]], lines: Sequence[str] = (), single: bool = False
    ) -> Face:
        small, large = (
            self._translator.render("board.html", rows=rows, lines=shown_lines, single=single)
            for shown_lines in ((), lines)
        )
        return Face(name, " ".join(lines), small, large)


def _row_index(path: Sequence[str | int]) -> int:
    """The index of the commander's row at this path in the pack. Row 0 is the one on the front."""
    return 0 if path[0] == "front" else int(path[1]) + 1
