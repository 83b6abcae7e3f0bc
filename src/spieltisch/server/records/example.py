"""What the page for uploads shows of lists of moves: an example, and how each game writes its moves."""

import functools
import random

from spieltisch.core.box import Box
from spieltisch.core.real_table import MoveGuide
from spieltisch.core.records import Record
from spieltisch.core.registry import game_names, load
from spieltisch.server.pages.catalogue import catalogue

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


def move_guides(language: str) -> list[tuple[Box, MoveGuide]]:
    games = [(entry.box, entry.box.real_table()) for entry in catalogue(language)]
    return [(box, guide) for box, hooks in games if hooks and (guide := hooks.move_guide(language))]
