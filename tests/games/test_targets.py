"""In every game, `Drawing.targets` lists exactly the elements of the stage that can be chosen."""

import random

import pytest

from spieltisch import OVER
from spieltisch.core.registry import box_named, game_names
from spieltisch.core.scene import seat_view
from spieltisch.lab.clicks import clicks_in
from tests.support.play import random_moves
from tests.support.stages import assert_targets_match_stage

NAMES = ("Ann", 'Ben" data-pick="x', "Cy", "Di")
PICKS_PER_DRAWING = 2
PICK_DEPTH = 2
GAMES = [
    (name, players)
    for name in game_names()
    if box_named(name).scene()
    for players in (box_named(name).players[0], box_named(name).players[-1])
]


def sample_positions(game, seed):
    """From one random game: the first decision with each set of verbs, and the end."""
    state, seen = game.start(), set()
    for move in random_moves(game, seed):
        verbs = frozenset(each.split()[0] for each in state.moves())
        if state.actor >= 0 and verbs not in seen:
            seen.add(verbs)
            yield state.clone()
        state.play(move)
    yield state


def drawings(state, seat, rng, pick="", depth=PICK_DEPTH):
    """The seat's drawing, and those to which a few of its picks lead."""
    scene = state.game.box.scene()
    names = (*NAMES[: state.game.players], *scene.opponents(state.game))
    drawing = scene.draw(seat_view(state, seat, names, pick=pick))
    yield drawing
    picks = sorted({click.pick for click in clicks_in(drawing)} - {"", pick}) if depth else []
    for each in rng.sample(picks, min(len(picks), PICKS_PER_DRAWING)):
        yield from drawings(state, seat, rng, each, depth - 1)


@pytest.mark.parametrize(("name", "players"), GAMES)
def test_a_drawing_lists_exactly_the_targets_on_its_stage(name, players):
    game, rng, with_moves = box_named(name).load({"players": players}), random.Random(players), 0
    for state in sample_positions(game, seed=players):
        for drawing in drawings(state, 0 if state.actor == OVER else state.actor, rng):
            assert_targets_match_stage(drawing)
            with_moves += any(target.moves for target in drawing.targets.values())
        for drawing in drawings(state, None, rng, depth=0):
            assert_targets_match_stage(drawing)
    assert with_moves
