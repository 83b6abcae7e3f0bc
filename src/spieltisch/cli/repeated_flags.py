"""Refuse a flag that is given twice where one is meant. The parser alone would silently keep the last."""

import copy
from typing import Any

import typer
from typer.core import TyperGroup, TyperOption

from spieltisch.core.errors import BadOption


class GroupWithoutRepeats(TyperGroup):
    """The root of the command line. It checks the flags of every command below it."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _refuse_repeats(self, args)
        return super().parse_args(ctx, args)


def _refuse_repeats(command: Any, arguments: list[str]) -> None:
    """Parse the arguments with a copy of the command in which every flag collects all its values."""
    collecting = copy.copy(command)
    collecting.params = [copy.copy(each) for each in command.params]
    single = [each for each in collecting.params if isinstance(each, TyperOption) and not each.multiple]
    for flag in single:
        flag.multiple = True
    # All other mistakes are left to the real parsing, which follows.
    context = typer.Context(collecting, resilient_parsing=True)
    values, rest, _ = collecting.make_parser(context).parse_args(list(arguments))
    for flag in single:
        if len(set(values.get(flag.name, ()))) > 1:
            # The values are not shown, since one may be a password.
            names = " or ".join([*flag.opts, *flag.secondary_opts])
            raise BadOption(f"{names} is given more than once, with different values. Give it once.")
    if rest and isinstance(command, TyperGroup) and (chosen := command.get_command(context, rest[0])):
        _refuse_repeats(chosen, rest[1:])
