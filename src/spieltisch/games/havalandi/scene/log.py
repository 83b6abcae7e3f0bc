"""Events as sentences, and the headings of the final breakdown."""

from collections.abc import Sequence

from spieltisch.core.events import Event
from spieltisch.core.i18n import Translator
from spieltisch.games.havalandi.rules.fleets import POINTS_PER_REGION
from spieltisch.games.havalandi.scene import terms


def sentence(_: Translator, event: Event, names: Sequence[str]) -> str:
    facts = event.facts
    if event.kind == "card":
        return _("The end card “%(card)s” is drawn.", card=_(terms.CARDS[facts["card"]].name))
    name = names[event.seat]
    match event.kind:
        case "roll":
            return _("%(name)s rolls a %(die)d.", name=name, die=facts["die"])
        case "drift":
            return _.ngettext(
                "No site is free for %(name)s, so the airship drifts %(num)d space.",
                "No site is free for %(name)s, so the airship drifts %(num)d spaces.",
                facts["spaces"],
                name=name,
            )
        case "place":
            where = _(terms.ON_TERRAIN[facts["terrain"]])
            if facts["balloon"] == "ordinary":
                return _("%(name)s places a balloon %(where)s.", name=name, where=where)
            special = _(terms.SPECIALS[facts["balloon"]].name)
            return _("%(name)s plays %(special)s %(where)s.", name=name, special=special, where=where)
        case "group":
            where, size = _(terms.ON_TERRAIN[facts["terrain"]]), len(facts["sites"])
            return _("%(name)s has a group of %(size)d %(where)s.", name=name, size=size, where=where)
        case "pavilion":
            return _("%(name)s reaches a new pavilion.", name=name)
        case "pavilion-bonus":
            pavilions = _(terms.PAVILIONS_OF_COLOUR[facts["colour"]])
            return _("%(name)s has reached all %(pavilions)s.", name=name, pavilions=pavilions)
        case "launch":
            return _launch_sentence(_, name, len(facts["sites"]), facts["sides"])
        case "end-card":
            card = _(terms.CARDS[facts["card"]].name)
            if event.points:
                return _("%(name)s scores the end card “%(card)s”.", name=name, card=card)
            return _("%(name)s gets nothing for the end card “%(card)s”.", name=name, card=card)
    return ""


def source_name(_: Translator, source: str) -> str:
    if card := terms.CARDS.get(source.removeprefix("card-")):
        return _("End card “%(card)s”", card=_(card.name))
    headings = {
        "group": _("Groups"),
        "pavilion": _("Pavilions"),
        "pavilion-bonus": _("Pavilion bonus"),
        "launch": _("Fleets"),
    }
    return headings[source]


def _launch_sentence(_: Translator, name: str, size: int, sides: list[int]) -> str:
    if len(sides) > 1:
        return _(
            "%(name)s launches %(size)d balloons from %(sides)d sides of the path (%(sum)s).",
            name=name,
            size=size,
            sides=len(sides),
            sum=terms.sum_text(sides),
        )
    return _.ngettext(
        "%(name)s launches %(size)d balloons from the path and %(num)d region.",
        "%(name)s launches %(size)d balloons from the path and %(num)d regions.",
        sides[0] // POINTS_PER_REGION,
        name=name,
        size=size,
    )
