"""The compiled and the interpreted build."""

import json
import os

import pytest

import spieltisch
from tests.support.commands import SOURCE, run_python

pytestmark = pytest.mark.engine


GAMES = """
import json, random, spieltisch
from spieltisch.core.registry import box_named

ends = []
for name in spieltisch.game_names():
    for seed, options in enumerate(box_named(name).trials()):
        state, rng = spieltisch.load(name, **options).start(), random.Random(seed)
        bots = [spieltisch.bot(level, seed=seed, iterations=4) for level in ("easy", "hard", "random")]
        while state.actor == spieltisch.CHANCE or rng.random() < 0.8:
            chance = state.actor == spieltisch.CHANCE
            state.apply(state.sample(rng) if chance else rng.choice(bots).choose(state))
        state = state.resample(0, rng)
        ends.append([state.playout(seed), state.dump()])
print(json.dumps([spieltisch.COMPILED, ends]))
"""


def test_the_build_is_the_one_that_was_asked_for():
    expected = os.environ.get("SPIELTISCH_EXPECTED_BUILD")
    if expected is None:
        pytest.skip("./check names the build")
    assert (
        f"({expected})"
        in run_python("import sys; sys.argv[1:] = ['--version']; import spieltisch.cli as c; c.main()").stdout
    )
    assert spieltisch.COMPILED is (expected == "compiled")


@pytest.mark.skipif(not spieltisch.COMPILED, reason="needs the compiled build to compare with")
def test_both_builds_play_the_same_games():
    compiled, interpreted = (
        json.loads(run.stdout) for run in (run_python(GAMES), run_python(GAMES, PYTHONPATH=str(SOURCE)))
    )
    assert (compiled[0], interpreted[0]) == (True, False)
    assert compiled[1] == interpreted[1]


def test_the_interpreted_build_says_so_once():
    said = run_python(
        "import spieltisch; spieltisch.load('havalandi'); spieltisch.load('havalandi', players=3)"
    ).stderr
    assert said.count("interpreted") == (0 if spieltisch.COMPILED else 1)


def test_the_engines_load_no_web_or_array_library():
    code = "import sys, spieltisch as s; [s.load(name) for name in s.game_names()]; print(*sys.modules)"
    loaded = set(run_python(code).stdout.split())
    assert not loaded & {"fastapi", "starlette", "uvicorn", "jinja2", "sqlalchemy", "numpy", "typer"}
