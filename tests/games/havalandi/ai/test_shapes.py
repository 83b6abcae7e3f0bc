"""The groups and fleets that an evaluation keeps from one position to the next."""

import random

import spieltisch
from spieltisch.core.ai.evaluation import Features, Network
from spieltisch.games.havalandi.ai.evaluation import HavalandiEvaluation

NETWORK = Network({"bias": [0, 0], "inner": [], "outer": []})


def features_of(evaluation, state):
    features = Features()
    evaluation.describe(state, 0, features)
    return list(features.values)


def test_earlier_positions_do_not_change_the_features():
    rng, used = random.Random(1), HavalandiEvaluation(NETWORK)
    for side, players in ("A", 2), ("A", 2), ("B", 4):
        state = spieltisch.load("havalandi", side=side, players=players).start()
        while state.actor != spieltisch.OVER:
            state.apply(rng.choice(state.actions()))
            assert features_of(used, state) == features_of(HavalandiEvaluation(NETWORK), state)
