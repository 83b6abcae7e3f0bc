"""The command that lets bots play each other."""

import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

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
from spieltisch.cli.record_folder import RecordFolder
from spieltisch.lab.arena import Match, Outcome, standings

if TYPE_CHECKING:
    from spieltisch.lab.round_robin import RoundRobin


def arena(
    game: GameName,
    bots: Annotated[
        str, typer.Option(help="One for each player, such as easy,hard:iterations=100,my.module:factory.")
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
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="Each two bots play --games games, and all get a rating.")
    ] = False,
    records: Annotated[Path | None, typer.Option(metavar="DIR", help="For a record of each game.")] = None,
) -> None:
    """Let bots play each other, with rotated seats and paired luck, and print their win rates."""
    entrants = [player_factory(name, seconds, iterations) for name in bots.split(",")]
    loaded = load_game(game, pack, option, rules, players=2 if round_robin else len(entrants))
    contest: Match | RoundRobin
    if round_robin:
        # Only the ratings need NumPy.
        from spieltisch.lab import round_robin as rated

        contest = rated.RoundRobin(loaded, entrants, seed, records is not None)
        total = games * len(contest.groups)
    else:
        contest, total = Match(loaded, entrants, seed, records is not None), games
    runner = make_runner(jobs, scheduler, total)
    folder = None if records is None else RecordFolder(records)
    outcomes: list[Outcome] = []

    def keep(outcome: Outcome) -> None:
        if folder:
            folder.add(outcome.number, contest.record(outcome))
        outcomes.append(replace(outcome, moves=()))

    status = run_with_progress(contest.outcomes(games, runner), total, keep)
    if isinstance(contest, Match):
        results = {"bots": standings([each.label for each in entrants], outcomes)}
    else:
        results = {"bots": contest.standings(outcomes), "matches": contest.matches(outcomes)}
    if as_json:
        heading = {"game": loaded.name, "options": loaded.options, "seed": seed}
        print(json.dumps({**heading, "games": len(outcomes), **results}))
    else:
        print(f"{loaded.box.title}, {counted_noun(len(outcomes), 'game')}")
        if round_robin:
            _print_round_robin(results["bots"], results["matches"])
        else:
            _print_standings(results["bots"])
    exit_if_incomplete(len(outcomes), total, status)


def _print_round_robin(bots: list[dict[str, Any]], matches: list[dict[str, Any]]) -> None:
    table = _table("Rating", "95% interval", "Games", "Win rate")
    for bot in sorted(bots, key=lambda bot: -bot["rating"]):
        low, high = bot["rating_interval"]
        interval = "fixed" if bot is bots[0] else f"{low:.0f} to {high:.0f}"
        figures = (f"{bot['rating']:.0f}", interval, str(bot["games"]), f"{bot['win_rate']:.1%}")
        table.add_row(Text(bot["name"]), *figures)
    Console().print(table)
    print("\nThe matches")
    _print_standings(*(match["bots"] for match in matches))


def _print_standings(*matches: list[dict[str, Any]]) -> None:
    table = _table("Wins", "Win rate", "95% interval", "Mean score")
    for results in matches:
        if table.row_count:
            table.add_row()
        for result in results:
            low, high = result["interval"]
            figures = (f"{result['wins']:g}", f"{result['win_rate']:.1%}", f"{low:.1%} to {high:.1%}")
            table.add_row(Text(result["name"]), *figures, f"{result['mean_score']:.1f}")
    Console().print(table)


def _table(*headings: str) -> Table:
    # Names may differ only at their ends, so a long one is never cut.
    figures = (Column(heading, justify="right", no_wrap=True) for heading in headings)
    return Table(Column("Bot", overflow="fold"), *figures, box=None, pad_edge=False)
