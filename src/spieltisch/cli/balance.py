"""The command that writes a balance report."""

import dataclasses
import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.flags import (
    AsJson,
    EverySeat,
    GameName,
    Iterations,
    Jobs,
    Options,
    PackFile,
    Scheduler,
    Seconds,
    crew_for,
    entrant,
    game_with,
    settings,
)
from spieltisch.cli.plurals import amount
from spieltisch.cli.progress import stop_if_short, tracked
from spieltisch.core.errors import BadOption
from spieltisch.core.game import Game
from spieltisch.core.registry import box_named
from spieltisch.lab.agents import Factory
from spieltisch.lab.arena import Level
from spieltisch.lab.balance.results import judged
from spieltisch.lab.balance.simulation import Survey
from spieltisch.lab.balance.totals import Tally

# For each decision of a usual turn. Many quick games tell more than a few deep ones.
ITERATIONS = 2


def balance(
    game: GameName,
    out: Annotated[Path, typer.Option(metavar="REPORT.html", help="The report to write.")],
    pack: PackFile = None,
    games: Annotated[int, typer.Option(min=1, max=10**9)] = 1500,
    bot: EverySeat = "hard",
    seed: int = 0,
    seconds: Seconds = None,
    iterations: Iterations = None,
    option: Options = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Let equal bots play many games, and write a report on seats, scores and components."""
    from spieltisch.lab.balance.report import as_html

    tables = _tables(game, pack, option)
    if seconds is None and iterations is None:
        iterations = ITERATIONS * tables[0].box.decisions_a_turn
    player = entrant(bot, seconds, iterations)
    survey, tally = Survey(tables, player, seed), Tally()
    _write(out, None)
    crew = crew_for(jobs, scheduler, games)
    status = tracked(crew.results(survey.play, range(games)), games, tally.add)
    if tally.games:
        found = judged(survey, tally)
        _write(out, as_html(found, tables[0], _described(player)))
        if as_json:
            print(json.dumps(dataclasses.asdict(found)))
        note = f"Wrote the report on {amount(tally.games, 'game')} to {out}"
        print(note, file=sys.stderr if as_json else sys.stdout)
    stop_if_short(tally.games, games, status)


def _described(player: Level | Factory) -> str:
    """The bot, with the budget that it really has."""
    budget = player.budget()
    if "iterations" in budget:
        return f"the bot {player.name} at {amount(budget['iterations'], 'iteration')} a decision"
    if "seconds" in budget:
        return f"the bot {player.name} at {budget['seconds']:g} s a decision"
    return f"the bot {player.name}"


def _tables(name: str, pack: Path | None, options: list[str] | None) -> list[Game]:
    """The game for the number of players in the options, or else for each from two on that it can seat."""
    if "players" in settings(options):
        return [game_with(name, pack, options)]
    counts, games, refusals = box_named(name).players, [], []
    for players in [count for count in counts if count > 1] or counts:
        try:
            games.append(game_with(name, pack, options, players=players))
        except BadOption as refusal:
            refusals.append((players, refusal))
    if not games:
        raise refusals[0][1]
    for players, reason in refusals:
        print(f"spieltisch: no games of {players} players. {reason}", file=sys.stderr)
    return games


def _write(out: Path, report: str | None) -> None:
    """Without a report, only find out whether one could be written, and leave the file as it is."""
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
