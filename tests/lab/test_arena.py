"""The arena: rotated seats, win rates and early ends."""

import json
import os
import signal
import subprocess
import sys
import time
from fractions import Fraction
from functools import partial

import psutil
import pytest

import spieltisch
from spieltisch.lab.arena import Level, Match, Outcome, standings, wilson_interval
from tests.support.commands import assert_refused, run, run_here


class RecordingPlayer:
    """Plays the first legal move, and notes its seat and the first roll that it sees."""

    def __init__(self, notes, seed):
        self.notes, self.fresh = notes, True

    def choose(self, state):
        if self.fresh:
            self.notes.append((state.actor, state.view(None)["cards"]))
        self.fresh = False
        return state.actions()[0]


def test_seats_rotate_and_a_round_shares_its_luck():
    notes = []
    game = spieltisch.load("havalandi", players=3)
    list(Match(game, [partial(RecordingPlayer, notes), Level("random"), Level("random")]).outcomes(12, 1))
    assert [seat for seat, _ in notes] == [0, 1, 2] * 4
    rounds = [{tuple(cards) for _, cards in notes[at : at + 3]} for at in range(0, 12, 3)]
    assert all(len(cards) == 1 for cards in rounds)
    assert len(set.union(*rounds)) > 1


def test_the_interval_is_wilsons():
    # Newcombe's examples of the score method.
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_a_shared_win_counts_in_part():
    half = Fraction(1, 2)
    first, second = standings(["a", "b"], [Outcome(0, (half, half), (5, 5)), Outcome(1, (1, 0), (8, 2))])
    assert (first["wins"], first["mean_score"], second["wins"], second["win_rate"]) == (1.5, 6.5, 0.5, 0.25)


def test_with_iterations_the_result_is_the_same_for_any_jobs():
    command = ["arena", "havalandi", "--bots", "hard, Random", "--games", 4, "--iterations", 2, "--json"]
    command += ["--option", "side=B", "--option", "cards=edge,fleet"]
    alone, shared = (run(*command, "--jobs", jobs).stdout for jobs in (1, 2))
    assert alone == shared
    result = json.loads(alone)
    assert (result["games"], result["options"]) == (
        4,
        {"players": 2, "side": "B", "cards": ["edge", "fleet"]},
    )
    assert [(bot["name"], bot["wins"]) for bot in result["bots"]] == [("hard", 4), ("random", 0)]


def test_one_bot_plays_a_solo_game():
    out = run(
        "arena", "pirates", "--bots", "random", "--games", 2, "--jobs", 1, "--option", "difficulty=3"
    ).stdout
    assert out.splitlines()[0] == "Pirates of Maracaibo, 2 games"
    assert out.splitlines()[2].split()[:3] == ["random", "0", "0.0%"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chess"], "Choose from: havalandi"),
        (["havalandi", "--bots", "hard,esay"], "Choose from: random, easy, medium, advanced, hard"),
        (["havalandi", "--option", "sied=A"], "Choose from: players, handicap, side, cards"),
        (["havalandi", "--option", "side"], "KEY=VALUE"),
        (["havalandi", "--option", "players=3"], "3 players, so name as many bots"),
        (["havalandi", "--seconds", "1", "--iterations", "5"], "not both"),
    ],
)
def test_bad_input_gets_a_message(arguments, words):
    assert_refused(run_here("arena", *arguments), words)


@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
def test_ctrl_c_prints_what_is_finished():
    command = [sys.executable, "-m", "spieltisch", "arena", "havalandi", "--bots", "random,random"]
    command += ["--games", "1000000", "--jobs", "2", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell that runs the tests in the background ignores SIGINT, and its children would inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, start_new_session=True, preexec_fn=listen, **pipes) as process:
        while sum(child.cpu_times().user > 2 for child in psutil.Process(process.pid).children()) < 2:
            assert process.poll() is None
            time.sleep(0.1)
        os.killpg(process.pid, signal.SIGINT)
        out, err = process.communicate(timeout=120)
    result = json.loads(out)
    assert 0 < result["games"] == sum(bot["wins"] for bot in result["bots"]) < 1000000
    assert (process.returncode, "Traceback" in err) == (130, False)


def test_no_process_outlives_a_killed_command(tmp_path):
    (tmp_path / "stuck.py").write_text(
        "import time\ndef agent():\n    print('begun', flush=True)\n    time.sleep(600)\n"
    )
    command = [sys.executable, "-m", "spieltisch", "arena", "havalandi", "--bots", "stuck:agent,easy"]
    with subprocess.Popen([*command, "--jobs", "2"], cwd=tmp_path, stderr=subprocess.PIPE) as process:
        # An interpreted build prints a notice first.
        assert any(b"begun" in line for line in process.stderr)
        process.kill()
        # The pipe ends once the last process that holds it is gone.
        process.communicate(timeout=60)
