"""Two servers in this process, on one PostgreSQL database."""

import asyncio
import copy
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from fastapi import WebSocketDisconnect

import spieltisch
from spieltisch.server.db import database as database_module
from spieltisch.server.limits import DEFAULT_LIMITS
from spieltisch.server.records.repository import RecordRepository
from spieltisch.server.tables.bots import Bots
from tests.server.support.client import (
    ANN,
    BEN,
    CY,
    RANDOM,
    TableClient,
    app_client,
    eventually,
    refusal,
)
from tests.server.support.databases import on_postgres, sql
from tests.server.support.records import UploadedRecord, review_once
from tests.support.play import random_moves

pytestmark = on_postgres
LIMITS = replace(DEFAULT_LIMITS, review_iterations=2, record_seconds=60)


@pytest.fixture(scope="module")
def data(tmp_path_factory, database):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database_module, "POLL_SECONDS", 0.2)
        yield tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def servers(data):
    with app_client(data, limits=LIMITS) as one, app_client(data, limits=LIMITS) as other:
        yield one, other


def on_both(servers, *arguments, **settings):
    """One table, with a client for it on each server."""
    here = TableClient(servers[0], *arguments, **settings)
    there = copy.copy(here)
    there.client = servers[1]
    return here, there


def heard(socket, condition):
    while not condition(message := socket.receive_json()):
        pass
    return message


def random_change(table, rng):
    """A move, an undo, a new link or a switch of the hold. A move that ends Relay is taken back."""
    seen = [table.see(seat) for seat in range(len(table.tokens))]
    undoer = next((seat for seat, each in enumerate(seen) if each["undo"]), None)
    ending = table.client.portal.call(table.client.app.state.tables.get, table.id).last_move
    kind = rng.choices(["move", "undo", "link", "hold"], [10, 4, 1, 1])[0]
    if kind == "link":
        table.relink(rng.randrange(len(seen)))
    elif ending or (kind == "undo" and undoer is not None):
        table.do("undo", undoer)
    elif kind == "hold":
        table.do("hold", 0, hold=rng.random() < 0.7)
    elif seen[0]["held"]:
        table.do("continue", undoer)
    else:
        mover = seen[seen[0]["actor"]]
        table.play(mover["actor"], rng.choice([m for m in mover["moves"] if m != "finish" or mover["hold"]]))


@pytest.mark.parametrize(("game", "rounds"), [("relay", 60), ("havalandi", 8), ("pirates", 8), ("topoum", 8)])
def test_a_server_that_has_missed_changes_shows_what_the_other_does(servers, game, rounds):
    rng, tables = random.Random(1), on_both(servers, game, hold=True, hold_last_move=True)
    for _ in range(rounds):
        active, idle = rng.sample(tables, 2)
        for _ in range(rng.randint(1, 4)):
            random_change(active, rng)
        for seat in (0, 1, None):
            assert idle.see(seat) == active.see(seat)


def test_of_requests_for_one_version_exactly_one_wins(servers, data):
    tables = on_both(servers)
    with ThreadPoolExecutor(4) as threads:
        for version in range(1, 11):
            answers = threads.map(
                lambda table, at=version: table.post("moves", 0, version=at, move="step"), tables * 2
            )
            assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert [table.see()["scores"] for table in tables] == [[10, 0]] * 2


def test_both_servers_agree_on_one_rematch(servers):
    tables = on_both(servers)
    tables[0].play(0, "finish")
    tables[1].see()
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(lambda table: table.as_host("rematch").json()["id"], tables)
    assert first == second


