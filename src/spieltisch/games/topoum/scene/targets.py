"""What the viewer can choose, and what each choice says it would bring."""

from dataclasses import dataclass

from spieltisch.core.i18n import Translator
from spieltisch.core.scene import Button, Offer, Target
from spieltisch.games.topoum.scene import log
from spieltisch.games.topoum.scene.cards import Faces
from spieltisch.games.topoum.scene.ids import HEX_PREFIX
from spieltisch.games.topoum.scene.markings import Sketch, sketch
from spieltisch.games.topoum.scene.previews import MOLE, Plan

# A tip covers part of the field, so it leaves out what the click itself says, and what is summed up apart.
UNTOLD = ("play", "take", "copy", "step", "enter", "line", "discard", "turn-starts", "majority", "sets")
CARD_POINTS = ("score", "report")


@dataclass(frozen=True, kw_only=True)
class TopoumTarget(Target):
    """A hex, a card, a player's prisoners or the farmer, with how it is highlighted."""

    look: str
    """`lay`, `go`, `aim`, `flip`, `piece` or `chosen`."""
    gain: int = 0
    sketch: Sketch | None = None


@dataclass
class TopoumOffer(Offer[TopoumTarget]):
    intent: Sketch | None = None
    """What a picked card without a target would do."""
    plan: Plan | None = None
    held: str = ""

    @property
    def has_hex_targets(self) -> bool:
        return any(element.startswith(HEX_PREFIX) for element in self.targets)

    @property
    def active(self) -> str:
        """The hex of the mole that the pick is about."""
        if self.held.startswith(MOLE):
            return self.held.removeprefix(MOLE)
        return self.plan.state.hex_name(self.plan.state.active) if self.plan and self.plan.aiming else ""


def signed(points: int) -> str:
    return f"{points:+d}".replace("-", "\N{MINUS SIGN}") if points else "0"


@dataclass(frozen=True)
class Adviser:
    """Puts a plan into words and marks, as a change from the position."""

    words: Translator
    faces: Faces
    names: tuple[str, ...]
    root: Plan

    def target(self, look: str, plan: Plan) -> TopoumTarget:
        return TopoumTarget(
            plan.moves, tip=self.tip(plan), look=look, gain=self.gain(plan), sketch=self.sketch(plan)
        )

    def button(self, label: str, plan: Plan, *, primary: bool = False) -> Button:
        return Button(label, plan.moves, primary=primary, tip=self.tip(plan))

    def gain(self, plan: Plan) -> int:
        """Without the card's price, which is the same for all its targets."""
        by_card = sum(event.points for event in plan.events if event.kind in CARD_POINTS)
        return by_card + plan.line_points - self.root.line_points

    def sketch(self, plan: Plan) -> Sketch:
        drawn = sketch(plan.seat, (event for event in plan.events if event.kind != "line"))
        drawn.lines += plan.lines
        return drawn

    def tip(self, plan: Plan) -> str:
        _, told = self.words, []
        if plan.moves[-1].startswith(("step", "enter")):
            told.append(_("Step here.") if plan.moves[-1].startswith("step") else _("Bring in a mole here."))
        for event in plan.events:
            entry = event.kind == "lay" and plan.moves[-1].startswith("enter")
            idle = entry or event.kind in UNTOLD or (event.kind == "turn" and event.facts["owner"] is None)
            if not idle and (text := log.sentence(_, event, self.names, self.faces.pack)):
                told.append(f"{text} ({signed(event.points)})" if event.points else text)
        if price := sum(event.points for event in plan.events if event.kind == "take"):
            told.append(_("For taking the card: %(price)s.", price=signed(price)))
        before, after = self.root.line_points, plan.line_points
        if before and before != after:
            told.append(_("Sight lines: %(after)d instead of %(before)d.", after=after, before=before))
        elif after:
            told.append(_.ngettext("Sight lines: %(num)d point.", "Sight lines: %(num)d points.", after))
        elif plan.moves[-1].startswith(("step", "enter", "end")):
            told.append(_("No sight line scores."))
        if any(event.kind == "discard" for event in plan.events):
            told.append(_("The turn ends without a card, so the first card of the row is discarded."))
        return "\n".join(told)
