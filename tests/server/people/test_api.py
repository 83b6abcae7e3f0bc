"""People, their devices and what belongs to them."""

import pytest
from fastapi import WebSocketDisconnect

from spieltisch.server.limits import Limits
from spieltisch.server.people.cookie import NAME
from tests.server.support.client import ANN, BEN, RANDOM, TableClient, app_client, kinds, refusal
from tests.server.support.databases import on_both_databases, sql
from tests.server.support.people import Device
from tests.support.clock import DAY, MovableClock

pytestmark = on_both_databases
PAGE = {"Accept": "text/html"}


def second_device(client, first, **how):
    other = Device(client)
    other.do("POST", "/api/me/devices", key=first.do("POST", "/api/me/link")["key"], **how)
    return other


def test_a_page_sets_the_cookie_and_only_the_hash_of_a_used_one_is_stored(tmp_path):
    with app_client(tmp_path) as client:
        cookie = client.get("/", headers=PAGE).headers["set-cookie"].lower()
        assert all(part in cookie for part in ("httponly", "samesite=lax", "max-age=34560000"))
        assert sql(tmp_path, "SELECT * FROM people") == []
        key, me = client.cookies[NAME], {"Authorization": "Bearer me"}
        client.patch("/api/me", json={"name": " Ann  <b> ", "settings": {"hold": False}}, headers=me)
        link = client.post("/api/me/link", headers=me).json()["key"]
        page = client.get("/", headers=PAGE).text
        assert client.cookies[NAME] == key
        assert r'"name": "Ann \u003cb\u003e"' in page
        assert '"hold": false' in page
        stored = str(sql(tmp_path, "SELECT * FROM people, devices"))
        assert key not in stored
        assert link not in stored


def test_over_tls_the_cookie_is_secure_and_a_foreign_frame_gets_none(client):
    secure = client.get("https://testserver/", headers=PAGE).headers["set-cookie"]
    assert secure.startswith("__Host-")
    assert "Secure" in secure
    assert "set-cookie" not in client.get("/", headers=PAGE | {"Sec-Fetch-Dest": "iframe"}).headers
    client.cookies.clear()


def test_the_cookie_acts_only_for_a_request_that_says_so_and_comes_from_our_pages(client):
    ann, table = Device(client, "Ann"), TableClient(client)
    ann.sit(table, 0)
    move, cookie = {"version": 1, "move": "step"}, {"Cookie": ann.headers["Cookie"]}
    assert client.get(table.path, headers=cookie).json()["you"] == []
    refusal(client.post(f"{table.path}/moves", json=move, headers=cookie), 403)
    refusal(client.delete("/api/me", headers=cookie), 403)
    foreign = ann.headers | {"Origin": "https://elsewhere.example"}
    refusal(client.post(f"{table.path}/moves", json=move, headers=foreign), 403)
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(f"{table.path}/live", headers=foreign):
        pass
    assert ann.do("POST", f"{table.path}/moves", **move)["scores"] == [1, 0]


def test_a_second_device_has_the_seat_the_hosts_role_and_the_settings(client):
    laptop, table = Device(client), TableClient(client)
    laptop.do(
        "POST",
        "/api/me/adopt",
        tables=[{"id": table.id, "tokens": [table.tokens[1], table.created["host_token"]]}],
    )
    laptop.do("PATCH", "/api/me", settings={"sound": True, "hold": False})
    phone = second_device(client, laptop)
    me = phone.do("PATCH", "/api/me", settings={"hold": None})
    assert (me["name"], me["settings"]) == ("Ben", {"sound": True})
    assert sorted(device["this"] for device in me["devices"]) == [False, True]
    assert phone.get(table.path)["you"] == [1]
    phone.do("DELETE", table.path)


def test_a_removed_device_loses_its_seat_its_socket_and_the_link(client):
    ann, table = Device(client, "Ann"), TableClient(client)
    ann.sit(table, 0)
    key, lost = ann.do("POST", "/api/me/link")["key"], Device(client)
    [its_id] = [each["id"] for each in lost.do("POST", "/api/me/devices", key=key)["devices"] if each["this"]]
    refusal(Device(client, "Eve").ask("DELETE", f"/api/me/devices/{its_id}"), 404)
    with client.websocket_connect(f"{table.path}/live", headers=lost.headers) as socket:
        socket.send_json({"token": "me"})
        assert socket.receive_json()["you"] == [0]
        ann.do("DELETE", f"/api/me/devices/{its_id}")
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()
    assert closed.value.code == 4403
    assert lost.get(table.path)["you"] == []
    assert "no longer valid" in refusal(lost.ask("POST", "/api/me/devices", key=key), 403)


