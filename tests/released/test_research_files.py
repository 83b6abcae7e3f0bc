"""The pickles and self-play folders that releases wrote still work. tools/pin_research_files.py pins them."""

import json
import lzma
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

import spieltisch

FOLDERS = sorted((Path(__file__).parent / "research_files").glob("*/*/"))

pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda each: f"{each.parent.name}-{each.name}")


def test_a_pickled_state_plays_on_to_the_same_end(folder):
    state = pickle.loads(lzma.decompress((folder / "state.pickle.xz").read_bytes()))
    rest = json.loads((folder / "rest_of_game.json").read_bytes())
    assert sorted(state.moves()) == sorted(rest["legal"])
    for move in rest["moves"]:
        state.play(move)
    assert state.actor == spieltisch.OVER
    assert list(state.scores) == rest["scores"]


def test_self_play_resumes(folder, tmp_path):
    out = shutil.copytree(folder / "selfplay", tmp_path / "selfplay")
    released = pq.read_table(out)
    command = ["selfplay", folder.name, "--games", "2", "--bot", "random", "--jobs", "1", "--out", out]
    done = subprocess.run([sys.executable, "-m", "spieltisch", *command], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "holds 2 of 2 games; 1 is new." in done.stdout
    assert pq.read_table(out, filters=[("game", "=", 0)]).equals(released)
    assert pq.read_table(out, filters=[("game", "=", 1)]).num_rows > 0
    assert all(pq.read_schema(shard).equals(released.schema) for shard in out.glob("*.parquet"))
