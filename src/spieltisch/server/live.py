"""The WebSocket that sends a table at once and at each change."""

import asyncio
import contextlib
import json

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from spieltisch.core.schema import checked
from spieltisch.server.answers import table_seen
from spieltisch.server.bodies import Greeting
from spieltisch.server.errors import BadRequest, Refusal
from spieltisch.server.hall import Hall
from spieltisch.server.table import Table

GREETING_SECONDS = 10.0
# A refusal closes the socket with this plus its HTTP status.
CLOSE_CODES = 4000
LONGEST_REASON = 123

router = APIRouter()


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    hall: Hall = socket.app.state.hall
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            token = await _token(socket)
            await _follow(socket, await hall.table(table_id), token)
        except Refusal as refusal:
            reason = str(refusal).encode()[:LONGEST_REASON].decode(errors="ignore")
            await socket.close(CLOSE_CODES + refusal.status, reason)


async def _token(socket: WebSocket) -> str | None:
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        greeting = json.loads(message.get("text") or message.get("bytes") or "")
    except (TimeoutError, ValueError, RecursionError):
        raise BadRequest('The first message is {"token": TOKEN}, or {"token": null} to watch.') from None
    return checked(Greeting, greeting, BadRequest, "The first message").token


async def _follow(socket: WebSocket, table: Table, token: str | None) -> None:
    """A client that reads too slowly skips versions, so nothing piles up for it."""
    stirred = asyncio.Event()
    leaving = asyncio.create_task(_left(socket))
    leaving.add_done_callback(lambda _: stirred.set())
    table.watchers.add(stirred.set)
    try:
        while not leaving.done():
            stirred.clear()
            await socket.send_json(table_seen(table, table.seats_of(token)))
            await stirred.wait()
    finally:
        table.watchers.discard(stirred.set)
        leaving.cancel()


async def _left(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
