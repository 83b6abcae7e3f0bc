"""What the viewer can choose, with a tip and markings that show what each choice would do."""

from dataclasses import dataclass, field

from spieltisch.core.i18n import N_, Translator
from spieltisch.core.scene import Button, Offer, Target
from spieltisch.games.topoum.pack.codes import Phase
from spieltisch.games.topoum.scene import log
from spieltisch.games.topoum.scene.cards import Faces
from spieltisch.games.topoum.scene.ids import HEX_PREFIX
from spieltisch.games.topoum.scene.markings import Markings, markings_of
from spieltisch.games.topoum.scene.previews import MOLE, Preview

# A tip covers part of the field, so it omits events that are obvious or that it sums up separately.
EVENTS_NOT_IN_TIPS = (
    "play",
    "take",
    "copy",
    "step",
    "enter",
    "line",
    "discard",
    "turn-starts",
    "majority",
    "sets",
)
CARD_POINT_EVENTS = ("score", "report")
CONFIRM_LABELS = {
    "base": N_("Lay the base"),
    "enter": N_("Bring in a mole"),
    "step": N_("Step here"),
    "turn": N_("Turn the tile"),
}


@dataclass(frozen=True, kw_only=True)
class TopoumTarget(Target):
    """A hex, a card, a player's prisoners or the farmer, with how it is highlighted."""

    look: str
    """`lay`, `go`, `aim`, `flip`, `piece` or `chosen`."""
    confirm: str = ""
    """The label of the button that confirms its moves after a tap."""
    gain: int = 0
    markings: Markings | None = field(default=None, hash=False)


@dataclass
class TopoumOffer(Offer[TopoumTarget]):
    card: str = ""
    """The key of the card whose effect is being aimed."""
    card_markings: Markings | None = None
    """What a picked card without a target would do."""
    preview: Preview | None = None
    """The position after the pick's moves. None if the viewer may not act."""
    held: str = ""
    """What the pick holds: a mole, the farmer or nothing."""

    @property
    def has_hex_targets(self) -> bool:
        return any(element.startswith(HEX_PREFIX) for element in self.targets)

    @property
    def active(self) -> str:
        """The hex of the mole that the pick is about."""
        if self.held.startswith(MOLE):
            return self.held.removeprefix(MOLE)
        return (
            self.preview.state.hex_name(self.preview.state.active)
            if self.preview and self.preview.aiming
            else ""
        )


def signed(points: int) -> str:
    return f"{points:+d}".replace("-", "\N{MINUS SIGN}") if points else "0"


@dataclass(frozen=True)
class TargetBuilder:
    """Makes targets and buttons from previews, by comparing each with `root`, the present position."""

    translator: Translator
    faces: Faces
    names: tuple[str, ...]
    root: Preview

    def target(self, look: str, preview: Preview) -> TopoumTarget:
        return TopoumTarget(
            preview.moves,
            tip=self.tip(preview),
            look=look,
            confirm=self._confirm(preview),
            gain=self.gain(preview),
            markings=self.markings(preview),
        )

    def _confirm(self, preview: Preview) -> str:
        _, verbs = self.translator, [move.partition(" ")[0] for move in preview.moves]
        if "ice" in verbs or self.root.state.phase == Phase.ICE:
            return _("Put the ice here")
        return _(CONFIRM_LABELS[verbs[-1]]) if verbs[-1] in CONFIRM_LABELS else _("Play the card")

    def button(self, label: str, preview: Preview, *, primary: bool = False) -> Button:
        return Button(label, preview.moves, primary=primary, tip=self.tip(preview))

    def gain(self, preview: Preview) -> int:
        """The points that the moves gain, without the card's price, which is the same for all its targets."""
        by_card = sum(event.points for event in preview.events if event.kind in CARD_POINT_EVENTS)
        return by_card + preview.line_points - self.root.line_points

    def markings(self, preview: Preview) -> Markings:
        drawn = markings_of(preview.seat, (event for event in preview.events if event.kind != "line"))
        return drawn._replace(lines=(*drawn.lines, *preview.lines))

    def tip(self, preview: Preview) -> str:
        _, sentences = self.translator, []
        if preview.moves[-1].startswith(("step", "enter")):
            sentences.append(
                _("Step here.") if preview.moves[-1].startswith("step") else _("Bring in a mole here.")
            )
        for event in preview.events:
            entry = event.kind == "lay" and preview.moves[-1].startswith("enter")
            idle = (
                entry
                or event.kind in EVENTS_NOT_IN_TIPS
                or (event.kind == "turn" and event.facts["owner"] is None)
            )
            if not idle and (text := log.sentence(_, event, self.names, self.faces.pack)):
                sentences.append(f"{text} ({signed(event.points)})" if event.points else text)
        if price := sum(event.points for event in preview.events if event.kind == "take"):
            sentences.append(_("For taking the card: %(price)s.", price=signed(price)))
        before, after = self.root.line_points, preview.line_points
        if before and before != after:
            sentences.append(_("Sight lines: %(after)d instead of %(before)d.", after=after, before=before))
        elif after:
            sentences.append(_.ngettext("Sight lines: %(num)d point.", "Sight lines: %(num)d points.", after))
        elif preview.moves[-1].startswith(("step", "enter", "end")):
            sentences.append(_("No sight line scores."))
        if any(event.kind == "discard" for event in preview.events):
            sentences.append(_("The turn ends without a card, so the first card of the row is discarded."))
        return "\n".join(sentences)
