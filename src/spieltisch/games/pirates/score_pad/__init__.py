"""The form that scores a game played on cardboard."""

from collections.abc import Mapping
from typing import Any, cast

from spieltisch.core.box import Box
from spieltisch.core.errors import PackTooSmall
from spieltisch.core.game import Game
from spieltisch.core.i18n import Translator
from spieltisch.core.score_pad import Row, ScorePad, Sheet, Step, Tally, totals, track_row
from spieltisch.games.pirates.game import Pirates
from spieltisch.games.pirates.rules.scoring import PART_NAMES, final_points
from spieltisch.games.pirates.scene.log import source_name
from spieltisch.games.pirates.score_pad.doubts import doubts
from spieltisch.games.pirates.score_pad.form import steps
from spieltisch.games.pirates.score_pad.position import final_table


class PiratesScorePad(ScorePad):
    def game(self, box: Box, players: int, pack: Mapping[str, Any] | None) -> Game:
        try:
            return super().game(box, players, pack)
        except PackTooSmall:
            return box.load({"players": players, "commanders": False}, pack, box.revision)

    def steps(self, game: Game, _: Translator) -> list[Step]:
        return steps(cast("Pirates", game), _)

    def tally(self, game: Game, sheet: Sheet, _: Translator) -> Tally:
        game = cast("Pirates", game)
        state = final_table(game, sheet)
        rows = [track_row(sheet, _("Score track"))]
        for part, name in enumerate(PART_NAMES):
            points = [final_points(state, pirate, part) for pirate in state.pirates]
            rows.append(Row(f"final-{name}", source_name(_, f"final-{name}"), points))
        for seat, score in enumerate(totals(rows)):
            state.points[seat] = score
        ranks = [state.rank(pirate.seat) for pirate in state.pirates]
        return Tally(rows, ranks, list(doubts(game, sheet, _)))
