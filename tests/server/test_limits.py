import asyncio
from types import SimpleNamespace

import pytest

from spieltisch.server import limits
from spieltisch.server.errors import TooManyRequests
from spieltisch.server.http.links import Links
from spieltisch.server.http.middleware import GuardMiddleware
from spieltisch.server.limits import Limits, RateLimiter
from tests.server.support.client import (
    ANN,
    RANDOM,
    TableClient,
    app_client,
    closing_code,
    eventually,
    refusal,
)


def too_many_requests(response):
    assert int(response.headers["Retry-After"]) >= 1
    return refusal(response, 429)


@pytest.mark.parametrize("announced", [True, False])
def test_a_large_body(client, announced):
    body = b" " * (Limits().body_bytes + 1)
    refusal(client.post("/api/tables", content=body if announced else iter([body])), 413)


def test_a_slow_body_holds_its_place_only_for_a_while():
    async def two_requests():
        middleware, sent = GuardMiddleware(None, Links(), Limits(requests=1, body_seconds=0.01)), []

        async def send(message):
            sent.append(message.get("status"))

        scope = {"type": "http", "method": "POST", "path": "/api/tables", "headers": []}
        await asyncio.gather(*(middleware(scope, asyncio.Event().wait, send) for _ in "ab"))
        return [status for status in sent if status]

    assert asyncio.run(two_requests()) == [429, 408]


def test_tables_a_minute_count_rematches_and_stop_no_game(tmp_path):
    with app_client(tmp_path, limits=Limits(tables_a_minute=1)) as client:
        table = TableClient(client)
        too_many_requests(client.post("/api/tables", json={"game": "relay", "seats": [ANN]}))
        table.play(0, "finish")
        too_many_requests(table.as_host("rematch"))
        assert table.see()["rematch"] is None


def test_refused_requests_for_a_table_count_too(tmp_path):
    with app_client(tmp_path, limits=Limits(tables_a_minute=4)) as client:
        for body in ({"game": "chess", "seats": [ANN]}, {"seats": [0] * 3000}):
            refusal(client.post("/api/tables", json=body), 422)
        refusal(client.post("/api/tables", content="{", headers={"Content-Type": "application/json"}), 422)
        refusal(client.post("/api/records/0/play-on", json={"at": 0, "seat": 0}), 404)
        too_many_requests(client.post("/api/tables", json={"game": "relay", "seats": [ANN, ANN]}))


def test_the_rate_limit_is_each_clients_own_and_lapses(monkeypatch):
    now, limiter = [0.0], RateLimiter(1)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: now[0]))
    limiter.take("ann")
    now[0] = 45
    limiter.take("ben")
    with pytest.raises(TooManyRequests) as refused:
        limiter.take("ann")
    assert refused.value.retry_after == 15
    now[0] = 60
    limiter.take("ann")


def test_sockets_are_limited_and_watchers_cannot_lock_players_out(tmp_path):
    with app_client(tmp_path, limits=Limits(sockets=3, sockets_a_table=1)) as client:
        table, other = TableClient(client), TableClient(client)
        with table.live(None) as watcher:
            watcher.receive_json()
            with table.live(None) as second:
                assert closing_code(second) == 4429
            with table.live(0) as ann, other.live(0) as elsewhere:
                assert ann.receive_json()["you"] == elsewhere.receive_json()["you"] == [0]
                with client.websocket_connect(f"{other.path}/live") as fourth:
                    assert closing_code(fourth) == 4429


def test_busy_bots_take_no_new_seat_but_people_do(tmp_path):
    with app_client(tmp_path, limits=Limits(bot_tables=1), overrun=600) as client:
        TableClient(client, seats=[RANDOM, ANN], options={"fault": "hang"})
        people = TableClient(client)
        too_many_requests(client.post("/api/tables", json={"game": "relay", "seats": [ANN, RANDOM]}))
        too_many_requests(people.as_host("seats/1/bot", bot="easy"))


def test_idle_tables_leave_memory_and_come_back_the_same(tmp_path):
    with app_client(tmp_path, limits=Limits(idle_seconds=0.02)) as client:
        idle, watched = TableClient(client), TableClient(client)
        before = idle.play(0, "toss", "step")
        with watched.live(1) as socket:
            socket.receive_json()
            eventually(lambda: client.app.state.tables.in_memory == 1)
            watched.play(0, "step")
            assert socket.receive_json()["scores"] == [1, 0]
        eventually(lambda: client.app.state.tables.in_memory == 0)
        assert idle.see(0) == before
        assert idle.do("undo", 0)["scores"] == [0, 0]


def test_only_so_many_idle_tables_stay(tmp_path):
    with app_client(tmp_path, limits=Limits(idle_tables=2)) as client:
        for _ in range(5):
            TableClient(client)
        eventually(lambda: client.app.state.tables.in_memory == 2)
