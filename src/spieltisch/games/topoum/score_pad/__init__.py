"""The form that scores a game played on cardboard."""

import dataclasses
from collections.abc import Iterator
from typing import cast

from spieltisch.core.game import Game
from spieltisch.core.i18n import Translator
from spieltisch.core.score_pad import (
    MOST_POINTS,
    Doubt,
    Question,
    Row,
    ScorePad,
    Sheet,
    Step,
    Tally,
    totals,
    track_row,
)
from spieltisch.games.topoum.game import Topoum
from spieltisch.games.topoum.pack.content import Content
from spieltisch.games.topoum.pack.messages import CATEGORY_NAMES
from spieltisch.games.topoum.pack.schema import CATEGORIES
from spieltisch.games.topoum.rules.scoring import card_points, majority_points
from spieltisch.games.topoum.rules.state import TopoumState, empty_state
from spieltisch.games.topoum.scene.log import source_name


class TopoumScorePad(ScorePad):
    def steps(self, game: Game, _: Translator) -> list[Step]:
        game = cast("Topoum", game)
        content = game.content
        values = [
            ("majority", _("Points for the most cards of a category"), content.majority),
            ("tied-majority", _("Points for each player in a tie for them"), content.tied_majority),
            ("set", _("Points for a set of all four categories"), content.set_points),
        ]
        guessed = game.components.scoring.source == "house"
        track = Question("track", _("Points before the final count"), least=-MOST_POINTS, most=MOST_POINTS)
        bases = Question("bases", _("Bases showing on the field, a tower as one"), most=content.grid.size)
        return [
            Step(_("Score track"), [track]),
            Step(
                _("What played cards score"),
                [
                    Question(key, label, asked="table", most=100, default=value)
                    for key, label, value in values
                ],
                _("These numbers are our own. Enter those of your rulebook.") if guessed else "",
            ),
            Step(_("Played cards"), [Question(key, _(CATEGORY_NAMES[key].text)) for key in CATEGORIES]),
            Step(_("Tie-break"), [bases]),
        ]

    def tally(self, game: Game, sheet: Sheet, _: Translator) -> Tally:
        game = cast("Topoum", game)
        state, seats = _with_played_cards(game, sheet), range(game.players)
        majorities = [
            Row(
                f"majority-{key}",
                source_name(f"majority-{key}", _),
                [majority_points(state, seat, category) for seat in seats],
            )
            for category, key in enumerate(CATEGORIES)
        ]
        sets = [card_points(state, seat) - points for seat, points in enumerate(totals(majorities))]
        rows = [track_row(sheet, _("Score track")), *majorities, Row("sets", source_name("sets", _), sets)]
        ranks = [
            _rank(game, seat, score, sheet.seats[seat].count("bases"))
            for seat, score in enumerate(totals(rows))
        ]
        return Tally(rows, ranks, list(_doubts(game.content, sheet, _)))


def _with_played_cards(game: Topoum, sheet: Sheet) -> TopoumState:
    content = dataclasses.replace(
        game.content,
        majority=sheet.table.count("majority", game.content.majority),
        tied_majority=sheet.table.count("tied-majority", game.content.tied_majority),
        set_points=sheet.table.count("set", game.content.set_points),
    )
    state = empty_state(game, content)
    for at, count in enumerate(seat.count(key) for seat in sheet.seats for key in CATEGORIES):
        state.categories[at] = count
    return state


def _rank(game: Topoum, seat: int, score: int, bases: int) -> int:
    state = empty_state(game, game.content)
    state.points[seat] = score
    for at in range(bases):
        state.colour[at] = seat
    return state.rank(seat)


def _doubts(content: Content, sheet: Sheet, _: Translator) -> Iterator[Doubt]:
    played = sum(seat.count(key) for seat in sheet.seats for key in CATEGORIES)
    if played > (deck := content.deck_types * content.copies):
        text = _("Really %(count)d played cards in all? The deck has %(most)d.", count=played, most=deck)
        yield Doubt(CATEGORIES[-1], None, text)
    for seat, answers in enumerate(sheet.seats):
        if (bases := answers.count("bases")) > content.tiles:
            text = _("Really %(count)d? A player has %(most)d tiles.", count=bases, most=content.tiles)
            yield Doubt("bases", seat, text)
