"""Every registered game as a Gymnasium environment for one learner."""

import copy
import pickle
import random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import spieltisch
from spieltisch import BadOption, IllegalMove
from spieltisch.adapters.gymnasium import NotReset, env, observe

GAMES = spieltisch.game_names()


def started_env(name="havalandi", seed=1, **options):
    table = env(name, **options)
    table.reset(seed=seed)
    return table


def play_randomly(table):
    """Play to the end. Returns the sum of the rewards, and the last info."""
    rng, paid, over = random.Random(0), 0, False
    while not over:
        _, reward, over, _, info = table.step(rng.choice(np.flatnonzero(table.action_masks())))
        paid += reward
    return paid, info


def moves(table):
    play_randomly(table)
    return table.record().moves


def first_move(state):
    return state.moves()[0]


# The checker ignores masks, and warns of infinite bounds and of an environment that is not registered.
@pytest.mark.filterwarnings("ignore:An action with 0", "ignore:.*infinity", "ignore:.*not having a spec")
@pytest.mark.parametrize("name", GAMES)
def test_gymnasiums_own_check_passes(name):
    check_env(env(name, "easy", render_mode="ansi"))


@pytest.mark.parametrize("name", GAMES)
def test_the_learner_sees_its_own_seat_and_moves(name):
    table, rng = env(name, ["random", "random"]), random.Random(0)
    observation, info = table.reset(seed=3)
    over = False
    while not over:
        state = table.position
        assert state.actor == table.seat == info["seat"]
        assert np.array_equal(observation, observe(state, state.actor)["observation"])
        assert np.flatnonzero(info["action_mask"]).tolist() == state.actions()
        assert np.flatnonzero(table.action_masks()).tolist() == state.actions()
        observation, _, over, _, info = table.step(rng.choice(state.moves()))


@pytest.mark.parametrize("name", GAMES)
def test_rewards_are_the_win_or_the_score(name):
    by_win = started_env(name, seat=1)
    (won, info), (points, _) = play_randomly(by_win), play_randomly(started_env(name, seat=1, reward="score"))
    end = by_win.record().replay()
    assert points == end.scores[1]
    assert won == {(1,): 1, (0,): -1, (0, 1): 0}[tuple(end.winners)]
    assert info["scores"].tolist() == end.scores
    assert np.flatnonzero(info["winners"]).tolist() == end.winners
    assert info["is_success"] == (won == 1)


def test_solo_has_no_opponent_to_name():
    paid, info = play_randomly(started_env("pirates", opponents=[]))
    assert len(info["scores"]) == 2
    assert paid == (1 if info["winners"][0] else -1)


def test_a_seat_is_fixed_or_drawn():
    drawn, fixed = env("havalandi", players=3), env("havalandi", players=3, seat=2)
    assert {drawn.reset(seed=seed)[1]["seat"] for seed in range(20)} == {0, 1, 2}
    assert {fixed.reset(seed=seed)[1]["seat"] for seed in range(20)} == {2}


def test_opponents_follow_the_learner_in_turn_order():
    asked = {"next": set(), "last": set()}

    def opponent(name):
        return lambda state: asked[name].add(state.actor) or first_move(state)

    play_randomly(started_env(opponents=[opponent("next"), opponent("last")], seat=1))
    assert asked == {"next": {2}, "last": {0}}


def test_an_agent_can_neither_see_secrets_nor_change_the_game():
    class Peeker:
        def choose(self, state):
            self.seen, move = state.dump(), first_move(state)
            state.playout(1)
            return move

    peeker, differs = Peeker(), []
    for seed in range(5):
        table = started_env("whisper", seed, opponents=[peeker], seat=1)
        before = table.game.start()
        for move in table.record().moves:
            if before.actor == 0:
                break
            before.play(move)
        assert table.position.dump() == table.record().replay().dump()
        assert table.game.position(peeker.seen).view(0) == before.view(0)
        differs.append(peeker.seen != before.dump())
    assert any(differs)


def test_a_seed_fixes_a_bots_moves_too():
    bot = spieltisch.bot("hard", iterations=2)
    assert moves(started_env(opponents=[bot])) == moves(started_env(opponents=[bot]))


@pytest.mark.parametrize("name", GAMES)
def test_a_copy_plays_on_the_same(name):
    table = pickle.loads(pickle.dumps(env(name, ["easy", first_move])))
    table.reset(seed=1)
    assert moves(pickle.loads(pickle.dumps(table))) == moves(copy.deepcopy(table)) == moves(table)


def test_copies_without_a_seed_deal_their_own_games():
    table = started_env("pirates", None)
    twin = copy.deepcopy(table)
    table.reset()
    twin.reset()
    assert table.record().moves != twin.record().moves


def test_an_illegal_action_forfeits_or_raises():
    table = started_env()
    with pytest.warns(UserWarning, match="forfeited"):
        _, reward, over, _, info = table.step("roll 1")
    assert (reward, over, info["forfeited"], info["is_success"]) == (-1, True, True, False)
    assert np.flatnonzero(info["winners"]).tolist() == [1 - table.seat]
    with pytest.raises(IllegalMove, match="reset"):
        table.step(0)
    table = started_env(illegal="raise")
    with pytest.raises(IllegalMove, match=r"has 0 for action 0\. 'roll 1' is not legal"):
        table.step(0)
    assert moves(table) == moves(started_env())


def test_an_opponents_illegal_move_is_named_and_needs_a_reset():
    table = started_env(opponents=[lambda state: "roll 1"], seat=0)
    with pytest.raises(IllegalMove, match="opponent in seat 1 chose an illegal move: 'roll 1'"):
        play_randomly(table)
    with pytest.raises(NotReset, match="interrupted"):
        table.step(0)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: env("havalandi", ["eazy"]), "Did you mean 'easy'"),
        (lambda: env("havalandi", [3]), "An opponent is"),
        (lambda: env("havalandi", ["easy"], players=3), "lists 1, but this game has 3 players"),
        (lambda: env("havalandi", []), "2 to 4 players"),
        (lambda: env("havalandi", seat=2), "no seat 2"),
        (lambda: env("havalandi", illegal="ignore"), "forfeit, raise"),
        (lambda: env("havalandi").reset(seed=-1), "from 0 up"),
        (lambda: env("havalandi").step(0), "reset"),
        (lambda: started_env().step(10**6), "no move id"),
    ],
)
def test_a_mistake_is_named(mistake, cause):
    with pytest.raises((BadOption, IllegalMove, NotReset), match=cause):
        mistake()
