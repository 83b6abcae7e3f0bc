"""Builds the board that the rules read from a checked pack."""

from spieltisch.core.errors import PackTooSmall
from spieltisch.games.havalandi.pack import messages
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.pack.schema import SITES_NEEDED, HavalandiPack, Options


def compile_board(pack: HavalandiPack, options: Options) -> Board:
    """The chosen side of the board. Raises `PackTooSmall` if it is missing or has too few sites."""
    name, side, players = repr(pack.name), options.side, options.players
    board_map = pack.boards.get(side)
    if board_map is None:
        raise PackTooSmall(messages.MISSING_SIDE(name=name, side=side, other=next(iter(pack.boards))))
    if not board_map.has_room_for(players):
        raise PackTooSmall(
            messages.SMALL_SIDE(name=name, side=side, players=players, needed=SITES_NEEDED[players])
        )
    return Board(board_map.rows, list(board_map.flags), board_map.pavilion_bonus)
