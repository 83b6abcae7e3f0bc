"""Havalandi's `Coach`, which explains turns and leads to the picks for a move."""

from collections.abc import Sequence
from typing import cast

from spieltisch.core.coaching import Coach, Explanation
from spieltisch.core.i18n import translator
from spieltisch.core.scene import SeatView
from spieltisch.core.state import State
from spieltisch.games.havalandi.coach.explanations import explain_turn
from spieltisch.games.havalandi.coach.picks import next_pick
from spieltisch.games.havalandi.coach.turn import PlayedTurn
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import HavalandiScene

PACKAGE = "spieltisch.games.havalandi.coach"


class HavalandiCoach(Coach):
    package = PACKAGE
    lesson_names = ("first-game",)

    def explain(self, state: State, moves: Sequence[str], names: Sequence[str], language: str) -> Explanation:
        turn = PlayedTurn(cast(HavalandiState, state), moves)
        return explain_turn(translator(PACKAGE, language, HavalandiScene.package), turn, names)

    def pick_towards(self, glance: SeatView, moves: Sequence[str]) -> str | None:
        return next_pick(glance, moves)
