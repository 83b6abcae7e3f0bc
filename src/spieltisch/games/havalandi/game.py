"""A game of Havalandi with a given board, number of players and end cards."""

from typing import Any

from spieltisch.core.game import Game, Setup
from spieltisch.games.havalandi.pack.codes import CARD_CODES
from spieltisch.games.havalandi.pack.compiler import compile_board
from spieltisch.games.havalandi.pack.schema import HavalandiPack, Options
from spieltisch.games.havalandi.position import views
from spieltisch.games.havalandi.position.loading import read_position
from spieltisch.games.havalandi.position.objections import objection
from spieltisch.games.havalandi.rules.moves import move_texts
from spieltisch.games.havalandi.rules.revisions import REVISIONS
from spieltisch.games.havalandi.rules.setup import balloons_each, starting_state
from spieltisch.games.havalandi.rules.state import HavalandiState


class Havalandi(Game):
    def __init__(self, setup: Setup, options: Options, pack: HavalandiPack) -> None:
        self.rules = REVISIONS[setup.revision]
        self._options = options
        self.side = options.side
        self.board = compile_board(pack, options)
        self.given_cards = [CARD_CODES[card] for card in options.cards or ()]
        # A turn is at most a roll, a drift, a placement, a Neighbour, lifts and a launch.
        # A player has a turn for each balloon, Wind and Share, and lifts each balloon at most once.
        # A fleet's first balloon needs no lift, which leaves room for `leave neighbour`.
        balloons = balloons_each(options.players)
        max_moves = 2 + options.players * (5 * (balloons + 2) + balloons + 3)
        super().__init__(setup, options.players, move_texts(self.board, self.rules), max_moves)

    def start(self) -> HavalandiState:
        return self._options.with_handicap(starting_state(self, self.board, self.rules, self.given_cards))

    def position(self, data: object) -> HavalandiState:
        return read_position(self.start(), data)

    def dump_of(self, state: HavalandiState) -> dict[str, Any]:
        return views.dump(state)

    def view_of(self, state: HavalandiState, seat: int) -> dict[str, Any]:
        return views.view(state)

    def objection_to(self, state: HavalandiState, action: int) -> str:
        return objection(state, action)
