"""Jordan's last turn as a list of steps, each with its reason and with what its points are for."""

from dataclasses import dataclass, field

from spieltisch.core.events import Event
from spieltisch.core.i18n import N_
from spieltisch.games.pirates.scene import terms
from spieltisch.games.pirates.scene.cards import nouns
from spieltisch.games.pirates.scene.cards.face_content import JORDAN_TARGETS
from spieltisch.games.pirates.scene.context import DrawContext

# By the source of points: the icon of the step that they belong to, and what they are for.
POINT_SOURCES = {
    "fort": ("attack", N_("printed on the fort")),
    "maracaibo": ("sail", N_("his fixed reward there, whatever the harbour shows")),
    "raid": ("raid", N_("for a raid at his level")),
    "explore": ("explore", N_("for exploring at his level")),
    "ship": ("upgrade", N_("printed on the slot")),
    "residence": ("residence", N_("for the first marker")),
    "jordan": ("improvement", N_("printed on his card")),
}
FORT_BONUS = ("attack", N_("his bonus for every fort"))


@dataclass
class JordanStep:
    icon: str
    title: str
    reason: str = ""
    gains: list[tuple[int, str]] = field(default_factory=list)
    """Each gain of points, and what it is for."""


def last_turn(context: DrawContext) -> list[JordanStep]:
    events = [event for event in context.last_turns.get(context.content.jordan, ()) if not event.final]
    steps: list[JordanStep] = []
    for at, event in enumerate(events):
        if step := _sailing_step(context, event, events[:at]) or _action_step(context, event, events[at:]):
            steps.append(step)
        if event.points:
            _add_points(context, steps, event)
    return steps


def _add_points(context: DrawContext, steps: list[JordanStep], event: Event) -> None:
    _ = context.translator
    after_fort = event.source == "jordan" and bool(steps) and steps[-1].icon == "attack"
    icon, reason = FORT_BONUS if after_fort else POINT_SOURCES.get(event.source, ("points", ""))
    step = next((step for step in reversed(steps) if step.icon == icon), None)
    if not step:
        steps.append(step := JordanStep("points", _("Scores")))
    step.gains.append((event.points, _(reason) if reason else ""))


def _sailing_step(context: DrawContext, event: Event, earlier: list[Event]) -> JordanStep | None:
    _, facts = context.translator, event.facts
    match event.kind:
        case "jordan-card":
            name = context.faces.name("jordan-card", facts["card"])
            return JordanStep("improvement", _("Reveals “%(name)s”", name=name))
        case "sail":
            if facts["card"]:
                title = _("Sails to “%(name)s”", name=context.faces.name("card", facts["card"]))
            elif facts["to"] == "maracaibo":
                title = _("Reaches Maracaibo")
            else:
                title = _("Sails into the Gulf") if facts["to"] == "gulf" else _("Sails onto the open sea")
            return JordanStep("sail", title, _sailing_reason(context, event, earlier))
        case "toll":
            toll = nouns.doubloons(_, facts["amount"])
            return JordanStep("doubloons", _("Pays a toll of %(toll)s", toll=toll))
    return None


def _sailing_reason(context: DrawContext, sail: Event, earlier: list[Event]) -> str:
    _ = context.translator
    target = next((event.facts["target"] for event in earlier if event.kind == "jordan-target"), "")
    if sail.facts["from"] == "gulf":
        return _("From the Gulf he must sail on.")
    if target not in JORDAN_TARGETS:
        return _("No target is in reach, so he sails as far as he can.")
    if not any(event.kind == "jordan-card" for event in earlier):
        return _("A fort in reach comes before any card.")
    return _("His card’s first target in reach: %(target)s.", target=_(JORDAN_TARGETS[target]))


def _action_step(context: DrawContext, event: Event, rest: list[Event]) -> JordanStep | None:
    """`rest` is the rest of the turn, beginning with this event."""
    _, facts, name = context.translator, event.facts, context.faces.name
    match event.kind:
        case "cube":
            return JordanStep(
                "cube", _("Adds a cube to %(island)s", island=_(terms.ISLANDS[facts["island"]]))
            )
        case "jordan-upgrade":
            effects = context.content.jordans_slots[facts["slot"]].spec
            gives_more = any(effect.verb != "points" for effect in effects)
            reason = context.faces.jordan_sentence(effects) if gives_more else ""
            return JordanStep("upgrade", _("Upgrades his ship"), reason)
        case "jordan-level":
            return JordanStep("strength", _("Rises to level %(level)d", level=facts["level"]))
        case "jordan-raid":
            return _raid_step(context, event, rest)
        case "explore":
            number = context.state.track.progress[facts["to"]]
            return JordanStep("explore", _("Explores to space %(number)d", number=number))
        case "fort-beaten":
            title = _("Beats the fort “%(name)s”", name=name("fort", facts["fort"]))
            return JordanStep("attack", title, _("He needs no dice."))
        case "quest":
            return JordanStep("quest", _("Takes the quest “%(name)s”", name=name("quest", facts["quest"])))
        case "buy":
            return JordanStep("buy", _("Takes “%(name)s” for free", name=name("card", facts["card"])))
        case "figurehead":
            title = _("Takes “%(name)s” for free", name=name("figurehead", facts["figurehead"]))
            return JordanStep("figurehead", title)
        case "build":
            return JordanStep("residence", _("Builds on “%(name)s”", name=name("card", facts["card"])))
    return None


def _raid_step(context: DrawContext, raid: Event, rest: list[Event]) -> JordanStep:
    _, facts = context.translator, raid.facts
    taken = next((at for at, event in enumerate(rest[1:]) if event.kind != "treasure"), len(rest) - 1)
    if facts["fullest"]:
        reason = _("He rolled %(die)d: the fullest island.", die=facts["die"])
    else:
        reason = _("He rolled %(die)d: the emptiest island.", die=facts["die"])
    return JordanStep("raid", _("Raids for %(loot)s", loot=nouns.counted(_, facts["island"], taken)), reason)
