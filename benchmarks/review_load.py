"""Move latency at live tables, without and with a review running. It takes one to two minutes.

.check/bin/python benchmarks/review_load.py [--rounds N]

The tables are those of `api_load.py`. The exit status is 1 if the target is missed.
"""

import argparse
import asyncio
import gc
import statistics
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import httpx
import psutil
from api_load import FEW, ROUND_SECONDS, LiveTable, live_tables, p95, play, print_machine, ratio

import spieltisch

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.support.play import random_moves
from tests.support.server_process import RunningServer, running_server

# As often as the page asks for its progress bar.
POLL_SECONDS = 0.5
MOST = 2


async def play_beside_review(
    client: httpx.AsyncClient, name: str, tables: Sequence[LiveTable]
) -> list[float]:
    game = spieltisch.load(name)
    record = spieltisch.Record.of(game, random_moves(game, 1)).as_json()
    upload = (await client.post("/api/records", json=record)).raise_for_status().json()
    path = f"/api/records/{upload['id']}/review"
    seen = (await client.post(path)).raise_for_status().json()

    async def follow() -> str:
        while (status := (await client.get(path)).json()["status"]) == "running":
            await asyncio.sleep(POLL_SECONDS)
        return str(status)

    while seen["status"] == "running" and not seen["progress"]:
        await asyncio.sleep(0.1)
        seen = (await client.get(path)).json()
    following = asyncio.create_task(follow())
    latencies: list[float] = []
    # Only the seconds through which the review has run count.
    for _ in range(ROUND_SECONDS):
        second = await play(tables, 1)
        if (await client.get(path)).json()["status"] != "running":
            break
        latencies += second
    if await following != "done":
        raise RuntimeError("The review failed.")
    return latencies


async def measure(server: RunningServer, rounds: int) -> bool:
    games = spieltisch.game_names()
    alone: list[float] = []
    beside: list[float] = []
    async with httpx.AsyncClient(base_url=server.url, timeout=60, trust_env=False) as client:
        # In turns, so that other load on the machine meets both alike.
        for number in range(rounds):
            tables = await live_tables(server.port, FEW)
            await play(tables, 1)
            for _ in range(ROUND_SECONDS):
                alone += await play(tables, 1)
            beside += await play_beside_review(client, games[number % len(games)], tables)
            for table in tables:
                table.leave()
    print("| Figure | Measured | Result | Target |\n|---|---|---|---|")
    met = [
        ratio(f"{name}, {FEW} tables, without → with a review", figure(alone), figure(beside), MOST)
        for name, figure in (("Median", statistics.median), ("95th percentile", p95))
    ]
    print(f"\n{len(alone)} moves without a review and {len(beside)} with one, in {rounds} rounds.")
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    rounds = parser.parse_args().rounds
    # A collection in this process would count as the server's latency.
    gc.disable()
    load = psutil.getloadavg()[0]
    with tempfile.TemporaryDirectory() as data, running_server(Path(data), fast=False) as server:
        met = asyncio.run(measure(server, rounds))
    print_machine(load)
    sys.exit(0 if met else 1)


if __name__ == "__main__":
    main()
