"""Self-play with a user's own search, its games as records, and a turn of the learning loop."""

import json
import math

import numpy as np
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

import spieltisch
from spieltisch.cli import app
from spieltisch.lab.agents import AgentFailed, Factory
from spieltisch.lab.search_results import search_result
from spieltisch.lab.selfplay.replaying import read_records
from spieltisch.lab.selfplay.rows import SelfPlay, unpack_table
from tests.lab.own_agents import Thinker

THINKER = "tests.lab.own_agents:Thinker"


def command(*arguments):
    return CliRunner().invoke(app, [*map(str, arguments), "--jobs", "1"], catch_exceptions=False).stdout


def rows_of(entrant):
    return unpack_table(SelfPlay(spieltisch.load("havalandi"), entrant).play(0)).slice(0, 5).to_pylist()


@pytest.mark.parametrize(
    "entrant",
    [
        *(Factory(THINKER, settings={"form": form}) for form in ("ids", "texts", "arrays")),
        lambda seed: Thinker(),
    ],
)
def test_an_agents_own_visits_and_values_are_stored(entrant):
    for row in rows_of(entrant):
        first, *_, last = np.flatnonzero(row["mask"])
        assert (row["visits"][first], row["visits"][last], sum(row["visits"])) == (7, 3, 10)
        assert (row["values"][first], np.flatnonzero(row["has_value"]).tolist()) == (-2.5, [first])


def test_a_think_that_is_no_search_leaves_the_move_to_choose():
    with pytest.warns(UserWarning, match="no `action`"):
        rows = rows_of(Factory(THINKER, settings={"form": "unrelated"}))
    assert {(sum(row["visits"]), sum(row["has_value"])) for row in rows} == {(1, 0)}


@pytest.mark.parametrize(
    ("form", "words"),
    [("illegal", "illegal move: .*roll 6"), ("short", "array of 473: there are 2"), ("shares", "not 0.5")],
)
def test_a_bad_search_result_names_the_agent_and_the_cause(form, words):
    with pytest.raises(AgentFailed, match=f"{THINKER}:form={form} failed: `visits` .*{words}"):
        rows_of(Factory(THINKER, settings={"form": form}))


def test_no_infinite_value_is_stored():
    state = spieltisch.load("havalandi", cards=["edge", "fleet"]).start()
    state.play("roll 4")
    first, second, *_ = state.actions()
    thought = {"action": first, "values": {first: -math.inf, second: 2}}
    assert search_result(state, thought).values == {second: 2}
    assert search_result(state, {"action": first, "values": {first: math.inf}}).values == {}


def test_both_kinds_of_folder_replay_to_the_same_games(tmp_path):
    selfplay = ["selfplay", "topoum", "--bot", "random", "--games", 2, "--option", "players=3"]
    command(*selfplay, "--out", tmp_path / "rows")
    command(*selfplay, "--out", tmp_path / "whole", "--whole-games")
    records = list(read_records(tmp_path / "rows"))
    assert records == list(read_records(tmp_path / "whole"))
    assert [record.replay().actor for record in records] == [spieltisch.OVER] * 2
    columns = ["game", "ply", "move", "scores"]
    for row in pq.read_table(tmp_path / "rows", columns=columns).to_pylist():
        record = records[row["game"]]
        assert (record.moves[row["ply"]], record.scores) == (row["move"], row["scores"])


def test_a_folder_takes_only_one_setting_of_an_agent(tmp_path):
    selfplay = ["selfplay", "havalandi", "--out", tmp_path, "--games", 1, "--bot"]
    command(*selfplay, f"{THINKER}:checkpoint=a")
    with pytest.raises(spieltisch.BadOption, match=r"checkpoint=a', not .*checkpoint=b'"):
        command(*selfplay, f"{THINKER}:checkpoint=b")


def test_the_example_plays_trains_and_compares(tmp_path):
    pytest.importorskip("torch")
    from examples.learning_loop import train

    first, second, one, two = (str(tmp_path / name) for name in ("first", "second", "one.pt", "two.pt"))
    agent = "examples.learning_loop:agent:iterations=4:checkpoint="
    command("selfplay", "havalandi", "--games", 1, "--iterations", 1, "--out", first)
    train(first, one, epochs=1)
    command("selfplay", "havalandi", "--games", 1, "--bot", agent + one, "--out", second)
    assert {sum(visits) for visits in pq.read_table(second)["visits"].to_pylist()} == {4}
    train(second, two, start=one, epochs=1)
    result = command("arena", "havalandi", "--games", 1, "--json", "--bots", f"{agent}{one},{agent}{two}")
    assert sum(bot["wins"] for bot in json.loads(result)["bots"]) == 1


def test_the_example_learns_the_moves_of_a_bot_that_has_no_values(tmp_path, capsys):
    pytest.importorskip("torch")
    from examples.learning_loop import train

    command("selfplay", "havalandi", "--games", 1, "--bot", "easy", "--out", tmp_path / "data")
    train(str(tmp_path / "data"), str(tmp_path / "one.pt"), epochs=1)
    # An untrained network guesses evenly: at worst among all moves, and between winning and losing.
    loss = float(capsys.readouterr().out.split()[-1])
    assert loss < math.log(spieltisch.load("havalandi").action_count) + math.log(2)
