"""Seeded random play through the public contract."""

import random

import spieltisch
from spieltisch import CHANCE, OVER


def random_move(state, rng):
    action = state.sample(rng) if state.actor == CHANCE else rng.choice(state.actions())
    return state.game.texts[action]


def random_moves(game, seed):
    """The move texts of one whole random game."""
    state, rng, moves = game.start(), random.Random(seed), []
    while state.actor != OVER:
        moves.append(random_move(state, rng))
        state.play(moves[-1])
    return moves


def random_position(name, moves, **options):
    """The state after the first `moves` moves of a fixed random game, or after all for `None`."""
    game = spieltisch.load(name, **options)
    state = game.start()
    for move in random_moves(game, 1)[:moves]:
        state.play(move)
    return state


def play(state, *moves):
    """Make the moves, and return all their events."""
    return [event for move in moves for event in state.narrate(move)]


def offered(state, verb):
    """The arguments of each legal move with this verb."""
    return {move.removeprefix(verb).strip() for move in state.moves() if move.split()[0] == verb}


def turn_of(bot, state):
    """Let the bot move until the actor changes, and return its moves."""
    seat, moves = state.actor, []
    while state.actor == seat:
        moves.append(state.game.texts[bot.choose(state)])
        state.play(moves[-1])
    return moves


def bot_game(game, bots, seed):
    state, rng = game.start(), random.Random(seed)
    while state.actor != OVER:
        state.apply(state.sample(rng) if state.actor == CHANCE else bots[state.actor].choose(state))
    return state


def random_turns(game, seed):
    """Yield each turn of a random game, as the state before it and its moves."""
    state, rng = game.start(), random.Random(seed)
    while state.actor != OVER:
        if state.actor == CHANCE:
            state.apply(state.sample(rng))
            continue
        start, moves = state.clone(), []
        while state.actor == start.actor:
            # Choosing the verb first keeps the many hexes from crowding out the other moves.
            verb = rng.choice(sorted({move.split()[0] for move in state.moves()}))
            moves.append(rng.choice([move for move in state.moves() if move.split()[0] == verb]))
            state.play(moves[-1])
        yield start, moves
