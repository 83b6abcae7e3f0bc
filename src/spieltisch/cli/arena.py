"""The command that lets bots play each other."""

import json
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table

from spieltisch.cli.entrants import player_factory
from spieltisch.cli.flags import (
    AsJson,
    GameName,
    Iterations,
    Jobs,
    Options,
    PackFile,
    Rules,
    Scheduler,
    Seconds,
    load_game,
    make_runner,
)
from spieltisch.cli.plurals import counted_noun
from spieltisch.cli.progress import exit_if_incomplete, run_with_progress
from spieltisch.lab.arena import Match, Outcome, standings


def arena(
    game: GameName,
    bots: Annotated[
        str, typer.Option(help="One for each player, such as easy,my.module:factory.")
    ] = "hard,easy",
    games: Annotated[int, typer.Option(min=1, max=10**7)] = 100,
    seed: int = 0,
    seconds: Seconds = None,
    iterations: Iterations = None,
    option: Options = None,
    pack: PackFile = None,
    jobs: Jobs = None,
    as_json: AsJson = False,
    scheduler: Scheduler = None,
    rules: Rules = None,
) -> None:
    """Let bots play each other, with rotated seats and paired luck, and print their win rates."""
    entrants = [player_factory(name, seconds, iterations) for name in bots.split(",")]
    names = [each.name for each in entrants]
    match = Match(load_game(game, pack, option, rules, players=len(names)), entrants, seed)
    outcomes: list[Outcome] = []
    status = run_with_progress(
        match.outcomes(games, make_runner(jobs, scheduler, games)), games, outcomes.append
    )
    results = standings(names, outcomes)
    if as_json:
        heading = {"game": match.game.name, "options": match.game.options, "seed": seed}
        print(json.dumps({**heading, "games": len(outcomes), "bots": results}))
    else:
        print(f"{match.game.box.title}, {counted_noun(len(outcomes), 'game')}")
        _print_standings(results)
    exit_if_incomplete(len(outcomes), games, status)


def _print_standings(results: list[dict[str, Any]]) -> None:
    table = Table("Bot", box=None, pad_edge=False)
    for heading in ("Wins", "Win rate", "95% interval", "Mean score"):
        table.add_column(heading, justify="right")
    for result in results:
        low, high = result["interval"]
        figures = (f"{result['wins']:g}", f"{result['win_rate']:.1%}", f"{low:.1%} to {high:.1%}")
        table.add_row(result["name"], *figures, f"{result['mean_score']:.1f}")
    Console().print(table)
