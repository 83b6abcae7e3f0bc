"""A turn as a reason, as commands and as marks on the table."""

from collections.abc import Iterator, Sequence
from typing import Final

from spieltisch.core.coaching import Explanation
from spieltisch.core.i18n import Translator
from spieltisch.games.havalandi.coach.immediate_effects import deeds
from spieltisch.games.havalandi.coach.later_effects import prospects
from spieltisch.games.havalandi.coach.turn import Turn
from spieltisch.games.havalandi.scene import terms

CLAUSES: Final = 3
# A prospect below this is told only where there is little else to say.
WORTH_TELLING: Final = 1
# One from this on is told however long the reason already is.
WEIGHTY: Final = 4


def explanation(_: Translator, turn: Turn, names: Sequence[str]) -> Explanation:
    return Explanation(_reason(_, turn, names), tuple(_steps(_, turn)), tuple(dict.fromkeys(_marks(turn))))


def _reason(_: Translator, turn: Turn, names: Sequence[str]) -> str:
    now = list(deeds(_, turn))
    later: list[str] = []
    for weight, clause in prospects(_, turn, names)[:2]:
        told = len(now) + len(later)
        if (told < CLAUSES and weight >= WORTH_TELLING) or (not later and (told < 2 or weight >= WEIGHTY)):
            later.append(clause)
    sentences = [now + later] if len(now) + len(later) <= 2 else [now, later]
    return " ".join(_sentence(_, clauses) for clauses in sentences if clauses) or _("Scores nothing.")


def _sentence(_: Translator, clauses: list[str]) -> str:
    text = _.all_of(clauses)
    return f"{text[0].upper()}{text[1:]}."


def _steps(_: Translator, turn: Turn) -> Iterator[str]:
    if turn.told("drift"):
        yield _("Drift on.")
    for balloon, site in turn.placed:
        where = _(terms.ON_TERRAIN[turn.terrain(site)])
        yield {
            "ordinary": _("Place a balloon %(where)s.", where=where),
            "wind": _("Pick Wind and place it %(where)s.", where=where),
            "share": _("Pick Share and place it with the rival balloon %(where)s.", where=where),
            "neighbour": _("Add Neighbour %(where)s.", where=where),
        }[balloon]
    if turn.stayed:
        yield _("Do not launch.") if turn.on_offer else _("End the turn.")
    elif size := len(turn.launched):
        if size == len(turn.whole_fleet):
            yield _("Launch the whole fleet of %(size)d.", size=size)
        else:
            yield _("Launch %(size)d of the %(all)d joined balloons.", size=size, all=len(turn.whole_fleet))


def _marks(turn: Turn) -> Iterator[str]:
    # A Neighbour tells turns apart that share their ordinary balloon.
    placed = [each.site for each in reversed(turn.placed)]
    lifted = [site for site in turn.launched if site not in turn.sites]
    for site in (*placed, *lifted, *turn.sites):
        yield f"hv-hex-{turn.board.names[site]}"
    for each in turn.placed:
        if each.balloon != "ordinary":
            yield f"hv-special-{each.balloon}-{turn.seat}"
    if not turn.sites:
        yield "hv-airship-aloft"
