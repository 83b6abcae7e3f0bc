"""The flag `--against`, which says how the other side of a comparison differs."""

from dataclasses import dataclass
from os.path import isfile
from pathlib import Path
from typing import Annotated

import typer

from spieltisch.cli.flags import parse_options
from spieltisch.core.errors import BadOption, quoted
from spieltisch.core.registry import RULES, box_named

BUILTIN = ("builtin", "built-in")

Against = Annotated[
    list[str] | None,
    typer.Option(
        metavar="OTHER",
        help="Compare with a pack FILE, with builtin, or with an option as KEY=VALUE. Repeatable.",
    ),
]


@dataclass(frozen=True)
class Side:
    """The flags that choose what is played."""

    pack: Path | None
    options: list[str]
    rules: int | None


def other_side(game: str, own: Side, against: list[str]) -> Side:
    """The own side with the changes that `--against` names."""
    if not all(each.strip() for each in against):
        raise BadOption("--against is empty. Give a pack's file, builtin, or an option as KEY=VALUE.")
    settings = [each for each in against if "=" in each and not isfile(each)]  # noqa: PTH113 (any length)
    packs = {None if each.lower() in BUILTIN else Path(each) for each in against if each not in settings}
    if len(packs) > 1:
        raise BadOption("--against names more than one pack. Give one.")
    changes = parse_options(settings, "--against")
    if "players" in changes:
        raise BadOption("--against cannot change `players`: paired games have the same seats. Use --option.")
    if "pack" in changes:
        raise BadOption("Give the other pack as --against FILE, without `pack=`.")
    rules = own.rules
    if RULES in changes and not box_named(game).has_option(RULES):
        revision = changes[RULES]
        if type(revision) is not int:
            raise BadOption(f"--against rules= takes the number of a revision, not {quoted(revision)}.")
        rules, settings = revision, _without(settings, {RULES})
    kept = _without(own.options, {*changes, "pack"} if packs else set(changes))
    return Side(packs.pop() if packs else own.pack, [*kept, *settings], rules)


def _without(options: list[str], keys: set[str]) -> list[str]:
    return [each for each in options if keys.isdisjoint(parse_options([each]))]
