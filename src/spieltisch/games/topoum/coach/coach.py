"""Topoum's `Coach`: it explains a turn, and leads the player to it on the table."""

from collections.abc import Sequence
from itertools import accumulate
from typing import cast

from spieltisch.core.coaching import Coach, Explanation
from spieltisch.core.i18n import translator
from spieltisch.core.scene import SeatView
from spieltisch.core.state import State
from spieltisch.games.topoum.coach.commands import commands
from spieltisch.games.topoum.coach.highlights import highlighted_ids
from spieltisch.games.topoum.coach.picks import pick_towards
from spieltisch.games.topoum.coach.reasons import TurnSummary
from spieltisch.games.topoum.rules.state import TopoumState
from spieltisch.games.topoum.scene.cards import faces_of
from spieltisch.games.topoum.scene.previews import Preview

PACKAGE = "spieltisch.games.topoum.coach"


class TopoumCoach(Coach):
    package = PACKAGE
    lesson_names = ("first-game", "expansion")

    def explain(self, state: State, moves: Sequence[str], names: Sequence[str], language: str) -> Explanation:
        _, cards = translator(PACKAGE, language), faces_of(state.game, language)
        previews = list(
            accumulate(moves, Preview.then, initial=Preview(cast(TopoumState, state), state.actor))
        )
        reason = TurnSummary(_, cards, names, previews[0], previews[-1]).reason()
        return Explanation(reason, commands(_, cards, names, previews), highlighted_ids(previews))

    def pick_towards(self, glance: SeatView, moves: Sequence[str]) -> str | None:
        return pick_towards(glance, moves)
