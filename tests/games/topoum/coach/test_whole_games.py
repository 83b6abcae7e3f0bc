"""Turns of random games, under every option and with every card, can be told and can be clicked."""

import re

import pytest

import spieltisch
from spieltisch.core.scene import seat_view
from spieltisch.games.topoum.scene.offers import builder_for, offer_for
from tests.games.topoum.drawings import NAMES, NOTATION, after_moves, page_of
from tests.games.topoum.positions import BOX, PACK, position
from tests.support.play import random_turns

COACH = BOX.coach()
RULES = [
    {"players": 2, "farmer": True, "truce": True},
    {"players": 3, "lines": "all"},
    {"players": 4, "ends": True, "farmer": True, "turn_back": True},
    {"players": 2, "lines": "all", "ends": True},
    {"players": 2, "truce": True},
]
MOST_CLICKS = 6
# Drawing a page costs far more than telling a turn.
DRAWN_EVERY = 5


def deck(number):
    """Five decks hold every type between them, and each has all four categories."""
    keys = sorted(PACK["types"], key=lambda key: PACK["types"][key]["category"])
    chosen = keys[number :: len(RULES)]
    return chosen + [key for key in keys if key not in chosen][: 7 - len(chosen)]


def click_towards(state, moves, pick=""):
    """The moves of the target that the coach leads to. They may end with forced ones."""
    for _ in range(MOST_CLICKS):
        seen = seat_view(state, state.actor, NAMES[: state.game.players], pick=pick)
        offer = offer_for(builder_for(seen), seen)
        targets = [*offer.targets.values(), *offer.buttons]
        for target in targets:
            if target.moves and list(target.moves) == moves[: len(target.moves)]:
                return target.moves
        pick = COACH.pick_towards(seen, moves)
        assert pick in [target.pick for target in targets if not target.moves], moves
    raise AssertionError(f"The picks go round in circles on the way to {moves}.")


def check_explanation(state, moves):
    names, twin = NAMES[: state.game.players], state.clone()
    lines = sum(event.points for move in moves for event in twin.narrate(move) if event.kind == "line")
    english, german = (COACH.explain(state.clone(), moves, names, each) for each in ("en", "de"))
    assert english.marks == german.marks != ()
    assert english.reason != german.reason
    for told in (english, german):
        assert told.steps
        assert not NOTATION.search(" ".join([told.reason, *told.steps]))
        assert not re.search(r"\b(your?|du|dein\w*)\b", " ".join([told.reason, *told.steps]), re.IGNORECASE)
        assert 1 <= told.reason.count(".") <= 2
    assert not re.search(r"\b(the|mole|hexes|left|right|of)\b", " ".join([german.reason, *german.steps]))
    if scored := re.search(r"[Ss]cores (?:a|\d+) sight lines? of (\d+)", english.reason):
        assert int(scored[1]) == lines
    assert not (lines and "cores no sight line" in english.reason)
    return english


@pytest.mark.parametrize("number", range(len(RULES)))
def test_any_turn_is_told_and_reached(number):
    game = spieltisch.load("topoum", deck=deck(number), **RULES[number])
    for turn, (state, moves) in enumerate(random_turns(game, seed=number)):
        clicks = 0
        while moves:
            marks = check_explanation(state, moves).marks
            if (turn + clicks) % DRAWN_EVERY == 0:
                assert set(marks) <= set(page_of(state).ids)
            made = click_towards(state, moves)
            state, moves, clicks = after_moves(state, made), moves[len(made) :], clicks + 1


def test_the_way_leads_back_from_a_wrong_pick():
    state = position("R! . B")
    assert click_towards(state, ["play march", "at E2"], pick="take 3") == ("play march", "at E2")
