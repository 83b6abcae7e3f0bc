"""What a turn does at once: the balloon that it spends, its points, and a launch made or passed up."""

from collections.abc import Iterator

from spieltisch.core.i18n import Translator
from spieltisch.games.havalandi.coach.turn import PlayedTurn
from spieltisch.games.havalandi.pack.codes import GRAVEL
from spieltisch.games.havalandi.scene import terms


def immediate_effects(_: Translator, turn: PlayedTurn) -> Iterator[str]:
    """The effects as clauses without a subject, in the order of the turn."""
    for event in turn.events_of("drift"):
        yield _.ngettext(
            "lets the airship drift %(num)d space",
            "lets the airship drift %(num)d spaces",
            event.facts["spaces"],
        )
    spent = {"wind": _("spends Wind"), "share": _("spends Share"), "neighbour": _("spends Neighbour")}
    yield from (spent[each.balloon] for each in turn.placed if each.balloon in spent)
    yield from _group_clauses(_, turn)
    if pavilions := turn.events_of("pavilion"):
        yield _.ngettext(
            "reaches a new pavilion (+%(points)d)",
            "reaches %(num)d new pavilions (+%(points)d)",
            len(pavilions),
            points=sum(event.points for event in pavilions),
        )
    for event in turn.events_of("pavilion-bonus"):
        colour = _(terms.PAVILIONS_OF_COLOUR[event.facts["colour"]])
        yield _("earns the bonus for all %(pavilions)s (+%(points)d)", pavilions=colour, points=event.points)
    yield from _launch_clauses(_, turn)


def _group_clauses(_: Translator, turn: PlayedTurn) -> Iterator[str]:
    groups = turn.events_of("group")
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


def _launch_clauses(_: Translator, turn: PlayedTurn) -> Iterator[str]:
    if turn.stayed and turn.best_launch_points:
        yield _("passes up a launch for %(points)d points", points=turn.best_launch_points)
    for event in turn.events_of("launch"):
        size, kept = len(turn.launched), set(turn.whole_fleet).difference(turn.launched)
        if event.points < turn.best_launch_points:
            yield _(
                "launches %(size)d balloons (+%(points)d of a possible %(most)d)",
                size=size,
                points=event.points,
                most=turn.best_launch_points,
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
