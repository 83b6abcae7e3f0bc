"""Every registered game, under each revision of its rules, with every set of options that its box names."""

import json
import random
from collections import Counter

import pytest

import spieltisch
from spieltisch import CHANCE, OVER, Event
from spieltisch.core.choices import Choices
from spieltisch.core.registry import box_named
from spieltisch.core.util.rng import Rng
from spieltisch.lab.conformance import Nonconforming, check_game
from tests.support.play import bot_game, random_move
from tests.support.registered_games import GAMES, TRIALS_BY_REVISION
from tests.support.whisper import WhisperState

pytestmark = pytest.mark.engine


@pytest.mark.parametrize(("name", "options", "rules"), TRIALS_BY_REVISION)
def test_the_game_conforms(name, options, rules):
    game = spieltisch.load(name, rules=rules, **options)
    stride = 1 if name == "whisper" else 16
    # Both builds play the same games, so they share the seeds out.
    for seed in (1, 2) if spieltisch.COMPILED else (0,):
        assert check_game(game, seed, stride).moves


@pytest.mark.parametrize("name", GAMES)
def test_the_trials_cover_every_player_count_and_option(name):
    box = box_named(name)
    games = [spieltisch.load(name, **options) for options in box.trials()]
    assert {game.players for game in games} == set(box.players)
    for option in box.options_schema().model_fields:
        assert len({json.dumps(game.options.get(option)) for game in games}) > 1, option


@pytest.mark.parametrize("name", GAMES)
def test_a_playout_is_a_game_that_apply_accepts(name):
    game = spieltisch.load(name)
    for seed in range(3):
        fast, checked, rng, decisions = game.start(), game.start(), Rng(seed), 0
        while checked.actor != OVER:
            decisions += checked.actor != CHANCE
            checked.apply(checked.random_action(rng, Choices()))
        assert fast.playout(seed) == decisions
        assert fast.dump() == checked.dump()


@pytest.mark.parametrize(("name", "options", "rules"), TRIALS_BY_REVISION)
def test_a_random_move_is_drawn_from_the_listed_ones(name, options, rules):
    """A game may count its moves instead of listing them, but must then draw the same one."""
    state, rng, twin = spieltisch.load(name, rules=rules, **options).start(), Rng(1), Rng(1)
    while state.actor != OVER:
        listed = state.choices().listed()
        action = state.random_action(rng, Choices())
        assert action == listed[twin.below(len(listed))]
        state.step(action)


@pytest.mark.parametrize("name", GAMES)
def test_a_playout_chooses_evenly(name):
    state, rng = spieltisch.load(name).start(), random.Random(1)
    while state.actor == CHANCE or len(state.actions()) < 2:
        state.play(random_move(state, rng))
    each, generator = 200, Rng(5)
    drawn = Counter(state.random_action(generator, Choices()) for _ in range(each * len(state.actions())))
    assert sorted(drawn) == state.actions()
    assert all(abs(count - each) < 5 * each**0.5 for count in drawn.values())


@pytest.mark.parametrize("name", GAMES)
def test_every_bot_plays_the_game(name):
    game = spieltisch.load(name, players=2)
    for levels in (("random", "hard"), ("medium", "easy")):
        assert bot_game(game, [spieltisch.bot(level, seed=1, iterations=3) for level in levels], 1).winners


def leaky_view(state, seat):
    return {"hands": [list(hand) for hand in state.hands]}


def leaky_event(state, event):
    if state.told is not None:
        state.told.append(Event(event.kind, event.seat, event.points, event.facts))
        if event.kind == "drawn":
            state.told.append(event)


def silent_points(state, event):
    pass


@pytest.mark.parametrize(
    ("method", "fault", "failure"),
    [
        ("seen", leaky_view, "can tell a resample"),
        ("tell", leaky_event, "what its view hides"),
        ("tell", silent_points, "do not add up"),
        ("pieces", lambda state: {"cards": len(state.deck())}, "not conserved"),
        ("clone", lambda state: state, "."),
    ],
)
def test_the_suite_finds_a_planted_fault(monkeypatch, method, fault, failure):
    monkeypatch.setattr(WhisperState, method, fault, raising=False)
    with pytest.raises(Nonconforming, match=failure):
        check_game(spieltisch.load("whisper"), 1)
