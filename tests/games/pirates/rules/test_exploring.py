"""M12: the explorer track. Each space gives its number in points; after 4 it forks into 5 6 and 7 8 9."""

import pytest

from tests.games.pirates.plain_pack import LAST, game
from tests.games.pirates.positions import BLUE, has, is_to_sail, pirate, position, seen, spaces
from tests.support.play import play

pytestmark = pytest.mark.engine


def test_m12_go_1_to_n_spaces_and_use_only_the_last():
    state = position(do="explore 3")
    assert state.moves() == ["explore 1", "explore 2", "explore 3"]
    play(state, "explore 2")
    assert (seen(state)["explorer"], has(state, "points")) == (2, 2)
    assert is_to_sail(state, BLUE)


def test_m12_either_branch_of_a_fork():
    assert spaces(position(pirate(explorer=4), do="explore 2")) == [5, 6, 7, 8]
    assert spaces(position(pirate(explorer=4), do="explore 3")) == [5, 6, 7, 8, 9, 10]


def test_m12_there_is_no_crossing_between_branches():
    assert spaces(position(pirate(explorer=5), do="explore 2")) == [6, 10]


def test_m12_rivals_are_jumped_and_not_counted():
    rivals = pirate(explorer=1), pirate(explorer=3)
    assert spaces(position(pirate(), *rivals, table=game(players=3), do="explore 2")) == [2, 4]


def test_m12_a_rival_shortens_only_the_branch_that_it_is_on():
    assert spaces(position(pirate(explorer=4), pirate(explorer=7), do="explore 1")) == [5, 8]


def test_m12_the_last_space_holds_any_number():
    assert spaces(position(pirate(explorer=LAST - 1), pirate(explorer=LAST), do="explore 3")) == [LAST]


def test_m12_exploring_from_the_last_space_gives_2_points():
    state = position(pirate(explorer=LAST), do="explore 3")
    play(state, f"explore {LAST}")
    assert has(state, "points") == 2
    assert is_to_sail(state, BLUE)


def test_m12_rivers_count_once_crossed():
    rivers = [has(position(pirate(explorer=space)), "river") for space in (2, 3, 9, 10, LAST)]
    assert rivers == [0, 1, 1, 2, 4]
