"""The WebSocket that sends a table at once, at each change, and when someone comes or goes."""

import asyncio
import contextlib
import json

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic_core import to_json
from starlette.types import Message

from spieltisch.core.schema import checked
from spieltisch.server.errors import MalformedRequest, Refusal
from spieltisch.server.limits import Capacity
from spieltisch.server.tables.schemas import Greeting
from spieltisch.server.tables.serialize import serialize_table, with_key
from spieltisch.server.tables.service import TableService
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import hashed

GREETING_SECONDS = 10.0
# A refusal closes the socket with this plus its HTTP status.
CLOSE_CODES = 4000
LONGEST_REASON = 123

router = APIRouter()


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    tables: TableService = socket.app.state.tables
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            with tables.sockets.slot():
                token = await _token(socket)
                table = await tables.get(table_id)
                _check_capacity(table, token, tables.sockets_a_table)
                await _Subscriber(socket, table, token).run()
        except Refusal as refusal:
            reason = str(refusal).encode()[:LONGEST_REASON].decode(errors="ignore")
            await socket.close(CLOSE_CODES + refusal.status, reason)


async def _token(socket: WebSocket) -> str | None:
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        greeting = _decoded(message)
    except (TimeoutError, ValueError, RecursionError):
        raise MalformedRequest(
            'The first message is {"token": TOKEN}, or {"token": null} to watch.'
        ) from None
    return checked(Greeting, greeting, MalformedRequest, "The first message").token


def _check_capacity(table: Table, token: str | None, capacity: Capacity) -> None:
    """Cap a table's sockets.

    Players and spectators are counted apart, so that a crowd cannot lock players out.
    """
    watchers = table.presence.at(table.seats)["watchers"]
    capacity.check(len(table.presence) - watchers if table.seats_of(token) else watchers)


def _decoded(message: Message) -> object:
    return json.loads(message.get("text") or message.get("bytes") or "")


class _Subscriber:
    """Sends a table to one socket. A client that reads too slowly skips versions, so no messages pile up."""

    def __init__(self, socket: WebSocket, table: Table, token: str | None) -> None:
        self._socket = socket
        self._table = table
        self._token = token
        self._changed = asyncio.Event()

    async def run(self) -> None:
        table, notify = self._table, self._changed.set
        listening = asyncio.create_task(self._listen())
        listening.add_done_callback(lambda _: notify())
        table.listeners.add(notify)
        table.presence.enter(notify, hashed(self._token) if self._token else None)
        try:
            sent = None
            while not listening.done():
                self._changed.clear()
                seats, presence = table.seats_of(self._token), table.presence.at(table.seats)
                if sent != (table.version, presence):
                    sent = (table.version, presence)
                    await self._send(with_key(serialize_table(table, seats), "presence", to_json(presence)))
                await self._changed.wait()
        finally:
            table.listeners.discard(notify)
            table.presence.leave(notify)
            listening.cancel()

    async def _listen(self) -> None:
        """Answer pings until the client leaves. Other messages are ignored."""
        with contextlib.suppress(WebSocketDisconnect):
            while (message := await self._socket.receive())["type"] != "websocket.disconnect":
                try:
                    data = _decoded(message)
                except (ValueError, RecursionError):
                    continue
                if isinstance(data, dict) and isinstance(data.get("ping"), int | float):
                    await self._send(to_json({"pong": data["ping"]}, inf_nan_mode="null"))

    async def _send(self, message: bytes) -> None:
        try:
            await self._socket.send_text(message.decode())
        except RuntimeError:
            # The other task has found the socket closed first.
            raise WebSocketDisconnect from None
