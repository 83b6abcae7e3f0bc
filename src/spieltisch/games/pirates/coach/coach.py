"""Pirates of Maracaibo's side of the contract in `core.coaching`."""

from collections.abc import Sequence
from typing import cast

from spieltisch.core.coaching import Coach, Explanation
from spieltisch.core.i18n import translator
from spieltisch.core.scene import SeatView
from spieltisch.core.state import State
from spieltisch.games.pirates.coach.instructions import commands
from spieltisch.games.pirates.coach.marks import marks
from spieltisch.games.pirates.coach.reasons import reason
from spieltisch.games.pirates.coach.turn import played
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.scene import cards
from spieltisch.games.pirates.scene.decisions.cards import WITH_RUM
from spieltisch.games.pirates.scene.decisions.track import NEUTRAL

PACKAGE = "spieltisch.games.pirates.coach"


class PiratesCoach(Coach):
    package = PACKAGE
    lesson_names = ("first-game", "commanders")

    def explain(self, state: State, moves: Sequence[str], names: Sequence[str], language: str) -> Explanation:
        if not moves:
            return super().explain(state, moves, names, language)
        turn = played(cast(PiratesState, state), moves, names, translator(PACKAGE, language, cards.PACKAGE))
        return Explanation(reason(turn), commands(turn), marks(turn))

    def pick_towards(self, glance: SeatView, moves: Sequence[str]) -> str | None:
        if not (glance.acting and moves and moves[0] in glance.state.moves()):
            return None
        step = glance.state.view(glance.seat)["pending"][0]["step"]
        if step == "buy" and moves[0].endswith(" with rum"):
            wanted = WITH_RUM
        else:
            wanted = NEUTRAL if step == "explore" and moves[0].startswith("follow ") else ""
        # The buttons for these two stay in sight under every other pick, and so does one that goes back.
        return None if glance.pick == wanted else wanted
