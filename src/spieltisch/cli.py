"""The command line. Results go to standard output; bad input gets a message and exit status 2."""

import contextlib
import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from spieltisch.core.build import COMPILED, VERSION
from spieltisch.core.errors import BadOption, Error, quoted
from spieltisch.core.events import points_by_source
from spieltisch.core.records import Record, RecordedSeat
from spieltisch.core.shelf import load
from spieltisch.core.state import OVER
from spieltisch.lab.arena import Level, Match, Outcome, standings, usable_cores

BAD_INPUT = 2
INTERRUPTED = 130

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"spieltisch {VERSION} ({'compiled' if COMPILED else 'interpreted'})")
        raise typer.Exit


@app.callback()
def spieltisch(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the release and build."),
    ] = False,
) -> None:
    """Modern board games on a table of your own. Without a command, it serves."""


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 for your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="The port; 8765 unless given, and 0 for any free one."),
    ] = None,
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="The folder that keeps the games.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the start page in the browser.")] = True,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="ORIGIN", help="The address behind a reverse proxy: https://games.example.org."),
    ] = None,
) -> None:
    """Start the table and open it in the browser."""
    from spieltisch.server.serve import serve as run

    run(host, port, data, browser, public_url=public_url)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The copy to write.")],
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="The folder that keeps the games.")] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace FILE if it exists.")] = False,
) -> None:
    """Copy all tables into one file. The server may be running."""
    from spieltisch.server.backup import back_up
    from spieltisch.server.folder import default_folder

    tables = back_up(default_folder() if data is None else data, file, overwrite)
    print(f"Saved {tables} {'table' if tables == 1 else 'tables'} to {file}")


@app.command()
def replay(
    record: Annotated[str, typer.Argument(metavar="RECORD", help="A record's JSON file.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Replay a record, checking every move, and print the result."""
    played = Record.read(record)
    game = played.load()
    state = game.start()
    events = [event for step in played.steps(state) for event in step]
    sources = points_by_source(events, len(state.scores))
    if any(opening := game.start().scores):
        sources = {"start": opening, **sources}
    if as_json:
        result = {
            "game": game.name,
            "options": game.options,
            "moves": len(played.moves),
            "over": state.actor == OVER,
            "scores": state.scores,
            "winners": state.winners,
            "points": sources,
        }
        print(json.dumps(result))
        return
    names = [_seat_name(seat, number) for number, seat in enumerate(played.seats, 1)]
    if len(names) < len(state.scores):
        scene = game.box.scene()
        names += scene.opponents(game) if scene else ["Opponent"] * (len(state.scores) - len(names))
    table = Table("Points", box=None, pad_edge=False)
    for name in names:
        table.add_column(Text(name), justify="right")
    for source, points in {**sources, "total": state.scores}.items():
        table.add_row(Text(source), *map(str, points))
    print(f"{game.box.title}, {len(played.moves)} moves")
    Console().print(table)
    winners = " and ".join(names[seat] for seat in state.winners)
    print(f"Won by {winners}." if winners else "The game is not over.")


def _seat_name(seat: RecordedSeat, number: int) -> str:
    name = seat.name or (f"Bot ({seat.bot})" if seat.bot else f"Player {number}")
    return "".join(letter if letter.isprintable() else " " for letter in name)


@app.command()
def arena(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    bots: Annotated[str, typer.Option(help="One for each player, such as hard,easy.")] = "hard,easy",
    games: Annotated[int, typer.Option(min=1, max=10**7)] = 100,
    seed: int = 0,
    seconds: Annotated[
        float | None, typer.Option(help="For a decision of hard; medium gets a tenth.")
    ] = None,
    iterations: Annotated[int | None, typer.Option(help="Instead of seconds, for repeatable games.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="An option of the game.")
    ] = None,
    pack: Annotated[Path | None, typer.Option(metavar="FILE", help="Instead of the built-in pack.")] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Processes; by default one a core.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Let bots play each other, with rotated seats and paired luck, and print their win rates."""
    names = [name.strip().lower() for name in bots.split(",")]
    entrants = [Level(name, seconds, iterations) for name in names]
    options: dict[str, Any] = {"players": len(names), "pack": pack, **dict(map(_option, option or ()))}
    match = Match(load(game, **options), entrants, seed)
    outcomes: list[Outcome] = []
    with (
        contextlib.suppress(KeyboardInterrupt),
        contextlib.closing(match.outcomes(games, jobs or usable_cores())) as playing,
    ):
        outcomes.extend(track(playing, "Playing", games, console=Console(stderr=True), transient=True))
    results = standings(names, outcomes)
    if as_json:
        heading = {"game": match.game.name, "options": match.game.options, "seed": seed}
        print(json.dumps({**heading, "games": len(outcomes), "bots": results}))
    else:
        print(f"{match.game.box.title}, {len(outcomes)} games")
        _print_standings(results)
    if len(outcomes) < games:
        print(f"spieltisch: stopped after {len(outcomes)} of {games} games.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED)


def _option(setting: str) -> tuple[str, object]:
    """The value is JSON, a list with commas, or a word."""
    key, equals, value = (part.strip() for part in setting.partition("="))
    if not (key and equals):
        raise BadOption(f"Write an option as KEY=VALUE, not {quoted(setting)}.")
    try:
        return key.lower(), json.loads(value)
    except (ValueError, RecursionError):
        return key.lower(), [word.strip() for word in value.split(",")] if "," in value else value


def _print_standings(results: list[dict[str, Any]]) -> None:
    table = Table("Bot", box=None, pad_edge=False)
    for heading in ("Wins", "Win rate", "95% interval", "Mean score"):
        table.add_column(heading, justify="right")
    for result in results:
        low, high = result["interval"]
        figures = (f"{result['wins']:g}", f"{result['win_rate']:.1%}", f"{low:.1%} to {high:.1%}")
        table.add_row(result["name"], *figures, f"{result['mean_score']:.1f}")
    Console().print(table)


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("--version", "--help", "-h")):
        arguments = ["serve", *arguments]
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        # A name that the terminal's encoding lacks is no reason to fail.
        reconfigure(errors="replace")
    try:
        app(arguments, prog_name="spieltisch")
    except Error as error:
        print(f"spieltisch: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
