"""OpenSpiel states for the tests of the adapter."""

from tests.support.play import random_moves


def random_game(game, seed=1, but_last=0):
    """The state at the end of a random game, or `but_last` moves before it."""
    state, moves = game.new_initial_state(), random_moves(game.game, seed)
    for move in moves[: len(moves) - but_last]:
        state.apply_action(game.game.action(move))
    return state


def state_after(game, *moves):
    state = game.new_initial_state()
    for move in moves:
        state.apply_action(state.string_to_action(move))
    return state
