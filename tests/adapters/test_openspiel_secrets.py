"""A player gets all that it has seen, and nothing of another's secrets."""

import itertools
import pickle
import random

import pyspiel
import pytest
from open_spiel.python.observation import make_observation

import spieltisch
from spieltisch.adapters import openspiel
from tests.adapters.openspiel_states import random_game, state_after
from tests.support.play import random_moves

WITH_SECRETS = [("pirates", 2), ("pirates", 1), ("topoum", 3)]


def available_to(state, player):
    """Everything that a player can ask of a state, and of a resample made for them."""
    guess = state.resample_from_infostate(player, random.Random(1).random)
    return [
        str(state),
        state.observation_string(player),
        state.observation_tensor(player),
        state.information_state_string(player),
        guess.history(),
        guess.position.dump(),
        [guess.information_state_string(each) for each in range(state.num_players())],
        pickle.loads(pickle.dumps(guess)).position.dump(),
        guess.serialize(),
    ]


@pytest.mark.parametrize(("name", "players"), WITH_SECRETS)
def test_a_secret_move_changes_nothing_that_the_others_get(name, players):
    game = openspiel.load(name, players=players)
    state, compared = game.new_initial_state(), 0
    for move in random_moves(game.game, 2):
        action, actor = game.game.action(move), state.current_player()
        others = [each for each in state.legal_actions() if each != action]
        told = state.position.narrate(action)
        for player in range(players):
            if others and actor != player and not all(event.seen_by(player) for event in told):
                state.information_state_string(player)
                one, other = state.child(action), state.child(others[0])
                if one.position.view(player) == other.position.view(player):
                    assert available_to(one, player) == available_to(other, player), move
                    compared += 1
        state.apply_action(action)
        if compared >= 12:
            break
    assert compared


@pytest.mark.parametrize(("name", "players"), [*WITH_SECRETS, ("havalandi", 2)])
def test_a_player_forgets_nothing_that_it_saw_or_did(name, players):
    game = openspiel.load(name, players=players)
    state = game.new_initial_state()
    for _, move in zip(range(120), random_moves(game.game, 3), strict=False):
        before = state.information_state_string(0)
        children = [state.child(action) for action in state.legal_actions()[:3]]
        assert all(child.information_state_string(0).startswith(before + "\n") for child in children)
        for one, other in itertools.combinations(children, 2):
            if state.current_player() == 0 or one.observation_string(0) != other.observation_string(0):
                assert one.information_state_string(0) != other.information_state_string(0)
        state.apply_action(game.game.action(move))
    at_once = state_after(game, *(game.game.texts[action] for action in state.history()))
    assert at_once.information_state_string(0) == state.information_state_string(0)


def test_a_past_secret_stays_hidden():
    game = openspiel.load("whisper")
    one = state_after(game, "draw 1", "draw 2", "draw 3", "draw 4", "play 1", "play 3")
    other = state_after(game, "draw 1", "draw 2", "draw 8", "draw 3", "play 1", "play 3")
    assert available_to(one, 0) == available_to(other, 0)
    assert one.information_state_string(1) != other.information_state_string(1)
    guesses = [one.resample_from_infostate(0, random.Random(seed).random) for seed in range(40)]
    assert {guess.position.hands[1][0] for guess in guesses} == {4, 5, 6, 7, 8}
    assert len({guess.information_state_string(1) for guess in guesses}) == 5


@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum"])
def test_a_resample_is_the_same_to_its_player_and_plays_on(name):
    state = random_game(openspiel.load(name, players=3), but_last=60)
    for player in range(3):
        guess = state.resample_from_infostate(player, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
        assert guess.information_state_string(player) == state.information_state_string(player)
        assert guess.observation_tensor(player) == state.observation_tensor(player)
        rng = random.Random(player)
        while not guess.is_terminal():
            guess.apply_action(rng.choice(guess.legal_actions()))
        assert guess.information_state_string(player).startswith(state.information_state_string(player))
    with pytest.raises(spieltisch.BadOption, match="no player 3"):
        state.resample_from_infostate(3, random.random)


@pytest.mark.parametrize("recall", [False, True])
def test_a_public_observation_holds_no_hand(recall):
    game, private = openspiel.load("whisper"), pyspiel.PrivateInfoType
    public = make_observation(game, pyspiel.IIGObservationType(True, recall, private.NONE))
    assert public.string_from(state_after(game, "draw 1"), 0) == public.string_from(
        state_after(game, "draw 2"), 0
    )
    with pytest.raises(spieltisch.BadOption, match="one player's secrets or none"):
        make_observation(game, pyspiel.IIGObservationType(True, recall, private.ALL_PLAYERS))
