"""The command that writes a balance report."""

import dataclasses
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from spieltisch.cli.against import Against, Side, other_side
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
from spieltisch.core.errors import BadOption, Error, did_you_mean, quoted
from spieltisch.core.game import Game
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.packs.files import WORKBOOK_ENDINGS
from spieltisch.core.registry import box_named
from spieltisch.lab.balance.comparison import Comparison, compare
from spieltisch.lab.balance.paired_totals import PairedTotals
from spieltisch.lab.balance.results import summarize
from spieltisch.lab.balance.simulation import ITERATIONS, PairedSimulation, Simulation
from spieltisch.lab.balance.totals import Totals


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
    against: Against = None,
    language: Annotated[str, typer.Option(metavar="en|de", help="Of the report.")] = LANGUAGES[0],
) -> None:
    """Let equal bots play many games, and write a report on seats, scores and components."""
    from spieltisch.lab.balance.report import as_html, comparison_as_html
    from spieltisch.lab.balance.wording import BotDescription

    if language not in LANGUAGES:
        raise BadOption(f"There is no language {quoted(language)}. {did_you_mean(language, LANGUAGES)}")
    if out.suffix.lower() in (".toml", *WORKBOOK_ENDINGS):
        raise BadOption(f"--out names the report, and {out} looks like a pack. Use a name with .html.")
    own = Side(pack, option or [], rules)
    setups = _games_by_player_count(game, own)
    others: list[Game] = []
    if against:
        setups, others = _paired_games(game, setups, other_side(game, own, against))
    if seconds is None and iterations is None:
        iterations = ITERATIONS * setups[0].box.decisions_a_turn
    player = player_factory(bot, seconds, iterations)
    simulation, who = Simulation(setups, player, seed), BotDescription(player.label, player.budget())
    _write(out, None)
    runner = make_runner(jobs, scheduler, games)
    if others:
        paired, sums = PairedSimulation(simulation, Simulation(others, player, seed)), PairedTotals()
        status = run_with_progress(runner.results(paired.play, range(games)), games, sums.add)
        if played := sums.other.games:
            found = compare(paired, sums)
            _write(out, comparison_as_html(found, setups[0], others[0], who, language))
            note = f"Wrote the report on {counted_noun(played, 'pair')} of games to {out}\n{_summary(found)}"
            _print_result(note, _comparison_as_json(found) if as_json else None)
    else:
        totals = Totals()
        status = run_with_progress(runner.results(simulation.play, range(games)), games, totals.add)
        if played := totals.games:
            results = summarize(simulation, totals)
            _write(out, as_html(results, setups[0], who, language))
            note = f"Wrote the report on {counted_noun(played, 'game')} to {out}"
            _print_result(note, dataclasses.asdict(results) if as_json else None)
    exit_if_incomplete(played, games, status)


def _print_result(note: str, figures: dict[str, Any] | None) -> None:
    if figures:
        print(json.dumps(figures))
    print(note, file=sys.stderr if figures else sys.stdout)


def _comparison_as_json(found: Comparison) -> dict[str, Any]:
    """The keys of a plain report, and those of the comparison beside them."""
    data = dataclasses.asdict(found)
    return {**data.pop("own"), "against": data.pop("other"), **data}


def _summary(found: Comparison) -> str:
    return (
        f"Of {len(found.differences)} figures, {len(found.clear)} show a clear difference, "
        f"and {len(found.undecided)} have too few games to tell."
    )


def _paired_games(name: str, own: list[Game], other: Side) -> tuple[list[Game], list[Game]]:
    """The games of both sides, for the player counts that both allow."""
    try:
        others = {each.players: each for each in _games_by_player_count(name, other)}
    except Error as refusal:
        raise BadOption(f"The side of --against cannot be played. {refusal}") from None
    shared = [each for each in own if each.players in others]
    if not shared:
        raise BadOption("The two sides of --against have no number of players in common.")
    return shared, [others[each.players] for each in shared]


def _games_by_player_count(name: str, side: Side) -> list[Game]:
    """The game for the player count in the options, or else for each count from two that the pack allows."""
    pack, options, rules = side.pack, side.options, side.rules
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
