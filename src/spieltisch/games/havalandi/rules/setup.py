"""Setting up a game (V4, V5)."""

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.game import Game
from spieltisch.core.util.hex_sets import (
    empty_sets,
    set_of,
)
from spieltisch.games.havalandi.pack.codes import NOWHERE
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.rules.moves import SPECIAL_COUNT
from spieltisch.games.havalandi.rules.phases import DRAWING, ROLLING
from spieltisch.games.havalandi.rules.revisions import Revision
from spieltisch.games.havalandi.rules.state import SETS_PER_SEAT, HavalandiState


def balloons_each(players: int) -> int:
    return 17 if players == 4 else 20


def starting_state(game: Game, board: Board, rules: Revision, cards: list[int]) -> HavalandiState:
    """`cards` are the end cards that the options name. If there are none, the game starts by drawing them."""
    players = game.players
    state = HavalandiState(
        game,
        board,
        rules,
        points=vec[i64]([0] * players),
        seat_sets=empty_sets(SETS_PER_SEAT * players),
        balloons_left=vec[i64]([balloons_each(players)] * players),
        special_sites=vec[i64]([NOWHERE] * (players * SPECIAL_COUNT)),
        cards=vec[i64](cards),
        lifted=vec[i64](),
    )
    if players == 2:
        state.lay_out_neutral(set_of(board.flags))
    state.phase = ROLLING if cards else DRAWING
    return state