def test_a_personal_link_lasts_a_week_and_ends_the_one_before(client, monkeypatch):
    clock, ann = MovableClock(monkeypatch), Device(client, "Ann")
    first, second = (ann.do("POST", "/api/me/link") for _ in range(2))
    assert second["url"] == f"http://testserver/me#{second['key']}"
    refusal(ann.ask("POST", "/api/me/link/check", key=first["key"]), 403)
    clock.advance(6 * DAY)
    assert Device(client).do("POST", "/api/me/link/check", key=second["key"])["name"] == "Ann"
    clock.advance(DAY)
    refusal(ann.ask("POST", "/api/me/link/check", key=second["key"]), 403)


@pytest.mark.parametrize("bring", [False, True])
def test_a_browser_brings_its_games_along_only_if_asked(client, bring):
    ann, phone, table = Device(client, "Ann"), Device(client), TableClient(client)
    phone.sit(table, 0)
    phone.do("POST", "/api/me/devices", key=ann.do("POST", "/api/me/link")["key"], bring=bring)
    assert ann.get(table.path)["you"] == ([0] if bring else [])


def test_another_seats_link_changes_nothing_unasked_and_is_then_logged(client):
    ann, host, table = Device(client), Device(client), TableClient(client)
    assert [ann.sit(table, 0), ann.sit(table, 0), ann.sit(table, 1)] == ["yours", "yours", "ask"]
    host.do("POST", f"{table.path}/claim", token=table.created["host_token"])
    assert host.sit(table, 1) == "ask"
    assert (table.see()["version"], host.get(table.path)["you"]) == (1, [])
    sure = {"token": table.tokens[1], "sure": True}
    assert ann.do("POST", f"{table.path}/claim", **sure) == {"outcome": "borrowed", "seats": [1]}
    assert host.do("POST", f"{table.path}/claim", **sure)["outcome"] == "yours"
    assert [each.get(table.path)["you"] for each in (ann, host)] == [[0], [1]]
    assert kinds(table.see()) == ["roll", "seat-opened", "seat-opened"]
    refusal(ann.ask("POST", f"{table.path}/claim", token="guessed"), 403)


def test_a_new_link_takes_the_seat_from_the_person(client):
    ben, table = Device(client), TableClient(client)
    ben.sit(table, 1)
    table.relink(1)
    assert (ben.get(table.path)["you"], ben.get("/api/me/tables")["running"]) == ([], [])
    assert ben.sit(table, 1) == "yours"


def test_whoever_deletes_themselves_resigns_and_takes_their_own_tables_along(client):
    ann, shared, alone = (
        Device(client),
        TableClient(client, seats=[BEN, ANN]),
        TableClient(client, seats=[ANN, RANDOM]),
    )
    tokens = [(shared, [shared.tokens[1]]), (alone, [alone.tokens[0], alone.created["host_token"]])]
    ann.do("POST", "/api/me/adopt", tables=[{"id": table.id, "tokens": own} for table, own in tokens])
    ann.do("DELETE", "/api/me")
    refusal(ann.ask("GET", "/api/me"), 403)
    refusal(client.get(alone.path), 404)
    assert shared.see()["resigned"] == [1]


def test_whoever_deletes_themselves_also_resigns_where_a_bot_plays_for_them(client):
    ben, table = Device(client), TableClient(client)
    ben.sit(table, 1)
    ben.do("POST", f"{table.path}/seats/1/leave", resign=False)
    ben.do("DELETE", "/api/me")
    assert table.see()["resigned"] == [1]
    refusal(client.get(table.path, headers=table.headers(1)), 403)


def test_the_limits_of_people_devices_and_settings(tmp_path):
    with app_client(tmp_path, limits=Limits(people=2, devices=2, people_a_minute=3)) as client:
        ann, _ = Device(client, "Ann"), Device(client, "Ben")
        assert "limit of 2 people" in refusal(Device(client).ask("POST", "/api/me"), 429)
        assert "within a minute" in refusal(Device(client).ask("POST", "/api/me"), 429)
        second_device(client, ann)
        key = ann.do("POST", "/api/me/link")["key"]
        assert "2 devices" in refusal(Device(client).ask("POST", "/api/me/devices", key=key), 409)
        assert "32000 bytes" in refusal(ann.ask("PATCH", "/api/me", settings={"a": "x" * 40_000}), 422)
        assert "empty" in refusal(ann.ask("PATCH", "/api/me", name=" "), 422)
