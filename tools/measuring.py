"""What the tools that measure the bots share: their flags, games within a time, and their data files."""

import argparse
import contextlib
import json
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

import spieltisch
from spieltisch.core.box import Box
from spieltisch.lab.arena import Match, Outcome
from spieltisch.lab.runners.processes import ProcessRunner, usable_cores

SOURCE = Path(__file__).resolve().parent.parent / "src"


def parser_for(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("game", choices=spieltisch.game_names())
    parser.add_argument("--minutes", type=float, default=5, help="of processor time, over all processes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    return parser


def play_for(seconds: float, match: Match, numbers: Iterable[int], jobs: int) -> tuple[list[Outcome], float]:
    """Play these games in order, until they have taken `seconds` of processor time, but two at least.

    Returns their outcomes and the time that they took.
    """
    outcomes: list[Outcome] = []
    spent = 0.0
    with contextlib.closing(ProcessRunner(jobs).results(partial(_timed, match), numbers)) as results:
        for outcome, taken in results:
            outcomes.append(outcome)
            spent += taken
            if spent >= seconds and len(outcomes) >= 2:
                break
    return outcomes, spent


def data_path(box: Box, file: str) -> Path:
    """The box's file in this checkout, even if the package that plays is an installed one."""
    return SOURCE.joinpath(*box.package.split("."), file)


def write_data(path: Path, data: dict[str, Any]) -> None:
    """Write JSON with a line for each key, and for each item of a list."""

    def text(value: Any) -> str:
        if isinstance(value, list):
            return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
        return json.dumps(value)

    lines = [f"  {json.dumps(key)}: {text(value)}" for key, value in data.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    print(f"Wrote {path}.")


def _timed(match: Match, number: int) -> tuple[Outcome, float]:
    began = time.process_time()
    return match.play(number), time.process_time() - began
