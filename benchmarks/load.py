"""How many busy tables one core carries, and the memory for each. It takes about two minutes an install.

.check/bin/python benchmarks/load.py [--beside PYTHON]

Each table has three pages, which ask for all that browsers do, and gets one move a second. Latency is the
time from sending a move until all three pages have its drawing. The exit status is 1 if this install takes
more memory for a table than it should.
"""

import argparse
import asyncio
import gc
import itertools
import sys
import time
from dataclasses import dataclass

import psutil
from api_load import p95, print_machine, rng
from installs import THIS, add_other_install, installs, processor_seconds, serving
from page_clients import PageTable

import spieltisch
from tests.support.server_process import RunningServer

LATENCY = 0.1
MOST_MEGABYTES = 1
HEAD_START = 60
"""Each table begins after a random number of moves below this, so that not all are in their set-up."""
WARM_UP_CHANGES = 20


@dataclass(frozen=True)
class Trial:
    tables: int
    latency: float
    """The 95th percentile."""
    core: float
    """The share of its core that the server used."""
    change_seconds: float
    """The server's processor time for a change."""


class Load:
    def __init__(self, *servers: RunningServer) -> None:
        self._servers = servers
        self._ports = [server.port for server in servers]
        self.latencies: list[float] = []
        """Of all trials."""
        self._games = itertools.cycle(spieltisch.game_names())
        self.tables: list[PageTable] = []

    async def add_tables(self, count: int, changes: int = 0) -> None:
        for _ in range(count):
            table = await PageTable.open(self._ports, next(self._games), rng.randrange(HEAD_START))
            self.tables.append(table)
            for _ in range(changes):
                if not table.over:
                    await table.change()

    async def trial(self, count: int, seconds: int) -> Trial:
        """Each of `count` tables moves at a random moment of each second. A finished one is replaced."""
        await self.add_tables(count - len(self.tables))
        began, busy, latencies = time.perf_counter(), self._processor_seconds(), []

        async def at_one_table(index: int) -> None:
            for second in range(seconds):
                await asyncio.sleep(began + second + rng.random() - time.perf_counter())
                if time.perf_counter() > began + seconds + 1:
                    return
                if (table := self.tables[index]).over:
                    await table.close()
                    self.tables[index] = await PageTable.open(self._ports, table.game)
                latencies.append(await self.tables[index].change())

        await asyncio.gather(*map(at_one_table, range(count)))
        elapsed, busy = time.perf_counter() - began, self._processor_seconds() - busy
        self.latencies += latencies
        trial = Trial(count, p95(latencies), busy / elapsed, busy / len(latencies))
        print(f"  {count} tables: {trial.latency * 1000:.0f} ms, {trial.core:.0%} of a core", flush=True)
        return trial

    async def capacity(self, options: argparse.Namespace) -> Trial | None:
        """The largest trial within `LATENCY`. The tables double until one fails; then the gap is halved."""
        best, count = None, options.first
        while (trial := await self.trial(count, options.seconds)).latency <= LATENCY:
            best = trial
            if count >= options.most:
                return best
            count = min(2 * count, options.most)
        for _ in range(options.halvings):
            carried = best.tables if best else 0
            if count - carried < 2:
                break
            trial = await self.trial((carried + count) // 2, options.seconds)
            best, count = (trial, count) if trial.latency <= LATENCY else (best, trial.tables)
        return best

    def resident_bytes(self) -> int:
        return sum(psutil.Process(server.process.pid).memory_info().rss for server in self._servers)

    def _processor_seconds(self) -> float:
        return sum(map(processor_seconds, self._servers))

    async def close(self) -> None:
        for table in self.tables:
            await table.close()


async def measure(server: RunningServer, options: argparse.Namespace) -> tuple[Trial | None, float]:
    load = Load(server)
    await load.add_tables(len(spieltisch.game_names()), WARM_UP_CHANGES)
    memory, tables = load.resident_bytes(), len(load.tables)
    best = await load.capacity(options)
    figures = best, (load.resident_bytes() - memory) / 1e6 / max(1, len(load.tables) - tables)
    await load.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    add_other_install(parser)
    parser.add_argument("--seconds", type=int, default=10, help="the length of a trial")
    parser.add_argument("--first", type=int, default=12, help="the tables of the first trial")
    parser.add_argument("--most", type=int, default=384, help="the tables of the largest trial")
    parser.add_argument("--halvings", type=int, default=3, help="the trials after the first that fails")
    options = parser.parse_args()
    # A collection in this process would count as the server's latency.
    gc.disable()
    load, figures = psutil.getloadavg()[0], {}
    for name, python in installs(options.beside).items():
        print(name, flush=True)
        with serving(python) as server:
            figures[name] = asyncio.run(measure(server, options))
        gc.collect()
    print("\n| Install | Tables carried | 95th percentile | Core used | A change | Memory a table |")
    print("|---|---|---|---|---|---|")
    for name, (best, megabytes) in figures.items():
        carried = "0 | | |"
        if best:
            times = f"{best.latency * 1000:.0f} ms | {best.core:.0%} | {best.change_seconds * 1000:.1f} ms"
            carried = f"{best.tables} | {times}"
        print(f"| {name} | {carried} | {megabytes:.2f} MB |")
    print_machine(load)
    sys.exit(0 if figures[THIS][1] <= MOST_MEGABYTES else 1)


if __name__ == "__main__":
    main()
