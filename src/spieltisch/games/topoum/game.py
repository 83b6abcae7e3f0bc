"""Topoum with its options and pack settled."""

from typing import Any

from spieltisch.core.game import Game, Setup
from spieltisch.games.topoum.pack.checks import chosen_deck, require_enough_cards
from spieltisch.games.topoum.pack.compiler import compile_content
from spieltisch.games.topoum.pack.schema import Options, TopoumPack
from spieltisch.games.topoum.position import views
from spieltisch.games.topoum.position.loading import read_position
from spieltisch.games.topoum.rules.state import TopoumState, opening_state

# The most moves that one mole makes in a turn: its step, its card, a Dispatch, and a target for each effect.
MOVES_PER_MOLE = 6


class Topoum(Game):
    def __init__(self, setup: Setup, options: Options, pack: TopoumPack) -> None:
        self.components = pack
        numbers, keys = pack.numbers, list(pack.types)
        self.given_types = [keys.index(key) for key in chosen_deck(options, pack)]
        require_enough_cards(options.players, pack)
        self.content = compile_content(options, pack)
        # Every turn draws a card until Peace turns up, and then the round is played out.
        cards = numbers.types * self.content.copies + 2
        turn = numbers.moles * (MOVES_PER_MOLE + 1) + 2
        max_moves = numbers.types + 2 * options.players + cards + (cards + options.players) * turn
        super().__init__(setup, options.players, self.content.moves.texts, max_moves)
        self._opening = options.with_handicap(opening_state(self, self.content, self.given_types))

    def start(self) -> TopoumState:
        return self._opening.clone()

    def position(self, data: object) -> TopoumState:
        return read_position(self, self.content, data)

    def dump_of(self, state: TopoumState) -> dict[str, Any]:
        return views.dump(state)

    def view_of(self, state: TopoumState, seat: int) -> dict[str, Any]:
        return views.view(state, seat)
