"""What a table with three real browsers costs: the server's processor time, and bytes on the wire.

.check/bin/python benchmarks/browsers.py [--beside PYTHON] [--changes N] [GAME ...]

The browsers click at random. The processor time of a change is set against that of the API alone: a table on
the same server whose three players are programs with a socket each. The exit status is 1 if this install
misses a target.
"""

import argparse
import asyncio
import base64
import sys
from typing import Any, NamedTuple

import psutil
from api_load import LiveTable, print_machine, rng
from installs import THIS, add_other_install, installs, processor_seconds, serving
from page_clients import MOST_PICKS, PLAYERS, PageTable
from playwright.async_api import Browser, Page, async_playwright

import spieltisch
from tests.browser.chromium import PHONE, launch
from tests.support.server_process import RunningServer

HEAD_START = 10
"""The moves that are made before the pages open."""
API_PAUSE = 0.05
"""Between two moves, so that the server falls idle as it does between the browsers' clicks."""
MOST_RATIO, MOST_CHANGE_BYTES, MOST_OPENING_BYTES = 4, 6_000, 250_000

SHOWING = """version => {
    const table = document.getElementById("table");
    const shown = Number(table.dataset.version);
    return shown >= version && !table.hasAttribute("data-busy") && shown;
}"""
CLICK = """([chance, moveIfAny]) => {
    const all = (selector) => [...document.querySelectorAll(`#table :is(${selector})`)];
    const moves = all("[data-moves]");
    const targets = moveIfAny && moves.length ? moves : all("[data-moves], [data-pick]");
    const target = targets[Math.floor(chance * targets.length)];
    const isMove = target.hasAttribute("data-moves");
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    return isMove;
}"""


class Figures(NamedTuple):
    api_seconds: float
    change_seconds: float
    change_bytes: float
    opening_bytes: float

    @property
    def ratio(self) -> float:
        return self.change_seconds / self.api_seconds


class Traffic:
    """Counts what pages receive: the bytes of answers as sent, with headers, and of sockets' messages."""

    def __init__(self) -> None:
        self.received = 0

    async def watch(self, page: Page) -> None:
        session = await page.context.new_cdp_session(page)
        session.on("Network.loadingFinished", self._count_answer)
        session.on("Network.webSocketFrameReceived", self._count_message)
        await session.send("Network.enable")

    def _count_answer(self, event: dict[str, Any]) -> None:
        self.received += event["encodedDataLength"]

    def _count_message(self, event: dict[str, Any]) -> None:
        data, is_text = event["response"]["payloadData"], event["response"]["opcode"] == 1
        self.received += len(data.encode() if is_text else base64.b64decode(data))


async def new_table(server: RunningServer, game: str) -> LiveTable:
    table = LiveTable(server.port)
    await table.sit(game, PLAYERS)
    await table.advance(HEAD_START)
    return table


async def warm_up(server: RunningServer, game: str, changes: int) -> None:
    """Play at another table, so that the server has loaded the game's templates."""
    table = await PageTable.open(server.port, game)
    for _ in range(changes):
        if not table.over:
            await table.change()
    await table.close()


async def api_seconds(server: RunningServer, game: str, changes: int) -> float:
    table, made = await new_table(server, game), 0
    await table.go_live()
    busy = processor_seconds(server)
    while made < changes and not table.seen["over"]:
        await table.move()
        await asyncio.sleep(API_PAUSE)
        made += 1
    busy = processor_seconds(server) - busy
    table.leave()
    return busy / made


async def showing(page: Page, version: int) -> int:
    """Wait until the page is ready with this version or a later one, and return that."""
    return int(await (await page.wait_for_function(SHOWING, arg=version, polling=20)).json_value())


async def make_move(pages: list[Page], version: int) -> bool:
    """Click in the page whose turn it is, until that makes a move. False if the game is over."""
    for page in pages:
        if await page.locator("#prompt-bar.my-turn").count():
            picks = 0
            while not await page.evaluate(CLICK, [rng.random(), picks >= MOST_PICKS]):
                await showing(page, version)
                picks += 1
            return True
    return False


async def measure_game(browser: Browser, server: RunningServer, game: str, changes: int) -> Figures:
    await warm_up(server, game, changes // 2)
    api = await api_seconds(server, game, changes)
    table, traffic, pages = await new_table(server, game), Traffic(), []
    table.leave()
    for token in table.tokens:
        # Each page has a cache of its own, which is empty.
        page = await browser.new_page(viewport=PHONE, reduced_motion="reduce")  # type: ignore[arg-type]
        await traffic.watch(page)
        await page.goto(f"{server.url}/tables/{table.id}#{token}", wait_until="networkidle")
        await showing(page, table.version)
        pages.append(page)
    opening, busy, made = traffic.received, processor_seconds(server), 0
    while made < changes and await make_move(pages, table.version + made):
        made += 1
        for page in pages:
            await showing(page, table.version + made)
    busy, received = processor_seconds(server) - busy, traffic.received - opening
    for page in pages:
        await page.close()
    return Figures(api, busy / made, received / made / PLAYERS, opening / PLAYERS)


async def measure(options: argparse.Namespace) -> bool:
    pythons, met = installs(options.beside), True
    print("\n| Install | Game | API alone | With browsers | Ratio | Change, to a seat | Opening, to a seat |")
    print("|---|---|---|---|---|---|---|")
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        for name, python in pythons.items():
            with serving(python) as server:
                for game in options.games or spieltisch.game_names():
                    found = await measure_game(browser, server, game, options.changes)
                    print(
                        f"| {name} | {game} | {found.api_seconds * 1000:.1f} ms | "
                        f"{found.change_seconds * 1000:.1f} ms | {found.ratio:.1f}× | "
                        f"{found.change_bytes / 1000:.1f} kB | {found.opening_bytes / 1000:.0f} kB |",
                        flush=True,
                    )
                    met &= name != THIS or (
                        found.ratio <= MOST_RATIO
                        and found.change_bytes <= MOST_CHANGE_BYTES
                        and found.opening_bytes <= MOST_OPENING_BYTES
                    )
        await browser.close()
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_other_install(parser)
    parser.add_argument("--changes", type=int, default=60, help="how many are measured in each game")
    parser.add_argument("games", nargs="*", metavar="GAME")
    load = psutil.getloadavg()[0]
    met = asyncio.run(measure(parser.parse_args()))
    print_machine(load)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
