"""Training weights from whole games of self-play."""

import json
import math

import numpy as np
import pytest
from librt.vecs import vec

import spieltisch
from spieltisch.core.ai.evaluation import Features, Network
from spieltisch.lab.selfplay.games import read_games
from spieltisch.lab.training.players import evaluation_with
from spieltisch.lab.training.samples import Samples
from tests.support.commands import assert_refused, run, run_here

# PyTorch is large, so only the compiled build's environment has it.
pytest.importorskip("torch")

QUICK = ["--jobs", 1, "--iterations", 1]


def column(*values):
    return np.array(values, np.float32)


def test_targets_blend_later_estimates_and_give_back_what_exploring_cost():
    # A turn's end, a position within the next turn, and two more turns' ends. The game ends at a lead of 8.
    samples = Samples(
        features=None,
        made=column(0, 1, 1, 2),
        ends_turn=column(1, 0, 1, 1),
        given_away=column(0, 3, 0, 0),
        final=column(math.nan, math.nan, math.nan, 8),
    )
    # With the leads already made, these are estimates of 0, 0, 2 and 4.
    targets = samples.targets(column(0, -1, 1, 2), trace=0.5) + samples.made
    assert targets.tolist() == [(2 + (4 + 8) / 2) / 2 + 3, 2 + 3, (4 + 8) / 2, 8]


def test_the_network_that_plays_puts_out_what_the_fitted_one_does():
    from spieltisch.lab.training.model import Learner

    rng = np.random.default_rng(1)
    rows = rng.normal(3, 2, (600, 5)).astype(np.float32)
    wanted = np.abs(rows[:, 1] - rows[:, 2]) + 2 * rows[:, 3]
    samples = Samples(rows, np.zeros(600, np.float32), np.ones(600), np.zeros(600), wanted)
    learner = Learner(samples, seed=1, threads=1)
    errors = [learner.learn([samples], trace=1, rate=0.01) for _ in range(40)]
    assert errors[-1] < errors[0] / 5
    network = Network(learner.weights())
    for row, output in zip(rows[:20], learner.outputs(rows[:20]), strict=True):
        features = Features()
        for value in row:
            features.put(float(value))
        assert network.output(features, vec[float]([0.0] * network.width)) == pytest.approx(output, abs=0.02)


@pytest.mark.parametrize("name", ["havalandi", "pirates", "topoum"])
def test_training_writes_weights_for_the_newest_features(name, tmp_path):
    assert (
        run_here("train", name, "--out", tmp_path, "--games", 4, "--generations", 2, *QUICK).returncode == 0
    )
    weights = json.loads((tmp_path / "weights.json").read_text())
    evaluation = evaluation_with(spieltisch.load(name).box, weights)
    assert (weights["features"], len(weights["inner"])) == list(evaluation.feature_sets().items())[-1]


def test_training_again_plays_no_game_twice_and_gives_the_same_weights(tmp_path):
    command = ["train", "topoum", "--out", tmp_path, "--games", 6, "--generations", 2, *QUICK]
    run_here(*command)
    weights = (tmp_path / "weights.json").read_text()
    written = {path: path.stat().st_mtime_ns for path in tmp_path.glob("*/*.parquet")}
    (tmp_path / "weights.json").unlink()
    run(*command)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.glob("*/*.parquet")} == written
    assert (tmp_path / "weights.json").read_text() == weights


@pytest.mark.parametrize(
    ("name", "key", "value"),
    [("pirates", "players", 1), ("topoum", "expansion", False), ("havalandi", "handicap", [0, 5])],
)
def test_an_option_holds_in_all_games_although_it_rules_out_some_trials(name, key, value, tmp_path):
    flags = ["--option", f"{key}={json.dumps(value)}", "--games", 2, "--generations", 1, *QUICK]
    assert run_here("train", name, "--out", tmp_path, *flags).returncode == 0
    assert [json.loads(each.options)[key] for each in read_games(tmp_path / "generation-001")] == [value] * 2


def test_training_takes_a_pack_without_the_deck_of_a_trial(tmp_path):
    pack = tmp_path / "mine.toml"
    pack.write_text(
        spieltisch.load("topoum").box.builtin_pack().replace("presets.sappers", "presets.mine"), "utf-8"
    )
    flags = ["--option", f"pack={pack}", "--games", 1, "--generations", 1, *QUICK]
    assert run_here("train", "topoum", "--out", tmp_path / "out", *flags).returncode == 0


def test_games_on_both_sides_do_not_count_for_training_on_the_default_side(tmp_path):
    command = ["train", "havalandi", "--out", tmp_path, "--games", 1, "--generations", 1, *QUICK]
    run_here(*command)
    assert_refused(run_here(*command, "--option", "side=A"), "fixed options")


def test_a_resumed_training_that_stops_early_keeps_the_later_weights(tmp_path):
    command = ["train", "havalandi", "--out", tmp_path, "--games", 3, "--generations", 2, *QUICK]
    run_here(*command)
    weights = (tmp_path / "weights.json").read_bytes()
    next(tmp_path.glob("generation-002/*.parquet")).write_bytes(b"damaged")
    assert run_here(*command).returncode == 2
    assert (tmp_path / "weights.json").read_bytes() == weights


def test_training_learns_from_the_whole_games_of_selfplay(tmp_path):
    data, out = tmp_path / "data", tmp_path / "out"
    run_here("selfplay", "havalandi", "--out", data, "--games", 3, "--whole-games", *QUICK)
    for played in read_games(data):
        state = spieltisch.load("havalandi", **json.loads(played.options)).start()
        for action in played.actions:
            state.apply(action)
        assert (state.actor, state.scores) == (spieltisch.OVER, played.scores)
    result = run_here("train", "havalandi", "--out", out, "--data", data, "--games", 0)
    assert (result.returncode, result.stdout.split()[:2]) == (0, ["3", "games:"])
    assert (out / "weights.json").exists()
    assert_refused(
        run_here("train", "topoum", "--out", out, "--data", data), "game 'havalandi', not 'topoum'"
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["havalandi", "--games", 0], "nothing to learn from"),
        (["havalandi", "--data", "no-such-folder"], "holds no whole games"),
    ],
)
def test_bad_training_names_the_cause(arguments, words, tmp_path):
    assert_refused(run_here("train", *arguments, "--out", tmp_path), words)
