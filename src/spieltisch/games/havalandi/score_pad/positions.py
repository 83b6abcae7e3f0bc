"""Positions that have the counts of a real board, for the rules to score."""

import functools
from collections.abc import Sequence

from spieltisch.core.util.hex_sets import members, set_of
from spieltisch.games.havalandi.game import Havalandi
from spieltisch.games.havalandi.pack.codes import BRIDGE, CARD_CODES, MAJORITY, PAVILIONS
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.pack.schema import LONGEST_SIDE
from spieltisch.games.havalandi.rules.end_cards import card_points, tour_points
from spieltisch.games.havalandi.rules.moves import ORDINARY, SPECIAL_BALLOONS
from spieltisch.games.havalandi.rules.setup import starting_state

# They fit on the edge of `_gravel_board`.
MOST_BALLOONS = 50


def points_for(game: Havalandi, card_name: str, counts: Sequence[int]) -> list[int]:
    """By seat, what an end card scores for so many of the things that it counts."""
    card, board = CARD_CODES[card_name], _gravel_board()
    if card == PAVILIONS:
        return [tour_points(count) for count in counts]
    points = []
    for scored in range(len(counts)):
        state = starting_state(game, board, game.rules, [])
        for seat in range(len(counts)) if card == MAJORITY else [scored]:
            sites = _row_of(counts[seat]) if card == BRIDGE else _along_the_edge(counts[seat])
            for site in sites:
                state.put_balloon(seat, ORDINARY, site)
            state.send_up(seat, set_of(sites))
        points.append(card_points(state, card, scored))
    return points


def ranks(game: Havalandi, scores: Sequence[int], unused_specials: Sequence[int]) -> list[int]:
    state = game.start()
    for seat, unused in enumerate(unused_specials):
        state.points[seat] = scores[seat]
        for special in SPECIAL_BALLOONS[unused:]:
            state.put_balloon(seat, special, members(state.free)[0])
    return [state.rank(seat) for seat in range(len(scores))]


@functools.cache
def _gravel_board() -> Board:
    """The largest board, with nothing but gravel."""
    return Board([["g"] * (row + 1) for row in range(LONGEST_SIDE)], [], 0)


def _along_the_edge(count: int) -> list[int]:
    """So many joined sites on the edge, from the top corner down."""
    return list(members(_gravel_board().on_any_edge))[:count]


def _row_of(length: int) -> list[int]:
    """The row of this length, which links the left edge to the right one."""
    return [site for site, (_, row) in enumerate(_gravel_board().axial) if row == length - 1]
