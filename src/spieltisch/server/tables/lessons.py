"""A lesson as a table takes it."""

from dataclasses import dataclass

from spieltisch.core.errors import Error
from spieltisch.core.game import Game
from spieltisch.core.lessons import Lesson


@dataclass(frozen=True)
class Course:
    name: str
    lesson: Lesson


def course_for(game: Game, name: str | None) -> Course | None:
    """None where this release has no such lesson, or one that the game's pack and rules cannot play."""
    lesson = game.box.coach().lessons.get(name) if name else None
    if name is None or lesson is None or game.box.load(lesson.options).options != game.options:
        return None
    state = game.start()
    try:
        for move in lesson.script:
            state.narrate(game.action(move))
    except Error:
        return None
    return Course(name, lesson)
