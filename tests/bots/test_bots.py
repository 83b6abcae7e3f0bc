"""The built-in bots' choices, and their settings."""

import random

import numpy as np
import pytest

import spieltisch
from spieltisch import CHANCE, BadOption, IllegalMove
from tests.games.havalandi.positions import RED, THREE_REGIONS, at, position
from tests.support.play import bot_game, play, random_move, turn_of

pytestmark = pytest.mark.engine


@pytest.mark.parametrize("seed", range(3))
def test_easy_takes_the_best_immediate_points(seed):
    # Only a balloon on G5 and one on the gravel beside it join meadow, tulips and sand.
    state = position(THREE_REGIONS, roll_to=7)
    turn_of(spieltisch.bot("easy", seed=seed), state)
    assert state.scores[0] == 12


def test_easy_keeps_a_special_balloon_that_adds_nothing():
    state = position("", roll_to=10)
    play(state, "place J2")
    assert turn_of(spieltisch.bot("easy", seed=1), state) == ["stay"]


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_search_finds_the_win_on_the_last_turn(level):
    last_turn = {"left": [1, 0], "scores": [0, 11], "cards": ["pavilions", "bridge"]}
    state = position(THREE_REGIONS, roll_to=7, more=at(RED, "K1", kind="wind"), **last_turn)
    turn_of(spieltisch.bot(level, seed=1, iterations=300), state)
    assert state.winners == [0]


@pytest.mark.parametrize("seed", range(3))
def test_hard_does_not_waste_a_special_balloon_on_an_empty_board(seed):
    state = position("", roll_to=4)
    assert not turn_of(spieltisch.bot("hard", seed=seed, iterations=20), state)[0].startswith("wind")


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_the_search_launches_its_fleet_on_the_last_turn(level):
    state = position(THREE_REGIONS, roll_to=7, left=[1, 1], more=at(RED, "G5"))
    play(state, "place G4")
    turn_of(spieltisch.bot(level, seed=1, iterations=50), state)
    assert state.scores[RED] >= 12


def test_plain_tree_search_plays_well_in_a_game_without_an_evaluation():
    # Either way Blue's 8 takes one round. Spent on the 7, it leaves Red the other with at most a 6.
    data = {"game": "whisper", "hands": [[2], [1, 8]], "played": [7], "scores": [2, 0]}
    state = spieltisch.load("whisper").position(data)
    assert turn_of(spieltisch.bot("hard", seed=1, iterations=200), state) == ["play 8"]


def test_easy_beats_random():
    game = spieltisch.load("havalandi")
    bots = [spieltisch.bot("random", seed=1), spieltisch.bot("easy", seed=1)]
    assert all(bot_game(game, bots, seed).winners == [1] for seed in range(3))


@pytest.mark.parametrize("name", spieltisch.game_names())
@pytest.mark.parametrize("level", ["random", "easy", "hard"])
def test_a_bot_uses_only_what_its_seat_knows(name, level):
    state, rng, checked = spieltisch.load(name).start(), random.Random(2), 0
    while state.actor != spieltisch.OVER and checked < 4:
        if state.actor != CHANCE and len(state.actions()) > 1 and (name == "whisper" or rng.random() < 0.2):
            before = state.dump()
            twins = (state, state.clone(), state.resample(state.actor, rng))
            assert len({spieltisch.bot(level, seed=3, iterations=12).choose(twin) for twin in twins}) == 1
            assert state.dump() == before
            checked += 1
        state.play(random_move(state, rng))
    assert checked


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("herd", {}, "Did you mean 'hard'.*random, easy, medium, advanced, hard"),
        ("hard", {"seconds": 1, "iterations": 5}, "not both"),
        ("hard", {"seconds": 0}, "above 0"),
        ("hard", {"seconds": float("nan")}, "above 0"),
        ("hard", {"iterations": 2.5}, "whole number"),
        ("hard", {"seed": "x"}, "whole number"),
    ],
)
def test_a_bad_bot_names_the_cause(name, settings, words):
    with pytest.raises(BadOption, match=words):
        spieltisch.bot(name, **settings)


def test_a_bot_does_not_move_for_chance():
    with pytest.raises(IllegalMove, match="chance"):
        spieltisch.bot("easy").choose(spieltisch.load("havalandi").start())


def test_iterations_may_be_numpys():
    state = spieltisch.load("havalandi").start()
    while state.actor == spieltisch.CHANCE:
        state.apply(state.actions()[0])
    plain, numpys = (spieltisch.bot("hard", 1, iterations=count) for count in (5, np.int64(5)))
    assert plain.think(state) == numpys.think(state)
