"""`hard` against the `hard` of an earlier release, which runs in that release's own build.

    .check/bin/python benchmarks/against_release.py PYTHON [GAME...] [--games 400] [--seconds 0.02] [--old 1]

PYTHON is the interpreter of an environment with the release. The games follow revision 1 of the rules, with
rotated seats and paired luck. Both bots have `--seconds` of processor time for a decision.
`--level medium` compares that level instead, at its usual share of the time.
"""

import argparse
import functools
import json
import os
import subprocess
from dataclasses import dataclass

from ladder import print_row

import spieltisch
from spieltisch.core.state import State
from spieltisch.lab.arena import Level, Match, usable_cores

# It answers each line of JSON with a move, and uses only the release's public functions.
RELEASE_SCRIPT = """
import json, sys, time
import spieltisch
time.perf_counter = time.thread_time
for line in sys.stdin:
    asked = json.loads(line)
    state = spieltisch.load(asked["game"], players=asked["players"]).position(asked["position"])
    action = spieltisch.bot(asked["level"], asked["seed"], asked["seconds"]).choose(state)
    print(state.game.texts[action], flush=True)
"""


@functools.cache
def release_process(python: str) -> subprocess.Popen[str]:
    """One for each worker. It ends when its input closes."""
    variables = os.environ | {"PYTHONPATH": ""}
    pipe = subprocess.PIPE
    return subprocess.Popen([python, "-c", RELEASE_SCRIPT], stdin=pipe, stdout=pipe, text=True, env=variables)


@dataclass
class ReleasedBot:
    python: str
    level: str
    seconds: float
    seed: int

    def choose(self, state: State) -> int:
        if len(actions := state.actions()) == 1:
            return actions[0]
        process, game = release_process(self.python), state.game
        assert process.stdin is not None
        assert process.stdout is not None
        self.seed += 1
        asked = {"game": game.name, "players": game.players, "seed": self.seed, "seconds": self.seconds}
        asked |= {"level": self.level, "position": state.dump()}
        print(json.dumps(asked), file=process.stdin, flush=True)
        return game.action(process.stdout.readline().strip())


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure `hard` against that of a release.")
    parser.add_argument("python")
    parser.add_argument("names", nargs="*", default=spieltisch.game_names())
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--seconds", type=float, default=0.02)
    parser.add_argument("--old", type=int, default=1, help="the number of the release's bots in a game")
    parser.add_argument("--level", choices=("medium", "hard"), default="hard")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    given = parser.parse_args()
    new = Level(given.level, given.seconds)
    old = functools.partial(ReleasedBot, given.python, given.level, new.budget()["seconds"])
    entrants = [new, *[old] * given.old]
    for name in given.names:
        match = Match(spieltisch.load(name, players=len(entrants), rules=1), entrants, given.seed)
        print_row(name, f"{given.level}-{given.old} old", match, given.games, given.jobs)


if __name__ == "__main__":
    main()
