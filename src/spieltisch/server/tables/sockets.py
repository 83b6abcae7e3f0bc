"""How each of the server's WebSockets begins, and how it is refused."""

import asyncio
import contextlib
import json
from collections.abc import Awaitable, Callable
from typing import TypeVar

from fastapi import WebSocket, WebSocketDisconnect
from starlette.types import Message

from spieltisch.core.schema import Schema, checked
from spieltisch.server.errors import MalformedRequest, Refusal
from spieltisch.server.tables.access import table_service

GREETING_SECONDS = 10.0
# A refusal closes the socket with this plus its HTTP status.
CLOSE_CODES = 4000
LONGEST_REASON = 123

Model = TypeVar("Model", bound=Schema)


async def answer(socket: WebSocket, talk: Callable[[], Awaitable[None]]) -> None:
    """Accept a socket, and count it while `talk` runs. A refusal closes it."""
    await socket.accept()
    with contextlib.suppress(WebSocketDisconnect):
        try:
            with table_service(socket).sockets.slot():
                await talk()
        except Refusal as refusal:
            reason = str(refusal).encode()[:LONGEST_REASON].decode(errors="ignore")
            await socket.close(CLOSE_CODES + refusal.status, reason)


async def greeting(socket: WebSocket, model: type[Model]) -> Model:
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        data = decoded(message)
    except (TimeoutError, ValueError, RecursionError):
        raise MalformedRequest(
            'The first message is {"token": TOKEN}, or {"token": null} to watch.'
        ) from None
    return checked(model, data, MalformedRequest, "The first message")


def decoded(message: Message) -> object:
    return json.loads(message.get("text") or message.get("bytes") or "")
