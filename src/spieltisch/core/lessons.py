"""Lessons: the opening of a real game as TOML data, with a text from the coach at each step."""

import functools
import itertools
import tomllib
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from spieltisch.core.errors import BadOption
from spieltisch.core.schema import Schema, checked


class Text(Schema):
    en: str
    de: str

    def said_in(self, language: str) -> str:
        """The text in this language, or in English if there is none."""
        return vars(self).get(language) or self.en


class Step(Schema):
    title: Text
    say: Text
    """The coach's text, on one idea. A step with `moves` ends by saying what to do."""
    point: tuple[str, ...] = ()
    """The ids of the pieces that the coach points at, in the learner's drawing."""
    scores: tuple[int, ...] | None = None
    """The scores as the step begins. Tests check them, so that a text cannot quote stale points."""
    moves: tuple[str, ...] = ()
    """What the learner has to do, with the forced moves in between. Without any, they read and go on."""
    then: tuple[str, ...] = ()
    """The moves that follow automatically: forced ones, chance's and the opponents'."""

    @model_validator(mode="after")
    def _reading_moves_nothing(self) -> Self:
        if self.then and not self.moves:
            raise ValueError("`then` follows `moves`. Add it to the step before.")
        return self


class Lesson(Schema):
    title: Text
    summary: Text
    options: dict[str, Any]
    """The game's options, including `players`. The learner's opponents are `easy` bots."""
    seat: int = 0
    opening: tuple[str, ...] = ()
    """Every move before the first step. The learner's own are made for them."""
    steps: Annotated[tuple[Step, ...], Field(min_length=1)]
    """The steps in order. The last one has no moves, and free play follows it."""

    @functools.cached_property
    def script(self) -> tuple[str, ...]:
        """Every move up to free play."""
        return (*self.opening, *(move for step in self.steps for move in (*step.moves, *step.then)))

    @functools.cached_property
    def starts(self) -> tuple[int, ...]:
        """For each step, how many moves come before it."""
        lengths = (len(step.moves) + len(step.then) for step in self.steps[:-1])
        return tuple(itertools.accumulate(lengths, initial=len(self.opening)))


def parse_lesson(text: str, what: str) -> Lesson:
    return checked(Lesson, tomllib.loads(text), BadOption, what)
