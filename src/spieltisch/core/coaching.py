"""The base class of a game's coach, which explains turns, points at pieces and holds the lessons."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources
from typing import TYPE_CHECKING

from spieltisch.core.i18n import translator
from spieltisch.core.lessons import Lesson, parse_lesson
from spieltisch.core.state import State

if TYPE_CHECKING:
    from spieltisch.core.scene import SeatView


@dataclass(frozen=True)
class Explanation:
    """A turn described in plain words, without move notation."""

    reason: str
    """One or two sentences on what the turn gains, built from its events and the resulting position."""
    steps: tuple[str, ...] = ()
    """What to do, in order, as short commands."""
    marks: tuple[str, ...] = ()
    """The ids of the pieces concerned, as the scene draws the position before the turn for its actor.
    The one that best tells this turn from others comes first."""
    main_mark: str = ""
    """The one of `marks` that gets the bold ring, if that is not the first."""

    @property
    def rings(self) -> tuple[str, ...]:
        """`marks`, with the one that gets the bold ring first."""
        return tuple(sorted(self.marks, key=lambda mark: mark != self.main_mark))


class Coach:
    """The default coach, which explains a turn by its points alone. A game subclasses it to say more."""

    package: str | None = None
    """The package that holds `lessons/NAME.toml` for each of `lesson_names`."""
    lesson_names: tuple[str, ...] = ()
    """The lesson for a newcomer comes first."""

    def explain(self, state: State, moves: Sequence[str], names: Sequence[str], language: str) -> Explanation:
        """Explain a turn, using only what the actor knows.

        `moves` are the actor's consecutive decisions, forced ones too, up to a roll, a draw or the end of the
        turn. `state` is a resample for the actor, and may be played on.
        """
        seat = state.actor
        points = sum(event.points for move in moves for event in state.narrate(move) if event.seat == seat)
        _ = translator(__package__, language)
        return Explanation(_("Points in this turn: %(points)d.", points=points))

    def pick_towards(self, glance: SeatView, moves: Sequence[str]) -> str | None:
        """The `data-pick` to activate next on the way to making `moves`, or `None` if there is no way.

        `glance` is the view that is drawn. This is called only while no target in its drawing plays the first
        of the moves.
        """
        return None

    @property
    def lessons(self) -> dict[str, Lesson]:
        return _read_lessons(self.package, self.lesson_names) if self.package else {}


@functools.cache
def _read_lessons(package: str, names: tuple[str, ...]) -> dict[str, Lesson]:
    folder = resources.files(package) / "lessons"
    texts = {name: (folder / f"{name}.toml").read_text("utf-8") for name in names}
    return {name: parse_lesson(text, f"The lesson {name}") for name, text in texts.items()}
