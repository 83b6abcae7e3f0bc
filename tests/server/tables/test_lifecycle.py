"""New links, hand-overs, rematches, deletion and presence."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import spieltisch
from tests.server.support.client import (
    ANN,
    BEN,
    CY,
    RANDOM,
    TableClient,
    app_client,
    closing_code,
    kinds,
    refusal,
)
from tests.server.support.databases import on_both_databases, sql

pytestmark = on_both_databases


def test_a_new_link_replaces_the_old_one_and_tells_everyone(client):
    table = TableClient(client)
    with table.live(0) as socket:
        socket.receive_json()
        link = table.as_host("seats/0/link").json()
        assert closing_code(socket) == 4403
    assert link["url"] == f"{table.created['watch_url']}#{link['token']}"
    refusal(table.post("moves", 0, move="step"), 403)
    assert table.see()["version"] == 2
    told = table.see(1)["log"][-1]
    assert (told["kind"], told["seat"], told["text"]) == ("new-link", 0, "The host gives Ann a new link.")
    table.tokens[0] = link["token"]
    assert table.play(0, "step")["scores"] == [1, 0]


def test_a_new_link_takes_one_seat_from_a_shared_screen(client):
    table = TableClient(client, seats=[ANN | {"screen": 1}, BEN | {"screen": 1}])
    table.relink(1)
    assert (table.see(0)["you"], table.see(1)["you"]) == ([0], [1])


def test_a_bot_takes_a_seat_over_and_a_new_link_gives_it_back(client):
    table = TableClient(client, options={"simple": [1]})
    table.play(0, "pass")
    assert table.as_host("seats/1/bot", bot="Random").json()["seats"] == [ANN, RANDOM]
    seen = table.until(lambda seen: seen["actor"] == 0)
    assert [entry["facts"] for entry in seen["log"] if entry["kind"] == "hand-over"] == [RANDOM]
    assert table.see(1) == table.see()
    refusal(table.post("moves", 1, move="end"), 403)
    table.relink(1)
    assert table.play(0, "pass")["seats"] == [ANN, BEN]
    assert table.see(1)["moves"] == ["end", "leave"]
    assert spieltisch.Record.parse(table.record().content).replay().actor == 1


def test_notices_survive_undo_and_restart_in_their_place(tmp_path):
    with app_client(tmp_path) as client:
        table = TableClient(client, seats=[ANN, BEN, CY])
        table.play(0, "step")
        table.relink(1)
        table.play(0, "step")
        table.as_host("seats/2/bot", bot="random")
        assert kinds(table.do("undo", 0)) == ["roll", "step", "new-link", "hand-over"]
        before = table.play(0, "mutter")
    with app_client(tmp_path) as table.client:
        assert table.see(0) == before
        table.do("undo", 0)
        before = table.do("undo", 0)
        assert kinds(before) == ["roll", "new-link", "hand-over"]
        assert len(table.record().json()["moves"]) == 1
    with app_client(tmp_path) as table.client:
        assert table.see(0) == before


def test_giving_a_seat_back_does_not_reopen_what_a_bot_began_to_answer(tmp_path):
    with app_client(tmp_path, overrun=600) as client:
        table = TableClient(client, options={"fault": "hang"})
        assert table.play(0, "pass")["undo"]
        table.as_host("seats/1/bot", bot="random")
        table.relink(1)
        refusal(table.post("undo", 0), 409)
    with app_client(tmp_path) as table.client:
        refusal(table.post("undo", 0), 409)


def test_a_hold_ends_when_its_player_is_replaced_or_its_bot_leaves(client):
    table = TableClient(client, hold=True)
    assert table.play(0, "end")["held"]
    seen = table.as_host("seats/0/bot", bot="random").json()
    assert (seen["held"], seen["actor"]) == (False, 1)
    assert table.play(1, "pass")["held"]
    table.relink(0)
    seen = table.see(1)
    assert (seen["held"], seen["actor"], seen["undo"]) == (False, 0, True)


@pytest.mark.parametrize("seat", [0, None])
def test_only_the_host_manages_the_table(client, seat):
    table = TableClient(client)
    headers = table.headers(seat)
    refusal(client.post(f"{table.path}/seats/1/link", headers=headers), 403)
    refusal(client.post(f"{table.path}/seats/1/bot", json=RANDOM, headers=headers), 403)
    refusal(client.delete(table.path, headers=headers), 403)
    assert table.see()["version"] == 1


def test_the_hosts_mistakes_are_explained(client):
    table = TableClient(client, seats=[ANN, RANDOM])
    assert "Use 0 to 1" in refusal(table.as_host("seats/2/link"), 404)
    refusal(table.as_host("seats/-1/bot", bot="easy"), 404)
    assert "from the start" in refusal(table.as_host("seats/1/link"), 409)
    assert "Did you mean 'hard'" in refusal(table.as_host("seats/0/bot", bot="hrad"), 422)
    table.play(0, "finish")
    assert "over" in refusal(table.as_host("seats/0/bot", bot="easy"), 409)


def test_a_deleted_table_is_gone_with_its_sockets_and_rows(tmp_path, caplog):
    with app_client(tmp_path) as client:
        table = TableClient(client, hold=True)
        table.relink(1)
        table.play(0, "end")
        with table.live(None) as socket:
            socket.receive_json()
            assert client.delete(table.path, headers=table.host).status_code == 204
            assert closing_code(socket) == 4404
        refusal(client.get(table.path), 404)
        refusal(client.delete(table.path, headers=table.host), 404)
    assert not any(sql(tmp_path, f"SELECT * FROM {part}") for part in ("tables", "seats", "moves", "notices"))
    assert not caplog.text


def test_all_who_ask_get_one_rematch_where_their_tokens_work(tmp_path):
    with app_client(tmp_path) as client, ThreadPoolExecutor(3) as threads:
        table = TableClient(client, options={"simple": [1]}, hold=True)
        refusal(table.as_host("rematch"), 409)
        over = table.play(0, "finish")
        refusal(client.post(f"{table.path}/rematch"), 403)
        askers = [table.headers(0), table.headers(1), table.host]
        answers = threads.map(lambda asker: client.post(f"{table.path}/rematch", headers=asker), askers)
        (rematch,) = {answer.json()["id"] for answer in answers}
    with app_client(tmp_path) as table.client:
        assert table.see(0) == over | {"version": over["version"] + 1, "rematch": rematch}
        old, table.path = table.path, f"/api/tables/{rematch}"
        seen = table.play(0, "step")
        assert all(seen[key] == over[key] for key in ("game", "options", "seats", "hold"))
        assert (seen["rematch"], table.see(1)["you"]) == (None, [1])
        assert table.client.delete(table.path, headers=table.host).status_code == 204
        table.path = old
        assert table.as_host("rematch").json()["id"] not in (rematch, table.id)


def test_presence_follows_the_sockets_and_ends_no_hold(client):
    table = TableClient(client, hold=True)
    held = table.play(0, "end")
    with table.live(0) as ann:
        assert ann.receive_json()["presence"] == {"seats": [True, False], "watchers": 0}
        with table.live(1):
            assert ann.receive_json()["presence"] == {"seats": [True, True], "watchers": 0}
        assert ann.receive_json()["presence"] == {"seats": [True, False], "watchers": 0}
        with table.live(None):
            assert ann.receive_json() == held | {"presence": {"seats": [True, False], "watchers": 1}}
    assert table.see(0) == held


def test_a_ping_is_answered_and_other_messages_are_passed_over(client):
    with TableClient(client).live(0) as socket:
        socket.receive_json()
        for noise in ("hello", "[]", '{"ping": "\\ud800"}'):
            socket.send_text(noise)
        socket.send_json({"ping": 7})
        assert socket.receive_json() == {"pong": 7}
