"""Pirates of Maracaibo, with its expansion Commanders."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from spieltisch.core.box import Box, Credits
from spieltisch.core.evaluation import Evaluation
from spieltisch.core.game import Game, Setup
from spieltisch.games.pirates.schema import Options, PiratesPack

if TYPE_CHECKING:
    from spieltisch.core.scene import Scene


class PiratesBox(Box):
    name = "pirates"
    title = "Pirates of Maracaibo"
    credits = Credits(
        ("Alexander Pfister", "Ralph Bienert", "Ryan Hendrickson"), ("Game’s Up", "dlp games"), 2023
    )
    package = __name__
    players = range(1, 5)
    secrets = True
    decisions_a_turn = 6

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
        ]

    def evaluation_type(self) -> type[Evaluation]:
        from spieltisch.games.pirates.rules.outlook import Outlook

        return Outlook

    def scene(self) -> Scene:
        from spieltisch.games.pirates.scene import PiratesScene

        return PiratesScene()


BOX = PiratesBox()
