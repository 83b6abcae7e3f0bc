"""Batches of games, against opponents and in self-play."""

import copy
import itertools
import pickle

import numpy as np
import pytest
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import spieltisch
from spieltisch import BadOption, IllegalMove
from spieltisch.adapters import pettingzoo
from spieltisch.adapters.gymnasium import NotReset, env, observe, selfplay_env, vector_env
from spieltisch.core.ai.batch import drawn_move
from spieltisch.core.choices import Choices
from spieltisch.core.registry import box_named

pytestmark = pytest.mark.engine

GAMES = spieltisch.game_names()
# Each revision, with all the options that its box names. Interpreted, with only the last.
SETUPS = [
    (name, rules, options)
    for name in GAMES
    for rules in box_named(name).revisions()
    for options in box_named(name).trials()[0 if spieltisch.COMPILED else -1 :]
]


def random_actions(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(1)


def started_batch(**options):
    tables = vector_env("havalandi", 3, **options)
    tables.reset(seed=1)
    return tables


def assert_same(ours, theirs):
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        for key in ours:
            assert_same(ours[key], theirs[key])
    elif isinstance(ours, tuple) or getattr(ours, "dtype", None) == np.dtype(object):
        for own, other in zip(ours, theirs, strict=True):
            assert_same(own, other)
    else:
        assert np.array_equal(ours, theirs)


@pytest.mark.parametrize("mode", [AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP])
@pytest.mark.parametrize(("name", "opponent"), [*((name, "random") for name in GAMES), ("whisper", "easy")])
def test_a_batch_gives_the_games_of_single_environments(name, opponent, mode):
    batch = vector_env(name, 2, opponent, reward="score", autoreset_mode=mode)
    singles = SyncVectorEnv([lambda: env(name, opponent, reward="score")] * 2, autoreset_mode=mode)
    assert_same(batch.reset(seed=5), singles.reset(seed=5))
    rng, ended = np.random.default_rng(0), 0
    while ended < 3:
        actions = random_actions(batch.action_masks(), rng)
        ours, theirs = batch.step(actions), singles.step(actions)
        assert_same(ours, theirs)
        ended += ours[2].sum()


@pytest.mark.parametrize("reward", ["win", "score"])
@pytest.mark.parametrize("name", GAMES)
def test_self_play_gives_the_games_of_pettingzoo(name, reward):
    batch, seeds = selfplay_env(name, 2, players=3, reward=reward), [9, 4]
    tables = [pettingzoo.env(name, players=3, reward=reward) for _ in seeds]
    for table, seed in zip(tables, seeds, strict=True):
        table.reset(seed=seed)
    observations, infos = batch.reset(seed=seeds)
    rng, ended = np.random.default_rng(0), 0
    while ended < 2:
        movers, actions = infos["seat"], random_actions(infos["action_mask"], rng)
        for at, table in enumerate(tables):
            assert table.agent_selection == f"player_{movers[at]}"
            assert_same(
                table.last()[0], {"observation": observations[at], "action_mask": infos["action_mask"][at]}
            )
            table.step(actions[at])
        observations, rewards, terminated, _, infos = batch.step(actions)
        for at, table in enumerate(tables):
            assert infos["rewards"][at].tolist() == list(table.rewards.values())
            assert rewards[at] == table.rewards[f"player_{movers[at]}"]
            assert terminated[at] == table.terminations["player_0"]
            if terminated[at]:
                assert infos["final_info"]["scores"][at].tolist() == table.position.scores
                table.reset()
                ended += 1
    assert batch.record(1).moves == tables[1].record().moves


def assert_rows_show_their_positions(tables, observations, infos):
    for at, seat in enumerate(infos["seat"]):
        row = {"observation": observations[at], "action_mask": infos["action_mask"][at]}
        assert_same(row, observe(tables.position(at), seat))


@pytest.mark.parametrize(("name", "rules", "options"), SETUPS)
def test_a_row_shows_its_position_through_a_whole_game_and_into_the_next(name, rules, options):
    tables = selfplay_env(spieltisch.load(name, rules=rules, **options), 1, autoreset_mode="NextStep")
    observations, infos = tables.reset(seed=3)
    rng, ended = np.random.default_rng(0), False
    while not ended:
        observations, _, (ended,), _, infos = tables.step(random_actions(infos["action_mask"], rng))
        assert_rows_show_their_positions(tables, observations, infos)
    observations, *_, infos = tables.step([0])
    assert_rows_show_their_positions(tables, observations, infos)


@pytest.mark.parametrize("name", GAMES)
def test_a_step_or_a_partial_reset_overwrites_what_the_caller_wrote_into_the_arrays(name):
    tables, rng = selfplay_env(name, 3), np.random.default_rng(0)
    observations, infos = tables.reset(seed=1)
    for _ in range(3):
        actions = random_actions(infos["action_mask"], rng)
        observations[...] = infos["action_mask"][...] = 7
        observations, *_, infos = tables.step(actions)
        assert_rows_show_their_positions(tables, observations, infos)
    observations[...] = infos["action_mask"][...] = 7
    assert_rows_show_their_positions(tables, *tables.reset(options={"reset_mask": [True, False, False]}))


@pytest.mark.parametrize("ids", [[4], [1, 1, 2, 9], [9, 2, 1], [700, 5, 5, 0, 700, 6, 5]])
def test_a_move_is_drawn_by_its_place_among_the_sorted_ids(ids):
    choices = Choices()
    for action in ids:
        choices.add(action)
    assert [drawn_move(choices, (place + 0.5) / len(ids)) for place in range(len(ids))] == sorted(ids)


@pytest.mark.parametrize("copies", [False, True])
def test_the_arrays_are_kept_unless_copies_are_asked_for(copies):
    tables = vector_env("havalandi", 3, copy=copies)
    first, infos = tables.reset(seed=1)
    second, *_, later = tables.step(infos["action_mask"].argmax(1))
    assert np.shares_memory(first, second) != copies
    assert np.shares_memory(infos["action_mask"], later["action_mask"]) != copies
    assert tables.observation_space.contains(second)


def test_without_autoreset_a_game_waits_for_its_flag():
    tables = started_batch(autoreset_mode="Disabled")
    actions = tables.action_masks().argmax(1)
    actions[1] = 0
    with pytest.warns(UserWarning, match="forfeited"):
        assert tables.step(actions)[1].tolist() == [0, -1, 0]
    assert tables.step(tables.action_masks().argmax(1))[2].tolist() == [False, True, False]
    others = tables.record(0).moves, tables.action_masks()[0].copy()
    tables.reset(options={"reset_mask": np.array([False, True, False])})
    assert_same(others, (tables.record(0).moves, tables.action_masks()[0]))
    assert np.flatnonzero(tables.action_masks()[1]).tolist() == tables.position(1).actions()


def test_a_copy_plays_on_the_same():
    tables, rng = started_batch(reward="score"), np.random.default_rng(0)
    tables.step(random_actions(tables.action_masks(), rng))
    twins = [copy.deepcopy(tables), pickle.loads(pickle.dumps(tables))]
    for _ in range(40):
        actions = random_actions(twins[0].action_masks(), rng)
        stepped = tables.step(actions)
        for twin in twins:
            assert_same(twin.step(actions), stepped)


def test_gymnasiums_wrappers_fit():
    batch = vector_env("whisper", 2, reward="score", autoreset_mode="NextStep")
    tables = DictInfoToList(RecordEpisodeStatistics(batch))
    _, infos = tables.reset(seed=1)
    while "episode" not in infos[0]:
        *_, infos = tables.step(batch.action_masks().argmax(1))
    assert infos[0]["episode"]["r"] == batch.position(0).scores[infos[0]["seat"]]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda tables: tables.step([20, 20]), r"one action for each game, in the shape \(3,\), not \(2,\)"),
        (lambda tables: tables.step(np.zeros((3, 1), int)), r"not \(3, 1\)"),
        (lambda tables: tables.step(20), r"not \(\)"),
        (lambda tables: tables.step([1, [2], 3]), "in the shape"),
        (lambda tables: tables.step([1.0, 2.0, 3.0]), "whole numbers, not float64"),
        (lambda tables: tables.step([20, -1, 20]), "action of game 1 is -1"),
        (lambda tables: tables.step(tables.action_masks().argmax(1) * [1, 1, 0]), "of game 2 has 0 for"),
        (lambda tables: tables.reset(seed=[1, 2]), "one seed for each game"),
        (lambda tables: tables.reset(seed=[1, 2, 0.5]), "whole number"),
        (lambda tables: tables.reset(options={"reset_mask": [True]}), "one reset flag"),
        (lambda tables: tables.reset(options={"reset_mask": [0, 1, 2]}), "True or False for each game"),
        (lambda tables: tables.position(3), "no game 3"),
        (lambda _: selfplay_env("havalandi", 0), "from 1 to 16,384, not 0"),
        (lambda _: selfplay_env("havalandi", (2, 3)), "`num_envs` is a whole number"),
        (lambda _: selfplay_env("havalandi", 2, autoreset_mode="never"), "no autoreset mode"),
        (lambda _: selfplay_env("havalandi", 2).step([0, 0]), "reset"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, cause):
    tables = started_batch(illegal="raise")
    before = [tables.record(at).moves for at in range(3)]
    with pytest.raises((BadOption, IllegalMove, NotReset), match=cause):
        mistake(tables)
    assert [tables.record(at).moves for at in range(3)] == before


def test_a_reset_mends_a_batch_whose_opponent_raised():
    calls = itertools.count(1)

    def fails_once(state):
        if next(calls) == 4:
            raise RuntimeError
        return state.actions()[0]

    def play_on():
        while True:
            tables.step(tables.action_masks().argmax(1))

    tables = vector_env("havalandi", 8, fails_once, seat=0)
    tables.reset(seed=1)
    with pytest.raises(RuntimeError):
        play_on()
    masks = tables.reset(seed=2)[1]["action_mask"]
    assert [np.flatnonzero(mask).tolist() for mask in masks] == [
        tables.position(at).actions() for at in range(8)
    ]
