"""The option itself: its checks, and the points that it gives."""

from __future__ import annotations

import re
from collections.abc import Callable
from numbers import Integral
from typing import TYPE_CHECKING, Any, Final, Literal, Self, TypeVar

from pydantic import field_validator, model_serializer, model_validator

from spieltisch.core.errors import quoted
from spieltisch.core.handicap import messages
from spieltisch.core.schema import Schema

if TYPE_CHECKING:
    from spieltisch.core.box import Box
    from spieltisch.core.game import Game
    from spieltisch.core.state import State

HANDICAP: Final = "handicap"
EVEN: Final = "even"
MOST_POINTS: Final = 100
# The command line and OpenSpiel give the numbers of a list as text.
_DIGITS = re.compile(r"\s*\+?[0-9]{1,9}\s*")

GameState = TypeVar("GameState", bound="State")


class HandicapOptions(Schema):
    """The base of the options of a game that offers a handicap. Its `start` calls `with_handicap`."""

    players: int
    handicap: tuple[int, ...] | Literal["even"] | None = None
    """`Box.load` replaces "even" by its numbers, so a game is never built with it."""

    @field_validator(HANDICAP, mode="before")
    @classmethod
    def _even_or_points(cls, handicap: Any) -> Any:
        if handicap is None or (isinstance(handicap, str) and handicap == EVEN):
            return handicap
        if not isinstance(handicap, (list, tuple)):
            raise ValueError(messages.NO_HANDICAP(value=quoted(handicap)))
        return tuple(_checked_points(seat, points) for seat, points in enumerate(handicap))

    @model_validator(mode="after")
    def _one_for_each_player(self) -> Self:
        if isinstance(self.handicap, tuple) and len(self.handicap) != self.players:
            raise ValueError(messages.WRONG_COUNT(players=self.players, count=len(self.handicap)))
        return self

    @model_serializer(mode="wrap")
    def _listed_only_if_set(self, serialize: Callable[[Self], dict[str, Any]]) -> dict[str, Any]:
        """A game without a handicap is stored as by the releases that had no such option."""
        return {key: value for key, value in serialize(self).items() if key != HANDICAP or value is not None}

    def with_handicap(self, opening: GameState) -> GameState:
        """Add the handicap to the scores of a new state, in place."""
        assert not isinstance(self.handicap, str)
        for seat, points in enumerate(self.handicap or ()):
            opening.points[seat] += points
        return opening


def offers_handicap(box: Box) -> bool:
    return issubclass(box.options_schema(), HandicapOptions)


def handicap_of(game: Game) -> list[int]:
    """Each player's handicap. It is empty if nobody gets a point."""
    points: list[int] = game.options.get(HANDICAP) or []
    return points if points and offers_handicap(game.box) and any(points) else []


def _checked_points(seat: int, value: object) -> int:
    points = int(value) if isinstance(value, str) and _DIGITS.fullmatch(value) else value
    if isinstance(points, bool) or not isinstance(points, Integral) or not 0 <= int(points) <= MOST_POINTS:
        raise ValueError(messages.BAD_POINTS(number=seat + 1, most=MOST_POINTS, value=quoted(value)))
    return int(points)
