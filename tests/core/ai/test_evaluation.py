"""The network and the features by which the bots evaluate positions."""

import itertools
import json
import random
from importlib import resources

import pytest
from librt.vecs import vec

import spieltisch
from spieltisch.core.ai.evaluation import Accumulator, Features, Network
from spieltisch.core.registry import box_named
from tests.support.play import random_move

pytestmark = pytest.mark.engine

EVALUATED = [name for name in spieltisch.game_names() if box_named(name).evaluation_type()]


def read_weights(box, file):
    return json.loads(resources.files(box.package).joinpath(file).read_text())


def features_of(*values):
    features = Features()
    for value in values:
        features.put(value)
    return features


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
    weights = read_weights(box, box.weights_file)
    evaluation = box.evaluation()
    for seed, options in enumerate(box.trials()):
        state, rng = spieltisch.load(name, **options).start(), random.Random(seed)
        while state.actor != spieltisch.OVER:
            seat = state.actor
            state.play(random_move(state, rng))
            if seat >= 0 and state.actor != spieltisch.OVER and rng.random() < 0.1:
                assert evaluation.lead(state, seat) == evaluation.lead(state.resample(seat, rng), seat)
                assert evaluation.features.at == len(weights["inner"])


def test_a_deeper_network_reads_the_hidden_layer():
    deeper = {"bias": [1, 0, -4], "inner": [[2, 10, 1], [7, 7, 7]], "outer": [5]}
    weights = {
        "bias": [0, 0, 0, -9],
        "inner": [[0, 0, 0, 0], [0, 0, 3, 1]],
        "outer": [1, 1],
        "deeper": deeper,
    }
    # The hidden layer is 6 and 0.
    output = Accumulator(Network(weights)).output(features_of(0.5, 2))
    assert output == 6 + (1 + 12) + 0.5 * 60 + 5 * (6 - 4)


@pytest.mark.parametrize("name", EVALUATED)
def test_a_lead_does_not_depend_on_the_positions_evaluated_before(name):
    box, rng = box_named(name), random.Random(5)
    state, evaluation = spieltisch.load(name, players=3).start(), box.evaluation()
    while state.actor != spieltisch.OVER:
        seat = state.actor
        state.play(random_move(state, rng))
        if seat >= 0 and rng.random() < 0.2:
            assert evaluation.lead(state, seat) == box.evaluation().lead(state, seat)


@pytest.mark.parametrize(("name", "other"), list(itertools.permutations(EVALUATED, 2)))
def test_another_games_weights_are_refused(name, other):
    box = box_named(other)
    for file in (box.weights_file, box.basic_weights_file):
        with pytest.raises(spieltisch.BadOption, match=f"were made for .* This game has: '{name}-1'"):
            box_named(name).evaluation_type()(Network(read_weights(box, file)))


def test_weights_of_the_right_size_for_other_features_are_refused():
    box = box_named("pirates")
    weights = read_weights(box, box.weights_file) | {"features": "pirates-99"}
    with pytest.raises(spieltisch.BadOption, match="features 'pirates-99'"):
        box.evaluation_type()(Network(weights))
