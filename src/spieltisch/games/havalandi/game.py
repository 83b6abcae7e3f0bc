"""Havalandi with its board and players settled."""

from spieltisch.core.errors import PackTooSmall
from spieltisch.core.game import Game, Setup
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.pack.schema import CARDS, SITES_NEEDED, HavalandiPack, Options
from spieltisch.games.havalandi.position.loading import read_position
from spieltisch.games.havalandi.rules.moves import move_texts
from spieltisch.games.havalandi.rules.state import HavalandiState, balloons_each, opening


class Havalandi(Game):
    def __init__(self, setup: Setup, options: Options, pack: HavalandiPack) -> None:
        drawn = pack.boards.get(options.side)
        if drawn is None:
            other = next(iter(pack.boards))
            raise PackTooSmall(
                f"The pack {pack.name!r} has no side {options.side}. Choose side {other}.",
                de=f"Das Paket hat keine Seite {options.side}. Wähle Seite {other}.",
            )
        if not drawn.seats(options.players):
            raise PackTooSmall(
                f"Side {options.side} of the pack {pack.name!r} does not seat {options.players} players: "
                f"they need {SITES_NEEDED[options.players]} sites without a neutral balloon.",
                de=f"Seite {options.side} ist zu klein für {options.players} Spieler: "
                f"Sie brauchen {SITES_NEEDED[options.players]} Abflugplätze ohne neutralen Ballon.",
            )
        self.side = options.side
        self.source = drawn.source
        self.board = Board(drawn.rows, list(drawn.flags), drawn.pavilion_bonus)
        self.given_cards = [CARDS.index(card) for card in options.cards or ()]
        # A turn is at most a roll, a drift, a placement, a Neighbour, lifts and a launch.
        # A player has a turn for each balloon, Wind and Share, and lifts each balloon at most once.
        balloons = balloons_each(options.players)
        max_moves = 2 + options.players * (5 * (balloons + 2) + balloons + 3)
        super().__init__(setup, options.players, move_texts(self.board), max_moves)

    def start(self) -> HavalandiState:
        return opening(self, self.board, self.given_cards)

    def position(self, data: object) -> HavalandiState:
        return read_position(self.start(), data)
