"""Move latency and memory of a server whose clients are programs. It takes one to two minutes.

.check/bin/python benchmarks/api_load.py

Each live table has two players with a WebSocket each, and gets one random legal move a second. Latency is the
time from sending a move to having its answer. The exit status is 1 if a move is lost or a target is missed.
"""

import asyncio
import contextlib
import gc
import json
import os
import platform
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import psutil
from websockets.asyncio.client import ClientConnection, connect

import spieltisch
from spieltisch.core.build import COMPILED
from spieltisch.server.db.sqlite.engine import DATABASE

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.support.server_process import running_server

FEW, MANY, BOT_TABLES = 20, 200, 6
ROUNDS, ROUND_SECONDS = 3, 4
LONG_GAMES, LONG_GAME_SECONDS = 7, 4
WHOLE_SECONDS = 240

rng = random.Random(1)


Ports = int | Sequence[int]
"""One server's port, or those of several behind a load balancer that picks at random."""


def any_port(ports: Ports) -> int:
    return ports if isinstance(ports, int) else random.choice(ports)


class HttpClient:
    """A bare HTTP client, since the benchmark shares the processor with the server it measures."""

    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._streams: dict[int, tuple[asyncio.StreamReader, asyncio.StreamWriter]] = {}
        self._used = 0.0
        self.seconds = 0.0

    async def call(self, method: str, path: str, token: str = "", body: object = None) -> Any:
        """Call the API of tables, and decode its answer."""
        return json.loads(await self.request(method, f"/api/tables{path}", token, body) or "null")

    async def request(
        self,
        method: str,
        path: str,
        token: str = "",
        body: object = None,
        headers: Mapping[str, str] | None = None,
    ) -> bytes:
        # The server closes a connection that has been idle for five seconds.
        if time.perf_counter() - self._used > 3:
            self.close()
        if (port := any_port(self._ports)) not in self._streams:
            self._streams[port] = await asyncio.open_connection("127.0.0.1", port)
        reader, writer = self._streams[port]
        content = "" if body is None else json.dumps(body)
        more = "".join(f"{name}: {value}\r\n" for name, value in (headers or {}).items())
        began = time.perf_counter()
        writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {token}\r\n{more}"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        answer = await reader.readexactly(int(head.partition(b"content-length:")[2].split(b"\r")[0] or 0))
        if b"transfer-encoding: chunked" in head:
            while size := int(await reader.readline(), 16):
                answer += (await reader.readexactly(size + 2))[:-2]
            await reader.readline()
        self._used = time.perf_counter()
        self.seconds = self._used - began
        if not head.startswith(b"http/1.1 20"):
            raise RuntimeError(f"{method} {path}: {answer!r}")
        return answer

    def close(self) -> None:
        while self._streams:
            self._streams.popitem()[1][1].close()


class LiveTable:
    """The people at one table."""

    def __init__(self, port: Ports) -> None:
        self.port, self.client = port, HttpClient(port)
        self.version = 1
        self._heard: dict[int, str | bytes] = {}
        self._news = asyncio.Event()
        self._listeners: list[asyncio.Task[None]] = []

    async def sit(self, game: str, players: int = 2) -> None:
        seats = [{"name": f"Player {number + 1}"} for number in range(players)]
        created = await self.client.call("POST", "", body={"game": game, "seats": seats})
        self.id, self.tokens = created["id"], [seat["token"] for seat in created["seats"]]
        self.seen = await self.client.call("GET", f"/{self.id}")

    async def go_live(self) -> None:
        for seat, token in enumerate(self.tokens):
            address = f"ws://127.0.0.1:{any_port(self.port)}/api/tables/{self.id}/live"
            socket = await connect(address, proxy=None)
            await socket.send(json.dumps({"token": token}))
            self._heard[seat] = await socket.recv()
            self._listeners.append(asyncio.create_task(self._listen(seat, socket)))

    async def heard(self, seat: int) -> Any:
        """The message that the seat's socket received for the last acknowledged version."""
        while (seen := json.loads(self._heard[seat]))["version"] < self.version:
            self._news.clear()
            await self._news.wait()
        return seen

    async def move(self) -> float:
        seat = self.seen["actor"]
        if not self.seen["moves"]:
            live, token = bool(self._listeners), self.tokens[seat]
            self.seen = await (self.heard(seat) if live else self.client.call("GET", f"/{self.id}", token))
        choice = {"version": self.version, "move": rng.choice(self.seen["moves"])}
        self.seen = await self.client.call("POST", f"/{self.id}/moves", self.tokens[seat], choice)
        self.version += 1
        return self.client.seconds

    async def advance(self, moves: int) -> None:
        for _ in range(moves):
            if not self.seen["over"]:
                await self.move()

    def leave(self) -> None:
        self.client.close()
        for listener in self._listeners:
            listener.cancel()

    async def _listen(self, seat: int, socket: ClientConnection) -> None:
        async with socket:
            async for message in socket:
                self._heard[seat] = message
                self._news.set()


async def live_tables(port: int, count: int) -> list[LiveTable]:
    games, tables = spieltisch.game_names(), [LiveTable(port) for _ in range(count)]
    for number, table in enumerate(tables):
        await table.sit(games[number % len(games)])
        await table.go_live()
    return tables


async def play(tables: Sequence[LiveTable], seconds: int) -> list[float]:
    """Each table moves at a random moment of each second, as independent people do."""
    began, latencies = time.perf_counter(), []

    async def at_one_table(table: LiveTable) -> None:
        for second in range(seconds):
            await asyncio.sleep(began + second + rng.random() - time.perf_counter())
            if not table.seen["over"]:
                latencies.append(await table.move())

    await asyncio.gather(*map(at_one_table, tables))
    return latencies


