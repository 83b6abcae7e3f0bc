"""The tiny game as another package would ship it: a module and an entry point, and nothing else."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.support import whisper

ADAPTERS = """
import pyspiel
from pettingzoo.test import api_test, seed_test

import spieltisch.adapters.openspiel
from spieltisch.adapters.pettingzoo import env

api_test(env("whisper", players=3), num_cycles=30)
seed_test(lambda: env("whisper"), num_cycles=30)
game = pyspiel.load_game("spieltisch_whisper(players=3)")
pyspiel.random_sim_test(game, num_sims=3, serialize=True, verbose=False)
print(game.new_initial_state())
"""


def install(folder, name, entry_point):
    about = folder / f"{name}_game-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}-game\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(f"[spieltisch.games]\n{name} = {entry_point}\n")


@pytest.fixture
def site(tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    shutil.copy(whisper.__file__, site / "whisper_game.py")
    install(site, "whisper", "whisper_game:BOX")
    return site


def python(site, *arguments):
    path = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, *arguments],
        capture_output=True,
        text=True,
        cwd=site.parent,
        env=os.environ | {"PYTHONPATH": path},
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_arena_plays_it_in_two_processes(site):
    command = "arena whisper --bots hard,random --games 40 --iterations 10 --jobs 2 --json"
    found = json.loads(python(site, "-m", "spieltisch", *command.split()).stdout)
    assert [bot["name"] for bot in found["bots"]] == ["hard", "random"]
    assert found["games"] == sum(bot["wins"] for bot in found["bots"]) == 40


def test_balance_reports_on_it(site):
    python(site, "-m", "spieltisch", "balance", "whisper", "--games", "20", "--jobs", "1", "--out", "a.html")
    assert "Whisper" in (site.parent / "a.html").read_text("utf-8")


def test_both_adapters_offer_it_even_beside_a_broken_game(site):
    install(site, "broken", "no_such_module:BOX")
    done = python(site, "-c", ADAPTERS)
    assert "Whisper: chance to move" in done.stdout
    assert "The game broken is not registered with OpenSpiel" in done.stderr
