"""Every lesson of every game, replayed on today's rules and drawn by today's scene."""

import re

import pytest

from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.registry import box_named
from spieltisch.core.scene import seat_view
from spieltisch.core.state import OVER
from spieltisch.lab.clicks import next_click
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.lessons import ActiveLesson
from spieltisch.server.tables.rendering.log import last_round
from spieltisch.server.tables.seats import Seat
from tests.support.registered_games import LESSONS

MOST_PICKS = 12

pytestmark = pytest.mark.parametrize(("game_name", "name"), LESSONS)


def lesson_and_game(game_name, name):
    box = box_named(game_name)
    lesson = box.coach().lessons[name]
    return lesson, box.load(lesson.options)


def view_and_drawing(seat, state, events, pick="", language="en"):
    """The seat's view and its drawing, as the table page makes them."""
    scene = state.game.box.scene()
    names = ["Ann", "Ben", "Cy", "Di"][: state.game.players] + list(scene.opponents(state.game))
    recent = last_round([event for event in events if event.seen_by(seat)], len(names))
    seen = seat_view(state, seat, names, events=recent, pick=pick, language=language)
    return seen, scene.draw(seen)


def waits_for(state, seat):
    """Whether the table waits for this seat, instead of making a forced move for it."""
    return state.actor == seat and (len(state.actions()) > 1 or state.choices_are_secret())


def test_the_script_is_legal_and_the_steps_hold_exactly_the_learners_decisions(game_name, name):
    lesson, game = lesson_and_game(game_name, name)
    state = game.start()
    for move in lesson.opening:
        state.narrate(game.action(move))
    for number, step in enumerate(lesson.steps, 1):
        where = f"Step {number}, {step.title.en!r}"
        assert step.scores in (None, tuple(state.scores)), f"{where}: the scores are {state.scores}."
        assert not step.moves or waits_for(state, lesson.seat), f"{where}: its first move is no decision."
        for move in step.moves:
            assert state.actor == lesson.seat, f"{where}: {move!r} is not the learner's."
            state.narrate(game.action(move))
        for move in step.then:
            assert not waits_for(state, lesson.seat), f"{where}: {move!r} is the learner's to decide."
            state.narrate(game.action(move))
    assert any(step.moves for step in lesson.steps)
    assert not lesson.steps[-1].moves, "The last step hands over to free play."
    assert state.actor != OVER


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_step_points_at_pieces_that_are_drawn(game_name, name, language):
    lesson, game = lesson_and_game(game_name, name)
    change = TableChange(game.start(), [], hold=False)
    for number, (step, start) in enumerate(zip(lesson.steps, lesson.starts, strict=True), 1):
        for move in lesson.script[len(change.moves) : start]:
            change.make_move(move)
        _, drawn = view_and_drawing(lesson.seat, change.state, change.events, language=language)
        ids = set(re.findall(r"""\sid=["']([^"']+)""", drawn.stage + drawn.purse))
        ids |= {"prompt", "log", *(f"prompt-button-{at + 1}" for at in range(len(drawn.buttons)))}
        assert set(step.point) - ids == set(), f"Step {number}, {step.title.en!r}"
        assert step.title.said_in(language).strip()
        assert step.say.said_in(language).strip()


def test_clicking_what_the_coach_marks_plays_the_script(game_name, name):
    lesson, game = lesson_and_game(game_name, name)
    seats = [Seat("Ann") if seat == lesson.seat else Seat(bot="easy") for seat in range(game.players)]
    change, coach = (
        TableChange(game.start(), seats, hold=False, active_lesson=ActiveLesson(name, lesson)),
        game.box.coach(),
    )
    change.open_with(lesson.opening)
    for number, (step, start) in enumerate(zip(lesson.steps, lesson.starts, strict=True), 1):
        end, picks = start + len(step.moves) + len(step.then), [""]
        while len(change.moves) < end:
            if change.state.actor != lesson.seat:
                change.choose_for_bot(game.action(change.remaining_script[0]))
                continue
            rest = lesson.script[len(change.moves) : end]
            click = next_click(
                coach, *view_and_drawing(lesson.seat, change.state, change.events, picks[-1]), rest
            )
            assert click, f"Step {number}: nothing leads to {rest[0]!r} after the picks {picks}."
            assert len(picks) <= MOST_PICKS, f"Step {number}: the picks {picks} never reach {rest[0]!r}."
            if click.moves:
                change.choose(click.moves)
            picks = [""] if click.moves else [*picks, click.pick]
    assert tuple(move.text for move in change.moves[: len(lesson.script)]) == lesson.script
