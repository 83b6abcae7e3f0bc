"""The flags that several commands share, and the objects that are built from them."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from spieltisch.core.errors import BadOption, quoted
from spieltisch.core.game import Game
from spieltisch.core.registry import RULES, box_named, load
from spieltisch.lab.runners.processes import ProcessRunner, usable_cores
from spieltisch.lab.runners.protocol import Runner
from spieltisch.lab.vetting import inspected

BAD_INPUT = 2
INTERRUPTED = 130

GameName = Annotated[str, typer.Argument(metavar="GAME")]
Options = Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="An option of the game.")]
PackFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Instead of the built-in pack.")]
Rules = Annotated[int | None, typer.Option(metavar="REVISION", help="Of the rules; by default the newest.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=1024, help="Processes; by default one a core.")]
Seconds = Annotated[float | None, typer.Option(help="For a decision of hard; advanced and medium get less.")]
Iterations = Annotated[int | None, typer.Option(help="Instead of seconds, for repeatable games.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Of a Dask cluster to play on.")]
BotForEverySeat = Annotated[
    str, typer.Option(help="It plays every seat: a level, or package.module:factory.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def load_game(
    name: str, pack: Path | None, options: list[str] | None, rules: int | None, **defaults: Any
) -> Game:
    """Load a game from the flags. A user's pack must also pass the game's own checks."""
    given = {**defaults, "pack": pack, **parse_options(options)}
    if pack is not None and Path(str(given["pack"])) != pack:
        raise BadOption("--pack and --option pack= name different packs. Give one of them.")
    if RULES in given and not box_named(name).has_option(RULES):
        raise BadOption("`rules` is no option of the game. Choose a revision with --rules.")
    game = load(name, **given)
    if rules is not None:
        game = game.with_rules(rules)
    if given["pack"] is not None:
        inspected(game.box, game.pack, f"The pack {given['pack']}")
    return game


def make_runner(jobs: int | None, scheduler: str | None, games: int) -> Runner:
    if scheduler is None:
        return ProcessRunner(min(games, jobs or usable_cores()))
    if jobs is not None:
        raise BadOption("Give --jobs or --scheduler, not both: a cluster's workers decide how many play.")
    if not scheduler.strip():
        # Dask would take that as the wish for a new cluster on this machine.
        raise BadOption("--scheduler is empty. Give the address that `dask scheduler` prints.")
    from spieltisch.lab.runners.cluster import DaskRunner

    return DaskRunner(scheduler.strip())


def parse_options(options: list[str] | None, flag: str = "--option") -> dict[str, object]:
    """The values of a repeatable KEY=VALUE flag. A key may come twice only with the same value."""
    parsed: dict[str, object] = {}
    for key, value in map(_parse_option, options or ()):
        if key in parsed and parsed[key] != value:
            raise BadOption(f"{flag} sets {quoted(key)} more than once, to different values. Set it once.")
        parsed[key] = value
    return parsed


def _parse_option(setting: str) -> tuple[str, object]:
    """Parse KEY=VALUE, where the value is JSON, a list with commas, or a word."""
    key, equals, value = (part.strip() for part in setting.partition("="))
    if not (key and equals):
        raise BadOption(f"Write an option as KEY=VALUE, not {quoted(setting)}.")
    try:
        return key.lower(), json.loads(value)
    except (ValueError, RecursionError):
        return key.lower(), [word.strip() for word in value.split(",")] if "," in value else value
