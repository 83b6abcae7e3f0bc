"""Random playouts: players' decisions a second, compiled against interpreted, in one run on one core.

    .check/bin/python benchmarks/playouts.py [GAME...] [--seconds 2] [--players 3]

Run it with a Python that has the compiled package. The interpreted figure comes from this checkout's
sources. The two take turns, and the best of each one's rounds counts, to lessen the noise of a busy machine.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

import spieltisch

SOURCE = Path(__file__).resolve().parent.parent / "src"
ROUNDS = 3


def decisions_a_second(name: str, players: int, seconds: float) -> float:
    start = spieltisch.load(name, players=players).start()
    decisions = games = 0
    began = time.process_time()
    while (spent := time.process_time() - began) < seconds:
        for _ in range(10):
            decisions += start.clone().playout(games)
            games += 1
    return decisions / spent


def interpreted(name: str, players: int, seconds: float) -> float:
    command = [sys.executable, __file__, name, f"--players={players}", f"--seconds={seconds}", "--alone"]
    environment = os.environ | {"PYTHONPATH": str(SOURCE)}
    return float(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare compiled and interpreted playouts.")
    parser.add_argument("games", nargs="*", default=spieltisch.game_names())
    parser.add_argument("--seconds", type=float, default=2.0, help="for each round")
    parser.add_argument("--players", type=int, default=3)
    parser.add_argument("--alone", action="store_true", help="print this build's figure for one game")
    given = parser.parse_args()
    if given.alone:
        print(decisions_a_second(given.games[0], given.players, given.seconds))
        return
    if not spieltisch.COMPILED:
        sys.exit("This Python has the interpreted build. Run ./check, and then use .check/bin/python.")
    print(f"{'game':<12}{'compiled':>12}{'interpreted':>14}{'ratio':>9}")
    for name in given.games:
        trial = (name, given.players, given.seconds)
        rounds = [(decisions_a_second(*trial), interpreted(*trial)) for _ in range(ROUNDS)]
        fast, slow = (max(figures) for figures in zip(*rounds, strict=True))
        print(f"{name:<12}{fast:>12,.0f}{slow:>14,.0f}{fast / slow:>8.1f}×")


if __name__ == "__main__":
    main()
