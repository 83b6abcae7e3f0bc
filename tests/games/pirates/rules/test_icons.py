"""C9: the icons of the glossary. The quest played early is in test_quests.py."""

import pytest

from tests.games.pirates.plain_pack import AROUND, AT_THE_FORK, ECHO, FORT, GO_BACK, OFFERING, SWAP
from tests.games.pirates.positions import (
    BLUE,
    ICONS,
    RED,
    REST_OF_TURN,
    arriving,
    attacking,
    final_points,
    has,
    is_to_sail,
    pirate,
    position,
    raiding,
    roll,
    seen,
    spaces,
    swords,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def stopping(space, *rivals, red=None, **settings):
    """Red's explorer has just come to this space of the B sides from the one before."""
    red = pirate(explorer=space - 1, **red or {})
    state = position(red, *rivals, do="explore 1", track=ICONS, **settings)
    state.play(f"explore {space}")
    return state


def left(state):
    return [(each["space"], each["colour"]) for each in state.view(None)["left_on_track"]]


def test_c9_a_cannon():
    assert has(position(pirate(upgrade=2), do="cannons 1"), "cannon") == 1


def test_c9_free_rum_goes_to_the_hideout():
    state = position(pirate(commander="sour-seraphina"), do="rum 1")
    assert has(state, "rum", "doubloon", "scroll") == (1, 10, 0)
    assert is_to_sail(state, BLUE)


def test_c9_the_rum_market_works_from_anywhere():
    state = position(pirate(commander="sour-seraphina", rum=1), do="rum-market 1")
    assert set(state.moves()) == {"buy rum", "activate 1", "activate 5", "skip"}


def test_c9_doubloon_income_for_each_cannon():
    assert has(position(pirate(owns="gunner", upgrade=5, cannon=3)), "doubloon-income") == 4 + 3


def test_c9_point_income_for_each_fort_beaten():
    state = position(pirate(owns="herald", fort=2), forts={"fort-3": "beaten", "fort-4": "beaten"})
    assert has(state, "point-income") == 2


def test_c9_a_fort_in_the_hideout_counts_for_that_income():
    state = attacking(pirate(commander="sour-seraphina", owns="herald"), "fort-3", 3, 3, 3)
    play(state, "skip")
    assert has(state, "scroll", "point-income") == (0, 1)


def test_c9_both_incomes_are_paid_when_the_round_ends():
    red = pirate("gulf", owns="gunner herald", cannon=3, fort=2)
    state = position(red, forts={"fort-3": "beaten", "fort-4": "beaten"})
    play(state, "sail maracaibo", "skip")
    assert has(state, "doubloon", "points") == (10 + 4 + 3, 3 + 2)


def test_c9_an_extra_reroll_and_a_sword():
    red = pirate(owns="lucky-blade")
    raid, attack = raiding(red, 1, 1, 1), attacking(red, "fort-3", 1, 1, 1, die=None)
    for state in (raid, attack):
        for _ in range(2):
            play(state, "reroll")
            roll(state, 2, 2, 2)
        assert "reroll" not in state.moves()
    assert swords(play(raid, "die gold")) == 2 + 1


def test_c9_forts_are_2_weaker():
    red = pirate(owns="sapper", doubloons=0)
    assert [has(attacking(red, "san-felipe", face, 1, 1), "fort") for face in (4, 5)] == [0, 1]


def test_c9_attack_any_fort_off_the_track():
    forts = {"fort-8": "9c", "fort-9": "gulf", "fort-3": f"track {FORT}"}
    state = position(do="attack 0", track=ICONS, cards={"9c": "quay"}, forts=forts)
    assert set(state.moves()) == {"attack fort-8", "attack fort-9", "skip"}


def test_c9_a_track_fort_may_be_attacked_and_pays_no_doubloon_while_it_stands():
    state = stopping(FORT, forts={"fort-4": f"track {FORT}"})
    declined = state.clone()
    play(declined, "skip")
    assert has(declined, "doubloon", "fort") == (10, 0)
    play(state, "attack fort-4")
    roll(state, 4, 1, 1)
    play(state, "die gold")
    assert has(state, "doubloon", "fort", "points") == (10, 1, 2)


def test_c9_a_track_fort_activates_a_scroll_like_any_other():
    state = stopping(FORT, red={"commander": "sour-seraphina"}, forts={"fort-4": f"track {FORT}"})
    play(state, "attack fort-4")
    roll(state, 1, 1, 4)
    play(state, "die pearl", "activate 4")
    assert has(state, "fort", "scroll") == (1, 1)


def test_c9_using_a_fort_space_from_beside_it_is_an_attack():
    state = position(pirate(explorer=FORT - 1), do="around", track=ICONS, forts={"fort-4": f"track {FORT}"})
    play(state, f"visit {FORT}")
    assert set(state.moves()) == {"attack fort-4", "skip"}


def test_c9_a_fort_space_pays_1_doubloon_once_it_is_beaten():
    assert has(stopping(FORT), "doubloon") == 11


def test_c9_a_black_markets_points_are_paid_in_doubloons_too():
    state = arriving("quay", pirate(owns="fence", gold=3), markets={"1a": ("gold", RED)})
    assert has(state, "points", "doubloon") == (3, 13)
    play(state, "skip")
    assert has(state, "points", "doubloon") == (4, 13)


@pytest.mark.parametrize(("choice", "after"), [("points 5", (5, 15)), ("doubloons 7", (0, 17))])
def test_c9_khans_market_is_doubled_only_when_it_gives_points(choice, after):
    state = arriving("quay", pirate(owns="fence"), markets={"1a": ("khan", RED)})
    play(state, f"do {choice}")
    assert has(state, "points", "doubloon") == after


@pytest.mark.parametrize(("die", "after"), [("gold", (6, 12)), ("emerald", (2, 16))])
def test_c9_two_dice_for_points_and_doubloons_with_one_reroll(die, after):
    state = position(do="two-dice")
    roll(state, 1, 1)
    play(state, "reroll")
    roll(state, 6, 2)
    assert state.moves() == ["die gold", "die emerald"]
    play(state, f"die {die}")
    assert has(state, "points", "doubloon") == after


def test_c9_the_spaces_before_and_behind_whoever_stands_there():
    state = stopping(AROUND, pirate(explorer=AROUND + 1))
    assert spaces(state, "visit") == [2, 4]
    play(state, "visit 4", "visit 2")
    assert (has(state, "points"), seen(state)["explorer"]) == (2 + 4, AROUND)


def test_c9_at_a_fork_you_choose_one_of_the_two():
    state = stopping(AT_THE_FORK)
    assert spaces(state, "visit") == [11, 13, 14]
    play(state, "visit 14")
    assert spaces(state, "visit") == [11]


def test_c9_a_neighbouring_or_repeated_space_never_gives_the_treasure_on_it():
    treasure = {"left_on_track": [{"space": 2, "colour": "gold"}]}
    state = stopping(AROUND, **treasure)
    play(state, "visit 2", "visit 4")
    again = position(pirate(explorer=2), do="again", **treasure)
    assert (has(state, "gold"), has(again, "gold", "points")) == (0, (0, 2))


def test_c9_leave_a_treasure_for_any_two():
    state = stopping(SWAP, red={"gold": 2, "buried_gold": 1, "pearl": 1, "buried_pearl": 1})
    assert set(state.moves()) == {"fetch loose gold", "skip"}
    play(state, "fetch loose gold", "treasure pearl", "skip", "treasure emerald", "skip")
    assert (has(state, "gold", "emerald", "pearl"), left(state)) == ((1, 1, 2), [(SWAP, "gold")])
    assert state.view(None)["islands"] == {"gold": 4, "emerald": 3, "pearl": 3}


def test_c9_leave_a_treasure_for_7_points_and_explore_2():
    state = stopping(OFFERING, red={"pearl": 1, "covers": {"fame": "pearl"}})
    play(state, "fetch fame")
    assert (has(state, "points", "pearl"), left(state)) == ((7, 0), [(OFFERING, "pearl")])
    assert spaces(state) == [8, 9]


def test_c9_without_a_treasure_to_leave_there_is_no_reward():
    state = stopping(OFFERING)
    assert (has(state, "points"), is_to_sail(state, BLUE)) == (0, True)


def test_c9_the_next_explorer_to_stop_there_takes_it_besides_the_spaces_effect():
    state = stopping(OFFERING, left_on_track=[{"space": OFFERING, "colour": "emerald"}])
    assert (has(state, "emerald"), left(state), state.view(None)["islands"]["emerald"]) == (1, [], 4)
    play(state, "stow coins", "fetch coins")
    assert has(state, "doubloon", "points") == (12, 7)


def test_c9_a_rival_finds_the_treasure_that_you_left_once_you_have_gone():
    state = stopping(OFFERING, pirate(explorer=OFFERING - 1), red={"pearl": 1})
    play(state, "fetch loose pearl", "explore 8")
    explore = {"step": "explore", "steps": 1, "traded": 0}
    state = state.game.position(state.dump() | {"pending": [explore, *REST_OF_TURN]})
    play(state, f"explore {OFFERING}")
    assert (has(state, "pearl"), has(state, "pearl", seat=BLUE), left(state)) == (0, 1, [])


def test_c9_all_treasures_on_a_space_are_found():
    there = [{"space": 1, "colour": colour} for colour in ("gold", "gold", "pearl")]
    state = stopping(1, left_on_track=there)
    assert (has(state, "gold", "pearl"), left(state)) == ((2, 1), [])


def test_c9_passing_a_treasure_does_not_take_it():
    state = position(do="explore 2", left_on_track=[{"space": 1, "colour": "gold"}])
    play(state, "explore 2")
    assert left(state) == [(1, "gold")]


def test_c9_go_back_3_or_more_for_10_points_and_that_space():
    state = stopping(GO_BACK)
    assert (spaces(state, "back"), has(state, "river")) == (list(range(9)), 2)
    play(state, "back 2")
    assert has(state, "points", "river") == (10 + 2, 0)


def test_c9_going_back_jumps_rivals_trades_no_step_and_may_be_declined():
    state = stopping(GO_BACK, pirate(explorer=9), red={"owns": "nautilus"})
    assert (max(spaces(state, "back")), offered(state, "trade")) == (7, set())
    play(state, "skip")
    assert (has(state, "points"), seen(state)["explorer"]) == (0, GO_BACK)


def test_c9_going_back_is_no_exploration_for_frank_or_for_more_steps():
    state = stopping(GO_BACK, red={"commander": "flintlock-frank", "owns": "dragon", "upgrade": 1})
    assert (max(spaces(state, "back")), offered(state, "trade")) == (GO_BACK - 3, set())


@pytest.mark.parametrize(("branch", "way_back"), [(5, [0, 1, 2, 3, 4, 5]), (7, [0, 1, 2, 3, 4, 7, 8])])
def test_c9_going_back_follows_the_way_you_came(branch, way_back):
    go_back = {"step": "effect", "effect": "go-back 3 for points 10", "colour": "any"}
    explore = {"step": "explore", "steps": 4, "traded": 0}
    state = position(pirate(explorer=4), pending=[explore, explore, go_back, {"step": "end-turn"}])
    play(state, f"explore {branch}", "explore 11")
    assert spaces(state, "back") == way_back


def test_c9_a_space_that_sets_itself_off_pays_twice():
    state = stopping(ECHO)
    assert (has(state, "points"), is_to_sail(state, BLUE)) == (2, True)


def test_c9_sets_of_different_treasures():
    assert final_points(pirate(owns="collector", gold=2, emerald=3, pearl=5))["grey-scrolls"] == 2 * 3


def test_c9_sets_of_different_buried_treasures():
    red = pirate(owns="digger", gold=3, emerald=3, pearl=3, buried_gold=2, buried_emerald=1, buried_pearl=3)
    assert final_points(red)["grey-scrolls"] == 4


def test_c9_raid_option_1_sword_for_a_cannon():
    state = raiding(pirate(owns="founder", upgrade=1), 1, 1, 1, die="gold")
    play(state, "spend founder")
    assert has(state, "cannon") == 1


def test_c9_an_option_from_two_sources_can_be_bought_twice():
    state = raiding(pirate(commander="flintlock-frank", owns="founder", upgrade=3), 2, 1, 1, die="gold")
    play(state, "spend founder", "spend flintlock-frank")
    assert has(state, "cannon") == 2


def test_c9_raid_option_3_swords_for_the_point_income():
    state = raiding(pirate(owns="purser pensioner"), 3, 1, 1, die="gold")
    play(state, "spend purser")
    assert has(state, "points", "doubloon") == (3, 10)


def test_c9_raid_option_4_swords_for_a_treasure_and_then_a_burial_of_any_colour():
    state = raiding(pirate(owns="sexton", pearl=1), 4, 1, 1, die="gold")
    play(state, "spend sexton", "skip")
    assert state.moves() == ["fetch loose gold", "fetch loose pearl"]
    play(state, "fetch loose pearl", "bury pearl-1")
    assert has(state, "gold", "buried-pearl") == (1, 1)


def test_c9_raid_option_7_swords_for_5_points_and_one_of_your_black_markets():
    markets = {"1a": ("gold", RED), "2a": ("cube", RED), "3a": ("gold", BLUE)}
    cards = {"1a": "quay", "2a": "bank", "3a": "cove"}
    red = pirate(owns="smuggler swordsman", gold=3)
    state = raiding(red, 5, 1, 1, die="gold", cards=cards, markets=markets)
    play(state, "spend smuggler")
    assert offered(state, "trigger") == {"1a", "2a"}
    play(state, "trigger 1a")
    assert (has(state, "points"), is_to_sail(state, BLUE)) == (5 + 3, True)


def test_c9_of_that_option_only_the_markets_points_are_paid_in_doubloons_too():
    red = pirate(owns="smuggler swordsman fence", gold=3)
    state = raiding(red, 5, 1, 1, die="gold", cards={"1a": "quay"}, markets={"1a": ("gold", RED)})
    play(state, "spend smuggler", "trigger 1a")
    assert has(state, "points", "doubloon") == (5 + 3, 10 + 3)
