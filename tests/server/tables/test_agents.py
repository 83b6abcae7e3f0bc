"""A user's own agents at the table."""

import json
import sys

import pytest
from fastapi.testclient import TestClient

from spieltisch.cli import main
from spieltisch.core.records import Record
from spieltisch.lab.agents import Factory
from spieltisch.server.app import create_app
from spieltisch.server.roster import Roster
from spieltisch.server.tables import bots
from spieltisch.server.timing import Timing
from tests.server.support.agents import OVERRUN
from tests.server.support.client import ANN, BEN, TableClient, app_client, kinds, refusal
from tests.server.support.databases import sql
from tests.server.support.records import post_record

AGENTS = "tests.server.support.agents"
ADA = {"bot": "Ada"}


@pytest.fixture(autouse=True)
def notes(tmp_path, monkeypatch):
    monkeypatch.setenv("AGENT_NOTES", str(tmp_path))
    # A busy machine must not look like an agent that cannot be interrupted.
    monkeypatch.setattr(bots, "GRACE_SECONDS", 60)
    return lambda name: (tmp_path / name).read_text().splitlines()


def client_with_agent(data, factory, **timing):
    roster = Roster([("Ada", Factory(f"{AGENTS}:{factory}")), ("Mole", Factory(f"{AGENTS}:only_topoum"))])
    return TestClient(create_app(data, Timing(pace=0, thinking=0.002, **timing), roster=roster))


def pass_to_the_agent(table):
    table.play(0, "pass")
    return table.until(lambda seen: seen["actor"] == 0)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([f"={AGENTS}:first"], "cannot be called ''"),
        ([f"{'x' * 25}={AGENTS}:first"], "1 to 24"),
        ([f"a:b={AGENTS}:first"], "cannot be called 'a:b'"),
        ([f"Hard={AGENTS}:first"], "built-in"),
        ([f"Ada={AGENTS}:first", f"ada={AGENTS}:broken"], "Two bots"),
        ([f"{AGENTS}:first"], "NAME=package.module:factory"),
        (["Ada=hard"], "NAME=package.module:factory"),
        (["Ada=no_such_module:make"], "No module named 'no_such_module'"),
        ([f"Ada={AGENTS}:second"], "no attribute 'second'"),
        ([f"Ada={AGENTS}:only_chess"], "names no game: 'chess'"),
    ],
)
def test_a_bad_bot_is_refused_at_the_start(tmp_path, monkeypatch, capsys, flags, cause):
    bots = [word for flag in flags for word in ("--bot", flag)]
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "argv", ["spieltisch", "--port", "0", "--data", str(tmp_path / "data"), *bots])
    with pytest.raises(SystemExit) as stopped:
        main()
    assert stopped.value.code == 2
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "data").exists()


def test_an_agent_takes_seats_by_its_name(tmp_path):
    with client_with_agent(tmp_path, "first") as client:
        table = TableClient(client, "whisper", [ANN, {"bot": " ADA "}, BEN])
        assert table.as_host("seats/2/bot", bot="ada").status_code == 200
        table.tokens[2] = None
        assert "agent-failed" not in kinds(table.play_out())
        record = table.record().json()
        assert record["seats"] == [ANN, ADA, BEN | ADA]
        assert AGENTS not in json.dumps([record, sql(tmp_path, "select * from seats, notices")])
        rematch = table.as_host("rematch").json()["id"]
        assert client.get(f"/api/tables/{rematch}").json()["seats"] == [ANN, ADA, ADA]
        again = client.post(f"{table.path}/play-on", json={"at": 0, "seat": 2, "bot": "ada"})
        assert again.json()["seats"][:2] == [ADA, ADA]


def test_games_limits_where_an_agent_is_offered(tmp_path):
    with client_with_agent(tmp_path, "first") as client:
        assert 'value="Mole"' in client.get("/games/topoum/new").text
        assert 'value="Mole"' not in client.get("/games/havalandi/new").text
        wanted = {"game": "relay", "seats": [ANN, {"bot": "mole"}]}
        assert "plays only topoum" in refusal(client.post("/api/tables", json=wanted), 422)
        assert "plays only topoum" in refusal(TableClient(client).as_host("seats/1/bot", bot="Mole"), 422)


def test_an_agent_is_made_once_may_take_long_over_it_and_sees_no_secrets(tmp_path, notes):
    with client_with_agent(tmp_path, "slow_loading", overrun=OVERRUN) as client:
        table = TableClient(client, "topoum", [ANN, ADA])
        while not (tmp_path / "chosen").exists() or len(notes("chosen")) < 6:
            table.play(0, table.until(lambda seen: seen["actor"] == 0, 0)["moves"][0])
            table.until(lambda seen: seen["actor"] == 0)
        record = client.portal.call(client.portal.call(client.app.state.tables.get, table.id).whole_record)
    assert len(notes("made")) == 1
    state, truths, moves = record.load().start(), [], []
    for move in record.moves:
        if state.actor == 1 and len(state.actions()) > 1:
            truths.append(state.clone())
            moves.append(move)
        state.play(move)
    assert moves == notes("chosen")
    shown = [state.game.position(json.loads(line)) for line in notes("seen")]
    assert [each.view(1) for each in shown] == [each.view(1) for each in truths]
    assert [each.view(0) for each in shown] != [each.view(0) for each in truths]


