"""A game on cardboard, which people enter at a table with real dice and cards."""

import random

from spieltisch.core.events import PUBLIC
from spieltisch.core.state import CHANCE, OVER


def random_game(game, seed):
    """The moves of a whole game."""
    state, rng, moves = game.start(), random.Random(seed), []
    while state.actor != OVER:
        action = state.sample(rng) if state.actor == CHANCE else rng.choice(state.actions())
        moves.append(game.texts[action])
        state.apply(action)
    return moves


def public_events(game, moves):
    state = game.start()
    return [event.as_json() for move in moves for event in state.narrate(move) if event.audience == PUBLIC]


class Cardboard:
    """The game as it really goes, among people only. It says what they enter, and that is never a secret."""

    def __init__(self, game, seed):
        self.game, self.moves = game, random_game(game, seed)
        self.final = self.state_after(len(self.moves))

    def state_after(self, made):
        state = self.game.start()
        for move in self.moves[:made]:
            state.play(move)
        return state

    def entry(self, made, waits_for, seat, offered, named=()):
        """What to send to a table that has `made` moves. `named` are the keys that `seat` has named."""
        if waits_for == "name":
            held = self.game.box.real_table().held(self.state_after(made), seat)
            names = [f"table name {card.split()[-1]}" for card in held if card.split()[-1] not in named]
            return next(name for name in names if name in offered)
        if "table face-down" in offered and self.moves[made] not in offered:
            return "table face-down"
        return self.moves[made]
