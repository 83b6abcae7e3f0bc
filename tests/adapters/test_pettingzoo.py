"""Every registered game as a PettingZoo environment."""

import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import wrappers

import spieltisch
from spieltisch import BadOption, IllegalMove
from spieltisch.adapters.pettingzoo import NotReset, env
from spieltisch.core.registry import box_named
from tests.support.whisper import BOX

GAMES = spieltisch.game_names()
TABLES = [(name, players) for name in GAMES for players in box_named(name).players]


def started_env(name="havalandi", seed=1, **options):
    table = env(name, **options)
    table.reset(seed=seed)
    return table


def play_randomly(table, steps=2**63):
    """Play at random, and return what each agent was paid."""
    rng, paid = random.Random(0), dict.fromkeys(table.possible_agents, 0)
    for agent in table.agent_iter(steps):
        seen, reward, over, _, _ = table.last()
        paid[agent] += reward
        table.step(None if over else rng.choice(np.flatnonzero(seen["action_mask"])))
    return list(paid.values())


def moves(table):
    play_randomly(table)
    return table.record().moves


# It warns of any observation with a mask, unless the environment is one of PettingZoo's own.
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably", "ignore:Observation is not a")
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_pettingzoos_own_tests_pass(name, players):
    api_test(env(name, players=players), num_cycles=1000)
    seed_test(lambda: env(name, players=players), num_cycles=50)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_rewards_are_the_win_or_the_score(name, players):
    by_win, by_score = started_env(name, players=players), started_env(name, players=players, reward="score")
    wins, points = play_randomly(by_win), play_randomly(by_score)
    end = by_win.record().replay()
    assert end.dump() == by_win.position.dump() == by_score.position.dump()
    assert points == end.scores[:players]
    assert [paid > 0 for paid in wins] == [seat in end.winners for seat in range(players)]
    if players == 1:
        assert wins in ([1], [-1])
    else:
        assert sum(wins) == pytest.approx(0)
        assert max(wins) == 1 or len(end.winners) > 1


def test_a_tie_of_all_pays_nothing(monkeypatch):
    table = started_env("whisper")
    monkeypatch.setattr(type(table.position), "winners", [0, 1])
    assert play_randomly(table) == [0, 0]


@pytest.mark.parametrize("name", GAMES)
def test_only_the_actor_has_moves_in_its_mask(name):
    table = started_env(name, players=3)
    for _ in range(5):
        state = table.position
        for seat, agent in enumerate(table.agents):
            legal = np.flatnonzero(table.observe(agent)["action_mask"]).tolist()
            assert legal == (state.actions() if seat == state.actor else [])
        assert table.state_space.contains(table.state())
        play_randomly(table, 1)


def test_a_seed_fixes_the_games_that_follow_too():
    def series(seed):
        table = started_env(seed=seed)
        first = moves(table)
        table.reset()
        return first, moves(table)

    first, second = series(7)
    assert first != second
    assert series(np.int64(7)) == (first, second)
    assert first not in (series(8)[0], series(-7)[0])
    assert moves(started_env(seed=None)) != moves(started_env(seed=None))


@pytest.mark.parametrize("name", GAMES)
def test_a_copy_plays_on_the_same(name):
    table = pickle.loads(pickle.dumps(env(name)))
    table.reset(seed=1)
    play_randomly(table, 3)
    assert moves(pickle.loads(pickle.dumps(table))) == moves(copy.deepcopy(table)) == moves(table)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (0, "player_0 has 0 for action 0. 'roll 1' is not legal"),
        ("lift A1", "The legal moves are"),
        (-1, "no move id"),
        (None, "no move id"),
        (20.0, "no move id"),
        (np.array([20, 21]), "one whole number"),
    ],
)
def test_an_illegal_action_changes_nothing(action, cause):
    table = started_env()
    with pytest.raises(IllegalMove, match=cause):
        table.step(action)
    assert moves(table) == moves(started_env())


def test_a_move_may_be_text_and_the_position_is_a_copy():
    table = started_env()
    table.position.play("wind B2")
    table.step("wind A1")
    assert [each["site"] for each in table.position.dump()["balloons"]] == ["A1"]


