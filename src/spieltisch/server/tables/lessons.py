"""The lesson that a table is playing."""

from dataclasses import dataclass

from spieltisch.core.errors import Error
from spieltisch.core.game import Game
from spieltisch.core.lessons import Lesson


@dataclass(frozen=True)
class ActiveLesson:
    """A lesson's script, with the name under which a table stores it."""

    name: str
    lesson: Lesson


def stored_lesson(game: Game, name: str | None) -> ActiveLesson | None:
    """The lesson that a stored table names. None if it no longer exists, or cannot be played in this game."""
    lesson = game.box.coach().lessons.get(name) if name else None
    if name is None or lesson is None or game.box.load(lesson.options).options != game.options:
        return None
    state = game.start()
    try:
        for move in lesson.script:
            state.narrate(game.action(move))
    except Error:
        return None
    return ActiveLesson(name, lesson)
