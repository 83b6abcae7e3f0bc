"""A table with real dice and cards can ask for every roll and draw of every game."""

import random

import pytest

import spieltisch
from spieltisch import CHANCE, OVER
from spieltisch.core.events import PUBLIC
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.registry import box_named
from tests.support.play import random_move
from tests.support.registered_games import TRIALS

NAMES = ("Ann", "Ben", "Cy", "Di")
ON_CARDBOARD = [trial for trial in TRIALS if box_named(trial.values[0]).real_table()]


def is_face_down(state, move):
    """The server words the question for such a draw itself."""
    return any(event.audience != PUBLIC for event in state.clone().narrate(move))


@pytest.mark.parametrize(("name", "options"), ON_CARDBOARD)
def test_each_move_of_chance_has_a_question_and_answers_in_each_language(name, options):
    game, rng, offered = spieltisch.load(name, **options), random.Random(repr(options)), set()
    state, hooks = game.start(), game.box.real_table()
    names = NAMES[: len(state.scores)]
    while state.actor != OVER:
        move = random_move(state, rng)
        if state.actor == CHANCE:
            if not is_face_down(state, move):
                texts = {hooks.question(state, names, language).text for language in LANGUAGES}
                assert len(texts - {""}) == len(LANGUAGES), move
            for outcome in set(state.moves()) - offered:
                assert all(hooks.face(state, outcome, language).name for language in LANGUAGES), outcome
            offered.update(state.moves())
        state.play(move)
    assert offered
