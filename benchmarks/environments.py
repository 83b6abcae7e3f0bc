"""Environments: steps a second with observation and mask, against peers, and the memory of a batch.

    .check/bin/pip install -c constraints.txt pygame
    .check/bin/python benchmarks/environments.py [GAME...] [--seconds 1] [--players 2] [--batch 256]
    .check/bin/python benchmarks/environments.py [GAME...] --memory

Every step reads the observation and takes a random move of the mask. Choosing that move and resets are
timed, and PettingZoo's closing `step(None)` is left out. The environments take turns on one core, and each
one's median round counts.
"""

import argparse
import functools
import random
import statistics
import sys
import time
import tracemalloc

import numpy as np
import pyspiel
from open_spiel.python import rl_agent, rl_environment
from open_spiel.python.vector_env import SyncVectorEnv
from pettingzoo.classic.connect_four import connect_four

import spieltisch
from spieltisch.adapters import gymnasium, pettingzoo

ROUNDS = 5
PETTINGZOO_PEER = "connect_four_v3"
OPENSPIEL_PEER = "y(board_size=13)"
MEMORY_RUNS = ((64, 150), (64, 1500), (256, 150))


def pettingzoo_steps(table):
    """Play without end, and yield the number of steps made since the last yield. So do the next two."""
    rng = random.Random(1)
    table.reset(seed=1)
    while True:
        steps = 0
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                break
            table.step(rng.choice(np.flatnonzero(seen["action_mask"]).tolist()))
            steps += 1
        table.reset()
        yield steps


def batch_steps(tables):
    rng = np.random.default_rng(1)
    tables.reset(seed=1)
    starts = np.arange(tables.num_envs + 1) * tables.game.action_count
    while True:
        legal = np.flatnonzero(tables.action_masks())
        firsts = legal.searchsorted(starts)
        tables.step(legal[rng.integers(firsts[:-1], firsts[1:])] - starts[:-1])
        yield tables.num_envs


def openspiel_steps(size):
    rng = random.Random(1)
    tables = SyncVectorEnv([rl_environment.Environment(OPENSPIEL_PEER) for _ in range(size)])
    seen = tables.reset()
    while True:
        legal = (each.observations["legal_actions"][each.current_player()] for each in seen)
        outputs = [rl_agent.StepOutput(rng.choice(actions), None) for actions in legal]
        seen, *_ = tables.step(outputs, reset_if_done=True)
        yield size


def steps_a_second(stepper, seconds: float) -> float:
    steps, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        steps += next(stepper)
    return steps / spent


def contestants(given):
    """By name: the size of an observation, the number of actions, and the stepper."""
    peer = pyspiel.load_game(OPENSPIEL_PEER)
    found = {
        PETTINGZOO_PEER: (84, 7, pettingzoo_steps(connect_four.env())),
        f"{PETTINGZOO_PEER}, unwrapped": (84, 7, pettingzoo_steps(connect_four.raw_env())),
        OPENSPIEL_PEER: (
            peer.observation_tensor_size(),
            peer.num_distinct_actions(),
            openspiel_steps(given.batch),
        ),
    }
    for name in given.games:
        game = spieltisch.load(name, players=given.players)
        sizes = game.box.observer(game).size, game.action_count
        found[name] = (*sizes, pettingzoo_steps(pettingzoo.env(game)))
        found[f"{name}, self-play"] = (*sizes, batch_steps(gymnasium.selfplay_env(game, given.batch)))
        found[f"{name}, against random"] = (*sizes, batch_steps(gymnasium.vector_env(game, given.batch)))
    return found


def compare_speed(given) -> None:
    found = contestants(given)
    steppers = [stepper for _, _, stepper in found.values()]
    for stepper in steppers:
        next(stepper)
    rounds = [[steps_a_second(stepper, given.seconds) for stepper in steppers] for _ in range(ROUNDS)]
    rates = dict(zip(found, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    print(f"{'environment':<28}{'observation':>12}{'actions':>9}{'steps a second':>16}", end="")
    print(f"{'÷ connect four':>16}{'÷ y':>8}{'÷ own PettingZoo':>18}")
    for name, (size, actions, _) in found.items():
        rate, game = rates[name], name.partition(",")[0]
        own = f"{rate / rates[game]:>17.1f}×" if game in given.games else ""
        print(f"{name:<28}{size:>12,}{actions:>9,}{rate:>16,.0f}", end="")
        print(f"{rate / rates[PETTINGZOO_PEER]:>15.1f}×{rate / rates[OPENSPIEL_PEER]:>7.1f}×{own}")


def peak_megabytes(make, size: int, steps: int) -> float:
    """The most that Python and NumPy held at once, beyond what they held before the batch was made."""
    tracemalloc.start()
    stepper = batch_steps(make(size))
    for _ in range(steps):
        next(stepper)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare_memory(given) -> None:
    print(f"{'MB for games × steps':<22}", *(f"{f'{size:,} × {steps:,}':>13}" for size, steps in MEMORY_RUNS))
    for name in given.games:
        make = functools.partial(gymnasium.selfplay_env, spieltisch.load(name, players=given.players))
        print(f"{name:<22}", *(f"{peak_megabytes(make, *run):>13.1f}" for run in MEMORY_RUNS))


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare the environments with each other and with peers.")
    parser.add_argument("games", nargs="*", default=spieltisch.game_names())
    parser.add_argument("--seconds", type=float, default=1.0, help="of CPU, for each round")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--batch", type=int, default=256, help="the games in a batch")
    parser.add_argument("--memory", action="store_true", help="measure memory in place of speed")
    given = parser.parse_args()
    if not spieltisch.COMPILED:
        sys.exit("This Python has the interpreted build. Run ./check, and then use .check/bin/python.")
    (compare_memory if given.memory else compare_speed)(given)


if __name__ == "__main__":
    main()
