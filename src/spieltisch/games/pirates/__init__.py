"""Pirates of Maracaibo, with its expansion Commanders."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.ai.observer import Observer
from spieltisch.core.box import Box, Credits
from spieltisch.core.coaching import Coach
from spieltisch.core.game import Game, Setup
from spieltisch.core.ledger import Ledger
from spieltisch.core.packs.inspection import Inspection
from spieltisch.games.pirates.pack.schema import Options, PiratesPack

if TYPE_CHECKING:
    from spieltisch.core.editor import Editor
    from spieltisch.core.lookup import Lookup
    from spieltisch.core.real_table import RealTable
    from spieltisch.core.scene import Scene
    from spieltisch.core.score_pad import ScorePad
    from spieltisch.core.state import State
    from spieltisch.games.pirates.game import Pirates
    from spieltisch.games.pirates.rules.state import PiratesState


class PiratesBox(Box):
    name = "pirates"
    title = "Pirates of Maracaibo"
    credits = Credits(
        ("Alexander Pfister", "Ralph Bienert", "Ryan Hendrickson"), ("Game’s Up", "dlp games"), 2023
    )
    package = __name__
    pack_file = "pack/pack.toml"
    weights_file = "ai/weights.json"
    basic_weights_file = "ai/basic_weights.json"
    win_probability_file = "ai/win_probability.json"
    handicap_file = "ai/handicap.json"
    ratings_file = "ai/ratings.json"
    players = range(1, 5)
    secrets = True
    public_end = True
    decisions_a_turn = 6
    revision = 2

    def options_schema(self) -> type[Options]:
        return Options

    def pack_schema(self) -> type[PiratesPack]:
        return PiratesPack

    def build(self, setup: Setup, options: Options, pack: PiratesPack) -> Game:
        from spieltisch.games.pirates.game import Pirates

        return Pirates(setup, options, pack)

    def trials(self) -> list[dict[str, Any]]:
        return [
            *({"players": players, "commanders": both} for players in self.players for both in (True, False)),
            *({"players": players, "auction": True} for players in (2, 3, 4)),
            {"players": 1, "difficulty": 7, "jordan_forts": "card"},
            {"players": 1, "difficulty": 3, "commanders": False},
            {"players": 2, "track_sides": "BA"},
            {"players": 3, "track_sides": "AB", "handicap": [0, 2, 4]},
        ]

    def handicap_variants(self) -> list[dict[str, Any]]:
        return [{"commanders": False}, {"auction": True}]

    def ledger(self, game: Game) -> Ledger:
        from spieltisch.games.pirates.ledger import PiratesLedger

        return PiratesLedger(game)

    def inspection(self, pack: PiratesPack) -> Inspection:
        from spieltisch.games.pirates.inspection import PiratesInspection

        return PiratesInspection(self, pack)

    def evaluation_type(self) -> type[Evaluation]:
        from spieltisch.games.pirates.ai.evaluation import PiratesEvaluation

        return PiratesEvaluation

    def observer_type(self) -> type[Observer]:
        from spieltisch.games.pirates.ai.observer import PiratesObserver

        return PiratesObserver

    def scene(self) -> Scene:
        from spieltisch.games.pirates.scene import PiratesScene

        return PiratesScene()

    def printed(self, game: Game, view: dict[str, Any], names: Sequence[str]) -> list[str]:
        from spieltisch.games.pirates.position.text import view_lines

        return view_lines(cast("Pirates", game).content.chart, view, names)

    def score_pad(self) -> ScorePad:
        from spieltisch.games.pirates.score_pad import PiratesScorePad

        return PiratesScorePad()

    def lookup(self) -> Lookup:
        from spieltisch.games.pirates.lookup import PiratesLookup

        return PiratesLookup()

    def real_table(self) -> RealTable:
        from spieltisch.games.pirates.real_table import PiratesRealTable

        return PiratesRealTable()

    def editor(self) -> Editor:
        from spieltisch.games.pirates.editor import PiratesEditor

        return PiratesEditor()

    def automatic_move(self, state: State) -> int | None:
        from spieltisch.games.pirates.automatic_moves import automatic_move

        return automatic_move(cast("PiratesState", state))

    def coach(self) -> Coach:
        from spieltisch.games.pirates.coach import PiratesCoach

        return PiratesCoach()


BOX = PiratesBox()
