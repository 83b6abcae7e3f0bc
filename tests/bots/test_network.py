"""The search that a user's network guides."""

import random

import numpy as np
import pytest

import spieltisch
from spieltisch import CHANCE, OVER, BadOption
from spieltisch.bots.network import NetworkBot
from spieltisch.bots.network_search import BadNetwork


class EvenNetwork:
    """Knows nothing, and keeps what it is shown."""

    def __init__(self):
        self.calls = []

    def __call__(self, observations, masks):
        self.calls.append((observations, masks))
        return None, np.full(len(observations), 0.5)


def decisions(name, seed=1, **options):
    """The positions of a random game in which a seat has a choice."""
    state, rng = spieltisch.load(name, **options).start(), random.Random(seed)
    while state.actor != OVER:
        if state.actor != CHANCE and len(state.actions()) > 1:
            yield state.clone()
        state.apply(state.sample(rng) if state.actor == CHANCE else rng.choice(state.actions()))


def observation(state):
    return np.array(memoryview(state.game.box.observer(state.game).observe(state, state.actor)), np.float32)


@pytest.mark.parametrize(("name", "players"), [("havalandi", 2), ("pirates", 1), ("topoum", 3)])
def test_the_network_gets_the_position_and_then_batches(name, players):
    state, network = list(decisions(name, players=players))[8], EvenNetwork()
    before = state.dump()
    result = NetworkBot(network, 1, iterations=40, batch=16).think(state)
    (seen, mask), *batches = network.calls
    assert seen.tolist() == [observation(state).tolist()]
    assert np.flatnonzero(mask).tolist() == state.actions()
    assert len(batches) == 3
    assert 1 < max(len(masks) for _, masks in batches) <= 16
    assert sum(result.visits.values()) == 40
    assert set(result.values) == set(result.visits) <= set(state.actions())
    assert state.dump() == before


@pytest.mark.parametrize("name", ["pirates", "topoum"])
def test_the_network_is_shown_the_same_whatever_the_secrets_are(name):
    state = list(decisions(name, players=2))[12]
    twin = state.resample(state.actor, random.Random(2))
    assert twin.dump() != state.dump()
    shown = []
    for each in (state, twin):
        network = EvenNetwork()
        result = NetworkBot(network, 1, iterations=64, batch=4).think(each)
        shown.append((result, [array.tobytes() for call in network.calls for array in call]))
    assert shown[0] == shown[1]


def test_the_priors_lead_the_search():
    state = next(decisions("havalandi"))
    favourite = state.actions()[2]

    def network(observations, masks):
        priors = np.ones(masks.shape)
        priors[:, favourite] = 1000
        return priors, np.full((len(masks), 1), 0.5)

    assert NetworkBot(network, 1, iterations=32, batch=4).choose(state) == favourite


def test_a_position_that_is_bad_for_the_rival_is_good_for_the_seat():
    def results(state):
        for action in state.actions():
            after = state.clone()
            after.apply(action)
            if after.actor == 1 - state.actor and len(after.actions()) > 1:
                yield action, observation(after)

    state = next(each for each in decisions("topoum", players=2) if len(list(results(each))) > 2)
    # The rival's own hand is dealt anew, so the position is known by the fields that all deals share.
    action, _ = list(results(state))[-1]
    after = state.clone()
    after.apply(action)
    deals = np.array([observation(after.resample(state.actor, random.Random(seed))) for seed in range(200)])
    public = (deals == deals[0]).all(0)

    def network(observations, masks):
        return None, np.where((observations[:, public] == deals[0, public]).all(1), 0.0, 0.5)

    result = NetworkBot(network, 1, iterations=3 * len(state.actions()), batch=1, exploration=5).think(state)
    assert result.action == action
    assert result.values[action] > 0.5


def test_at_the_end_of_the_game_a_value_is_the_true_share_of_the_win():
    state = list(decisions("havalandi"))[-1]
    result = NetworkBot(EvenNetwork(), 1, iterations=200, exploration=50).think(state)
    shares = {}
    for action in state.actions():
        end = state.clone()
        end.apply(action)
        if end.actor == OVER:
            shares[action] = (state.actor in end.winners) / len(end.winners)
    assert shares
    assert {action: result.values[action] for action in shares} == shares


@pytest.mark.parametrize("setting", [{"temperature": 1}, {"noise": 0.5}])
def test_a_seed_decides_how_play_varies(setting):
    state = next(decisions("havalandi"))
    bots = (NetworkBot(EvenNetwork(), seed, iterations=8, **setting) for seed in [*range(8), 0])
    moves = [bot.choose(state) for bot in bots]
    assert len(set(moves)) > 1
    assert moves[0] == moves[-1]


@pytest.mark.parametrize(
    ("network", "words"),
    [
        (lambda seen, masks: masks, r"the pair \(priors, values\)"),
        (
            lambda seen, masks: (masks[0], [0.5]),
            r"priors have the shape \(473,\). This batch needs \(1, 473\)",
        ),
        (lambda seen, masks: (masks, [0.5]), r"values have the shape \(1,\)"),
        (lambda seen, masks: (masks - 2, [0.5]), "prior -1. .* softmax"),
        (lambda seen, masks: (masks, [-0.25]), "value -0.25. A value is a share of the win"),
        (lambda seen, masks: (masks, [np.nan]), "value nan"),
        (lambda seen, masks: (masks, ["good"]), "values are no array of numbers"),
    ],
)
def test_a_bad_answer_gets_a_message(network, words):
    with pytest.raises(BadNetwork, match=words):
        NetworkBot(network, 1, iterations=8).choose(next(decisions("havalandi")))


@pytest.mark.parametrize("setting", [{"batch": 0}, {"noise": 2}, {"temperature": "hot"}, {"iterations": 0}])
def test_a_bad_setting_is_named(setting):
    with pytest.raises(BadOption, match=f"`{next(iter(setting))}` is a"):
        NetworkBot(EvenNetwork(), **setting)
