"""OpenSpiel's own checks, parameters, copies and bots."""

import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import evaluate_bots, ismcts, mcts
from open_spiel.python.observation import make_observation

import spieltisch
from spieltisch.adapters import openspiel
from spieltisch.adapters.openspiel import SpielBot
from tests.adapters.openspiel_states import random_game, state_after

GAMES = ("havalandi", "pirates", "topoum")
Kind = pyspiel.GameType


@pytest.mark.parametrize(
    "name",
    [
        "havalandi",
        "havalandi(players=3,cards=edge;solitude)",
        "havalandi(players=4,side=B)",
        "havalandi(players=3,handicap=0;4;9)",
        "pirates",
        "pirates(players=1,difficulty=3,commanders=false)",
        "pirates(players=3,track_sides=BA)",
        "pirates(players=3,auction=true)",
        "topoum",
        "topoum(players=3,deck=expansion,farmer=true,truce=true)",
        "topoum(players=4,expansion=false,lines=all)",
    ],
)
def test_openspiels_random_sim_test(name):
    pyspiel.random_sim_test(
        pyspiel.load_game(f"spieltisch_{name}"), num_sims=1, serialize=True, verbose=False
    )


@pytest.mark.parametrize("name", GAMES)
def test_every_option_is_a_parameter_that_survives_the_games_string(name):
    box = spieltisch.load(name).box
    specified = pyspiel.load_game(f"spieltisch_{name}").get_type().parameter_specification
    assert {*box.options_schema().model_fields, "pack"} <= set(specified)
    for options in box.trials()[-4:]:
        assert pyspiel.load_game(str(openspiel.load(name, **options))).game is spieltisch.load(
            name, **options
        )


def test_a_list_is_written_with_semicolons():
    types = ["collapse", "red-cross", "reinforcements", "bayonet", "charge", "prisoner-of-war", "orders"]
    game = pyspiel.load_game("spieltisch_topoum", {"deck": "; ".join(types)})
    assert game.game.options["deck"] == types
    assert game.get_parameters()["deck"] == ";".join(types)


@pytest.mark.parametrize("file", ["my pack (a=1, b;2).toml", "a%2Cb.toml", "2024", "true", "[größe]"])
def test_a_packs_path_may_hold_anything(file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / file).write_text('game = "havalandi"\nformat = 1\nname = "Mine"\nextends = "builtin"\n')
    for game in (
        pyspiel.load_game("spieltisch_havalandi", {"pack": file}),
        openspiel.load("havalandi", file),
    ):
        text = pyspiel.serialize_game_and_state(game, game.new_initial_state())
        assert pyspiel.deserialize_game_and_state(text)[0].game.pack["name"] == "Mine"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("havalandi(players=5)", "2 to 4 players"),
        ("havalandi(cards=edge)", "two different end cards"),
        ("havalandi(cards=[edge)", "one;two"),
        ("topoum(pack=absent.toml)", "absent.toml"),
    ],
)
def test_a_bad_parameter_gets_our_message(name, cause):
    with pytest.raises(spieltisch.Error, match=cause):
        pyspiel.load_game(f"spieltisch_{name}")


def test_the_types_say_what_the_games_are():
    kinds = {name: openspiel.load(name).get_type() for name in GAMES}
    hidden = [name for name in GAMES if kinds[name].information == Kind.Information.IMPERFECT_INFORMATION]
    assert hidden == ["pirates", "topoum"]
    assert {kind.chance_mode for kind in kinds.values()} == {Kind.ChanceMode.EXPLICIT_STOCHASTIC}
    assert {kind.utility for kind in kinds.values()} == {Kind.Utility.ZERO_SUM}
    solo = openspiel.load("pirates", players=1)
    assert (solo.num_players(), solo.get_type().utility) == (1, Kind.Utility.GENERAL_SUM)


def test_returns_are_the_win():
    def returns(*cards):
        game = openspiel.load("whisper", players=len(cards) // 2)
        plays = [*cards[::2], *cards[1::2]]
        return state_after(
            game, *(f"draw {card}" for card in cards), *(f"play {card}" for card in plays)
        ).returns()

    assert returns(1, 2, 3, 4) == [-1, 1]
    assert returns(7, 8, 1, 2, 3, 4) == [1, -0.5, -0.5]
    solo = random_game(openspiel.load("pirates", players=1))
    assert (solo.position.winners, solo.returns()) == ([1], [-1])


def test_winners_share():
    game = openspiel.load("whisper", players=3)
    state = game.new_initial_state()
    over = {"game": "whisper", "hands": [[]] * 3, "played": [1, 2, 3, 4, 5, 6], "scores": [4, 4, 1]}
    state.trail.state = game.game.position(over)
    assert state.returns() == [0.25, 0.25, -0.5]


def test_an_illegal_action_changes_nothing():
    state = state_after(openspiel.load("whisper"), "draw 1")
    before = state.serialize()
    with pytest.raises(spieltisch.IllegalMove, match="draw 1"):
        state.apply_action(state.history()[0])
    assert state.serialize() == before


@pytest.mark.parametrize("name", GAMES)
def test_copies_are_whole_and_independent(name):
    game = openspiel.load(name)
    state = random_game(game, but_last=30)

    def whole(state):
        return state.position.dump(), state.history(), state.information_state_string(1)

    before = whole(state)
    restored = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))[1]
    for twin in (state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state)), restored):
        assert whole(twin) == before
        twin.apply_action(twin.legal_actions()[0])
        assert whole(twin)[2].startswith(before[2] + "\n")
        assert whole(state) == before


