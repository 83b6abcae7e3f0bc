"""C11: Ravaging Rajesh and the neutral explorer."""

import pytest

from tests.games.pirates.plain_pack import AROUND, BOX, FORT, GO_BACK, LAST, SWAP, game, pack, piece
from tests.games.pirates.positions import (
    BLUE,
    ICONS,
    dealt,
    final_points,
    has,
    is_to_sail,
    pirate,
    position,
    seen,
    spaces,
)
from tests.support.play import play

pytestmark = pytest.mark.engine


def rajesh(own, neutral, **more):
    return pirate(commander="ravaging-rajesh", explorer=own, neutral=neutral, **more)


def explorers(state):
    return seen(state)["explorer"], seen(state)["second_explorer"]


def test_c11_the_neutral_explorer_starts_beside_his_own():
    boards = ["ravaging-rajesh", "iron-ingrid", "victor-vile", "gemma-grimm"]
    state = dealt(game(), until="command", boards=boards)
    play(state, "command ravaging-rajesh", "command victor-vile")
    assert (explorers(state), seen(state, BLUE)["second_explorer"]) == ((0, 0), None)


def test_c11_he_splits_the_steps_and_uses_both_spaces_in_either_order():
    state = position(rajesh(2, 0), do="explore 4")
    play(state, "explore 4")
    assert spaces(state, "follow") == [1, 2]
    play(state, "follow 2")
    assert (has(state, "points"), spaces(state, "visit")) == (0, [2, 4])
    assert [event.points for event in play(state, "visit 2") if event.points] == [2, 4]


def test_c11_only_an_explorer_that_moved_uses_its_space():
    own, neutral = position(rajesh(3, 1), do="explore 2"), position(rajesh(3, 1), do="explore 2")
    play(own, "explore 4", "skip")
    play(neutral, "follow 2")
    assert [(explorers(state), has(state, "points")) for state in (own, neutral)] == [
        ((4, 1), 4),
        ((3, 2), 2),
    ]


def test_c11_the_neutral_explorer_may_join_his_own_but_not_overtake_it():
    state = position(rajesh(0, 0), do="explore 4")
    assert spaces(state, "follow") == []
    play(state, "explore 1")
    assert spaces(state, "follow") == [1]
    play(state, "follow 1")
    assert has(state, "points") == 1 + 1


def test_c11_nor_does_it_get_farther_on_in_the_other_branch():
    assert spaces(position(rajesh(5, 4), do="explore 3"), "follow") == [5, 7]


def test_c11_rivals_jump_both_and_the_neutral_one_jumps_rivals():
    assert spaces(position(pirate(), rajesh(2, 1), do="explore 1")) == [3]
    assert spaces(position(rajesh(4, 0), pirate(explorer=1), do="explore 1"), "follow") == [2]


def test_c11_the_rivers_of_both_count_up_to_8():
    assert has(position(rajesh(10, 3)), "river") == 2 + 1
    assert final_points(rajesh(LAST, LAST))["rivers"] == 8 * 4


def test_c11_the_neutral_explorers_rivers_count_for_quests():
    rivers = piece(counts=["river"], upper={"need": 3, "points": 3}, lower={"need": 4, "points": 6})
    table = BOX.load({}, pack(quests=pack()["quests"] | {"rivers": rivers}))
    scored = [final_points(rajesh(10, at, quests="rivers"), table=table)["quests"] for at in (0, 3, 10)]
    assert scored == [0, 3, 6]


def test_c11_from_the_last_space_the_other_steps_are_the_neutral_explorers():
    state = position(rajesh(LAST, 0), do="explore 3")
    play(state, f"explore {LAST}")
    assert (has(state, "points"), spaces(state, "follow")) == (2, [1, 2])


def test_c11_using_your_space_again_means_his_own_explorers():
    assert has(position(rajesh(4, 1), do="again"), "points") == 4


def test_c11_so_do_the_spaces_before_and_behind_when_the_neutral_one_stops_on_that_icon():
    state = position(rajesh(9, AROUND - 1), do="explore 1", track=ICONS)
    play(state, f"follow {AROUND}")
    assert spaces(state, "visit") == [8, 10]


def test_c11_he_goes_back_no_farther_than_the_neutral_explorer_and_loses_rivers():
    state = position(rajesh(GO_BACK - 1, 4), do="explore 1", track=ICONS)
    play(state, f"explore {GO_BACK}")
    assert (spaces(state, "back"), has(state, "river")) == ([4, 5, 6, 7, 8], 2 + 1)
    play(state, "back 4")
    assert (explorers(state), has(state, "points", "river")) == ((4, 4), (10 + 4, 1 + 1))


def test_c11_the_neutral_explorers_space_leaves_the_treasure_under_his_own():
    state = position(rajesh(8, SWAP - 1, gold=1), do="explore 1", track=ICONS)
    play(state, f"follow {SWAP}", "fetch loose gold")
    assert state.view(None)["left_on_track"] == [{"space": 8, "colour": "gold"}]


def test_c11_an_explorer_that_has_already_stopped_does_not_find_the_treasure_left_there():
    state = position(rajesh(8, SWAP - 1, gold=1), do="explore 2", track=ICONS)
    play(state, "explore 9", f"follow {SWAP}", f"visit {SWAP}", "fetch loose gold")
    play(state, "treasure pearl", "skip", "treasure pearl", "skip")
    assert state.view(None)["left_on_track"] == [{"space": 9, "colour": "gold"}]
    assert (has(state, "gold", "points"), is_to_sail(state, BLUE)) == ((0, 9), True)


def test_c11_the_neutral_explorer_may_attack_a_fort_on_the_track():
    state = position(rajesh(9, FORT - 1), do="explore 1", track=ICONS, forts={"fort-4": f"track {FORT}"})
    play(state, f"follow {FORT}")
    assert set(state.moves()) == {"attack fort-4", "skip"}


def test_c11_the_neutral_explorer_finds_a_treasure():
    state = position(rajesh(4, 0), do="explore 1", left_on_track=[{"space": 1, "colour": "gold"}])
    play(state, "follow 1", "skip")
    assert has(state, "gold", "points") == (1, 1)
