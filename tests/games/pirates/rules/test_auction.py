"""C13: the auction of the commanders."""

import pytest

from tests.games.pirates.plain_pack import game
from tests.games.pirates.positions import BLUE, RED, YELLOW, dealt, is_to_sail, seen
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

PAIRS = [["gemma-grimm", "iron-ingrid"], ["victor-vile", "sour-seraphina"], ["dabora-des", "fearsome-feng"]]


def auction(pairs=PAIRS):
    boards = [board for pair in pairs for board in pair]
    state = dealt(game(players=3, auction=True), until="command", boards=boards)
    play(state, *(f"command {front}" for front, _ in pairs))
    return state


def each(state, field):
    return [pirate[field] for pirate in state.view(None)["pirates"]]


def test_c13_all_may_pass_three_times_in_reverse_order_for_free():
    state, asked = auction(), []
    while "leave" in state.moves():
        asked.append(state.actor)
        state.play("skip")
    assert asked == [YELLOW, BLUE, RED] * 3
    assert (each(state, "doubloons"), each(state, "boards")) == ([10, 11, 12], PAIRS)
    assert is_to_sail(state, RED)


def test_c13_leaving_costs_9_then_6_then_3():
    for passes, price in ((0, 9), (3, 6), (6, 3)):
        state = auction()
        play(state, *["skip"] * passes, "leave")
        assert (each(state, "doubloons"), each(state, "boards")) == ([10, 11, 12 - price], PAIRS)


def test_c13_a_swap_takes_both_boards_as_they_lie_and_the_other_seat_stays_in():
    state = auction()
    play(state, "swap 0")
    assert each(state, "boards") == [PAIRS[2], PAIRS[1], PAIRS[0]]
    assert each(state, "doubloons") == [10, 11, 3]
    assert (state.actor, offered(state, "swap")) == (BLUE, {"0"})


def test_c13_who_was_swapped_with_may_still_swap_but_not_with_someone_who_has_left():
    state = auction()
    play(state, "swap 0", "skip")
    assert (state.actor, offered(state, "swap")) == (RED, {"1"})
    play(state, "swap 1")
    assert each(state, "boards") == [PAIRS[1], PAIRS[2], PAIRS[0]]
    assert each(state, "doubloons") == [1, 11, 3]


def test_c13_who_has_left_is_not_asked_again_and_the_last_one_pays_nothing():
    state = auction()
    play(state, "leave", "skip", "skip")
    assert state.actor == BLUE
    play(state, "leave")
    assert each(state, "doubloons") == [10, 5, 3]
    assert is_to_sail(state, RED)


def test_c13_a_commanders_set_up_is_for_whoever_ends_with_the_board():
    state = auction([["fearsome-feng", "iron-ingrid"], PAIRS[1], ["ravaging-rajesh", "dabora-des"]])
    assert each(state, "assets") == [[], [], []]
    play(state, "swap 0", "leave")
    while offered(state, "show"):
        state.play(state.moves()[0])
    assert (state.actor, len(offered(state, "figurehead"))) == (YELLOW, 3)
    assert (seen(state)["second_explorer"], seen(state, YELLOW)["second_explorer"]) == (0, None)
