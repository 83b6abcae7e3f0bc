"""The form that scores a game played on cardboard."""

from collections.abc import Iterator
from typing import cast

from spieltisch.core.game import Game
from spieltisch.core.i18n import N_, Translator
from spieltisch.core.score_pad import (
    MOST_POINTS,
    Doubt,
    Option,
    Question,
    Row,
    ScorePad,
    Sheet,
    Step,
    Tally,
    totals,
    track_row,
)
from spieltisch.games.havalandi.game import Havalandi
from spieltisch.games.havalandi.pack.schema import CARDS as CARD_KEYS
from spieltisch.games.havalandi.pack.schema import LONGEST_SIDE
from spieltisch.games.havalandi.rules.end_cards import OPEN_CARDS
from spieltisch.games.havalandi.rules.moves import SPECIAL_COUNT
from spieltisch.games.havalandi.rules.setup import balloons_each
from spieltisch.games.havalandi.scene.terms import CARDS
from spieltisch.games.havalandi.score_pad.positions import MOST_BALLOONS, points_for, ranks

COUNTED = {
    "edge": N_("Launched balloons on the edge"),
    "bridge": N_("Balloons on the shortest route of your best link between two edges"),
    "pavilions": N_("Most pavilions that one set of your joined balloons touches"),
    "fleet": N_("Balloons in your largest launched cluster"),
    "gravel": N_("Launched balloons on gravel"),
    "majority": N_("Launched balloons in all"),
    "solitude": N_("Balloons that touch no rival balloon"),
}
ONLY_LAUNCHED = ("edge", "fleet", "gravel")


class HavalandiScorePad(ScorePad):
    reads_packs = False

    def steps(self, game: Game, _: Translator) -> list[Step]:
        cards = tuple(Option(key, _(CARDS[key].name), (key,)) for key in CARD_KEYS)
        counts = [
            Question(key, _(label), most=LONGEST_SIDE if key == "bridge" else MOST_BALLOONS, on_demand=True)
            for key, label in COUNTED.items()
        ]
        return [
            Step(_("Score track"), [Question("track", _("Points before the end cards"), most=MOST_POINTS)]),
            Step(
                _("End cards"),
                [Question("cards", _("The two open cards"), "cards", "table", options=cards), *counts],
            ),
            Step(_("Tie-break"), [Question("specials", _("Unused special balloons"), most=SPECIAL_COUNT)]),
        ]

    def tally(self, game: Game, sheet: Sheet, _: Translator) -> Tally:
        game = cast("Havalandi", game)
        cards = list(dict.fromkeys(sheet.table.cards("cards")))
        rows = [track_row(sheet, _("Score track"))]
        for card in cards:
            points = points_for(game, card, [seat.count(card) for seat in sheet.seats])
            rows.append(Row(f"card-{card}", _(CARDS[card].name), points))
        unused = [seat.count("specials") for seat in sheet.seats]
        return Tally(rows, ranks(game, totals(rows), unused), list(_doubts(sheet, cards, _)))


def _doubts(sheet: Sheet, cards: list[str], _: Translator) -> Iterator[Doubt]:
    if len(cards) != OPEN_CARDS:
        yield Doubt("cards", None, _("A game has two end cards. Which two lie open?"))
    for seat, answers in enumerate(sheet.seats):
        placed = balloons_each(len(sheet.seats)) + SPECIAL_COUNT - answers.count("specials")
        for card in cards:
            count = answers.count(card)
            if card != "pavilions" and count > placed:
                text = _("Really %(count)d? Only %(most)d balloons were placed.", count=count, most=placed)
                yield Doubt(card, seat, text)
            elif card in ONLY_LAUNCHED and "majority" in cards and count > answers.count("majority"):
                text = _("Really %(count)d? That is more than the launched balloons in all.", count=count)
                yield Doubt(card, seat, text)
