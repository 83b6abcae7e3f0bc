"""Havalandi, by Reiner Knizia."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.ai.observer import Observer
from spieltisch.core.box import Box, Credits
from spieltisch.core.game import Game, Setup
from spieltisch.games.havalandi.pack.schema import CARDS, HavalandiPack, Options

if TYPE_CHECKING:
    from spieltisch.core.coaching import Coach
    from spieltisch.core.editor import Editor
    from spieltisch.core.lookup import Lookup
    from spieltisch.core.real_table import RealTable
    from spieltisch.core.scene import Scene
    from spieltisch.core.score_pad import ScorePad
    from spieltisch.games.havalandi.game import Havalandi


class HavalandiBox(Box):
    name = "havalandi"
    title = "Havalandi"
    credits = Credits(("Reiner Knizia",), ("Edition Spielwiese", "Pegasus Spiele"), 2023)
    package = __name__
    pack_file = "pack/pack.toml"
    weights_file = "ai/weights.json"
    basic_weights_file = "ai/basic_weights.json"
    win_probability_file = "ai/win_probability.json"
    handicap_file = "ai/handicap.json"
    ratings_file = "ai/ratings.json"
    players = range(2, 5)
    trial_weight = 3.5
    revision = 2

    def options_schema(self) -> type[Options]:
        return Options

    def pack_schema(self) -> type[HavalandiPack]:
        return HavalandiPack

    def build(self, setup: Setup, options: Options, pack: HavalandiPack) -> Game:
        from spieltisch.games.havalandi.game import Havalandi

        return Havalandi(setup, options, pack)

    def trials(self) -> list[dict[str, Any]]:
        drawn = [{"players": players, "side": side} for players in self.players for side in "AB"]
        given = [{"players": 2 + at % 3, "cards": [CARDS[at - 1], CARDS[at]]} for at in range(0, 7, 2)]
        return [*drawn, *given, {"players": 3, "handicap": [0, 2, 4]}]

    def handicap_variants(self) -> list[dict[str, Any]]:
        return [{"side": "B"}]

    def evaluation_type(self) -> type[Evaluation]:
        from spieltisch.games.havalandi.ai.evaluation import HavalandiEvaluation

        return HavalandiEvaluation

    def observer_type(self) -> type[Observer]:
        from spieltisch.games.havalandi.ai.observer import HavalandiObserver

        return HavalandiObserver

    def scene(self) -> Scene:
        from spieltisch.games.havalandi.scene import HavalandiScene

        return HavalandiScene()

    def printed(self, game: Game, view: dict[str, Any], names: Sequence[str]) -> list[str]:
        from spieltisch.games.havalandi.position.text import text_lines

        return text_lines(cast("Havalandi", game).board, view, names)

    def score_pad(self) -> ScorePad:
        from spieltisch.games.havalandi.score_pad import HavalandiScorePad

        return HavalandiScorePad()

    def lookup(self) -> Lookup:
        from spieltisch.games.havalandi.lookup import HavalandiLookup

        return HavalandiLookup()

    def real_table(self) -> RealTable:
        from spieltisch.games.havalandi.real_table import HavalandiRealTable

        return HavalandiRealTable()

    def editor(self) -> Editor:
        from spieltisch.games.havalandi.editor import BoardEditor

        return BoardEditor()

    def coach(self) -> Coach:
        from spieltisch.games.havalandi.coach import HavalandiCoach

        return HavalandiCoach()


BOX = HavalandiBox()
