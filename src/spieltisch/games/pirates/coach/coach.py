"""Implements `core.coaching.Coach` for Pirates of Maracaibo."""

from collections.abc import Sequence
from typing import cast

from spieltisch.core.coaching import Coach, Explanation
from spieltisch.core.i18n import translator
from spieltisch.core.scene import SeatView
from spieltisch.core.state import State
from spieltisch.games.pirates.coach.instructions import instructions
from spieltisch.games.pirates.coach.marks import marked_elements
from spieltisch.games.pirates.coach.reasons import reason
from spieltisch.games.pirates.coach.turn import replay_turn
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene import cards
from spieltisch.games.pirates.scene.decisions.cards import PICK_WITH_RUM
from spieltisch.games.pirates.scene.decisions.track import PICK_NEUTRAL_EXPLORER

PACKAGE = "spieltisch.games.pirates.coach"


class PiratesCoach(Coach):
    package = PACKAGE
    lesson_names = ("first-game", "commanders")

    def explain(self, state: State, moves: Sequence[str], names: Sequence[str], language: str) -> Explanation:
        if not moves:
            return super().explain(state, moves, names, language)
        turn = replay_turn(
            cast(PiratesState, state), moves, names, translator(PACKAGE, language, cards.PACKAGE)
        )
        return Explanation(reason(turn), instructions(turn), marked_elements(turn))

    def pick_towards(self, glance: SeatView, moves: Sequence[str]) -> str | None:
        if not (glance.acting and moves and moves[0] in glance.state.moves()):
            return None
        step = glance.state.view(glance.seat)["pending"][0]["step"]
        if step == "buy" and moves[0].endswith(" with rum"):
            wanted = PICK_WITH_RUM
        else:
            wanted = PICK_NEUTRAL_EXPLORER if step == "explore" and moves[0].startswith("follow ") else ""
        # Whatever the current pick is, the drawing has a button that sets the wanted one.
        return None if glance.pick == wanted else wanted
