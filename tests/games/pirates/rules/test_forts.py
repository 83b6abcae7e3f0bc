"""C6: attacking a fort. A test fort's key holds its strength, and it is worth 2 less."""

import pytest

from tests.games.pirates.plain_pack import game
from tests.games.pirates.positions import (
    BLUE,
    arriving,
    attacking,
    has,
    is_to_sail,
    kinds,
    pirate,
    position,
    roll,
    seen,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def site(state, fort):
    return state.view(None)["forts"][fort]


def test_the_rulebooks_3_cannons_and_a_yellow_6_against_strength_7():
    state = attacking(pirate(commander="sour-seraphina", cannon=3), "san-felipe", 6, 2, 3, die=None)
    fire, *_ = play(state, "die gold")
    assert (fire.facts["firepower"], has(state, "points")) == (9, 5)
    assert offered(state, "activate") == {"2", "6"}
    play(state, "activate 2")
    assert has(state, "doubloon", "fort", "scroll") == (14, 1, 1)


def test_c6_firepower_must_reach_the_strength():
    won, lost = (attacking(pirate(cannon=3, doubloons=0), "san-felipe", face, 1, 1) for face in (4, 3))
    assert (site(won, "san-felipe"), has(won, "points")) == ("beaten", 5)
    assert (site(lost, "san-felipe"), has(lost, "points")) == ("5a", 0)


def test_c6_swords_and_plain_cubes_do_not_count():
    state = attacking(pirate(owns="swordsman", upgrade=3, doubloons=0), "san-felipe", 6, 1, 1)
    assert has(state, "fort") == 0


def test_c6_there_is_one_reroll_of_all_dice():
    state = attacking(pirate(), "fort-6", 1, 1, 1, die=None)
    play(state, "reroll")
    roll(state, 2, 6, 2)
    assert "reroll" not in state.moves()
    play(state, "die emerald")
    assert has(state, "fort") == 1


def test_c6_an_attack_replaces_the_locations_action():
    state = arriving("bank", forts={"fort-3": "1a"})
    play(state, "skip", "attack fort-3")
    roll(state, 3, 3, 3)
    play(state, "die gold")
    assert has(state, "fort", "doubloon") == (1, 10)
    play(state, "sail 1a", "skip")
    assert has(state, "doubloon", seat=BLUE) == 10 - 1 + 4


def test_c6_a_failed_attack_leaves_the_fort_and_does_not_bring_back_the_locations_action():
    state = arriving("bank", forts={"fort-16": "1a"})
    play(state, "skip", "attack fort-16")
    roll(state, 1, 1, 1)
    play(state, "die gold")
    assert (site(state, "fort-16"), has(state, "doubloon", "points")) == ("1a", (10, 0))
    play(state, "sail 1a", "skip")
    assert state.moves() == ["act", "attack fort-16"]


def test_c6_beating_one_fort_is_the_whole_action_in_the_gulf():
    state = position(pirate("9a"), forts={"fort-3": "gulf", "fort-4": "gulf"})
    play(state, "sail gulf", "skip", "do attack 0 gulf", "attack fort-4")
    roll(state, 4, 4, 4)
    play(state, "die gold")
    assert (site(state, "fort-3"), site(state, "fort-4"), has(state, "points")) == ("gulf", "beaten", 2)
    assert is_to_sail(state, BLUE)


def test_c6_the_attack_in_the_gulf_may_be_declined():
    state = position(pirate("9a"), forts={"fort-3": "gulf"})
    play(state, "sail gulf", "skip", "do attack 0 gulf", "skip")
    assert (site(state, "fort-3"), is_to_sail(state, BLUE)) == ("gulf", True)


def test_c6_the_attack_in_maracaibo_may_be_declined():
    state = position(pirate("gulf"), forts={"fort-3": "gulf"})
    play(state, "sail maracaibo", "upgrade plank", "skip")
    assert (site(state, "fort-3"), has(state, "points", "upgrade")) == ("gulf", (3, 1))
    assert is_to_sail(state, BLUE)


def test_c6_each_5_doubloons_or_3_points_lower_the_strength_by_1():
    state = attacking(pirate(doubloons=11), "fort-9", 6, 1, 1, scores=[4, 0])
    play(state, "bribe doubloons", "bribe points")
    assert set(state.moves()) == {"bribe doubloons", "skip"}
    play(state, "bribe doubloons")
    assert has(state, "doubloon", "points", "fort") == (1, 4 - 3 + 7, 1)


def test_c6_nobody_bribes_beyond_the_strength_or_has_to_bribe():
    assert is_to_sail(attacking(pirate(), "fort-6", 6, 1, 1), BLUE)
    state = attacking(pirate(), "san-felipe", 6, 1, 1)
    assert kinds(play(state, "skip")) == ["fort-holds", "turn"]
    assert has(state, "doubloon", "fort") == (10, 0)


def test_c6_hopeless_bribes_are_not_offered():
    state = attacking(pirate(doubloons=14), "fort-9", 6, 1, 1, scores=[2, 0])
    assert has(state, "doubloon", "points") == (14, 2)
    assert is_to_sail(state, BLUE)


def test_c6_reductions_add_up():
    state = position(pirate(owns="sapper ram", rum=1), do="attack 2", forts={"fort-15": "gulf"})
    play(state, "attack fort-15")
    roll(state, 6, 1, 1)
    play(state, "die gold", "ram", "bribe doubloons")
    assert has(state, "fort") == 1


def test_c6_the_dies_colour_says_which_scrolls_take_the_fort():
    red = pirate(commander="sour-seraphina")
    assert offered(attacking(red, "fort-3", 3, 3, 3, die="emerald"), "activate") == {"3"}
    assert offered(attacking(red, "fort-3", 3, 3, 3, die="pearl"), "activate") == {"4"}


def test_c6_the_fort_may_go_to_the_hideout_instead():
    state = attacking(pirate(commander="sour-seraphina"), "fort-3", 3, 3, 3)
    play(state, "skip")
    assert has(state, "fort", "scroll", "points") == (1, 0, 1)


def test_c6_a_failure_cancels_pending_effects_and_a_win_does_not():
    for face, goes_on in ((1, False), (6, True)):
        state = position(pirate(doubloons=0), do="(attack 0 and explore 1)", forts={"fort-6": "gulf"})
        play(state, "do attack 0", "attack fort-6")
        roll(state, face, 1, 1)
        play(state, "die gold")
        assert ("explore 1" in state.moves(), is_to_sail(state, BLUE)) == (goes_on, not goes_on)


def test_c6_after_a_failure_the_gap_is_still_filled():
    state = arriving("stormer", pirate(doubloons=4), forts={"fort-9": "gulf"}, pile=["cook"])
    play(state, "buy 1a", "attack fort-9")
    roll(state, 1, 1, 1)
    play(state, "die gold")
    assert state.moves() == ["deal cook"]


def test_c7_a_failure_in_maracaibo_comes_after_the_points_and_the_upgrade_and_ends_the_round():
    state = position(pirate("gulf"), forts={"fort-16": "gulf"})
    play(state, "sail maracaibo")
    assert {move.split()[0] for move in state.moves()} == {"upgrade", "skip"}
    play(state, "upgrade plank", "attack fort-16")
    roll(state, 1, 1, 1)
    play(state, "die gold")
    assert (state.view(None)["round"], has(state, "points", "upgrade")) == (2, (3, 1))


def test_c6_in_revision_1_a_failure_in_maracaibo_can_lose_the_upgrade():
    state = position(pirate("gulf"), table=game(rules=1), forts={"fort-16": "gulf"})
    play(state, "sail maracaibo", "do attack 2", "attack fort-16")
    roll(state, 1, 1, 1)
    play(state, "die gold")
    assert (state.view(None)["round"], seen(state)["ship"], has(state, "points", "upgrade")) == (
        2,
        "start",
        (3, 0),
    )
