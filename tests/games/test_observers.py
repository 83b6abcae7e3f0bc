"""What holds for the observer of every registered game, with every set of options that its box names."""

import json
import pickle
import random

import numpy as np
import pytest

import spieltisch
from spieltisch import CHANCE, OVER
from spieltisch.core.ai.observer import extent
from spieltisch.core.ai.view_observer import ViewObserver
from tests.games.mutants.checks import edited_pack, load_if_accepted, random_edits
from tests.support.commands import SOURCE, run_python
from tests.support.observations import vector
from tests.support.registered_games import GAMES, TRIALS

pytestmark = pytest.mark.engine

STRIDE = 12 if spieltisch.COMPILED else 60
SIBLINGS = 4

DIGESTS = """
import hashlib, json, random, spieltisch
from spieltisch.core.registry import box_named

digests = {}
for name in spieltisch.game_names():
    for seed, options in enumerate(box_named(name).trials()):
        game = spieltisch.load(name, **options)
        state, rng, observer = game.start(), random.Random(seed), game.box.observer(game)
        digest = hashlib.sha256(repr(observer.fields).encode())
        while state.actor != spieltisch.OVER:
            chance = state.actor == spieltisch.CHANCE
            state.apply(state.sample(rng) if chance else rng.choice(state.actions()))
            if state.actor == spieltisch.OVER or rng.random() < 0.05:
                digest.update(memoryview(observer.observe(state, rng.randrange(game.players))))
        digests[f"{name} {options}"] = digest.hexdigest()
print(json.dumps([spieltisch.COMPILED, digests]))
"""


def positions(game, rng):
    """Yield the start, the end and some other positions of one random game."""
    state, stride = game.start(), 1 if game.name == "whisper" else STRIDE
    yield state.clone()
    while state.actor != OVER:
        state.apply(state.sample(rng) if state.actor == CHANCE else rng.choice(state.actions()))
        if state.actor == OVER or rng.randrange(stride) == 0:
            yield state.clone()


def siblings(state, rng):
    """Positions that differ only in their last move, and so are the hardest to tell apart."""
    actions = state.actions()
    for action in rng.sample(actions, min(SIBLINGS, len(actions))):
        after = state.clone()
        after.apply(action)
        yield after


def check_observer(game, seed):
    fields, rng, views = game.box.observer(game).fields, random.Random(seed), {}
    bounds = np.array([(field.low, field.high) for field in fields], np.float32)
    owners = np.repeat(range(len(fields)), [extent(field) for field in fields])
    low, high = bounds[owners].T
    for state in positions(game, rng):
        for seat in range(game.players):
            seen = vector(state, seat)
            within = (low <= seen) & (seen <= high) & np.isfinite(seen)
            assert within.all(), f"{fields[owners[within.argmin()]].name} is out of bounds"
            same = seen == vector(state.resample(seat, rng), seat)
            assert same.all(), f"{fields[owners[same.argmin()]].name} gives a secret away"
        seat = rng.randrange(game.players)
        for near in (state, *siblings(state, rng)):
            view = near.view(seat)
            other = views.setdefault((seat, vector(near, seat).tobytes()), view)
            assert other == view, f"the observation lacks {[key for key in view if view[key] != other[key]]}"


@pytest.mark.parametrize(("name", "options"), TRIALS)
def test_an_observation_is_in_bounds_and_holds_all_that_a_seat_knows_and_no_more(name, options):
    check_observer(spieltisch.load(name, **options), 1)


@pytest.mark.skipif(not spieltisch.COMPILED, reason="slow, and both builds observe the same")
@pytest.mark.parametrize("name", [name for name in GAMES if name != "whisper"])
def test_observations_hold_with_edited_packs(name):
    mutants = (
        load_if_accepted(name, edited_pack(name, random_edits(name, seed), seed), seed) for seed in range(100)
    )
    playable = filter(None, mutants)
    for seed in range(3):
        _, game = next(playable)
        check_observer(game, seed)


@pytest.mark.parametrize(
    ("fault", "failure"),
    [
        (lambda state, seat: sum(state.hands[1 - seat]) / 16, "gives a secret away"),
        (lambda state, seat: 2.0, "out of bounds"),
        (lambda state, seat: 0.0, "lacks"),
    ],
)
def test_the_check_finds_a_planted_fault(monkeypatch, fault, failure):
    def write(self, state, seat, values):
        if failure != "lacks":
            sound(self, state, seat, values)
        values[-1] = fault(state, seat)

    game, sound = spieltisch.load("whisper"), ViewObserver.write
    monkeypatch.setattr(ViewObserver, "write", write)
    with pytest.raises(AssertionError, match=failure):
        check_observer(game, 1)


@pytest.mark.parametrize("name", GAMES)
def test_the_fields_are_named_and_fill_the_vector(name):
    game = spieltisch.load(name)
    observer, offset = game.box.observer(game), 0
    for field in observer.fields:
        assert (field.offset, bool(field.meaning), field.low < field.high) == (offset, True, True)
        offset += extent(field)
    assert offset == observer.size == len(vector(game.start(), 0))
    assert len({field.name for field in observer.fields}) == len(observer.fields)
    assert pickle.loads(pickle.dumps(observer)) is observer


@pytest.mark.parametrize("seat", [-1, 2, 2**70, None, True, 0.0, "0"])
def test_only_a_seat_observes(seat):
    with pytest.raises(spieltisch.BadOption, match="Use 0 to 1"):
        vector(spieltisch.load("havalandi").start(), seat)


def test_an_observer_refuses_a_position_of_other_options():
    game = spieltisch.load("havalandi")
    with pytest.raises(spieltisch.BadPosition, match="other options"):
        game.box.observer(game).observe(spieltisch.load("havalandi", players=4).start(), 0)


@pytest.mark.skipif(not spieltisch.COMPILED, reason="needs the compiled build to compare with")
def test_both_builds_observe_the_same():
    compiled, interpreted = (
        json.loads(run.stdout) for run in (run_python(DIGESTS), run_python(DIGESTS, PYTHONPATH=str(SOURCE)))
    )
    assert (compiled[0], interpreted[0]) == (True, False)
    assert compiled[1] == interpreted[1]
