"""Self-play data, and resuming a folder of shards."""

import random
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

import spieltisch
from spieltisch import CHANCE
from spieltisch.lab.arena import Level
from spieltisch.lab.selfplay.rows import SelfPlay, unpack_table
from spieltisch.lab.selfplay.shards import open_shards
from tests.support.commands import assert_refused, run

QUICK = ["--iterations", 1, "--jobs", 1]


@pytest.mark.parametrize(
    ("name", "players"), [("havalandi", 2), ("pirates", 1), ("topoum", 3), ("whisper", 2)]
)
def test_the_rows_are_those_of_one_legal_game(name, players):
    game = spieltisch.load(name, players=players)
    rows = unpack_table(SelfPlay(game, Level("hard", iterations=3), seed=4).play(7)).to_pylist()
    # The game again, from its seed.
    state, luck, by_ply, ply = (
        game.start(),
        random.Random("selfplay 4 7"),
        {row["ply"]: row for row in rows},
        0,
    )
    for _ in range(players):
        luck.getrandbits(63)
    while state.actor != spieltisch.OVER:
        if state.actor == CHANCE or len(state.actions()) == 1:
            state.apply(state.sample(luck) if state.actor == CHANCE else state.actions()[0])
        else:
            row = by_ply.pop(ply)
            seen = np.array(memoryview(game.box.observer(game).observe(state, state.actor)), np.float32)
            assert (row["game"], row["seat"], row["observation"]) == (7, state.actor, seen.tolist())
            assert np.flatnonzero(row["mask"]).tolist() == state.actions()
            assert row["action"] in np.flatnonzero(row["visits"])
            assert set(np.flatnonzero(row["visits"])) <= set(state.actions())
            assert game.texts[row["action"]] == row["move"]
            state.apply(row["action"])
        ply += 1
    assert not by_ply
    for row in rows:
        assert row["scores"] == state.scores
        assert row["outcome"] == pytest.approx((row["seat"] in state.winners) / len(state.winners))


def test_the_search_visits_its_favourite_most():
    rows = unpack_table(
        SelfPlay(spieltisch.load("topoum"), Level("medium", iterations=400)).play(0)
    ).to_pylist()
    searched = [row for row in rows if max(row["visits"]) > 10]
    assert sum(np.argmax(row["visits"]) == row["action"] for row in searched) > len(searched) / 2 > 5


def selfplay(folder, games, *more):
    return run("selfplay", "havalandi", "--out", folder, "--games", games, "--shard-games", 2, *more)


def test_it_resumes_and_fills_gaps_with_the_same_games(tmp_path):
    selfplay(tmp_path / "whole", 7, "--iterations", 1, "--jobs", 2)
    folder = tmp_path / "in Stücken"
    selfplay(folder, 5, *QUICK)
    (folder / "games-000000002-000000003.parquet").unlink()
    (folder / "_draft").write_bytes(b"PAR1 cut off")
    assert "holds 7 of 7 games; 4 are new" in selfplay(folder, 7, *QUICK).stdout
    assert pq.read_table(folder).equals(pq.read_table(tmp_path / "whole"))
    assert "0 are new" in selfplay(folder, 3, *QUICK).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends signals")
def test_neither_ctrl_c_nor_a_kill_loses_or_repeats_a_game(tmp_path):
    command = [
        sys.executable,
        "-m",
        "spieltisch",
        "selfplay",
        "havalandi",
        "--out",
        tmp_path,
        "--bot",
        "random",
    ]
    command += ["--shard-games", "7", "--jobs", "1"]
    listen = partial(signal.signal, signal.SIGINT, signal.default_int_handler)
    for stop, status in ((signal.SIGKILL, -9), (signal.SIGINT, 130)):
        before = len(list(tmp_path.glob("*.parquet")))
        with subprocess.Popen([*command, "--games", "100000"], preexec_fn=listen) as process:
            while len(list(tmp_path.glob("*.parquet"))) < before + 2:
                assert process.poll() is None
                time.sleep(0.02)
            process.send_signal(stop)
        assert process.returncode == status
    games = max(pq.read_table(tmp_path, columns=["game"])["game"].to_pylist()) + 10
    subprocess.run([*command, "--games", str(games)], check=True)
    rows = pq.read_table(tmp_path, columns=["game", "ply"]).to_pylist()
    assert len({(row["game"], row["ply"]) for row in rows}) == len(rows)
    assert {row["game"] for row in rows} == set(range(games))


def test_a_folder_takes_only_games_that_belong_together(tmp_path):
    selfplay(tmp_path, 1, *QUICK)
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert_refused(selfplay(tmp_path, 2, *QUICK, "--option", "side=B"), "side 'A', not 'B'")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert_refused(selfplay(tmp_path / "_lock", 2, *QUICK), "it is a file")
    (tmp_path / "_selfplay.json").unlink()
    assert_refused(selfplay(tmp_path, 2, *QUICK), "other Parquet files")


def test_two_runs_cannot_share_a_folder(tmp_path):
    with open_shards(tmp_path, {}, None, 1):
        assert_refused(selfplay(tmp_path, 1, *QUICK), "Another self-play")


@pytest.mark.skipif(sys.platform == "win32", reason="no name has a colon there")
def test_a_folder_is_never_read_as_an_address(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    work = SelfPlay(spieltisch.load("havalandi"), Level("random"))
    with open_shards(Path("run-12:30"), {}, work.schema(), 1) as shards:
        shards.add(0, unpack_table(work.play(0)))
    assert set(pq.read_table(tmp_path / "run-12:30")["game"].to_pylist()) == {0}
