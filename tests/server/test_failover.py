"""Real server processes on one PostgreSQL database, of which some die."""

import contextlib
import json
import random
import signal
import socket
import time

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

import spieltisch
from spieltisch.server.serve import WORKER_START_SECONDS
from tests.server.support.client import ANN, BEN, RANDOM, WAIT_SECONDS, TableClient, eventually, refusal
from tests.server.support.records import UploadedRecord, review_once
from tests.support.play import random_moves
from tests.support.postgres import execute, running_postgres
from tests.support.server_process import running_command, running_server

pytestmark = pytest.mark.postgres


def client_for(server):
    return httpx.Client(base_url=server.url, timeout=WAIT_SECONDS, trust_env=False)


def start(stack, folder, url, **settings):
    server = stack.enter_context(
        running_server(folder, database_url=url, games=["tests.server.support.relay"], **settings)
    )
    return server, stack.enter_context(client_for(server))


def spawned_by(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


def watch(stack, server, table, seat):
    live = stack.enter_context(
        connect(f"ws://127.0.0.1:{server.port}{table.path}/live", proxy=None, max_queue=None)
    )
    live.send(json.dumps({"token": table.tokens[seat]}))
    return live


def heard(live, condition):
    while not condition(seen := json.loads(live.recv(WAIT_SECONDS))):
        pass
    return seen


def play(table, clients, rng, acknowledged, count):
    """Make moves for the people. Each request goes to any of the servers."""
    for _ in range(count):
        table.client = rng.choice(clients)
        actor = table.until(lambda seen: seen["actor"] in (0, 1))["actor"]
        table.client = rng.choice(clients)
        seen = table.see(actor)
        move, table.client = rng.choice(seen["moves"]), rng.choice(clients)
        version = table.do("moves", actor, version=seen["version"], move=move)["version"]
        acknowledged.append(move)
        table.client = rng.choice(clients)
        assert table.see()["version"] >= version


def test_a_game_goes_on_when_a_server_is_killed_and_the_database_restarts(tmp_path):
    rng, acknowledged = random.Random(1), []
    with running_postgres() as postgres, contextlib.ExitStack() as stack:
        url = postgres.new_database()
        (doomed, first), (survivor, second) = (start(stack, tmp_path, url) for _ in range(2))
        table = TableClient(first, "pirates", [ANN, BEN, RANDOM])
        ann = watch(stack, survivor, table, 0)
        watch(stack, doomed, table, 1)
        heard(ann, lambda seen: seen["presence"]["seats"][1])
        play(table, [first], rng, acknowledged, 3)
        heard(ann, lambda seen: seen["version"] > 3)
        play(table, [first, second], rng, acknowledged, 20)

        before = table.until(lambda seen: seen["actor"] in (0, 1))
        postgres.crash()
        for table.client in (first, second):
            away = table.post("moves", before["actor"], version=before["version"], move="end")
            assert "cannot reach its database" in refusal(away, 503)
            checks = [table.client.get(f"/health/{kind}").status_code for kind in ("live", "ready")]
            assert checks == [200, 503]
        postgres.start()
        for client in (first, second):
            eventually(lambda client=client: all(client.get("/health").is_success for _ in range(5)))
        assert table.see() == before
        play(table, [first, second], rng, acknowledged, 20)

        # These bots are playing in the first server when it is killed. Nobody asks for their table again.
        bots = TableClient(first, "havalandi", [RANDOM, RANDOM], hold=True)
        bots.until(lambda seen: seen["version"] > 2)
        doomed.kill()
        eventually(lambda: execute(url, "SELECT due FROM tables WHERE id = %s", bots.id) == [(False,)])
        play(table, [second], rng, acknowledged, 10)
        last = table.until(lambda seen: seen["actor"] in (0, 1))
        heard(ann, lambda seen: seen["version"] == last["version"] and not seen["presence"]["seats"][1])

        stored = execute(url, "SELECT text, chosen FROM moves WHERE table_id = %s ORDER BY number", table.id)
        assert [text for text, chosen in stored if chosen] == acknowledged
        # A bot's move that was made twice would be illegal here, or count as a person's.
        state = spieltisch.load("pirates", players=3).start()
        for text, chosen in stored:
            assert chosen == (state.actor in (0, 1)) or len(state.actions()) == 1
            state.play(text)
        assert state.view(None) == last["view"]
        bots.client = second
        assert spieltisch.Record.parse(bots.record().text).replay().actor == spieltisch.OVER


def test_the_hold_and_the_review_of_a_server_that_hangs_are_taken_up(tmp_path, postgres):
    url, game = postgres.new_database(), spieltisch.load("havalandi")
    with contextlib.ExitStack() as stack:
        hanging, first = start(
            stack, tmp_path, url, limits={"review_iterations": 10**9, "record_seconds": 60}
        )
        upload = UploadedRecord(first, spieltisch.Record.of(game, random_moves(game, 1)).as_json())
        first.post(f"{upload.path}/review")
        # The upload's check has a worker too. The endless review must not take the processor from the rest.
        for worker in eventually(lambda: len(found := spawned_by(hanging)) == 2 and found):
            worker.suspend()
        _, second = start(stack, tmp_path, url, limits={"review_iterations": 2})
        table = TableClient(first, hold=True)
        assert table.play(0, "end")["held"]
        hanging.process.send_signal(signal.SIGSTOP)
        stack.callback(hanging.process.send_signal, signal.SIGCONT)
        eventually(lambda: execute(url, "SELECT held, version FROM tables") == [(False, 3)])
        review_once(second, upload.path, "done")
        hanging.process.send_signal(signal.SIGCONT)
        assert eventually(lambda: (seen := first.get(table.path)).is_success and seen).json()["version"] == 3


def free_ports(count):
    """The first of so many free ports in a row, below those that the system gives to outgoing connections."""
    for first in range(20_000, 30_000, count):
        with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
            for port in range(first, first + count):
                stack.enter_context(socket.create_server(("127.0.0.1", port)))
            return first
    raise RuntimeError("No ports are free.")


def metrics_at(port):
    text = httpx.get(f"http://127.0.0.1:{port}/metrics", timeout=30, trust_env=False).text
    return {each.name: each.value for kind in text_string_to_metric_families(text) for each in kind.samples}


def test_workers_share_a_port_have_their_metrics_and_are_replaced(tmp_path, postgres):
    port, url = free_ports(2), postgres.new_database()
    arguments = ("--port", "0", "--data", str(tmp_path), "--database", url, "--metrics", str(port))
    with running_command("serve", "--no-browser", "--workers", "2", *arguments) as server:
        with client_for(server) as client, contextlib.ExitStack() as stack:
            table = TableClient(client, "havalandi")
            watch(stack, server, table, 0).recv(WAIT_SECONDS)
            table.play(0, table.see(0)["moves"][0])
            assert client.get("/metrics").status_code == 404
            both = [metrics_at(port), metrics_at(port + 1)]
        names = ("sockets", "move_seconds_count", "bot_queue")
        assert [sum(each.get(f"spieltisch_{name}", 0) for each in both) for name in names] == [1, 1, 0]
        assert max(each["spieltisch_tables"] for each in both) == 1
        workers = spawned_by(server)
        # They die while the supervisor waits for their answer to its health check.
        for worker in workers:
            worker.suspend()
        time.sleep(1)
        for worker in workers:
            worker.kill()
        with client_for(server) as table.client:
            table.client.timeout = 0.75 * WORKER_START_SECONDS
            assert table.see()["version"] == 2
        server.process.send_signal(signal.SIGHUP)
        server.process.wait(WAIT_SECONDS)
    assert server.process.returncode == 0
