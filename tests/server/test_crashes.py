"""The real server, killed at random moments while all three games are being played."""

import contextlib
import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

import spieltisch
from tests.server.support.client import ANN, BEN, WAIT_SECONDS, TableClient
from tests.server.support.databases import sql
from tests.support.patches import PatchReader
from tests.support.server_process import running_server

KILLS = 3


def play_until_the_server_dies(table, rng, acknowledged, progress):
    """Make moves until the connection fails, and note each acknowledged one under its version."""
    try:
        while not (seen := table.see())["over"]:
            seat = seen["actor"]
            move = rng.choice(table.see(seat)["moves"])
            answer = table.do("moves", seat, version=seen["version"], move=move)
            acknowledged[answer["version"]] = (move, seat, answer)
            progress.release()
    except httpx.TransportError:
        pass


def watch_until_the_server_dies(server, table, watching):
    """The last drawing that the first seat's page was pushed. `watching` is released after the first."""
    reader, url = PatchReader(), f"ws://127.0.0.1:{server.port}{table.path}/live"
    with contextlib.suppress(ConnectionClosed), connect(url, proxy=None, open_timeout=WAIT_SECONDS) as socket:
        socket.send(json.dumps({"token": table.tokens[0], "screen": {}}))
        drawing = reader.read(socket.recv(WAIT_SECONDS))
        watching.release()
        while True:
            if isinstance(frame := socket.recv(WAIT_SECONDS), bytes):
                drawing = reader.read(frame)
    return drawing


def check_pushed(table, pushed):
    """Check that no page was shown a change that is not stored."""
    stored = table.client.get(f"/tables/{table.id}/drawing", headers=table.headers(0)).json()
    assert pushed["version"] <= stored["version"]
    assert pushed["version"] < stored["version"] or pushed["html"] == stored["html"]


def test_every_acknowledged_move_survives_and_no_token_is_logged(tmp_path, capfd):
    rng, tables, pages = random.Random(1), {}, {}
    for life in range(KILLS + 1):
        with (
            running_server(tmp_path) as server,
            httpx.Client(base_url=server.url, timeout=WAIT_SECONDS, trust_env=False) as client,
            ThreadPoolExecutor(6) as threads,
        ):
            tables = tables or {
                TableClient(client, game, [ANN, BEN]): {} for game in ("havalandi", "pirates", "topoum")
            }
            for table, acknowledged in tables.items():
                table.client = client
                check(tmp_path, table, acknowledged)
                if pages:
                    check_pushed(table, pages[table].result())
            if life == KILLS:
                break
            progress = threading.Semaphore(0)
            pages = {
                table: threads.submit(watch_until_the_server_dies, server, table, progress)
                for table in tables
            }
            for _ in pages:
                assert progress.acquire(timeout=WAIT_SECONDS)
            players = [
                threads.submit(
                    play_until_the_server_dies, table, random.Random(rng.random()), moves, progress
                )
                for table, moves in tables.items()
            ]
            try:
                for _ in range(rng.randint(10, 30)):
                    assert progress.acquire(timeout=WAIT_SECONDS)
                threading.Event().wait(rng.random() / 100)
            finally:
                server.kill()
            for player in players:
                player.result()
    logged = "".join(capfd.readouterr())
    assert not any(
        token in logged for table in tables for token in (*table.tokens, table.created["host_token"])
    )


def check(data, table, acknowledged):
    """Check that all acknowledged moves are stored.

    A move that was under way may be stored too, but only whole.
    """
    stored = sql(data, "SELECT text, chosen FROM moves WHERE table_id = ? ORDER BY number", table.id)
    choices, seen = [text for text, chosen in stored if chosen], table.see()
    assert len(choices) == seen["version"] - 1 >= max(acknowledged, default=1) - 1
    state, version = spieltisch.load(seen["game"], players=2).start(), 1
    for text, chosen in [*stored, (None, True)]:
        if chosen and version in acknowledged:
            move, seat, answer = acknowledged[version]
            assert (choices[version - 2], state.view(seat)) == (move, answer["view"])
        version += chosen
        if text is not None:
            state.play(text)
    assert state.view(None) == seen["view"]
