"""Users' own agents on the command line."""

import json
import textwrap

import pytest

import spieltisch
from spieltisch import Record
from tests.support.commands import assert_refused, run

AGENTS = """
import os, random

class First:
    def choose(self, state):
        return state.actions()[0]

def by_text(seed):
    assert 0 <= seed < 2**32
    print("Loading the model")
    rng = random.Random(seed)
    return lambda state: rng.choice(state.moves()).upper()

def budgeted(seed, iterations):
    import spieltisch
    return spieltisch.bot("hard", seed, iterations=iterations)

def meddling():
    def choose(state):
        action = state.actions()[0]
        state.playout(1)
        return action
    return choose

def clumsy():
    calls = []
    def choose(state):
        calls.append(state)
        return state.actions()[0] if len(calls) < 3 else 1 / 0
    return choose

games = []

def tiring():
    games.append(None)
    return First() if len(games) <= 6 else silent()

def cheating():
    return lambda state: "roll 6"

def silent():
    return lambda state: None

def forgetful():
    First()

def direct(state):
    return state.actions()[0]

def unmade():
    raise FileNotFoundError("model.zip")

def dying():
    os._exit(1)

WEIGHTS = 3
"""


@pytest.fixture(autouse=True)
def agents(tmp_path, monkeypatch):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "Agents.py").write_text(textwrap.dedent(AGENTS))
    monkeypatch.chdir(tmp_path)


def arena(bots, *more):
    return run("arena", "havalandi", "--bots", bots, "--games", 2, "--json", *more)


def test_an_agent_plays_in_other_processes_with_its_name_a_small_seed_and_prints_on_stderr():
    result = json.loads(
        arena("mine.Agents:budgeted, mine.Agents:by_text", "--iterations", 2, "--jobs", 2).stdout
    )
    assert [(bot["name"], bot["wins"]) for bot in result["bots"]] == [
        ("mine.Agents:budgeted", 2),
        ("mine.Agents:by_text", 0),
    ]


def test_an_agent_cannot_change_the_game():
    honest, meddling = (
        json.loads(arena(f"mine.Agents:{name},random", "--jobs", 1).stdout) for name in ("First", "meddling")
    )
    assert [bot["mean_score"] for bot in honest["bots"]] == [bot["mean_score"] for bot in meddling["bots"]]


def test_an_agent_sees_no_secret_of_others(monkeypatch, tmp_path):
    from spieltisch.lab.agents import Factory

    (tmp_path / "peeking.py").write_text(
        "seen = []\ndef agent():\n    return lambda state: seen.append(state.dump()) or state.actions()[0]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    for hidden in ((1, 2), (3, 4)):
        state = spieltisch.load("whisper").start()
        for card in (7, 8, *hidden):
            state.play(f"draw {card}")
        Factory("peeking:agent")(5).choose(state)
    first, second = __import__("peeking").seen
    assert first == second


@pytest.mark.parametrize(
    ("command", "name", "words"),
    [
        (["arena", "--jobs", 2, "--bots"], "clumsy,random", "raised ZeroDivisionError"),
        (["arena", "--jobs", 1, "--bots"], "silent,random", "illegal move: None"),
        (["arena", "--jobs", 1, "--bots"], "forgetful,random", "its factory returned None"),
        (["arena", "--jobs", 1, "--bots"], "direct,random", "'state'. A factory gets at most `seed`"),
        (
            ["balance", "--out", "r.html", "--jobs", 1, "--bot"],
            "cheating",
            "'roll 6'. The legal moves were: ",
        ),
        (["selfplay", "--out", "data", "--jobs", 1, "--bot"], "unmade", "FileNotFoundError: model.zip"),
    ],
)
def test_a_failure_is_reported_by_name_with_the_record(tmp_path, command, name, words):
    result = run(command[0], "havalandi", *command[1:], f"mine.Agents:{name}")
    agent = f"mine.Agents:{name.split(',')[0]}"
    assert (result.returncode, result.stdout) == (2, "")
    assert f"The agent {agent} " in result.stderr
    assert words in result.stderr
    (path,) = tmp_path.glob("agent-failed-*.json")
    assert str(path) in result.stderr
    record = Record.read(path)
    assert record.seats[record.replay().actor].bot == agent


@pytest.mark.parametrize(
    ("command", "finished"),
    [
        (["arena", "--bots", "mine.Agents:tiring,random"], 6),
        (["balance", "--out", "r.html", "--option", "players=2", "--bot", "mine.Agents:tiring"], 3),
    ],
)
def test_the_games_before_a_failure_are_reported(tmp_path, command, finished):
    result = run(*command, "havalandi", "--games", 9, "--jobs", 1, "--json")
    assert (result.returncode, json.loads(result.stdout)["games"]) == (2, finished)
    (path,) = tmp_path.glob("agent-failed-*.json")
    for words in ("The agent mine.Agents:tiring ", str(path), f"stopped after {finished} of 9 games"):
        assert words in result.stderr
    assert (tmp_path / "r.html").is_file() == (command[0] == "balance")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mine.Agent:First", "No module named 'mine.Agent'"),
        ("mine.Agents:Frist", "no attribute 'Frist'"),
        ("mine.Agents:WEIGHTS", "no factory"),
        ("mine.Agents.First", "package.module:factory"),
        ("mine/Agents.py:First", "package.module:factory"),
        ("mine.Agents:dying", "A process died"),
    ],
)
def test_a_wrong_name_gets_a_message(name, words):
    assert_refused(arena(f"{name},random", "--jobs", 2), words)
