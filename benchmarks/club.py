"""The start page and the standings in a large club, against one of a tenth its size. It takes two minutes.

.check/bin/python benchmarks/club.py [--people 500] [--games 20000] [--rounds 60] [--sqlite-only]

All games are of one title, which is the most work for its standings. They are spread over two years, and have
two to four seats, a fifth of them bots. For every two people, one table is running, and a fifth of the tables
are listed. The tables have no moves, which none of these pages reads. PostgreSQL gets a `spieltisch copy`.
Each page is timed with all that a browser asks for, except its cached files. The two clubs take turns.
"""

import argparse
import contextlib
import json
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import httpx
import psutil
import sqlalchemy as sa
from api_load import print_machine

from spieltisch.server.db import schema
from spieltisch.server.db.postgres.copy import copy_folder
from spieltisch.server.db.postgres.engine import Address
from spieltisch.server.db.sqlite.engine import migrated_engine
from spieltisch.server.people.cookie import NAME
from spieltisch.server.standings.outcomes import Outcome
from spieltisch.server.standings.ratings import Totals, totals_after
from spieltisch.server.tokens import hashed
from tests.support.postgres import running_postgres
from tests.support.server_process import running_command

GAME = "topoum"
SECONDS = 2 * 365 * 24 * 3600
KEY = "k" * 22
MOST_RATIO = 2.0
WARM_UP_ROUNDS = 10
PAGE, SCRIPT = {"Accept": "text/html"}, {"Authorization": "Bearer me"}


