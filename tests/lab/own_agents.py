"""Agents as users write them, for the tests to name by their import paths."""

import random

from spieltisch.bots.network import NetworkBot


class Thinker:
    """Makes the first legal move. Its search gives that 7 visits and the value -2.5, and the last move 3."""

    def __init__(self, form="ids", checkpoint=None, iterations=None):
        self.form, self.checkpoint, self.iterations = form, checkpoint, iterations

    def choose(self, state):
        return state.actions()[0]

    def think(self, state):
        first, *_, last = state.actions() * 2
        visits, values = {last: 3, first: 7}, {first: -2.5}
        texts = state.game.texts
        if self.form == "texts":
            visits, values = ({texts[move]: each[move] for move in each} for each in (visits, values))
        elif self.form == "arrays":
            visits = [visits.get(move, 0) for move in range(len(texts))]
            values = [values.get(move, float("nan")) for move in range(len(texts))]
        elif self.form == "unrelated":
            return "Hmm."
        elif self.form != "ids":
            visits = {"illegal": {"roll 6": 1}, "short": [1, 2], "shares": {first: 0.5}}[self.form]
        return {"action": first, "visits": visits, "values": values}


def closure(seed):
    rng = random.Random(seed)
    return lambda state: rng.choice(state.actions())


def even(observations, masks):
    return None, [0.5] * len(observations)


def guided(seed, iterations=4):
    return NetworkBot(even, seed, iterations=iterations, temperature=1)