@pytest.mark.parametrize("lost", [False, True], ids=["notified", "notice lost"])
def test_a_socket_follows_what_is_done_on_the_other_server(servers, monkeypatch, lost):
    if lost:
        monkeypatch.setattr(servers[0].app.state.database, "notify", lambda *values: None)
    here, there = on_both(servers)
    with there.live(1) as replaced, there.live(None) as watching:
        replaced.receive_json()
        here.play(0, "step")
        assert heard(watching, lambda seen: seen["version"] == 2)["scores"] == [1, 0]
        here.relink(1)
        with pytest.raises(WebSocketDisconnect) as closed:
            heard(replaced, lambda seen: False)
        assert closed.value.code == 4403
        heard(watching, lambda seen: seen["version"] == 3)
        here.client.delete(here.path, headers=here.host).raise_for_status()
        with pytest.raises(WebSocketDisconnect) as closed:
            heard(watching, lambda seen: False)
        assert closed.value.code == 4404
    refusal(there.client.get(there.path), 404)


def test_a_page_on_the_other_server_is_told_of_an_undo_and_shown_the_hints(servers):
    here, there = on_both(servers, "havalandi", hints=True, hold=True)
    actor, drawing = here.see()["actor"], f"/tables/{here.id}/drawing"
    there.see()
    here.play(actor, here.see(actor)["moves"][0])
    assert there.client.get(drawing).json()["moved_at"] == 2
    here.do("undo", actor)
    assert there.client.get(drawing).json()["undone"]["version"] == 3
    given = here.do("hints", actor)
    assert there.client.get(f"{drawing}?hinted_at=3", headers=there.headers(actor)).json()["coach"] == "hints"
    assert there.do("hints", actor) == given


def test_presence_counts_the_sockets_of_both_servers_and_survives_a_lost_connection(servers, data):
    def shows(seats, watchers):
        return heard(ann, lambda seen: seen["presence"] == {"seats": seats, "watchers": watchers})

    here, there = on_both(servers, seats=[ANN, BEN, CY])
    with there.live(1) as ben:
        ben.receive_json()
        with here.live(0) as ann:
            assert shows([True, True, False], 0)
            with there.live(None):
                assert shows([True, True, False], 1)
                others = "pid <> pg_backend_pid() AND datname = current_database()"
                sql(data, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE {others}")
            assert shows([True, True, False], 0)
            for server in servers:
                eventually(lambda server=server: all(server.get("/health").is_success for _ in range(5)))
            with there.live(2):
                assert shows([True, True, True], 0)


def test_one_server_alone_thinks_for_a_bot(servers, monkeypatch):
    asked = []

    async def bot_move(self, level, state, table_id, budget):
        asked.append(table_id)
        await asyncio.sleep(0.03)
        return state.game.action("end")

    monkeypatch.setattr(Bots, "bot_move", bot_move)
    tables = on_both(servers, seats=[ANN, RANDOM])
    with tables[0].live(None), tables[1].live(None):
        for turn in range(20):
            tables[turn % 2].play(0, "end")
            tables[1 - turn % 2].until(lambda seen: seen["actor"] == 0)
    assert asked == [tables[0].id] * 20


def test_a_review_is_made_once_and_read_on_either_server(servers, monkeypatch):
    saved, game = [], spieltisch.load("havalandi")

    async def save_review(self, source, content):
        saved.append(source)
        await original(self, source, content)

    original = RecordRepository.save_review
    monkeypatch.setattr(RecordRepository, "save_review", save_review)
    path = UploadedRecord(servers[0], spieltisch.Record.of(game, random_moves(game, 1)).as_json()).path
    for server in servers:
        assert server.post(f"{path}/review").json()["status"] in ("running", "done")
    assert review_once(servers[0], path, "done") == review_once(servers[1], path, "done")
    assert len(saved) == 1


def test_a_table_follows_a_database_that_was_put_back(servers, data):
    table = TableClient(servers[0])
    before = table.play(0, "step")
    table.play(0, "step", "peek")
    sql(data, "DELETE FROM moves WHERE table_id = ? AND number > 1", table.id)
    sql(data, "UPDATE tables SET version = 2, open_choices = 1 WHERE id = ?", table.id)
    assert table.see(0) == before


@pytest.mark.parametrize("path", ["tables", "records", "packs"])
def test_an_id_that_postgres_cannot_hold_is_just_unknown(servers, path):
    refusal(servers[0].get(f"/api/{path}/a%00b"), 404)
