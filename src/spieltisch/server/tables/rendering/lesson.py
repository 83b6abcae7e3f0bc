"""The coach's card in a lesson: where the learner stands, and what they may do next."""

from dataclasses import dataclass, replace
from typing import ClassVar

from spieltisch.core.lessons import Lesson, Step
from spieltisch.core.scene import Drawing, SeatView
from spieltisch.lab.clicks import clicks_in
from spieltisch.server.tables.rendering.guide import Guide, guide_towards
from spieltisch.server.tables.table import Table


@dataclass(frozen=True)
class LessonCard:
    kind: ClassVar[str] = "lesson"
    lesson: Lesson
    index: int
    may_go_back: bool
    watching: bool
    """The learner has done their part of the step, and the others play theirs."""
    guide: Guide
    button: str
    """The label of the prompt's button that makes the step's next move, if one does."""
    picks_first: bool
    """The step's move begins with a pick, which the game's prompt need not mention."""
    next_lesson: tuple[str, Lesson] | None
    """The game's next lesson, with its name."""

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_last(self) -> bool:
        return self.index == len(self.lesson.steps) - 1

    @property
    def reading(self) -> bool:
        """Whether this step is only text, so that every move has to wait."""
        return not self.step.moves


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
    watching = bool(step.moves) and not acting
    targets = [each.moves for each in clicks_in(drawn) if each.moves] if acting else []
    guide = replace(
        guide_towards(seen, drawn, rest),
        point=() if watching else step.point,
        allowed=[moves for moves in targets if moves == rest[: len(moves)]],
    )
    moves = guide.click.moves if guide.click else ()
    button = next((each.label for each in drawn.buttons if moves and each.moves == moves), "")
    picks_first = bool(guide.click and guide.click.pick and not seen.pick)
    lessons = table.game.box.coach().lessons
    later = list(lessons.items())[list(lessons).index(table.active_lesson.name) + 1 :]
    return LessonCard(
        lesson, index, index > here[0], watching, guide, button, picks_first, later[0] if later else None
    )
