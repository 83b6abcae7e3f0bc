"""The command that trains a game's evaluation."""

import json
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from spieltisch.cli.flags import (
    GameName,
    Jobs,
    Options,
    PackFile,
    Rules,
    Scheduler,
    load_game,
    make_runner,
    parse_options,
)
from spieltisch.core.errors import BadOption
from spieltisch.lab.runners.processes import usable_cores

WEIGHTS = "weights.json"


def write_weights(weights: dict[str, Any], folder: Path) -> None:
    text = json.dumps(weights, separators=(",", ":")).replace("],", "],\n")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / WEIGHTS).write_text(text + "\n", "utf-8")
    except OSError as failure:
        raise BadOption(f"Cannot write {folder / WEIGHTS}: {failure.strerror}.") from None


def train(
    game: GameName,
    out: Annotated[Path, typer.Option(metavar="DIR", help=f"The folder for the games and {WEIGHTS}.")],
    games: Annotated[int, typer.Option(min=0, max=10**9, help="To play, in all generations.")] = 20_000,
    generations: Annotated[int, typer.Option(min=1, max=999, help="How often the players learn.")] = 100,
    iterations: Annotated[int, typer.Option(min=1, max=10_000, help="Of the search for a decision.")] = 2,
    trace: Annotated[float, typer.Option(min=0, max=1, help="How much later turns count in a target.")] = 0.7,
    data: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Games of `selfplay --whole-games`, to learn from first."),
    ] = None,
    seed: int = 0,
    option: Options = None,
    pack: PackFile = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    rules: Rules = None,
) -> None:
    """Train the bots' weights by self-play, from no knowledge. Run it again to resume."""
    from spieltisch.lab.training.generations import Training, generation_sizes

    loaded, began = load_game(game, pack, option, rules), time.monotonic()
    runner = make_runner(jobs, scheduler, max(1, games))
    fixed = {key: value for key, value in parse_options(option).items() if key != "pack"}
    training = Training(loaded, fixed, trace, seed, jobs or usable_cores())
    for step in training.run(out, data or [], generation_sizes(games, generations), iterations, runner):
        if not step.superseded:
            write_weights(training.weights, out)
        figures = f"mean score {step.mean_score:5.1f}, error {step.error:5.2f}"
        print(f"{step.games:7} games: {figures}, {time.monotonic() - began:4.0f} s", flush=True)
    print(f"The weights are in {out / WEIGHTS}.")
