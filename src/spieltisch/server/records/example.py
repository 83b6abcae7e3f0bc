"""The list of moves that the page for uploads shows as an example."""

import functools
import random

from spieltisch.core.records import Record
from spieltisch.core.registry import game_names, load

MOVES = 6


@functools.cache
def example_list() -> str:
    """The start of a random game."""
    game, rng, moves = load(game_names()[0]), random.Random(0), list[str]()
    state = game.start()
    while len(moves) < MOVES and state.moves():
        moves.append(rng.choice(state.moves()))
        state.play(moves[-1])
    return Record.of(game, moves, [{"name": "Ann"}, *[{}] * (game.players - 1)]).as_move_list()
