"""Public objects copy and pickle."""

import copy
import pickle
import random

import pytest

import spieltisch
from spieltisch import CHANCE
from spieltisch.bots import LEVELS
from spieltisch.core.util.rng import Rng
from spieltisch.lab.agents import AgentFailed, Factory
from spieltisch.lab.arena import Level, Match

pytestmark = [
    pytest.mark.engine,
    pytest.mark.parametrize(
        "copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))], ids=["deepcopy", "pickle"]
    ),
]


@pytest.fixture
def state():
    state, rng = spieltisch.load("havalandi").start(), random.Random(1)
    while state.actor == CHANCE:
        state.apply(state.sample(rng))
    return state


def test_a_generator_goes_on_with_the_same_numbers(copied):
    rng = Rng(1)
    rng.below(10)
    twin = copied(rng)
    assert [twin.below(10**9) for _ in range(5)] == [rng.below(10**9) for _ in range(5)]


@pytest.mark.parametrize("level", LEVELS)
def test_a_bots_copy_plays_as_the_bot_does(copied, state, level):
    bot = spieltisch.bot(level, 1, iterations=2)
    bot.choose(state)
    twin = copied(bot)
    assert [twin.think(state) for _ in range(3)] == [bot.think(state) for _ in range(3)]


def test_an_agent_keeps_its_progress_or_else_starts_again(copied, state):
    agent = Factory("tests.lab.own_agents:closure")(1)
    first = [agent.choose(state) for _ in range(5)]
    twin = copied(agent)
    assert [twin.choose(state) for _ in range(5)] == first

    agent = Factory("tests.lab.own_agents:guided")(1)
    agent.choose(state)
    twin = copied(agent)
    assert [twin.think(state) for _ in range(5)] == [agent.think(state) for _ in range(5)]


def test_results_equal_their_copies(copied, state):
    match = Match(state.game, [Level("random"), Factory("tests.lab.own_agents:closure")], keep_moves=True)
    outcome = match.play(0)
    record = match.record(outcome)
    thought = spieltisch.bot("hard", 1, iterations=1).think(state)
    hints = spieltisch.hint(state, 1, iterations=1)
    for result in (match, outcome, record, thought, hints, state.narrate(thought.action)):
        assert copied(result) == result
    failure = copied(AgentFailed("It failed.", "trace", record.as_json()))
    assert (str(failure), failure.trace, failure.record) == ("It failed.", "trace", record.as_json())