def test_a_pickle_loads_in_a_process_that_has_imported_nothing():
    state = random_game(openspiel.load("topoum", players=3), but_last=50)
    code = "import pickle, sys; s = pickle.load(sys.stdin.buffer); print(s.get_game(), s.legal_actions())"
    done = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(state), capture_output=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.decode().strip() == f"{state.get_game()} {state.legal_actions()}"


@pytest.mark.parametrize("name", GAMES)
def test_the_tensor_is_the_observers(name):
    game = openspiel.load(name)
    state, observer = random_game(game, but_last=30), game.game.box.observer(game.game)
    expected = np.array(list(observer.observe(state.position, 1)), np.float32)
    assert np.array_equal(state.observation_tensor(1), expected)
    assert list(make_observation(game).dict) == [field.name for field in observer.fields]


def python_mcts(game):
    rng = np.random.RandomState(1)
    return mcts.MCTSBot(game, 2, 3, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)


def native_mcts(game):
    return pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(1, 1), 2, 3, 100, False, 1, False)


def python_ismcts(game):
    rng, deals = np.random.RandomState(1), random.Random(1)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 3, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, deals.random))
    return bot


@pytest.mark.parametrize("make", [python_mcts, native_mcts, python_ismcts])
@pytest.mark.parametrize("name", GAMES)
def test_openspiels_search_plays_a_whole_game_against_our_bot(name, make):
    game = openspiel.load(name, as_imperfect=make is python_ismcts)
    bots, rng = [make(game), SpielBot(spieltisch.bot("easy", seed=1))], np.random.RandomState(1)
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            actions, odds = zip(*state.chance_outcomes(), strict=True)
            assert actions[-1] < game.max_chance_outcomes()
            state.apply_action(rng.choice(actions, p=odds))
        else:
            state.apply_action(bots[state.current_player()].step(state))
    record = spieltisch.Record.of(game.game, [game.game.texts[action] for action in state.history()])
    assert record.replay().winners == [seat for seat in (0, 1) if state.returns()[seat] >= 0]


def test_our_bots_play_in_both_of_openspiels_loops():
    game = openspiel.load("havalandi")
    bots = [SpielBot(spieltisch.bot("medium", seed=1, iterations=5)), pyspiel.make_uniform_random_bot(1, 1)]
    assert pyspiel.evaluate_bots(game.new_initial_state(), bots, 1) == [1, -1]
    assert evaluate_bots.evaluate_bots(game.new_initial_state(), bots, np.random.RandomState(1)) == [1, -1]


class FirstMove:
    def choose(self, state):
        return state.moves()[0]


def test_a_wrapped_agent_may_answer_with_text_and_is_copied():
    state, bot = (
        state_after(openspiel.load("whisper"), "draw 1", "draw 2", "draw 3", "draw 4"),
        SpielBot(FirstMove()),
    )
    for each in (bot, copy.deepcopy(bot), pickle.loads(pickle.dumps(bot))):
        assert each.step(state) == state.legal_actions()[0]


def test_the_native_bots_still_play_openspiels_own_games():
    game = pyspiel.load_game("kuhn_poker")
    state = game.new_initial_state().child(0).child(1)
    searcher = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 2, 5)
    assert {native_mcts(game).step(state), searcher.step(state)} <= set(state.legal_actions())
    with pytest.raises(spieltisch.BadOption, match=r"algorithms\.ismcts"):
        searcher.step(state_after(openspiel.load("whisper"), "draw 1", "draw 2", "draw 3", "draw 4"))


def test_a_missing_extra_gets_the_install_command():
    code = "import sys; sys.modules['pyspiel'] = None; import spieltisch.adapters.openspiel"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert 'pip install ".[research]"' in said


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("havalandi", {"handicap": [0, 5]}),
        ("topoum", {"handicap": "even"}),
        ("pirates", {"players": 1, "handicap": [5]}),
    ],
)
def test_a_handicap_is_a_parameter_that_keeps_its_numbers(name, options):
    game, own = openspiel.load(name, **options), spieltisch.load(name, **options)
    assert "even" not in str(game)
    for twin in pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game)):
        assert twin.game.options == own.options
    assert "handicap" not in str(openspiel.load(name))


def test_asking_for_an_information_state_tensor_is_explained():
    game = openspiel.load("havalandi")
    for ask in (
        lambda: game.new_initial_state().clone().information_state_tensor(0),
        game.information_state_tensor_shape,
        game.information_state_tensor_size,
    ):
        with pytest.raises(spieltisch.BadOption, match="no information-state tensor"):
            ask()
