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
    return Explanation(_reason(_, turn, names), tuple(_steps(_, turn)), tuple(dict.fromkeys(_marks(turn))))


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
        where = _(terms.ON_TERRAIN[turn.terrain(site)])
        yield {
            "ordinary": _("Place a balloon %(where)s.", where=where),
            "wind": _("Pick Wind and place it %(where)s.", where=where),
            "share": _("Pick Share and place it with the rival balloon %(where)s.", where=where),
            "neighbour": _("Add Neighbour %(where)s.", where=where),
        }[balloon]
    if turn.left_neighbour:
        yield _("Leave the Neighbour on the ground.")
    if turn.stayed:
        yield _("Do not launch.") if turn.best_launch_points else _("End the turn.")
    elif size := len(turn.launched):
        if size == len(turn.whole_fleet):
            yield _("Launch the whole fleet of %(size)d.", size=size)
        else:
            yield _("Launch %(size)d of the %(all)d joined balloons.", size=size, all=len(turn.whole_fleet))


def _marks(turn: PlayedTurn) -> Iterator[str]:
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
