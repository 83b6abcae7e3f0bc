"""Every kind of decision, and the turns of random games, can be explained and clicked."""

import random
import re

import pytest

from spieltisch.core.scene import seat_view
from spieltisch.core.state import CHANCE, OVER
from tests.games.pirates.drawings import (
    GAME_OPTIONS,
    INTERNAL_NOTATION,
    RARE_DECISIONS,
    attribute_values,
    choices,
    decision_name,
    draw,
    game_for,
    names_for,
    random_game,
    rare_position,
)
from tests.games.pirates.plain_pack import BOX

COACH = BOX.coach()
SECOND_PERSON = re.compile(r"\b(your?|du|dir|dich|dein\w*)\b", re.IGNORECASE)
SEEDS = 25


def random_turn_from(state, first, rng):
    """The actor's decisions from this one on, up to a roll, a draw or the next turn."""
    twin, moves = state.clone(), [first]
    twin.play(first)
    while twin.actor == state.actor and decision_name(twin) != "sail":
        moves.append(rng.choice(twin.moves()))
        twin.play(moves[-1])
    return moves


def check_explanation(state, moves, ids):
    english, german = (COACH.explain(state.clone(), moves, names_for(state), each) for each in ("en", "de"))
    assert english.marks == german.marks
    assert set(english.marks) <= ids, moves
    assert english.reason != german.reason
    assert not set(english.steps) & set(german.steps)
    for explanation in (english, german):
        assert explanation.steps or len(state.moves()) == 1
        assert not INTERNAL_NOTATION.search(" ".join([explanation.reason, *explanation.steps]))
        assert not SECOND_PERSON.search(explanation.reason)
    return english


def check_reachable(state, move, pick=""):
    for _ in range(3):
        drawing = draw(state, state.actor, pick=pick)
        if (move,) in choices(drawing):
            return
        pick = COACH.pick_towards(seat_view(state, state.actor, names_for(state), pick=pick), [move])
        assert pick in {button.pick for button in drawing.buttons if not button.moves}, move
    raise AssertionError(f"The picks go round in circles on the way to {move}.")


def check_every_move(state):
    drawing, rng = draw(state, state.actor), random.Random(1)
    ids, at_once = set(attribute_values("id", drawing.stage)), choices(drawing)
    explanations = [
        check_explanation(state, random_turn_from(state, move, rng), ids) for move in state.moves()
    ]
    if len(explanations) > 1:
        first_steps = [each.steps[0] for each in explanations]
        assert len(set(first_steps)) == len(first_steps)
    for move in state.moves():
        if (move,) not in at_once:
            check_reachable(state, move)
    for pick in {button.pick for button in drawing.buttons} - {"", "aside"}:
        check_reachable(state, state.moves()[0], pick)


@pytest.mark.parametrize("table", range(len(GAME_OPTIONS)))
def test_any_turn_of_a_game_is_explained_and_reachable(table):
    state, rng = game_for(table).start(), random.Random(table)
    while state.actor != OVER:
        if state.actor == CHANCE:
            state.apply(state.sample(rng))
            continue
        moves = random_turn_from(state, rng.choice(state.moves()), rng)
        drawing = draw(state, state.actor)
        check_explanation(state, moves, set(attribute_values("id", drawing.stage)))
        if (moves[0],) not in choices(drawing):
            check_reachable(state, moves[0])
        for move in moves:
            state.play(move)


def test_every_verb_of_every_decision_is_explained_and_reachable():
    met = set()
    for seed in range(SEEDS):
        for state, _ in random_game(seed % len(GAME_OPTIONS), seed):
            if state.actor == OVER:
                continue
            verbs = {(decision_name(state), move.split()[0], move.endswith(" rum")) for move in state.moves()}
            if not verbs <= met:
                met |= verbs
                check_every_move(state)
    assert {"sail", "raid", "bribe", "bury", "explore"} <= {kind for kind, _, _ in met}


@pytest.mark.parametrize("kind", RARE_DECISIONS)
def test_a_rare_decision_is_explained_and_reachable(kind):
    check_every_move(rare_position(kind)[0])


def test_a_track_space_is_named_by_the_number_that_is_drawn_on_it():
    named = set()
    for state, _ in random_game(len(GAME_OPTIONS) - 1, 1):
        if state.actor == OVER or decision_name(state) != "explore" or len(state.moves()) == 1:
            continue
        stage = draw(state, state.actor).stage
        for move in state.moves():
            explanation = COACH.explain(state.clone(), [move], names_for(state), "en")
            if said := re.match(r"Explore to space (\d+)", explanation.steps[0]):
                piece = stage.split(f'id="{explanation.marks[0]}"')[1]
                assert re.search(r'class="pi-number"[^>]*>(\d+)', piece)[1] == said[1]
                named.add(said[1])
    assert len(named) > 5
