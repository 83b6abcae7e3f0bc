"""The coach's card: where a learner stands in a lesson, and what they may do next."""

from dataclasses import dataclass
from typing import Any

from spieltisch.core.lessons import Lesson, Step
from spieltisch.core.scene import Drawing, SeatView
from spieltisch.lab.clicks import Click, clicks_in, next_click
from spieltisch.server.tables.table import Table


@dataclass(frozen=True)
class LessonCard:
    lesson: Lesson
    index: int
    may_go_back: bool
    watching: bool
    """The learner has done their part of the step, and the others play theirs."""
    click: Click | None
    off_script: bool
    """A pick has led away from the step's moves, and `click` drops it."""
    allowed: list[tuple[str, ...]] | None
    """The moves of the targets that may be used. None once the script has run out."""

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    @property
    def reading(self) -> bool:
        """Whether this step is only text, and the script's next move belongs to a later step."""
        return self.allowed is not None and not self.step.moves

    def as_json(self) -> dict[str, Any]:
        return {
            "step": self.index,
            "point": () if self.watching else self.step.point,
            "click": self.click and {"moves": self.click.moves, "pick": self.click.pick},
            "allowed": self.allowed,
        }


def lesson_card(table: Table, seen: SeatView, drawn: Drawing, read_up_to: int) -> LessonCard | None:
    """The card for the learner's current step, or None if the table plays no lesson.

    The moves made so far select the steps of one position. `read_up_to`, from the browser, selects among
    those.
    """
    if table.active_lesson is None:
        return None
    lesson, remaining_script = table.active_lesson.lesson, table.remaining_script
    made = len(lesson.script) - len(remaining_script)
    start = max((each for each in lesson.starts if each <= made), default=lesson.starts[0])
    here = [index for index, each in enumerate(lesson.starts) if each == start]
    here = here[-1:] if made > start else here
    index = min(max(read_up_to, here[0]), here[-1])
    step = lesson.steps[index]
    rest = (*step.moves, *step.then)[max(0, made - start) :]

    acting = seen.acting and bool(rest)
    click = next_click(table.game.box.coach(), seen, drawn, rest) if acting else None
    off_script = acting and click is None and bool(seen.pick)
    targets = [each.moves for each in clicks_in(drawn) if each.moves] if acting else []
    allowed = [moves for moves in targets if moves[: len(remaining_script)] == remaining_script[: len(moves)]]
    return LessonCard(
        lesson,
        index,
        may_go_back=index > here[0],
        watching=bool(step.moves) and not acting,
        click=Click() if off_script else click,
        off_script=off_script,
        allowed=allowed if remaining_script else None,
    )
