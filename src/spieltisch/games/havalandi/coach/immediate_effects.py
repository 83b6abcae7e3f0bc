"""What a turn does at once: the balloon that it spends, its points, and a launch made or passed up."""

from collections.abc import Iterator

from spieltisch.core.i18n import Translator
from spieltisch.games.havalandi.coach.turn import Turn
from spieltisch.games.havalandi.pack.codes import GRAVEL
from spieltisch.games.havalandi.scene import terms


def deeds(_: Translator, turn: Turn) -> Iterator[str]:
    """Clauses without a subject, in the order of the turn."""
    for event in turn.told("drift"):
        yield _.ngettext(
            "lets the airship drift %(num)d space",
            "lets the airship drift %(num)d spaces",
            event.facts["spaces"],
        )
    spent = {"wind": _("spends Wind"), "share": _("spends Share"), "neighbour": _("spends Neighbour")}
    yield from (spent[each.balloon] for each in turn.placed if each.balloon in spent)
    yield from _groups(_, turn)
    if pavilions := turn.told("pavilion"):
        yield _.ngettext(
            "reaches a new pavilion (+%(points)d)",
            "reaches %(num)d new pavilions (+%(points)d)",
            len(pavilions),
            points=sum(event.points for event in pavilions),
        )
    for event in turn.told("pavilion-bonus"):
        colour = _(terms.PAVILIONS_OF_COLOUR[event.facts["colour"]])
        yield _("earns the bonus for all %(pavilions)s (+%(points)d)", pavilions=colour, points=event.points)
    yield from _launch(_, turn)


def _groups(_: Translator, turn: Turn) -> Iterator[str]:
    groups = turn.told("group")
    if len(groups) == 2 and set(groups[0].facts["sites"]) <= set(groups[1].facts["sites"]):
        size, points = len(groups[1].facts["sites"]), sum(event.points for event in groups)
        yield _("scores a group twice on its way to %(size)d (+%(points)d)", size=size, points=points)
        return
    for event in groups:
        yield _(
            "makes a group of %(size)d %(where)s (+%(points)d)",
            size=len(event.facts["sites"]),
            where=_(terms.ON_TERRAIN[event.facts["terrain"]]),
            points=event.points,
        )


def _launch(_: Translator, turn: Turn) -> Iterator[str]:
    if turn.stayed and turn.on_offer:
        yield _("passes up a launch for %(points)d points", points=turn.on_offer)
    for event in turn.told("launch"):
        size, kept = len(turn.launched), set(turn.whole_fleet).difference(turn.launched)
        if event.points < turn.on_offer:
            yield _(
                "launches %(size)d balloons (+%(points)d of a possible %(most)d)",
                size=size,
                points=event.points,
                most=turn.on_offer,
            )
        else:
            yield _("launches %(size)d balloons (+%(points)d)", size=size, points=event.points)
        if kept and turn.plays_again:
            if any(turn.board.terrain[site] == GRAVEL for site in kept):
                yield _.ngettext(
                    "keeps one grounded on the gravel",
                    "keeps %(num)d grounded with a place on the gravel",
                    len(kept),
                )
            else:
                yield _.ngettext("keeps one grounded", "keeps %(num)d grounded", len(kept))
