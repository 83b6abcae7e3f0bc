"""The final score, by source."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from spieltisch.core.events import NOBODY, OPENING_SOURCES, Event, points_by_source
from spieltisch.core.game import Game
from spieltisch.core.handicap.option import handicap_of
from spieltisch.core.i18n import Translator
from spieltisch.core.scene import Scene
from spieltisch.server.tables.rematches import match_at
from spieltisch.server.tables.seats import forfeits
from spieltisch.server.tables.table import Table


@dataclass(frozen=True)
class ScoreRow:
    name: str
    points: list[int]
    final: bool


def score_rows(game: Game, events: Sequence[Event], scene: Scene, _: Translator) -> list[ScoreRow]:
    """The points scored in play, then the steps of the final scoring. A source may be in both."""
    start = game.start().scores
    opening = points_by_source((), len(start), start, handicap_of(game))
    rows = [ScoreRow(_(OPENING_SOURCES[source]), points, final=False) for source, points in opening.items()]
    for final in (False, True):
        scored = (event for event in events if event.final == final and event.seat != NOBODY)
        for source, points in points_by_source(scored, len(start)).items():
            rows.append(ScoreRow(scene.source_name(game, source, _.language), points, final))
    return rows


def verdict(winners: Sequence[int], names: Sequence[str], _: Translator) -> str:
    if not winners:
        return _("Nobody wins")
    if len(winners) == 1:
        return _("%(name)s wins", name=names[winners[0]])
    return _("%(names)s share the win", names=_.all_of([names[seat] for seat in winners]))


def ending(
    table: Table,
    scene: Scene,
    mine: Sequence[int],
    names: Sequence[str],
    _: Translator,
    *,
    host: bool = False,
) -> Markup:
    scores, winners = table.state.scores, table.winners
    resigned = forfeits(table.seats)
    match = match_at(table)
    return _.render(
        "ending.html",
        table=table,
        names=names,
        rows=score_rows(table.game, table.events, scene, _),
        scores=scores,
        winners=winners,
        verdict=verdict(winners, names, _),
        tie_broken=bool(winners)
        and sum(score == scores[winners[0]] for seat, score in enumerate(scores) if seat not in resigned)
        > len(winners),
        resigned=resigned,
        match=match,
        match_verdict=verdict(match["winners"], names, _) if match and match["winners"] else None,
        seated=bool(mine),
        host=host,
    )
