"""Topoum, by Perepau Llistosella, with its expansion. The base game is a reconstruction."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.ai.observer import Observer
from spieltisch.core.box import Box, Credits
from spieltisch.core.game import Game, Setup
from spieltisch.core.ledger import Ledger
from spieltisch.core.packs.inspection import Inspection
from spieltisch.games.topoum.pack.schema import Options, TopoumPack

if TYPE_CHECKING:
    from spieltisch.core.coaching import Coach
    from spieltisch.core.editor import Editor
    from spieltisch.core.lookup import Lookup
    from spieltisch.core.real_table import RealTable
    from spieltisch.core.scene import Scene
    from spieltisch.core.score_pad import ScorePad
    from spieltisch.games.topoum.game import Topoum


class TopoumBox(Box):
    name = "topoum"
    title = "Topoum"
    credits = Credits(("Perepau Llistosella",), ("Looping Games",), 2016)
    package = __name__
    pack_file = "pack/pack.toml"
    weights_file = "ai/weights.json"
    basic_weights_file = "ai/basic_weights.json"
    win_probability_file = "ai/win_probability.json"
    handicap_file = "ai/handicap.json"
    preselects_even = True
    ratings_file = "ai/ratings.json"
    players = range(2, 5)
    secrets = True
    public_end = True
    decisions_a_turn = 8

    def options_schema(self) -> type[Options]:
        return Options

    def pack_schema(self) -> type[TopoumPack]:
        return TopoumPack

    def build(self, setup: Setup, options: Options, pack: TopoumPack) -> Game:
        from spieltisch.games.topoum.game import Topoum

        return Topoum(setup, options, pack)

    def trials(self) -> list[dict[str, Any]]:
        """The options to test the game with. Their presets hold all 29 card types between them."""
        return [
            *({"players": players, "expansion": both} for players in self.players for both in (True, False)),
            {"players": 2, "deck": "first-game"},
            {"players": 3, "deck": "expansion", "farmer": True, "truce": True},
            {"players": 4, "deck": "no-mans-land", "farmer": True, "truce": True},
            {"players": 2, "deck": "field-hospital", "truce": True, "ends": True},
            {"players": 3, "deck": "sappers", "farmer": True, "lines": "all"},
            {"players": 2, "farmer": True, "truce": True},
            {"players": 3, "deck": "expansion", "farmer": True, "turn_back": True, "handicap": [0, 2, 4]},
        ]

    def handicap_variants(self) -> list[dict[str, Any]]:
        return [{"lines": "all"}, *({"deck": name} for name in self._preset_decks.values())]

    def named_options(self, options: dict[str, Any]) -> dict[str, Any]:
        """A list of a built-in preset's types, as the set-up page sends it, becomes the preset's name."""
        deck = options["deck"]
        name = self._preset_decks.get(frozenset(deck)) if isinstance(deck, list) else None
        return options | {"deck": name} if name else options

    @functools.cached_property
    def _preset_decks(self) -> dict[frozenset[str], str]:
        return {frozenset(preset["types"]): name for name, preset in self.builtin_data()["presets"].items()}

    def ledger(self, game: Game) -> Ledger:
        from spieltisch.games.topoum.ledger import TopoumLedger

        return TopoumLedger(game)

    def inspection(self, pack: TopoumPack) -> Inspection:
        from spieltisch.games.topoum.inspection import TopoumInspection

        return TopoumInspection(self, pack)

    def evaluation_type(self) -> type[Evaluation]:
        from spieltisch.games.topoum.ai.evaluation import TopoumEvaluation

        return TopoumEvaluation

    def observer_type(self) -> type[Observer]:
        from spieltisch.games.topoum.ai.observer import TopoumObserver

        return TopoumObserver

    def scene(self) -> Scene:
        from spieltisch.games.topoum.scene import TopoumScene

        return TopoumScene()

    def printed(self, game: Game, view: dict[str, Any], names: Sequence[str]) -> list[str]:
        from spieltisch.games.topoum.position.text import text_lines

        return text_lines(cast("Topoum", game).content.grid, view, names)

    def score_pad(self) -> ScorePad:
        from spieltisch.games.topoum.score_pad import TopoumScorePad

        return TopoumScorePad()

    def lookup(self) -> Lookup:
        from spieltisch.games.topoum.lookup import TopoumLookup

        return TopoumLookup()

    def real_table(self) -> RealTable:
        from spieltisch.games.topoum.real_table import TopoumRealTable

        return TopoumRealTable()

    def editor(self) -> Editor:
        from spieltisch.games.topoum.editor import TopoumEditor

        return TopoumEditor()

    def coach(self) -> Coach:
        from spieltisch.games.topoum.coach import TopoumCoach

        return TopoumCoach()


BOX = TopoumBox()
