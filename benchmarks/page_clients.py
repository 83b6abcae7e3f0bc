"""Clients that ask a server for all that a browser at a table does, without showing any of it."""

import asyncio
import contextlib
import gzip
import html
import json
import re
import time
import zlib
from abc import ABC, abstractmethod
from typing import Any
from urllib.parse import urlencode, urljoin

from api_load import HttpClient, LiveTable, Ports, any_port, rng
from websockets.asyncio.client import connect

PLAYERS = 3
MOST_PICKS = 3
"""After so many picks in a row, a player takes a move if the page offers one."""
NEXT_GAME_SECONDS = 30
CLICK_SECONDS = 0.05
"""The least time between a pick and the next click."""
FILE = re.compile(r"""(?:href=|src=|from |import |url\()["']([^"':#]+\.(?:css|js|svg))["']""")
ART = re.compile(r'data-art="([^"]+)"')
TARGET = re.compile(r'data-(moves|pick)="([^"]*)"')
MY_TURN = re.compile(r'id="prompt-bar" class="[^"]*my-turn')
ACCEPT = {"Accept-Encoding": "gzip"}


class Page(ABC):
    """One seat's page. `version` and `drawing` are those of what it shows."""

    move_headers: dict[str, str]
    cookie: dict[str, str]

    def __init__(self, port: Ports, table: str, token: str) -> None:
        self.table, self.token = table, token
        self.version = 0
        self._port, self._client = port, HttpClient(port)
        self._shown = asyncio.Event()

    async def connect(self) -> None:
        address = f"ws://127.0.0.1:{any_port(self._port)}/api/tables/{self.table}/live"
        self._socket = await connect(
            address, proxy=None, max_size=None, ping_interval=None, additional_headers=self.cookie
        )
        await self._socket.send(json.dumps(self._greeting()))
        self._listening = asyncio.create_task(self._listen())
        await self.showing(1)

    async def showing(self, version: int) -> None:
        while self.version < version:
            await self._next_drawing()

    async def play(self, moves: list[str]) -> int:
        """Returns the new version."""
        path, body = f"/api/tables/{self.table}/moves", {"version": self.version, "moves": moves}
        answer = await self._client.request("POST", path, self.token, body, ACCEPT | self.move_headers)
        return int(json.loads(_unpacked(answer))["version"])

    async def close(self) -> None:
        self._listening.cancel()
        self._client.close()
        await self._socket.close()

    async def _next_drawing(self) -> None:
        self._shown.clear()
        async with asyncio.timeout(60):
            await self._shown.wait()

    @abstractmethod
    def drawing(self) -> Any: ...

    @abstractmethod
    async def pick(self, pick: str) -> None: ...

    @abstractmethod
    def _greeting(self) -> dict[str, Any]: ...

    @abstractmethod
    async def _listen(self) -> None: ...


class PatchedPage(Page):
    """A page whose socket brings patches to its drawing."""

    def __init__(self, port: Ports, table: str, token: str) -> None:
        super().__init__(port, table, token)
        self.cookie = {"Cookie": f"spieltisch-device={token}"}
        self.move_headers = {"Prefer": "return=minimal", **self.cookie}
        self._asked_for_waiting = 0.0
        self._html = b""
        self._rest: dict[str, Any] = {}
        self._asked = self._answered = 1

    def drawing(self) -> Any:
        return self._rest | {"html": self._html.decode()}

    async def connect(self) -> None:
        """The seat becomes its person's, who then acts by the cookie."""
        body = {"tables": [{"id": self.table, "tokens": [self.token]}]}
        await self._client.request("POST", "/api/me/adopt", "me", body, self.cookie)
        self.token = "me"
        await super().connect()

    async def play(self, moves: list[str]) -> int:
        version = await super().play(moves)
        if time.monotonic() - self._asked_for_waiting > NEXT_GAME_SECONDS:
            self._asked_for_waiting = time.monotonic()
            await self._client.request("GET", "/api/me/waiting", "me", None, self.cookie)
        return version

    async def pick(self, pick: str) -> None:
        self._asked += 1
        screen = {"lang": "en", "number": self._asked, "pick": pick, "picked_at": self.version}
        await self._socket.send(json.dumps({"screen": screen}))
        while self._answered < self._asked:
            await self._next_drawing()

    def _greeting(self) -> dict[str, Any]:
        return {"token": self.token, "screen": {"lang": "en", "number": 1}}

    async def _listen(self) -> None:
        async for frame in self._socket:
            if isinstance(frame, bytes):
                message, old = json.loads(zlib.decompress(frame)), self._html
                pieces = [
                    item.encode() if isinstance(item, str) else old[slice(*item)] for item in message["patch"]
                ]
                self._html, self._rest = b"".join(pieces), message["drawing"]
                self.version, self._answered = self._rest["version"], message["number"]
                self._shown.set()


