"""The real server, in a process of its own."""

import contextlib
import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest
from websockets.sync.client import connect

import spieltisch
from tests.server.support.client import ANN, RANDOM, WAIT_SECONDS, TableClient, eventually, refusal, sql
from tests.support.server_process import running_server

MEGABYTE = 1024 * 1024


@contextlib.contextmanager
def served(data, **settings):
    with (
        running_server(data, games=["tests.server.support.relay"], **settings) as server,
        httpx.Client(base_url=server.url, timeout=WAIT_SECONDS, trust_env=False) as client,
    ):
        yield server, client


def with_a_stuck_bot(server, client):
    """Start a table whose bot hangs, and return the server's child processes once its worker has started."""
    TableClient(client, seats=[RANDOM, ANN], options={"fault": "hang"})
    process = psutil.Process(server.process.pid)
    eventually(lambda: any(child.nice() != process.nice() for child in process.children(recursive=True)))
    return process.children(recursive=True)


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_of_racing_requests_for_one_version_exactly_one_wins(tmp_path):
    with served(tmp_path) as (_, client), ThreadPoolExecutor(6) as threads:
        table = TableClient(client)
        table.play(0, "step")
        rivals = [("moves", {"move": "step"}), ("undo", {}), ("moves", {"move": "lean"})] * 2
        for version in range(2, 12):
            racing = [threads.submit(table.post, call, 0, version=version, **body) for call, body in rivals]
            assert sorted(each.result().status_code for each in racing) == [200, 409, 409, 409, 409, 409]
            assert table.see()["version"] == version + 1


def test_kill_9_loses_no_move_leaves_no_worker_and_bots_carry_on(tmp_path):
    with served(tmp_path, fast=False) as (server, client):
        children = with_a_stuck_bot(server, client)
        bots = TableClient(client, "havalandi", [RANDOM, {"bot": "easy"}], hold=True)
        table = TableClient(client)
        acknowledged = table.play(0, "toss", "step", "lean")
        played = bots.record().json()["moves"]
        server.kill()
        eventually(lambda: all(map(ended, children)))
    with served(tmp_path, port=server.port) as (_, client):
        table.client = bots.client = client
        assert table.see(0) == acknowledged
        assert table.do("undo", 0)["scores"] == [1, 0]
        eventually(lambda: sql(tmp_path, "SELECT due FROM tables WHERE id = ?", bots.id) == [(0,)])
        # A move is on disk a moment before the server tells of it.
        bots.until(lambda seen: seen["over"])
        record = spieltisch.Record.parse(bots.record().content)
        assert record.moves[: len(played)] == played
        assert record.replay().actor == spieltisch.OVER


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C only to a whole console.")
def test_ctrl_c_stops_cleanly_with_a_socket_open_and_a_bot_thinking(tmp_path, capfd):
    with served(tmp_path) as (server, client):
        children = with_a_stuck_bot(server, client)
        table = TableClient(client)
        with connect(f"ws://127.0.0.1:{server.port}{table.path}/live", proxy=None) as socket:
            socket.send(json.dumps({"token": table.tokens[0]}))
            presence = {"seats": [True, False], "watchers": 0}
            assert json.loads(socket.recv(WAIT_SECONDS)) == table.see(0) | {"presence": presence}
            for process in (*children, server.process):
                process.send_signal(signal.SIGINT)
            assert server.process.wait(WAIT_SECONDS) == 0
        eventually(lambda: all(map(ended, children)))
    errors = capfd.readouterr().err
    assert "Traceback" not in errors
    assert "ERROR" not in errors


def test_the_idle_server_stays_under_150_mb(tmp_path):
    with served(tmp_path) as (server, client):
        TableClient(client, "havalandi").see(0)
        assert psutil.Process(server.process.pid).memory_info().rss < 150 * MEGABYTE


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits the files of a running process.")
def test_a_commit_that_the_disk_refuses_keeps_the_table(tmp_path):
    with served(tmp_path) as (server, client):
        table, process = TableClient(client), psutil.Process(server.process.pid)
        before, usual = table.play(0, "step"), process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
        assert "free space" in refusal(table.post("moves", 0, move="end"), 503)
        assert table.see(0) == before
        process.rlimit(psutil.RLIMIT_FSIZE, usual)
        assert table.play(0, "step")["scores"] == [2, 0]
    assert sql(tmp_path, "SELECT text FROM moves WHERE number > 0") == [("step",), ("step",)]
