"""Havalandi at a table with a real die and real end cards."""

from collections.abc import Sequence
from typing import cast

from spieltisch.core.i18n import translator
from spieltisch.core.real_table import Face, MoveGuide, Question, RealTable, die_face, key_of
from spieltisch.core.state import State
from spieltisch.games.havalandi.real_table.written_moves import NAMES, ROWS
from spieltisch.games.havalandi.rules.state import HavalandiState
from spieltisch.games.havalandi.scene import HavalandiScene, terms
from spieltisch.games.havalandi.scene.diagrams import CARD_DIAGRAMS


class HavalandiRealTable(RealTable):
    def question(self, state: State, names: Sequence[str], language: str) -> Question:
        _ = translator(HavalandiScene.package, language)
        if self.in_set_up(state, ()):
            return Question(_("Draw an end card. Which is it?"))
        return Question(_("Roll the die for %(name)s.", name=names[cast(HavalandiState, state).turn]))

    def face(self, state: State, move: str, language: str) -> Face:
        _, key = translator(HavalandiScene.package, language), key_of(move)
        if move.startswith("roll "):
            return die_face(int(key))
        picture = _.render("card.svg", p=f"hv-entry-{key}", diagram=CARD_DIAGRAMS[key])
        return Face(_(terms.CARDS[key].name), picture)

    def where(self, state: State, move: str, names: Sequence[str], language: str) -> str:
        _ = translator(HavalandiScene.package, language)
        return _("It lies open already.") if move.startswith("card ") else ""

    def move_guide(self, language: str) -> MoveGuide:
        _ = translator(HavalandiScene.package, language)
        return MoveGuide(_(NAMES), [(moves, _(meaning)) for moves, meaning in ROWS])

    def in_set_up(self, state: State, moves: Sequence[str]) -> bool:
        return state.moves()[0].startswith("card ")