class Club:
    """The rows of a club's database. Its first person has the device with `KEY`."""

    def __init__(self, people: int, games: int) -> None:
        self._rng = random.Random(0)
        self._rows: defaultdict[sa.Table, list[dict[str, object]]] = defaultdict(list)
        self._people = [person_id(number) for number in range(people)]
        self._totals: dict[str, Totals] = {}
        now = int(time.time())
        self._add(schema.packs, digest="pack", content="")
        for number, person in enumerate(self._people):
            self._add(schema.people, id=person, name=f"Person {number}", settings="{}", created=0)
            key_hash = hashed(person if number else KEY)
            self._add(
                schema.devices, id=person, person_id=person, key_hash=key_hash, label="", created=0, seen=now
            )
        for number in range(1, games + 1):
            finished, outcomes = now - SECONDS + SECONDS * number // games, self._outcomes()
            self._add_result(number, self._add_table(outcomes, finished, finished), finished, outcomes)
        for _ in range(people // 2):
            self._add_table(self._outcomes(), now, None)

    def store(self, folder: Path) -> None:
        folder.mkdir()
        engine = migrated_engine(folder)
        with engine.begin() as connection:
            for table in schema.metadata.sorted_tables:
                if rows := self._rows[table]:
                    connection.execute(table.insert(), rows)
        engine.dispose()

    def _add(self, table: sa.Table, **row: object) -> None:
        self._rows[table].append(row)

    def _outcomes(self) -> list[Outcome]:
        people = self._rng.sample(self._people, self._rng.randint(2, 4))
        scores = self._rng.sample(range(20, 90), len(people))
        outcomes = []
        for seat, (person, score) in enumerate(zip(people, scores, strict=True)):
            level = (
                self._rng.choice(["easy", "medium", "hard"]) if seat and self._rng.random() < 0.3 else None
            )
            place = 1 + sum(other > score for other in scores)
            outcomes.append(Outcome(None if level else person, level, place, score, place == 1))
        return outcomes

    def _add_table(self, outcomes: list[Outcome], changed: int, finished: int | None) -> str:
        table = self._rng.randbytes(12).hex()
        winners = [at for at, seat in enumerate(outcomes) if finished and seat.won]
        self._add(
            schema.tables,
            id=table,
            game=GAME,
            revision=1,
            options="{}",
            pack="pack",
            host_hash=table,
            version=1,
            hold=False,
            held=False,
            due=False,
            hints=False,
            origin="new",
            changed=changed,
            finished=finished,
            listed=self._rng.random() < 0.2,
            awaited=None if finished else 0,
            result=json.dumps({"scores": [seat.score for seat in outcomes], "winners": winners}),
        )
        held = {"table_id": table, "since": changed, "hidden": False}
        self._add(schema.holdings, person_id=outcomes[0].person_id, host=True, token_hash=table, **held)
        for at, seat in enumerate(outcomes):
            name, token = (f"Seat {at}", f"{table}{at}") if seat.person_id else (None, None)
            self._add(schema.seats, table_id=table, number=at, name=name, bot=seat.level, token_hash=token)
            if token:
                self._add(schema.holdings, person_id=seat.person_id, host=False, token_hash=token, **held)
        return table

    def _add_result(self, number: int, table: str, finished: int, outcomes: list[Outcome]) -> None:
        shared = {"game": GAME, "finished": finished}
        self._add(schema.results, number=number, table_id=table, rated=True, **shared)
        for at, seat in enumerate(outcomes):
            self._add(schema.result_seats, result=number, number=at, **seat._asdict())
        for person, totals in totals_after(GAME, outcomes, self._totals).items():
            self._totals[person] = totals
            self._add(schema.running_totals, person_id=person, result=number, **shared, **totals._asdict())


def person_id(number: int) -> str:
    return hashed(str(number))[:24]


def pages() -> dict[str, list[tuple[str, dict[str, str]]]]:
    """The requests of each page, with their headers."""
    first, last = (date.today() - timedelta(days=days) for days in (500, 135))
    return {
        "Start page": [("/", PAGE), ("/lobby/tables", SCRIPT)],
        "Standings": [("/standings", PAGE)],
        "Standings of a year": [(f"/standings/{GAME}?from={first}&to={last}", PAGE)],
        "Head-to-head": [(f"/standings/{GAME}/people/{person_id(0)}", PAGE)],
    }


@contextlib.contextmanager
def browser_of(folder: Path, *flags: str) -> Iterator[httpx.Client]:
    with (
        running_command("--port", "0", "--data", str(folder), "--no-browser", *flags) as server,
        httpx.Client(base_url=server.url, cookies={NAME: KEY}, timeout=60, trust_env=False) as client,
    ):
        yield client


def compare(database: str, small: httpx.Client, large: httpx.Client, rounds: int) -> float:
    """Print a row for each page, and return the worst ratio."""
    ratios = []
    for name, requests in pages().items():
        times: dict[httpx.Client, list[float]] = {small: [], large: []}
        for _ in range(WARM_UP_ROUNDS + rounds):
            for client, own in times.items():
                began = time.perf_counter()
                for path, headers in requests:
                    client.get(path, headers=headers).raise_for_status()
                own.append(1000 * (time.perf_counter() - began))
        few, many = (statistics.median(own[WARM_UP_ROUNDS:]) for own in times.values())
        ratios.append(many / few)
        print(f"| {database} | {name} | {few:.1f} ms | {many:.1f} ms | {many / few:.2f}× |", flush=True)
    return max(ratios)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=500)
    parser.add_argument("--games", type=int, default=20_000, help="the finished games of the large club")
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--sqlite-only", action="store_true")
    options, machine_load = parser.parse_args(), psutil.getloadavg()[0]
    with tempfile.TemporaryDirectory() as scratch:
        small, large = Path(scratch, "small"), Path(scratch, "large")
        Club(options.people // 10, options.games // 10).store(small)
        Club(options.people, options.games).store(large)
        print(f"| Database | Page | A tenth | {options.people} people, {options.games:,} games | Ratio |")
        print("|---|---|---|---|---|")
        with browser_of(small) as few, browser_of(large) as many:
            worst = compare("SQLite", few, many, options.rounds)
        if not options.sqlite_only:
            with running_postgres() as postgres, contextlib.ExitStack() as stack:
                clients = []
                for folder in (small, large):
                    copy_folder(folder, Address(url := postgres.new_database()))
                    clients.append(stack.enter_context(browser_of(folder, "--database", url)))
                worst = max(worst, compare("PostgreSQL", clients[0], clients[1], options.rounds))
    print_machine(machine_load)
    sys.exit(0 if worst <= MOST_RATIO else 1)


if __name__ == "__main__":
    main()