def test_steps_out_of_order_are_explained():
    table = env("whisper")
    for early in (table.last, table.record, lambda: table.step(0), lambda: next(iter(table.agent_iter()))):
        with pytest.raises(NotReset, match="reset"):
            early()
    table.reset(seed=1)
    play_randomly(table, 4)
    assert table.last()[4] == {"scores": table.position.scores, "winners": table.position.winners}
    with pytest.raises(IllegalMove, match="step\\(None\\)"):
        table.step(8)
    play_randomly(table)
    with pytest.raises(IllegalMove, match="reset"):
        table.step(None)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: env("havalandi", reward="scores"), "Did you mean 'score'"),
        (lambda: env("havalandi", render_mode="rgb_array"), "ansi, human, html"),
        (lambda: env("havalandi", render_seat=2), "no seat 2"),
        (lambda: env("havalandi", players=5), "2 to 4 players"),
        (lambda: env(spieltisch.load("havalandi"), players=3), "already loaded"),
        (lambda: started_env().observe("player_2"), "no agent 'player_2'"),
        (lambda: started_env().reset(seed=1.5), "whole number"),
        (lambda: started_env().split([0, 1]), "not the shape"),
    ],
)
def test_a_mistake_is_named(mistake, cause):
    with pytest.raises(BadOption, match=cause):
        mistake()


def test_a_pack_sets_the_spaces(tmp_path):
    path = tmp_path / "twelve.toml"
    path.write_text(BOX.builtin_pack().replace("8", "12"), "utf-8")
    table = started_env("whisper", pack=path)
    assert table.action_space("player_0").n == 2 * 12
    assert play_randomly(table)


def test_a_batch_splits_too():
    table = started_env(players=3)
    batch = table.split(table.state().reshape(3, -1))
    assert batch["seat"].tolist() == np.eye(3).tolist()
    assert all(batch[field.name].shape == (3, *field.shape) for field in table.fields)


def test_pettingzoos_wrappers_fit():
    table = wrappers.OrderEnforcingWrapper(wrappers.TerminateIllegalWrapper(env("havalandi"), -1))
    table.reset(seed=1)
    table.last()
    table.step(0)
    assert (table.rewards["player_0"], table.terminations["player_0"]) == (-1, True)
    assert table.record().moves[-1].startswith("roll")


@pytest.mark.parametrize("name", GAMES)
def test_each_mode_renders(name, capsys):
    render_test(lambda render_mode: env(name, render_mode=render_mode))
    capsys.readouterr()
    table = started_env(name, render_mode="human")
    assert (
        capsys.readouterr().out
        == f"{table.position}\n"
        == f"{started_env(name, render_mode='ansi').render()}\n"
    )
    assert ("<pre" if name == "whisper" else "<svg") in started_env(name, render_mode="html").render()


@pytest.mark.parametrize("mode", ["ansi", "html"])
def test_a_render_shows_a_hand_only_when_asked(mode):
    def renders(**options):
        return {started_env("whisper", seed, render_mode=mode, **options).render() for seed in range(4)}

    assert len(renders()) == 1
    assert len(renders(render_seat=0)) > 1
    assert renders(render_seat="actor") == renders(render_seat=0) != renders(render_seat=1)


@pytest.mark.parametrize("missing", ["numpy", "pettingzoo"])
def test_a_missing_extra_gets_the_install_command(missing):
    code = f"import sys; sys.modules[{missing!r}] = None; import spieltisch.adapters.pettingzoo"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False).stderr
    assert f"needs {missing}" in said
    assert 'pip install ".[research]"' in said


@pytest.mark.parametrize("winners", [[1], [0, 1]])
def test_infos_as_arrays_keep_their_shape(winners, monkeypatch):
    table = started_env("whisper", info="arrays")
    ending = property(lambda state: winners if state.actor == spieltisch.OVER else [])
    monkeypatch.setattr(type(table.position), "winners", ending)
    for _ in table.agent_iter():
        seen, _, over, _, info = table.last()
        assert {key: value.shape for key, value in info.items()} == {"scores": (2,), "winners": (2,)}
        assert info["scores"].tolist() == table.position.scores
        assert np.flatnonzero(info["winners"]).tolist() == (winners if over else [])
        table.step(None if over else seen["action_mask"].argmax())


@pytest.mark.parametrize("reset_before", [False, True])
def test_copies_without_a_seed_deal_their_own_games(reset_before):
    table = started_env("pirates", None) if reset_before else env("pirates")
    tables = [table, copy.deepcopy(table), pickle.loads(pickle.dumps(table))]
    for each in tables:
        each.reset()
    assert len({tuple(each.record().moves) for each in tables}) == 3
