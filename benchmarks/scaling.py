"""How the lab's commands scale: with workers, and with the number of games.

    .check/bin/python benchmarks/scaling.py [workers|games] [--games N]

`workers` needs two idle cores. Its cluster is its own, on loopback.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

import spieltisch
from spieltisch.lab.arena import Level, Match
from spieltisch.lab.runners.processes import ProcessRunner


def games_a_second(runner, games):
    """Measure the rate from the first result on, which leaves out the time that workers take to start."""
    match = Match(spieltisch.load("havalandi"), [Level("hard", iterations=10)] * 2)
    outcomes = match.outcomes(games + 1, runner)
    next(outcomes)
    began = time.perf_counter()
    for _ in range(games):
        next(outcomes)
    seconds = time.perf_counter() - began
    outcomes.close()
    return games / seconds


def on_cluster(workers, games):
    from distributed import LocalCluster

    from spieltisch.lab.runners.cluster import DaskRunner

    place = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=workers, threads_per_worker=1, **place) as cluster:
        return games_a_second(DaskRunner(cluster.scheduler_address), games)


def workers(games):
    for name, rate in (
        ("Processes", lambda jobs, games: games_a_second(ProcessRunner(jobs), games)),
        ("Dask", on_cluster),
    ):
        one, two = rate(1, games), rate(2, 2 * games)
        print(f"{name}: {one:.1f} games a second with one worker, {two:.1f} with two: {two / one:.2f}×")


def balance(games):
    """Processor seconds and peak kilobytes, as Linux counts them."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "spieltisch", "balance", "topoum", "--out", f"{folder}/report.html"]
        command += ["--games", str(games), "--iterations", "1", "--jobs", "1"]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("balance failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def more_games(games):
    (time_few, memory_few), (time_many, memory_many) = balance(games), balance(10 * games)
    print(
        f"balance, {games} and {10 * games} games: {time_few:.1f} and {time_many:.1f} s "
        f"({time_many / time_few:.1f}×), {memory_few / 1024:.0f} and {memory_many / 1024:.0f} MB"
    )


def main():
    measures = {"workers": workers, "games": more_games}
    parser = argparse.ArgumentParser(description="Measure how the lab's commands scale.")
    parser.add_argument("measure", choices=measures)
    parser.add_argument("--games", type=int, default=200)
    given = parser.parse_args()
    measures[given.measure](given.games)


if __name__ == "__main__":
    main()