class FetchingPage(Page):
    """A page of the first release. It fetches its drawing at each change, and again after its own move."""

    def __init__(self, port: Ports, table: str, token: str) -> None:
        super().__init__(port, table, token)
        self.move_headers = self.cookie = {}
        self._fetcher = HttpClient(port)
        self._fetching: asyncio.Task[None] | None = None
        self._query: dict[str, object] = {}

    def drawing(self) -> Any:
        return json.loads(self._text)

    async def connect(self) -> None:
        await self._refresh()
        await super().connect()

    async def pick(self, pick: str) -> None:
        self._query = {"pick": pick, "picked_at": self.version}
        await self._refresh()

    async def play(self, moves: list[str]) -> int:
        version, self._query = await super().play(moves), {}
        self._refresh()
        return version

    async def close(self) -> None:
        await super().close()
        if self._fetching:
            await self._fetching
        self._fetcher.close()

    def _greeting(self) -> dict[str, Any]:
        return {"token": self.token}

    async def _listen(self) -> None:
        async for frame in self._socket:
            if json.loads(frame)["version"] != self.version:
                self._refresh()

    def _refresh(self) -> asyncio.Task[None]:
        self._outdated = True
        if self._fetching is None or self._fetching.done():
            self._fetching = asyncio.create_task(self._fetch())
        return self._fetching

    async def _fetch(self) -> None:
        while self._outdated:
            self._outdated = False
            path = f"/tables/{self.table}/drawing?{urlencode({'lang': 'en', **self._query})}"
            self._text = _unpacked(await self._fetcher.request("GET", path, self.token, None, ACCEPT))
            self.version = int(self._text[:40].partition(b":")[2].partition(b",")[0])
            self._shown.set()


class PageTable:
    """Three people at a table, each with a page of their own."""

    def __init__(self, game: str, pages: list[Page]) -> None:
        self.game, self.pages = game, pages
        self._drawing = pages[0].drawing()

    @classmethod
    async def open(cls, port: Ports, game: str, moves: int = 0) -> "PageTable":
        """A table at which `moves` moves have been made, and whose pages load with an empty cache."""
        table = LiveTable(port)
        await table.sit(game, PLAYERS)
        await table.advance(moves)
        table.leave()
        return cls(game, [await _open_page(port, table.id, token) for token in table.tokens])

    @property
    def over(self) -> bool:
        return self._drawing["ending"] is not None

    async def change(self) -> float:
        """Click at random until a move is made. Returns the seconds from that until every page shows it."""
        page, picks = self._mover(), 0
        while True:
            targets = TARGET.findall(self._drawing["html"])
            moves = [target for target in targets if target[0] == "moves"]
            kind, value = rng.choice(moves if moves and picks >= MOST_PICKS else targets)
            if kind == "moves":
                break
            await page.pick(html.unescape(value))
            await asyncio.sleep(CLICK_SECONDS)
            self._drawing, picks = page.drawing(), picks + 1
        began = time.perf_counter()
        version = await page.play(json.loads(html.unescape(value)))
        for each in self.pages:
            await each.showing(version)
        seconds = time.perf_counter() - began
        self._drawing = page.drawing()
        return seconds

    async def close(self) -> None:
        for page in self.pages:
            await page.close()

    def _mover(self) -> Page:
        for page in self.pages:
            self._drawing = page.drawing()
            if MY_TURN.search(self._drawing["html"]):
                return page
        raise RuntimeError("No page offers a move.")


async def _open_page(port: Ports, table: str, token: str) -> Page:
    with contextlib.closing(HttpClient(port)) as client:

        async def fetch(path: str) -> str:
            headers = ACCEPT | {"Spieltisch-Table": table}
            return _unpacked(await client.request("GET", path, headers=headers)).decode()

        paths = [f"/tables/{table}"]
        texts = [await fetch(paths[0])]
        # The lists grow by the files that each page, style sheet and script names.
        for path, text in zip(paths, texts, strict=True):
            for named in FILE.findall(text):
                if (address := urljoin(path, named)) not in paths:
                    paths.append(address)
                    texts.append(await fetch(address))
        if art := ART.search(texts[0]):
            await fetch(html.unescape(art[1]))
    page = (PatchedPage if art else FetchingPage)(port, table, token)
    await page.connect()
    return page


def _unpacked(content: bytes) -> bytes:
    return gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
