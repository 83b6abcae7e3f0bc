"""How long a bot's whole turn takes at a table.

    .check/bin/python benchmarks/bot_turns.py [GAME...] [--bot hard] [--turns 60] [--paced] [--budget 1.6]

A server in this process plays tables of two bots, one table at a time, with its worker processes and its
database. A turn lasts from the stored change that ends the turn before to the one that ends it. `--paced`
adds the pauses between a bot's steps that the pages ask for. Each table's first turn is left out, since it
may include the start of a worker.
"""

import argparse
import itertools
import math
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from fastapi.testclient import TestClient

import spieltisch
from spieltisch.server.app import create_app
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.turn_budget import turn_is_over
from spieltisch.server.timing import DEFAULT_TIMING

POLL_SECONDS = 1.0


def turn_seconds(table: Table, stored_at: list[float]) -> list[float]:
    """The length of each finished turn. `stored_at` has the time at which each move was stored."""
    state, seat, ends = table.game.start(), None, []
    for move, stored in zip(table.moves, stored_at, strict=False):
        seat = seat if state.actor == spieltisch.CHANCE else state.actor
        events = state.narrate(move)
        if seat is not None and turn_is_over(seat, state, events):
            ends.append(stored)
            seat = None
    # A turn that was stored together with the one before had no decision.
    return [end - start for start, end in itertools.pairwise(ends) if end > start]


def time_table(client: TestClient, name: str, turns: int, given: argparse.Namespace) -> list[float]:
    """Play one table until it has so many turns, or is over."""
    body = {"game": name, "seats": [{"bot": given.bot}] * 2, "hold": given.paced}
    created = client.post("/api/tables", json=body).raise_for_status().json()
    table: Table = client.portal.call(client.app.state.tables.get, created["id"])
    stored_at: list[float] = []

    def note_time() -> None:
        stored_at.extend([time.perf_counter()] * (len(table.moves) - len(stored_at)))

    client.portal.call(table.listeners.add, note_time)
    while table.state.actor != spieltisch.OVER and len(turn_seconds(table, stored_at)) < turns:
        time.sleep(POLL_SECONDS)
    host = {"Authorization": f"Bearer {created['host_token']}"}
    client.delete(f"/api/tables/{table.id}", headers=host).raise_for_status()
    return turn_seconds(table, stored_at)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the bots' whole turns at a table.")
    parser.add_argument("names", nargs="*", default=spieltisch.game_names())
    parser.add_argument("--bot", default="hard")
    parser.add_argument("--turns", type=int, default=60, help="at least so many for each game")
    parser.add_argument("--paced", action="store_true", help="with the pauses between a bot's steps")
    parser.add_argument("--budget", type=float, default=DEFAULT_TIMING.turn, help="seconds; inf for none")
    given = parser.parse_args()
    timing = replace(DEFAULT_TIMING, turn=given.budget)
    print(f"{'game':<11}{'turns':>6}{'median':>8}{'95th':>8}{'longest':>9}")
    with tempfile.TemporaryDirectory() as data, TestClient(create_app(Path(data), timing)) as client:
        for name in given.names:
            seconds: list[float] = []
            while len(seconds) < given.turns:
                seconds += time_table(client, name, given.turns - len(seconds), given)
            seconds.sort()
            median, high = statistics.median(seconds), seconds[math.ceil(0.95 * len(seconds)) - 1]
            print(f"{name:<11}{len(seconds):>6}{median:>7.2f}s{high:>7.2f}s{seconds[-1]:>8.2f}s", flush=True)


if __name__ == "__main__":
    main()
