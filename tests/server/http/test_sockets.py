"""The limit on what a client sends on a socket."""

import asyncio
import json
from unittest.mock import Mock

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.uri import parse_uri

from spieltisch.server.http.sockets import LimitedSocketProtocol
from spieltisch.server.limits import Limits
from tests.server.support.client import FOR_EVER, WAIT_SECONDS, TableClient, served


def test_a_socket_is_closed_at_its_first_message_or_ping_too_many(tmp_path):
    with served(tmp_path, limits={"socket_frames": 10, "socket_seconds": FOR_EVER}) as (server, client):
        table = TableClient(client)
        for one_more in (lambda: socket.send(""), lambda: socket.ping(), lambda: socket.pong()):
            with connect(f"ws://127.0.0.1:{server.port}{table.path}/live", proxy=None) as socket:
                socket.send(json.dumps({"token": None}))
                socket.recv(WAIT_SECONDS)
                for number in range(9):
                    socket.send(json.dumps({"ping": number}))
                    while (answer := json.loads(socket.recv(WAIT_SECONDS))).get("presence"):
                        pass
                    assert answer == {"pong": number}
                one_more()
                with pytest.raises(ConnectionClosed) as closed:
                    list(iter(lambda: socket.recv(WAIT_SECONDS), None))
                assert closed.value.rcvd.code == 4429
                assert "at most 10 messages and pings in 600 seconds" in closed.value.rcvd.reason
        assert table.play(0, "step")["scores"] == [1, 0]


async def pongs_for(batches, unread_bytes):
    """Send batches of pings, each in a new period of a limit of 10. Returns the pongs and the close code."""
    client, accepted = ClientProtocol(parse_uri("ws://localhost/")), asyncio.Event()

    async def app(scope, receive, send):
        await send({"type": "websocket.accept"})
        accepted.set()
        while (await receive())["type"] != "websocket.disconnect":
            pass

    transport = Mock(write=lambda data: data and client.receive_data(data))
    transport.get_extra_info.return_value = None
    transport.get_write_buffer_size.return_value = 0
    transport.is_closing = lambda: transport.close.called
    config = uvicorn.Config(app, log_config=None, proxy_headers=False)
    server = LimitedSocketProtocol(
        config, ServerState(), {}, limits=Limits(socket_frames=10, socket_seconds=0)
    )
    server.connection_made(transport)
    client.send_request(client.connect())
    server.data_received(b"".join(client.data_to_send()))
    await accepted.wait()
    client.events_received()
    transport.get_write_buffer_size.return_value = unread_bytes
    for size in batches:
        if client.close_rcvd:
            break
        for _ in range(size):
            client.send_ping(b"")
        server.data_received(b"".join(client.data_to_send()))
    pongs = sum(frame.opcode.name == "PONG" for frame in client.events_received())
    return pongs, client.close_rcvd and client.close_rcvd.code


def test_a_client_that_reads_may_go_on_and_one_that_does_not_is_closed():
    assert asyncio.run(pongs_for([1] * 50, unread_bytes=0)) == (50, None)
    pongs, code = asyncio.run(pongs_for([1] * 50, unread_bytes=1))
    assert (pongs <= 11, code) == (True, 4429)


def test_a_flood_is_not_read_to_its_end():
    pongs, code = asyncio.run(pongs_for([10_000], unread_bytes=0))
    assert (pongs < 200, code) == (True, 4429)
