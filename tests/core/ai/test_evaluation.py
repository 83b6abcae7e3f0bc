"""The network and the features by which the bots evaluate positions."""

import json
import random
from importlib import resources

import pytest
from librt.vecs import vec

import spieltisch
from spieltisch.core.ai.evaluation import Features, Network
from spieltisch.core.registry import box_named
from tests.support.play import random_move

pytestmark = pytest.mark.engine

EVALUATED = [name for name in spieltisch.game_names() if box_named(name).evaluation_type()]


def test_the_network_adds_its_linear_fading_and_hidden_parts():
    network = Network({"bias": [1, 2, 0, -9], "inner": [[0, 0, 4, 0], [10, 20, 1, 1]], "outer": [3, 100]})
    features = Features()
    features.put(0.5)
    features.count(2)
    # The last hidden sum is below zero, and so adds nothing.
    assert network.output(features, vec[float]([0.0] * 4)) == (1 + 20) + 0.5 * (2 + 40) + 3 * (2 + 2)


@pytest.mark.parametrize("name", EVALUATED)
def test_the_features_fit_the_weights_and_use_only_what_the_seat_knows(name):
    box = box_named(name)
    weights = json.loads(resources.files(box.package).joinpath(box.weights_file).read_text())
    evaluation = box.evaluation()
    for seed, options in enumerate(box.trials()):
        state, rng = spieltisch.load(name, **options).start(), random.Random(seed)
        while state.actor != spieltisch.OVER:
            seat = state.actor
            state.play(random_move(state, rng))
            if seat >= 0 and state.actor != spieltisch.OVER and rng.random() < 0.1:
                assert evaluation.lead(state, seat) == evaluation.lead(state.resample(seat, rng), seat)
                assert evaluation.features.at == len(weights["inner"])
