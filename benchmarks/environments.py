"""PettingZoo environments: steps a second, with observation and mask, against `connect_four_v3`.

    .check/bin/pip install -c constraints.txt pygame
    .check/bin/python benchmarks/environments.py [GAME...] [--seconds 1] [--players 2]

Every step reads `last()` and takes a random move of the mask. Resets are timed, and the closing
`step(None)` is left out. The environments take turns on one core, and each one's median round counts.
"""

import argparse
import random
import statistics
import sys
import time

import numpy as np
from pettingzoo.classic.connect_four import connect_four

import spieltisch
from spieltisch.adapters.pettingzoo import env

ROUNDS = 5
PEER = "connect_four_v3"


def steps_a_second(table, seconds: float) -> float:
    rng, steps, began = random.Random(1), 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        table.reset(seed=steps)
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                break
            table.step(rng.choice(np.flatnonzero(seen["action_mask"]).tolist()))
            steps += 1
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=f"Compare the environments with {PEER}.")
    parser.add_argument("games", nargs="*", default=spieltisch.game_names())
    parser.add_argument("--seconds", type=float, default=1.0, help="of CPU, for each round")
    parser.add_argument("--players", type=int, default=2)
    given = parser.parse_args()
    if not spieltisch.COMPILED:
        sys.exit("This Python has the interpreted build. Run ./check, and then use .check/bin/python.")
    tables = {PEER: connect_four.env(), f"{PEER}, unwrapped": connect_four.raw_env()}
    tables |= {name: env(name, players=given.players) for name in given.games}
    rounds = [[steps_a_second(table, given.seconds) for table in tables.values()] for _ in range(ROUNDS)]
    rates = [statistics.median(column) for column in zip(*rounds, strict=True)]
    print(f"{'environment':<28}{'observation':>12}{'actions':>9}{'steps a second':>16}{'ratio':>8}")
    for (name, table), rate in zip(tables.items(), rates, strict=True):
        space = table.observation_space("player_0")
        size, actions = (int(np.prod(space[key].shape)) for key in ("observation", "action_mask"))
        print(f"{name:<28}{size:>12,}{actions:>9,}{rate:>16,.0f}{rate / rates[0]:>7.1f}×")


if __name__ == "__main__":
    main()
