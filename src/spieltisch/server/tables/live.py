"""The WebSocket that sends a table at once, at each change, and when someone comes or goes.

A program gets the table as JSON. A page names its screen in the greeting, and gets patches to its drawing.
"""

import asyncio
import contextlib
import time
import zlib

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from spieltisch.core.schema import checked
from spieltisch.server.errors import Forbidden, MalformedRequest, Refusal
from spieltisch.server.limits import Capacity
from spieltisch.server.pages.assets import assets_prefix
from spieltisch.server.people.api import people_service
from spieltisch.server.people.cookie import ME
from spieltisch.server.tables import messages
from spieltisch.server.tables.access import keys_for, table_service
from spieltisch.server.tables.hints import HintService
from spieltisch.server.tables.patches import Patcher
from spieltisch.server.tables.presence import PresenceStatus, SharedPresence
from spieltisch.server.tables.schemas import Greeting, ScreenWanted
from spieltisch.server.tables.screens import drawing_for
from spieltisch.server.tables.serialize import serialize_table, with_key
from spieltisch.server.tables.sockets import answer, decoded, greeting
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import Keys

SERVER_FAILED = 1011
PAUSE_SECONDS = 0.03
COMPRESSION_LEVEL = 2

router = APIRouter()


@router.websocket("/api/tables/{table_id}/live")
async def live(socket: WebSocket, table_id: str) -> None:
    await answer(socket, lambda: _send_table(socket, table_id))


async def _send_table(socket: WebSocket, table_id: str) -> None:
    tables = table_service(socket)
    wanted = await greeting(socket, Greeting)
    table = await tables.get(table_id)
    person = await people_service(socket).find(socket) if wanted.token == ME else None
    keys = await keys_for(socket, table, wanted.token)
    if wanted.token and not keys:
        raise Forbidden(messages.UNKNOWN_TOKEN())
    _check_capacity(table, keys, tables.sockets_a_table)
    if wanted.screen is None:
        subscriber = _Subscriber(socket, table, keys)
    else:
        subscriber = _PageSubscriber(socket, table, keys, wanted.screen, tables.hint_service)
    with tables.news.watching([person.id] if person else [], subscriber.check_keys_again):
        await subscriber.run(tables.presence, wanted.hidden)


def _check_capacity(table: Table, keys: Keys, capacity: Capacity) -> None:
    """Cap a table's sockets in this process.

    Players and spectators are counted apart, so that a crowd cannot lock players out.
    """
    playing, here = {seat.token_hash for seat in table.seats if not seat.bot}, table.presence.here
    plays = bool(table.seats_of(keys))
    capacity.check(sum(count for token_hash, count in here.items() if (token_hash in playing) == plays))


async def _pause(seconds: float) -> None:
    await asyncio.sleep(seconds)


