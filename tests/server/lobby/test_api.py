"""The lists of tables, and taking over what a browser of the last release has stored."""

import contextlib

import pytest

from spieltisch.server.db.news import LISTED
from tests.released.test_database import FOLDERS, pinned_answers, server_on_a_copy
from tests.server.support.client import ANN, BEN, TableClient, app_client, refusal
from tests.server.support.databases import on_both_databases
from tests.server.support.people import Device
from tests.support.clock import HOUR, MovableClock

pytestmark = on_both_databases


def ids(tables):
    return [table["id"] for table in tables]


def test_my_games_put_those_that_wait_first_and_next_leads_through_them(client, monkeypatch):
    clock, ann, tables = MovableClock(monkeypatch), Device(client), []
    for more in ({}, {}, {"turn_seconds": 24 * HOUR}, {}, {}):
        tables.append(TableClient(client, **more))
        ann.sit(tables[-1], 0)
        clock.advance(HOUR)
    old, recent, timed, others, finished = tables
    others.play(0, "pass")
    finished.play(0, "step", "finish")
    mine = ann.get("/api/me/tables")
    assert [ids(mine[part]) for part in ("waiting", "running", "finished")] == [
        [timed.id, old.id, recent.id],
        [others.id],
        [finished.id],
    ]
    assert mine["waiting"][0]["deadline"] == timed.see()["deadline"]
    assert {key: mine["finished"][0][key] for key in ("scores", "winners", "you")} == {
        "scores": [1, 0],
        "winners": [0],
        "you": [0],
    }

    def after(table_id):
        headers = ann.headers | {"Accept": "text/html"}
        return client.get(f"/next?after={table_id}", headers=headers, follow_redirects=False).headers[
            "location"
        ]

    assert [after(each) for each in ("", timed.id, recent.id)] == [
        f"/tables/{t.id}" for t in (timed, old, timed)
    ]
    client.cookies.clear()


def test_a_slow_game_stays_listed_and_finished_ones_come_in_pages(client):
    ann, slow = Device(client), TableClient(client)
    ann.sit(slow, 1)
    for _ in range(14):
        ann.sit(table := TableClient(client), 0)
        table.play(0, "finish")
    first, second = (ann.get(f"/api/me/tables?page={page}") for page in (0, 1))
    assert (ids(first["running"]), len(first["finished"]), first["more"], second["more"]) == (
        [slow.id],
        12,
        2,
        0,
    )
    assert len({*ids(first["finished"]), *ids(second["finished"])}) == 14


def test_a_lesson_is_marked_and_can_be_taken_off_the_list_until_it_is_opened(client):
    ann, lesson = Device(client), TableClient(client, "havalandi", [ANN], lesson="first-game")
    ann.sit(lesson, next(seat for seat, token in enumerate(lesson.tokens) if token))
    assert "Lektion" in ann.get("/lobby/tables?lang=de")["current"]
    mine = ann.get("/api/me/tables")
    assert (mine["waiting"], ids(mine["running"])) == ([], [lesson.id])
    assert mine["running"][0]["awaited"] in mine["running"][0]["you"]
    ann.do("DELETE", f"/api/me/tables/{lesson.id}")
    assert lesson.id not in str(ann.get("/api/me/tables"))
    client.get(f"/tables/{lesson.id}", headers=ann.headers | {"Accept": "text/html"})
    assert lesson.id in str(ann.get("/api/me/tables"))
    refusal(Device(client, "Ben").ask("DELETE", f"/api/me/tables/{lesson.id}"), 404)


def test_only_listed_tables_that_still_run_are_shown_to_everyone(tmp_path):
    with app_client(tmp_path) as client:
        _, listed, over = (TableClient(client, listed=flag) for flag in (False, True, True))
        over.play(0, "finish")
        seats = [{**BEN, "mine": True}, {"open": True}]
        invitation = Device(client).do("POST", "/api/invitations", game="relay", seats=seats, listed=True)
        shown = client.get("/api/listed").json()
    assert [(each["id"], each["status"]) for each in shown] == [
        (invitation["id"], "open"),
        (listed.id, "running"),
    ]


def test_the_socket_tells_of_a_new_table_and_of_its_moves_from_any_server(tmp_path, database, monkeypatch):
    monkeypatch.setattr("spieltisch.server.lobby.api.PAUSE_SECONDS", 0)
    with contextlib.ExitStack() as stack:
        client = stack.enter_context(app_client(tmp_path))
        other = stack.enter_context(app_client(tmp_path)) if database == "postgres" else client
        ben, table = Device(client, "Ben"), TableClient(client)
        socket = stack.enter_context(other.websocket_connect("/api/me/live", headers=ben.headers))
        socket.send_json({"token": "me"})
        assert socket.receive_json() == {"changed": True}
        ben.sit(table, 1)
        assert socket.receive_json() == {"changed": True}
        table.play(0, "pass")
        assert socket.receive_json() == {"changed": True}
        assert ids(ben.get("/api/me/waiting")) == [table.id]


def test_the_lists_hear_of_a_listed_table_that_ends_and_of_any_that_is_deleted(client):
    ben, ending, unwanted = Device(client, "Ben"), *(TableClient(client, listed=True) for _ in range(2))
    ben.sit(ending, 1)

    def told(subject, deed):
        woken = []
        with client.app.state.news.watching([subject], lambda: woken.append(subject)):
            deed()
        return bool(woken)

    assert not told(LISTED, lambda: ending.play(0, "step"))
    assert told(LISTED, lambda: ending.play(0, "finish"))
    assert told(LISTED, lambda: client.delete(unwanted.path, headers=unwanted.host))
    assert told(ben.id, lambda: client.delete(ending.path, headers=ending.host))


def test_what_a_browser_of_the_release_has_stored_becomes_its_persons(tmp_path_factory, database):
    if database != "sqlite":
        pytest.skip("The release wrote only SQLite.")
    pinned = pinned_answers(FOLDERS["69cc872"])
    tables, pack, upload = pinned["tables"], pinned["pack"], pinned["upload"]
    stored = [
        {"id": table["id"], "tokens": [next(filter(None, table["tokens"])), table["host_token"]]}
        for table in tables.values()
    ]
    with server_on_a_copy(FOLDERS["69cc872"], tmp_path_factory) as client:
        ann = Device(client)
        things = {
            "packs": {pack["id"]: pack["token"], "gone": "x"},
            "records": {upload["id"]: upload["token"]},
        }
        held = ann.do("POST", "/api/me/adopt", tables=[*stored, {"id": "gone", "tokens": ["x"]}], **things)
        assert len(held["tokens"]) == 2 * len(tables) + 2
        mine = ann.get("/api/me/tables")
        assert set(ids(mine["finished"])) == {
            table["id"] for name, table in tables.items() if "finished" in name
        }
        assert len(mine["waiting"] + mine["running"] + mine["finished"]) == len(tables)
        assert "Jordan" in ann.get("/lobby/tables")["current"]
        assert ids(ann.get("/api/me/records")) == [upload["id"]]
        for path in (
            f"/api/packs/{pack['id']}",
            f"/api/records/{upload['id']}",
            f"/api/tables/{stored[0]['id']}",
        ):
            refusal(Device(client, "Eve").ask("DELETE", path), 403)
            ann.do("DELETE", path)
