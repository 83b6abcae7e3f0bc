"""The command that writes a balance report."""

import dataclasses
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.entrants import player_factory
from spieltisch.cli.flags import (
    AsJson,
    BotForEverySeat,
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
    parse_options,
)
from spieltisch.cli.plurals import counted_noun
from spieltisch.cli.progress import exit_if_incomplete, run_with_progress
from spieltisch.core.errors import BadOption
from spieltisch.core.game import Game
from spieltisch.core.registry import box_named
from spieltisch.lab.agents import Factory
from spieltisch.lab.arena import Level
from spieltisch.lab.balance.results import summarize
from spieltisch.lab.balance.simulation import Simulation
from spieltisch.lab.balance.totals import Totals

# The default search budget, for each decision of a usual turn. It is low, so that more games fit.
ITERATIONS = 2


def balance(
    game: GameName,
    out: Annotated[Path, typer.Option(metavar="REPORT.html", help="The report to write.")],
    pack: PackFile = None,
    games: Annotated[int, typer.Option(min=1, max=10**9)] = 1500,
    bot: BotForEverySeat = "hard",
    seed: int = 0,
    seconds: Seconds = None,
    iterations: Iterations = None,
    option: Options = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
    rules: Rules = None,
) -> None:
    """Let equal bots play many games, and write a report on seats, scores and components."""
    from spieltisch.lab.balance.report import as_html

    setups = _games_by_player_count(game, pack, option, rules)
    if seconds is None and iterations is None:
        iterations = ITERATIONS * setups[0].box.decisions_a_turn
    player = player_factory(bot, seconds, iterations)
    simulation, totals = Simulation(setups, player, seed), Totals()
    _write(out, None)
    runner = make_runner(jobs, scheduler, games)
    status = run_with_progress(runner.results(simulation.play, range(games)), games, totals.add)
    if totals.games:
        results = summarize(simulation, totals)
        _write(out, as_html(results, setups[0], _describe_bot(player)))
        if as_json:
            print(json.dumps(dataclasses.asdict(results)))
        note = f"Wrote the report on {counted_noun(totals.games, 'game')} to {out}"
        print(note, file=sys.stderr if as_json else sys.stdout)
    exit_if_incomplete(totals.games, games, status)


def _describe_bot(player: Level | Factory) -> str:
    """Describe the bot for the report, with the budget that it really has."""
    budget = player.budget()
    if "iterations" in budget:
        return f"the bot {player.name} at {counted_noun(budget['iterations'], 'iteration')} a decision"
    if "seconds" in budget:
        return f"the bot {player.name} at {budget['seconds']:g} s a decision"
    return f"the bot {player.name}"


def _games_by_player_count(
    name: str, pack: Path | None, options: list[str] | None, rules: int | None
) -> list[Game]:
    """The game for the player count in the options, or else for each count from two that the pack allows."""
    if "players" in parse_options(options):
        return [load_game(name, pack, options, rules)]
    counts, games, refusals = box_named(name).players, [], []
    for players in [count for count in counts if count > 1] or counts:
        try:
            games.append(load_game(name, pack, options, rules, players=players))
        except BadOption as refusal:
            refusals.append((players, refusal))
    if not games:
        raise refusals[0][1]
    for players, reason in refusals:
        print(f"spieltisch: no games of {players} players. {reason}", file=sys.stderr)
    return games


def _write(out: Path, report: str | None) -> None:
    """Write the report. With `None`, only check that it could be written, and leave the file as it is."""
    if out.suffix.lower() == ".toml":
        raise BadOption(f"--out names the report, and {out} looks like a pack. Use a name with .html.")
    try:
        if report is not None:
            out.write_text(report, "utf-8")
        elif out.exists():
            out.open("a").close()
        else:
            out.touch()
            out.unlink()
    except OSError as failure:
        raise BadOption(f"Cannot write {out}: {failure.strerror}. Check the path.") from None
