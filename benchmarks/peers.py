"""Our engines beside OpenSpiel's C++ and catanatron: playouts, copies and a search's memory, in one run.

    .check/bin/python -m pip install -c constraints.txt open_spiel catanatron
    .check/bin/python benchmarks/peers.py [--seconds 1]

Everything has three players, but Y, which is for two. The contestants take turns on one core, and the
best of each one's rounds counts.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable

import catanatron
import pyspiel
from playouts import decisions_a_second

import spieltisch

ROUNDS = 5
PLAYERS = 3
ROLLOUTS = 2000

SEARCH = """
import random, resource, sys, spieltisch
from spieltisch.bots.levels import TURN_SECONDS

game, rng = spieltisch.load(sys.argv[1], players=3), random.Random(1)
state, easy, searches = game.start(), spieltisch.bot("easy", seed=1), 0
hard = spieltisch.bot("hard", seed=1, seconds=10 * TURN_SECONDS / game.box.decisions_a_turn)
while state.actor != spieltisch.OVER:
    if state.actor == spieltisch.CHANCE:
        state.apply(state.sample(rng))
    else:
        searching = min(state.scores) > 15 and len(state.actions()) > 4 and searches < 6
        searches += searching
        state.apply((hard if searching else easy).choose(state))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def rate(work: Callable[[], float], seconds: float) -> float:
    """Call `work` repeatedly, and return the sum of its results for each second of processor time."""
    done, began = 0.0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        done += work()
    return done / spent


def y_rollouts() -> Callable[[], float]:
    """A search of one simulation is one call of the C++ evaluator, which plays all its rollouts."""
    game, rng, lengths = pyspiel.load_game("y(board_size=13)"), random.Random(1), []
    for _ in range(1000):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        lengths.append(state.move_number())
    search = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1), 2.0, 1, 100, False, 1, False)
    start, decisions = game.new_initial_state(), ROLLOUTS * statistics.mean(lengths)

    def work() -> float:
        search.mcts_search(start)
        return decisions

    return work


def catan() -> catanatron.Game:
    return catanatron.Game([catanatron.RandomPlayer(colour) for colour in list(catanatron.Color)[:PLAYERS]])


def catan_game() -> float:
    """Each of its actions counts, even a forced roll, which favours catanatron."""
    game = catan()
    game.play()
    return len(game.state.actions)


def copies(copy: Callable[[], object]) -> Callable[[], float]:
    def work() -> float:
        for _ in range(1000):
            copy()
        return 1000

    return work


def mid_game(name: str) -> spieltisch.State:
    game, rng = spieltisch.load(name, players=PLAYERS), random.Random(1)
    state = game.start()
    for _ in range(game.start().playout(1) // 2):
        while state.actor == spieltisch.CHANCE:
            state.apply(state.sample(rng))
        state.apply(rng.choice(state.actions()))
    return state


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare our engines with two peers.")
    parser.add_argument("--seconds", type=float, default=1.0, help="for each contestant in each round")
    parser.add_argument("--no-memory", action="store_true")
    given = parser.parse_args()
    if not spieltisch.COMPILED:
        sys.exit("This Python has the interpreted build. Run ./check, and then use .check/bin/python.")
    random.seed(1)
    names, halfway = spieltisch.game_names(), catan()
    for _ in range(300):
        halfway.play_tick()
    work = {"y": y_rollouts(), "catanatron": catan_game, "catanatron copy": copies(halfway.copy)}
    work |= {f"{name} copy": copies(mid_game(name).clone) for name in names}
    best = dict.fromkeys([*work, *names], 0.0)
    for _ in range(ROUNDS):
        for name, each in work.items():
            best[name] = max(best[name], rate(each, given.seconds / (4 if "copy" in name else 1)))
        for name in names:
            best[name] = max(best[name], decisions_a_second(name, PLAYERS, given.seconds))
    print(f"OpenSpiel's Y: {best['y']:,.0f} decisions a second")
    print(
        f"catanatron: {best['catanatron']:,.0f} a second, and {1e6 / best['catanatron copy']:.1f} µs a copy"
    )
    for name in names:
        print(
            f"{name}: {best[name]:,.0f} a second, {best[name] / best['y']:.2f}× OpenSpiel, "
            f"{best[name] / best['catanatron']:.0f}× catanatron; "
            f"{1e6 / best[f'{name} copy']:.2f} µs a clone, "
            f"1/{best[f'{name} copy'] / best['catanatron copy']:.0f} of catanatron's",
            flush=True,
        )
    for name in [] if given.no_memory else names:
        peak = float(
            subprocess.run([sys.executable, "-c", SEARCH, name], capture_output=True, check=True).stdout
        )
        print(f"{name}: {peak:.0f} MB for the whole process, searching for ten times the usual time")


if __name__ == "__main__":
    main()