async def play_beside_bots(port: int, tables: Sequence[LiveTable], seconds: int) -> list[float]:
    games = spieltisch.game_names()
    with contextlib.closing(HttpClient(port)) as host:
        bodies = [
            {"game": games[at % len(games)], "seats": [{"bot": "hard"}] * 2} for at in range(BOT_TABLES)
        ]
        bot_tables = [await host.call("POST", "", body=body) for body in bodies]
        while (await host.call("GET", f"/{bot_tables[-1]['id']}"))["version"] == 1:
            await asyncio.sleep(0.1)
        latencies = await play(tables, seconds)
        for table in bot_tables:
            await host.call("DELETE", f"/{table['id']}", table["host_token"])
    # The bots finish the thoughts that they have begun.
    await asyncio.sleep(1)
    return latencies


async def first_and_last(port: int, game: str) -> tuple[float, float, float, int]:
    """The medians of the first move, the last move and the length, and the number of games."""
    firsts, lasts, lengths = [], [], []
    deadline = time.perf_counter() + LONG_GAME_SECONDS
    while len(lasts) < 3 or (len(lasts) < LONG_GAMES and time.perf_counter() < deadline):
        table = LiveTable(port)
        await table.sit(game, 4)
        latencies = []
        while not table.seen["over"]:
            latencies.append(await table.move())
        table.leave()
        firsts.append(latencies[0])
        lasts.append(latencies[-1])
        lengths.append(len(latencies))
    return statistics.median(firsts), statistics.median(lasts), statistics.median(lengths), len(lasts)


def p95(latencies: Sequence[float]) -> float:
    return statistics.quantiles(latencies, n=20)[-1]


def row(figure: str, measured: str, value: float, most: float, unit: str) -> bool:
    missed = ", missed" if value > most else ""
    print(f"| {figure} | {measured} | {value:.3g}{unit} | at most {most}{unit}{missed} |")
    return value <= most


def ratio(figure: str, before: float, after: float, most: float) -> bool:
    return row(figure, f"{before * 1000:.1f} → {after * 1000:.1f} ms", round(after / before, 2), most, "×")


async def measure(port: int, server: psutil.Process, data: Path) -> bool:
    long_games = {game: await first_and_last(port, game) for game in spieltisch.game_names()}
    tables = await live_tables(port, FEW)
    few: list[float] = []
    beside_bots: list[float] = []
    # In turns, so that other load on the machine meets both alike.
    for _ in range(ROUNDS):
        few += await play(tables, ROUND_SECONDS)
        beside_bots += await play_beside_bots(port, tables, ROUND_SECONDS)
    memory_few = server.memory_info().rss
    tables += await live_tables(port, MANY - FEW)
    began, busy = time.perf_counter(), sum(server.cpu_times()[:2])
    many = await play(tables, ROUNDS * ROUND_SECONDS)
    seconds, busy = time.perf_counter() - began, sum(server.cpu_times()[:2]) - busy
    memory_many = server.memory_info().rss
    for table in tables:
        for seat in range(len(table.tokens)):
            await table.heard(seat)
        table.leave()
    await asyncio.sleep(0.5)
    server.kill()
    with contextlib.closing(sqlite3.connect(data / DATABASE)) as database:
        stored = dict(database.execute("SELECT id, version FROM tables"))
    lost = sum(max(0, table.version - stored[table.id]) for table in tables)

    print("| Figure | Measured | Result | Target |\n|---|---|---|---|")
    met = [
        row("Moves lost, after `kill -9`", f"{len(few + beside_bots + many)} acknowledged", lost, 0, ""),
        ratio(f"95th percentile, {FEW} → {MANY} tables", p95(few), p95(many), 3),
        row(
            f"Memory a table, {FEW} → {MANY} tables",
            f"{memory_few / 1e6:.0f} → {memory_many / 1e6:.0f} MB",
            round((memory_many - memory_few) / 1e6 / (MANY - FEW), 2),
            1,
            " MB",
        ),
        ratio(
            f"95th percentile, without → with {BOT_TABLES} tables of hard bots", p95(few), p95(beside_bots), 2
        ),
        *(
            ratio(f"First → last of {length:.0f} moves, {game}, median of {games} games", first, last, 2)
            for game, (first, last, length, games) in long_games.items()
        ),
    ]
    print(
        f"\nThe median was {statistics.median(few) * 1000:.1f} ms at {FEW} tables and "
        f"{statistics.median(many) * 1000:.1f} ms at {MANY}, where the server took "
        f"{len(many) / seconds:.0f} moves a second with {busy / seconds:.0%} of a core: "
        f"{busy / len(many) * 1000:.1f} ms of processor time a move."
    )
    return all(met)


def print_machine(load: float) -> None:
    print(
        f"{'Compiled' if COMPILED else 'Interpreted'} build, Python {platform.python_version()}, "
        f"{platform.system()}, {os.cpu_count()} cores; load average {load:.1f} before and "
        f"{psutil.getloadavg()[0]:.1f} after."
    )


def main() -> None:
    # A collection in this process would count as the server's latency.
    gc.disable()
    load = psutil.getloadavg()[0]
    with tempfile.TemporaryDirectory() as data, running_server(Path(data), fast=False) as server:
        measuring = measure(server.port, psutil.Process(server.process.pid), Path(data))
        met = asyncio.run(asyncio.wait_for(measuring, WHOLE_SECONDS))
    print_machine(load)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