class _Subscriber:
    """Sends a table to one socket. A client that reads too slowly skips versions, so no messages pile up."""

    def __init__(self, socket: WebSocket, table: Table, keys: Keys) -> None:
        self._socket = socket
        self._table = table
        self._keys = keys
        self._keys_in_doubt = False
        self._changed = asyncio.Event()
        self._sent: tuple[int, PresenceStatus] | None = None

    async def run(self, shared: SharedPresence, hidden: bool) -> None:
        table, notify = self._table, self._changed.set
        listening = asyncio.create_task(self._listen())
        listening.add_done_callback(lambda _: notify())
        table.listeners.add(notify)
        try:
            with shared.connected(table.id, table.presence, notify, self._token_hash()):
                self._set_hidden(hidden)
                # A notification that came before the socket counted has been passed over.
                await table.refresh()
                while not listening.done():
                    self._changed.clear()
                    await self._check_keys()
                    await self._send_news(table.seats_of(self._keys), table.presence.at(table.seats))
                    await self._changed.wait()
                    await self._rest()
        finally:
            table.listeners.discard(notify)
            listening.cancel()

    def check_keys_again(self) -> None:
        """Something about the socket's person has changed. Its device may have been removed."""
        self._keys_in_doubt = True
        self._changed.set()

    async def _check_keys(self) -> None:
        if self._keys_in_doubt:
            self._keys_in_doubt = False
            if not self._keys <= await keys_for(self._socket, self._table, ME):
                raise Forbidden(messages.UNKNOWN_TOKEN())

    def _token_hash(self) -> str | None:
        held = self._table.seats_held(self._keys)
        return self._table.seats[held[0]].token_hash if held else None

    def _set_hidden(self, hidden: bool) -> None:
        sockets = self._table.presence.hidden
        (sockets.add if hidden else sockets.discard)(self._changed.set)

    async def _send_news(self, seats: tuple[int, ...], presence: PresenceStatus) -> None:
        if self._sent != (self._table.version, presence):
            self._sent = (self._table.version, presence)
            await self._send(with_key(serialize_table(self._table, seats), "presence", to_json(presence)))

    async def _rest(self) -> None:
        """A program gets each change at once."""

    def _receive_screen(self, screen: object) -> None:
        """Only a page has a screen."""

    async def _listen(self) -> None:
        """Answer pings and take screens until the client leaves. Other messages are ignored."""
        with contextlib.suppress(WebSocketDisconnect):
            while (message := await self._socket.receive())["type"] != "websocket.disconnect":
                try:
                    data = decoded(message)
                except (ValueError, RecursionError):
                    continue
                if isinstance(data, dict) and isinstance(data.get("ping"), int | float):
                    await self._send(to_json({"pong": data["ping"]}, inf_nan_mode="null"))
                elif isinstance(data, dict) and "screen" in data:
                    self._receive_screen(data["screen"])
                elif isinstance(data, dict) and "hidden" in data:
                    self._set_hidden(bool(data["hidden"]))

    async def _send(self, message: bytes, binary: bool = False) -> None:
        try:
            await (self._socket.send_bytes(message) if binary else self._socket.send_text(message.decode()))
        except RuntimeError:
            # The other task has found the socket closed first.
            raise WebSocketDisconnect from None


class _PageSubscriber(_Subscriber):
    """Sends a page its drawings, each as a patch to the one before on this socket and to nothing else."""

    def __init__(
        self, socket: WebSocket, table: Table, keys: Keys, screen: ScreenWanted, hints: HintService
    ) -> None:
        super().__init__(socket, table, keys)
        self._screen = screen
        self._requests: list[object] = []
        """The latest screen that has not been drawn yet, unchecked."""
        self._hints = hints
        self._patcher = Patcher()
        self._rests_until = 0.0

    async def _rest(self) -> None:
        """Wait if a drawing has just been sent, so that a burst of changes or requests shares the next."""
        if (seconds := self._rests_until - time.monotonic()) > 0:
            await _pause(seconds)

    def _receive_screen(self, screen: object) -> None:
        self._requests = [screen]
        self._changed.set()

    async def _send_news(self, seats: tuple[int, ...], presence: PresenceStatus) -> None:
        if self._requests:
            self._screen = checked(ScreenWanted, self._requests.pop(), MalformedRequest, "The screen")
        elif self._sent and self._sent[0] == self._table.version:
            if self._sent[1] != presence:
                self._sent = (self._table.version, presence)
                await self._send(to_json({"presence": presence}))
            return
        await self._send(await self._frame(presence), binary=True)
        self._rests_until = time.monotonic() + PAUSE_SECONDS

    async def _frame(self, presence: PresenceStatus) -> bytes:
        """The next patch. It is compressed by itself, as a compressor for each socket costs much memory."""
        try:
            drawn = await drawing_for(self._table, self._keys, self._screen, self._hints)
        except Refusal:
            raise
        except Exception:
            await self._socket.close(SERVER_FAILED)
            raise
        patch, checksum = self._patcher.patch_to(drawn.pop("parts"))
        self._sent = (drawn["version"], presence)
        message = {
            "drawing": drawn,
            "number": self._screen.number,
            "presence": presence,
            "assets": assets_prefix(),
            "patch": patch,
            "adler32": checksum,
        }
        return zlib.compress(to_json(message), COMPRESSION_LEVEL)
