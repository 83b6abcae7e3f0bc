"""The load of `load.py` on SQLite, and on two servers with PostgreSQL. It takes about three minutes.

.check/bin/python benchmarks/databases.py [--tables 12] [--rounds 4] [--seconds 8]

Each request and each socket goes to either server at random. PostgreSQL has its default settings, and its
processor time counts. One of its sites has 100 running tables stored, and one 10,000. The three sites
take turns, so that other work on the machine weighs on all alike.
"""

import argparse
import asyncio
import contextlib
import gc
import statistics
import sys
import tempfile
from dataclasses import dataclass, field

import psutil
from api_load import p95, print_machine
from installs import processor_seconds
from load import WARM_UP_CHANGES, Load

from spieltisch.server.db.schema import moves, seats, tables
from tests.support.postgres import Postgres, execute, running_postgres
from tests.support.server_process import RunningServer, running_command

FEW, MANY = 100, 10_000
MOST_COST, MOST_LATENCY = 2.0, 1.2


@dataclass
class Site:
    name: str
    servers: list[RunningServer]
    postgres: Postgres | None = None
    url: str = ""
    stored: int = 0
    spent: list[float] = field(default_factory=list)
    """The processor time of each server in the trials, and then that of the database."""

    def __post_init__(self) -> None:
        self.load = Load(*self.servers)
        self.spent = [0.0] * (len(self.servers) + 1)

    def processor_seconds(self) -> list[float]:
        main = psutil.Process(self.postgres.pid) if self.postgres else None
        database = sum(sum(each.cpu_times()[:4]) for each in (main, *main.children())) if main else 0.0
        return [*map(processor_seconds, self.servers), database]

    @property
    def change_seconds(self) -> float:
        return sum(self.spent) / len(self.load.latencies)

    def store_copies(self) -> None:
        """Fill the database with copies of the tables that are being played."""
        [(live,)] = execute(self.url, "SELECT count(*) FROM tables")
        for table, key in ((tables, "id"), (seats, "table_id"), (moves, "table_id")):
            columns = ", ".join(f"{key} || n" if each.name == key else each.name for each in table.columns)
            copies = f"SELECT {columns} FROM {table.name}, generate_series(1, {(self.stored - 1) // live}) n"
            insert = f"INSERT INTO {table.name} ({', '.join(table.columns.keys())}) {copies}"
            # This skips the checks of the foreign keys, which would take a minute.
            execute(self.url, f"SET session_replication_role = replica; {insert}")
        execute(self.url, "VACUUM ANALYZE")
        execute(self.url, "CHECKPOINT")


async def measure(sites: list[Site], options: argparse.Namespace) -> None:
    for site in sites:
        await site.load.add_tables(3, WARM_UP_CHANGES)
        await site.load.add_tables(options.tables - 3)
        if site.postgres:
            await asyncio.to_thread(site.store_copies)
    # Each server first compiles its templates and fills its own cache of drawn parts.
    await asyncio.gather(*(site.load.trial(options.tables, options.seconds) for site in sites))
    for site in sites:
        site.load.latencies.clear()
    for _ in range(options.rounds):
        for site in sites:
            before = site.processor_seconds()
            await site.load.trial(options.tables, options.seconds)
            times = zip(site.spent, before, site.processor_seconds(), strict=True)
            site.spent = [spent + after - began for spent, began, after in times]
    for site in sites:
        await site.load.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tables", type=int, default=12, help="the busy tables of each site")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--seconds", type=int, default=8, help="the length of a trial")
    options, machine_load = parser.parse_args(), psutil.getloadavg()[0]
    gc.disable()
    with contextlib.ExitStack() as stack:
        data = stack.enter_context(tempfile.TemporaryDirectory())

        def server(*flags: str) -> RunningServer:
            return stack.enter_context(running_command("--port", "0", "--data", data, "--no-browser", *flags))

        sites = [Site("SQLite", [server()])]
        for stored in (FEW, MANY):
            postgres = stack.enter_context(running_postgres(durable=True))
            url = postgres.new_database()
            servers = [server("--database", url) for _ in range(2)]
            sites.append(Site(f"PostgreSQL, {stored:,} tables", servers, postgres, url, stored))
        asyncio.run(measure(sites, options))
    print("\n| Site | A change | Each server, and the database | Median latency | 95th percentile |")
    print("|---|---|---|---|---|")
    for site in sites:
        latencies = site.load.latencies
        parts = ", ".join(f"{spent / len(latencies) * 1000:.1f}" for spent in site.spent)
        times = f"{statistics.median(latencies) * 1000:.1f} ms | {p95(latencies) * 1000:.1f} ms"
        print(f"| {site.name} | {site.change_seconds * 1000:.1f} ms | {parts} ms | {times} |")
    sqlite, few, many = sites
    cost = few.change_seconds / sqlite.change_seconds
    latency = statistics.median(many.load.latencies) / statistics.median(few.load.latencies)
    print(
        f"\nA change costs {cost:.2f}× that on SQLite. Latency grows {latency:.2f}× with the stored tables."
    )
    print_machine(machine_load)
    sys.exit(0 if cost <= MOST_COST and latency <= MOST_LATENCY else 1)


if __name__ == "__main__":
    main()
