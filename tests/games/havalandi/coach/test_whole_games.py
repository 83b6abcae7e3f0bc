"""The coach explains every turn of random games, from any point in it, and leads to its targets."""

import re
from itertools import takewhile

import pytest

import spieltisch
from spieltisch.core.scene import seat_view
from spieltisch.games.havalandi import BOX
from spieltisch.games.havalandi.pack.schema import CARDS
from tests.games.havalandi.drawings import NAMES, NOTATION, draw, moves_and_picks
from tests.games.havalandi.positions import BLUE, RED, at, game_on_board, position, state_after, uniform_map
from tests.support.play import random_turns

COACH = BOX.coach()
STRIPED = "\n".join(" ".join("gmtgs"[place % 5] for place in range(row + 1)) for row in range(9))
GAMES = {
    "A": lambda: spieltisch.load("havalandi", players=2, side="A", cards=list(CARDS[:2])),
    "B": lambda: spieltisch.load("havalandi", players=3, side="B", cards=list(CARDS[2:4])),
    "crowded": lambda: game_on_board(STRIPED, cards=list(CARDS[4:6])),
    "no path": lambda: game_on_board(uniform_map(9), cards=list(CARDS[5:])),
}


def click_towards(state, moves, pick=""):
    """The moves of the target that the coach leads to. A fleet's button may lift in an order of its own."""
    lifts = len(list(takewhile(lambda move: move.startswith(("leave", "lift")), moves)))
    goals = [state_after(state, moves[: lifts + 1]).dump()]
    if moves[1:2] in (["stay"], ("stay",)):
        goals.append(state_after(state, moves[:2]).dump())
    for _ in range(25):
        targets, picks = moves_and_picks(draw(state, pick))
        for target in targets:
            if (target[0] == moves[0] or target[-1].startswith("launch")) and state_after(
                state, target
            ).dump() in goals:
                return target
        seen = seat_view(state, state.actor, NAMES[: state.game.players], pick=pick)
        pick = COACH.pick_towards(seen, moves)
        assert pick in picks, moves
    raise AssertionError(f"The picks go round in circles on the way to {moves}.")


@pytest.mark.parametrize("board", GAMES)
def test_any_turn_is_told_and_reached(board):
    for state, moves in random_turns(GAMES[board](), seed=1):
        names = NAMES[: state.game.players]
        while moves:
            drawing = draw(state)
            events = [event for twin in [state.clone()] for move in moves for event in twin.narrate(move)]
            points = sum(event.points for event in events if not event.final)
            english, german = (COACH.explain(state.clone(), moves, names, each) for each in ("en", "de"))
            assert english.marks == german.marks
            assert english.marks
            assert all(f'id="{mark}"' in drawing.stage + drawing.purse for mark in english.marks)
            assert english.reason != german.reason
            for explanation in (english, german):
                assert explanation.steps
                assert not NOTATION.search(" ".join([explanation.reason, *explanation.steps]))
                assert not re.search(r"\b(your?|du|dein\w*)\b", explanation.reason, re.IGNORECASE)
                assert sum(map(int, re.findall(r"\(\+(\d+)", explanation.reason))) == points
                assert 1 <= explanation.reason.count(".") <= 2
            click_towards(state, moves)
            state, moves = state_after(state, moves[:1]), moves[1:]


def test_a_special_balloon_in_hand_is_swapped_or_put_back():
    state = position(more=at(BLUE, "J7"), roll_to=6)
    assert click_towards(state, ["place K7", "stay"], "wind") == ("place K7", "stay")
    assert click_towards(state, ["share J7"], "wind") == ("share J7",)


def test_the_neighbour_is_picked_before_the_balloon_that_it_follows():
    state, moves = position(roll_to=6), ["place J7", "neighbour J6"]
    assert COACH.pick_towards(seat_view(state, RED, NAMES[:2]), moves) == "neighbour"
    assert click_towards(state, moves) == ("place J7",)


def test_a_fleet_of_ones_own_is_chosen_balloon_by_balloon():
    state = state_after(position(more=at(RED, "J5 J6 K6 K7 L7"), roll_to=6), ["place J7"])
    moves = ["lift K7", "lift K6", "launch"]
    assert click_towards(state, moves) == tuple(moves)


def test_there_is_no_way_to_an_illegal_move():
    assert COACH.pick_towards(seat_view(position(roll_to=6), RED, NAMES[:2]), ["share J7"]) is None


def test_the_lessons_numbers_beside_the_scores():
    lesson = COACH.lessons["first-game"]
    seen = state_after(BOX.load(lesson.options).start(), lesson.script).view(RED)
    assert seen["left"][RED] == 14
    assert [seen["standings"][card][RED]["points"] for card in ("gravel", "majority")] == [2, 8]
    assert len(seen["pavilions"][BLUE]) == 7
