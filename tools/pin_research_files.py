"""Pin a pickled state and a self-play folder of each game, for tests/released/test_research_files.py.

Run it with the Python of the release's build, and name the release:

    python tools/pin_research_files.py 69cc872
"""

import argparse
import json
import lzma
import pickle
import random
import subprocess
import sys
from pathlib import Path

import spieltisch

PINNED = Path(__file__).parent.parent / "tests" / "released" / "research_files"


def pin_state(name: str, folder: Path) -> None:
    """Pickle the middle of a random game, and note how that game went on."""
    game, rng = spieltisch.load(name), random.Random(0)
    end, middle, moves = game.start(), game.start(), []
    while end.actor != spieltisch.OVER:
        moves.append(rng.choice(end.moves()))
        end.play(moves[-1])
    half = len(moves) // 2
    for move in moves[:half]:
        middle.play(move)
    (folder / "state.pickle.xz").write_bytes(lzma.compress(pickle.dumps(middle)))
    rest = {"legal": middle.moves(), "moves": moves[half:], "scores": list(end.scores)}
    (folder / "rest_of_game.json").write_text(json.dumps(rest) + "\n", "utf-8")


def pin_selfplay(name: str, folder: Path) -> None:
    command = ["selfplay", name, "--games", "1", "--bot", "random", "--jobs", "1", "--out", str(folder)]
    subprocess.run([sys.executable, "-m", "spieltisch", *command], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Pin pickles and self-play data of the installed release.")
    parser.add_argument("release", help="the name of the folder to write, such as the release's commit")
    release = parser.parse_args().release
    for name in spieltisch.game_names():
        folder = PINNED / release / name
        folder.mkdir(parents=True)
        pin_state(name, folder)
        pin_selfplay(name, folder / "selfplay")


if __name__ == "__main__":
    main()
