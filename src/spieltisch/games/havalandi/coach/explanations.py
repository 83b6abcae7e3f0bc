"""Builds a turn's `Explanation`: the reason for it, its steps, and the pieces to highlight."""

from collections.abc import Iterator, Sequence
from typing import Final

from spieltisch.core.coaching import Explanation
from spieltisch.core.i18n import Translator
from spieltisch.games.havalandi.coach.immediate_effects import immediate_effects
from spieltisch.games.havalandi.coach.later_effects import later_effects
from spieltisch.games.havalandi.coach.turn import PlayedTurn
from spieltisch.games.havalandi.scene import terms

MOST_CLAUSES: Final = 3
# A later effect with less weight than this is mentioned only if there is little else to say.
MINOR_WEIGHT: Final = 1
# A later effect with at least this weight is mentioned however long the reason already is.
MAJOR_WEIGHT: Final = 4


def explain_turn(_: Translator, turn: PlayedTurn, names: Sequence[str]) -> Explanation:
    main_mark = _site_id(turn, turn.placed[0].site) if turn.placed else ""
    marks = tuple(dict.fromkeys(_marks(turn)))
    return Explanation(_reason(_, turn, names), tuple(_steps(_, turn)), marks, main_mark)


def _reason(_: Translator, turn: PlayedTurn, names: Sequence[str]) -> str:
    now = list(immediate_effects(_, turn))
    later: list[str] = []
    for weight, clause in later_effects(_, turn, names)[:2]:
        count = len(now) + len(later)
        if (count < MOST_CLAUSES and weight >= MINOR_WEIGHT) or (
            not later and (count < 2 or weight >= MAJOR_WEIGHT)
        ):
            later.append(clause)
    sentences = [now + later] if len(now) + len(later) <= 2 else [now, later]
    return " ".join(_sentence(_, clauses) for clauses in sentences if clauses) or _("Scores nothing.")


def _sentence(_: Translator, clauses: list[str]) -> str:
    text = _.all_of(clauses)
    return f"{text[0].upper()}{text[1:]}."


def _steps(_: Translator, turn: PlayedTurn) -> Iterator[str]:
    if turn.events_of("drift"):
        yield _("Drift on.")
    for balloon, site in turn.placed:
        where = f"{_(terms.ON_TERRAIN[turn.terrain(site)])} ({_site_name(_, turn, site)})"
        yield {
            "ordinary": _("Take the Neighbour in hand, and first place a balloon %(where)s.", where=where)
            if turn.picks_neighbour_first
            else _("Place a balloon %(where)s.", where=where),
            "wind": _("Pick Wind and place it %(where)s.", where=where),
            "share": _("Pick Share and place it with the rival balloon %(where)s.", where=where),
            "neighbour": _("Add Neighbour %(where)s.", where=where),
        }[balloon]
    if turn.left_neighbour:
        yield _("Leave the Neighbour on the ground.")
    if turn.stayed:
        if turn.best_launch_points:
            yield _("Do not launch.")
        elif not turn.placed:
            yield _("End the turn.")
    elif size := len(turn.launched):
        if size == len(turn.whole_fleet):
            yield _("Launch the whole fleet of %(size)d.", size=size)
        else:
            yield _part_launch(_, turn)


def _part_launch(_: Translator, turn: PlayedTurn) -> str:
    """It names the balloons that rise or those that stay, whichever are fewer."""
    rising, staying = sorted(turn.launched), sorted(set(turn.whole_fleet) - set(turn.launched))
    sizes = {"size": len(rising), "all": len(turn.whole_fleet)}
    sites = "; ".join(_site_name(_, turn, site) for site in min(rising, staying, key=len))
    if len(staying) < len(rising):
        return _("Launch %(size)d of the %(all)d joined balloons (not %(sites)s).", **sizes, sites=sites)
    return _("Launch %(size)d of the %(all)d joined balloons (%(sites)s).", **sizes, sites=sites)


def _site_name(_: Translator, turn: PlayedTurn, site: int) -> str:
    """Counted from the top and from the left."""
    q, r = turn.board.axial[site]
    return _("row %(row)d, place %(place)d", row=r + 1, place=q + r + 1)


def _site_id(turn: PlayedTurn, site: int) -> str:
    return f"hv-hex-{turn.board.names[site]}"


def _marks(turn: PlayedTurn) -> Iterator[str]:
    # A Neighbour tells turns apart that share their ordinary balloon.
    placed = [each.site for each in reversed(turn.placed)]
    lifted = [site for site in turn.launched if site not in turn.sites]
    for site in (*placed, *lifted, *turn.sites):
        yield _site_id(turn, site)
    for each in turn.placed:
        if each.balloon != "ordinary":
            yield f"hv-special-{each.balloon}-{turn.seat}"
    if not turn.sites:
        yield "hv-airship-aloft"
