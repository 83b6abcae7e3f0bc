"""The real server, in a process of its own."""

import contextlib
import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.sync.client import connect

import spieltisch
from spieltisch.server.limits import Limits
from tests.server.support.client import (
    ANN,
    FOR_EVER,
    RANDOM,
    WAIT_SECONDS,
    TableClient,
    app_client,
    eventually,
    refusal,
    served,
)
from tests.server.support.databases import sql
from tests.server.support.records import UploadedRecord, review_once
from tests.support.play import random_moves

MEGABYTE = 1024 * 1024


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


@pytest.fixture(params=["SIGTERM", "SIGHUP"])
def stop(request):
    """A signal that ends a process. Under `nohup`, a server would inherit that SIGHUP is ignored."""
    number = signal.Signals[request.param]
    inherited = signal.signal(number, signal.SIG_DFL)
    yield number
    signal.signal(number, inherited)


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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals.")
def test_a_signal_to_workers_or_to_all_stores_no_move_and_drops_no_review(tmp_path, stop):
    game = spieltisch.load("havalandi")
    record = spieltisch.Record.of(game, random_moves(game, 1))
    endless = {"review_iterations": 10**9, "record_seconds": 60}
    with served(tmp_path, limits=endless, overrun=FOR_EVER) as (server, client):
        process, upload = psutil.Process(server.process.pid), UploadedRecord(client, record.as_json())
        idle = set(process.children())

        def busy_workers():
            """Wait for the processes of the bot and of the review, and add them to those that are known."""
            eventually(lambda: len(set(process.children()) - idle) == 2)
            busy = set(process.children()) - idle
            idle.update(busy)
            return busy

        client.post(f"{upload.path}/review")
        table = TableClient(client, seats=[RANDOM, ANN], options={"fault": "hang", "simple": [0]})
        before = table.see()
        for worker in busy_workers():
            worker.send_signal(stop)
        busy_workers()
        assert table.see() == before
        for each in (*process.children(), process):
            with contextlib.suppress(psutil.NoSuchProcess):
                each.send_signal(stop)
        server.process.wait(WAIT_SECONDS)
        eventually(lambda: all(map(ended, idle)))
    assert sql(tmp_path, "SELECT version, due FROM tables") == [(before["version"], 1)]
    sql(tmp_path, "UPDATE tables SET options = json_set(options, '$.fault', NULL)")
    with app_client(tmp_path, limits=Limits(review_iterations=1)) as table.client:
        table.until(lambda seen: seen["actor"] == 1)
        review_once(table.client, upload.path, "done")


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


def test_head_is_answered_as_get_without_the_body(tmp_path):
    with served(tmp_path) as (_, client):
        table = TableClient(client, "havalandi")
        pages = [
            "/",
            "/health",
            "/docs",
            "/records",
            "/workshop",
            "/workshop/topoum/edit",
            "/games/topoum/rules",
        ]
        for path in (*pages, f"/tables/{table.id}", table.path, "/static/setup.js", "/nothing"):
            head, get = client.head(path), client.get(path)
            assert (head.status_code, head.content) == (404 if path == "/nothing" else 200, b""), path
            assert {**head.headers, "date": ""} == {**get.headers, "date": ""}, path
