import pytest
from fastapi import WebSocketDisconnect

from tests.server.support.client import TableClient, eventually
from tests.server.support.databases import on_both_databases

pytestmark = on_both_databases


@pytest.mark.parametrize("seat", [0, 1, None])
def test_the_socket_sends_the_table_at_once_and_at_each_change(client, seat):
    table = TableClient(client)
    alone = {"presence": {"seats": [seat == 0, seat == 1], "watchers": int(seat is None)}}
    with client.websocket_connect(f"{table.path}/live") as socket:
        socket.send_json({"token": None if seat is None else table.tokens[seat]})
        assert socket.receive_json() == table.see(seat) | alone
        table.play(0, "mutter")
        assert socket.receive_json() == table.see(seat) | alone
        table.do("undo", 0)
        assert socket.receive_json() == table.see(seat) | alone


@pytest.mark.parametrize(
    ("known", "greeting", "code", "words"),
    [
        (False, '{"token": null}', 4404, "no table"),
        (True, '{"token": "guessed"}', 4403, "not for this table"),
        (True, '{"token": 7}', 4422, "token"),
        (True, "hello", 4422, "first message"),
    ],
)
def test_a_refusal_closes_the_socket_with_its_status(client, known, greeting, code, words):
    path = TableClient(client).path if known else "/api/tables/lost"
    with client.websocket_connect(f"{path}/live") as socket:
        socket.send_text(greeting)
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()
    assert closed.value.code == code
    assert words in closed.value.reason


def test_a_closed_socket_stops_watching(client):
    table = TableClient(client)
    watchers = client.portal.call(client.app.state.tables.get, table.id).listeners
    before = len(watchers)
    with client.websocket_connect(f"{table.path}/live") as socket:
        socket.send_json({"token": None})
        socket.receive_json()
        assert len(watchers) == before + 1
    eventually(lambda: len(watchers) == before)