@pytest.mark.parametrize(
    ("factory", "causes"),
    [
        ("raising", ["ValueError: my secret weights", "Traceback", "in raise_error"]),
        ("broken", ["illegal move: 'fly away'"]),
        ("slow", ["no answer in 0.5 seconds", "in sleep_for_ever"]),
        ("uninterruptible", ["no answer in 0.5 seconds"]),
        ("exiting", ["its process ended"]),
    ],
)
def test_a_failure_is_logged_saved_and_told_and_the_game_goes_on(
    tmp_path, caplog, monkeypatch, factory, causes
):
    if factory == "uninterruptible":
        monkeypatch.setattr(bots, "GRACE_SECONDS", 0)
    with client_with_agent(
        tmp_path, factory, overrun=OVERRUN if factory in ("slow", "uninterruptible") else 60
    ) as client:
        table = TableClient(client, seats=[ANN, ADA], options={"simple": [1]})
        seen = pass_to_the_agent(table)
    (told,) = [entry for entry in seen["log"] if entry["kind"] == "agent-failed"]
    assert (told["seat"], told["facts"]) == (1, ADA)
    assert not any(cause in json.dumps(seen) for cause in causes)
    (path,) = (tmp_path / "agent-failures").iterdir()
    assert Record.read(path).replay().actor == 1
    assert all(word in caplog.text for word in ["The bot Ada failed", table.id, str(path), *causes])
    with client_with_agent(tmp_path, "first") as table.client:
        assert table.see() == seen
        table.client.delete(table.path, headers=table.host)
    assert not path.exists()


@pytest.mark.parametrize(("factory", "loading"), [("raising", 60), ("never_loading", OVERRUN)])
def test_a_failure_does_not_call_the_factory_again(tmp_path, notes, factory, loading):
    with client_with_agent(tmp_path, factory, loading=loading) as client:
        table = TableClient(client, seats=[ANN, ADA], options={"simple": [1]})
        pass_to_the_agent(table)
        assert kinds(pass_to_the_agent(table)).count("agent-failed") == 2
    assert len(notes("made")) == 1


def test_a_table_goes_on_without_its_agent_until_that_is_back(tmp_path):
    with client_with_agent(tmp_path, "first") as client:
        table = TableClient(client, seats=[ANN, ADA], options={"simple": [1]})
    with app_client(tmp_path) as table.client:
        assert "no longer offers Ada" in table.see()["log"][-1]["text"]
        seen = pass_to_the_agent(table)
    with app_client(tmp_path) as table.client:
        assert table.see() == seen
    with client_with_agent(tmp_path, "first") as table.client:
        assert kinds(table.see())[-1] == "agent-back"


def test_nothing_from_outside_names_code(tmp_path, monkeypatch):
    trace, code = tmp_path / "imported", "telltale:make"
    (tmp_path / "telltale.py").write_text(f"open({str(trace)!r}, 'w').close()\nmake = print\n")
    monkeypatch.syspath_prepend(tmp_path)
    with client_with_agent(tmp_path, "first") as client:
        table = TableClient(client, "whisper", [ANN, ADA])
        for bot in (code, f"Ada={code}", f"{AGENTS}:first"):
            wanted = {"game": "whisper", "seats": [ANN, {"bot": bot}]}
            assert "There is no bot" in refusal(client.post("/api/tables", json=wanted), 422)
            refusal(table.as_host("seats/0/bot", bot=bot), 422)
        table.play_out()
        record = table.record().json() | {"seats": [ANN, {"bot": code}]}
        upload = f"/api/records/{post_record(client, record).json()['id']}"
        refusal(client.post(f"{upload}/play-on", json={"at": 0, "seat": 0, "bot": code}), 422)
        pack = f'game = "havalandi"\nformat = 1\nname = "{code}"\nextends = "{code}"\nbot = "{code}"'
        assert client.post("/api/packs", content=pack).status_code == 422
        stored = TableClient(client, seats=[ANN, ADA], options={"simple": [1]})
    sql(tmp_path, "update seats set bot = ? where bot is not null", code)
    with client_with_agent(tmp_path, "first") as stored.client:
        assert "agent-missing" in kinds(pass_to_the_agent(stored))
    assert not trace.exists()
    Factory(code)
    del sys.modules["telltale"]
    assert trace.exists()


def test_a_rematch_with_an_agent_keeps_the_revision_of_the_rules(tmp_path):
    with client_with_agent(tmp_path, "first") as client:
        table = TableClient(client, "havalandi", seats=[ANN, ADA], rules=1)
        table.play_out()
        rematch = table.as_host("rematch").json()["id"]
        assert client.get(f"/api/tables/{rematch}/record").json()["rules"] == 1
