"""The numbers of `handicap="even"`. `tools/measure_handicap.py` writes them to a box's `handicap_file`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypedDict

from spieltisch.core.errors import BadOption
from spieltisch.core.handicap import messages
from spieltisch.core.handicap.option import EVEN, HANDICAP, HandicapOptions
from spieltisch.core.schema import Schema

if TYPE_CHECKING:
    from spieltisch.core.box import Box


class EvenHandicap(TypedDict):
    options: dict[str, Any]
    """The number of players, and for a variant the options that make it."""
    points: list[int]
    games: int
    iterations: int
    """The number of games that it was measured in, and the budget of `hard` for a decision."""


def even_handicaps(box: Box) -> list[EvenHandicap]:
    """Of those whose options a game has, the last one counts."""
    return list(box.measurements(box.handicap_file).get("handicaps", []))


def even_points(box: Box, options: dict[str, Any]) -> list[int] | None:
    """The even handicap for a game with these options, defaults included, if one has been measured."""
    if options["players"] == 1:
        return [0]
    named = box.named_options(options)
    for each in reversed(even_handicaps(box)):
        if all(named.get(name) == value for name, value in each["options"].items()):
            return list(each["points"])
    return None


def with_even_resolved(box: Box, options: Schema) -> Schema:
    """The options with numbers in place of "even", so that a later measurement changes no stored game."""
    if not isinstance(options, HandicapOptions) or options.handicap != EVEN:
        return options
    points = even_points(box, options.model_dump(mode="json"))
    if points is None:
        raise BadOption(messages.NOT_MEASURED(game=box.title, players=options.players))
    return options.model_copy(update={HANDICAP: tuple(points)})
