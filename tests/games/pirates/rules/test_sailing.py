"""M4, M5, M8, M9, C7 and C8: sailing, tolls, and the places where a ship stops."""

import pytest

from tests.games.pirates.plain_pack import BUILT_IN, game
from tests.games.pirates.positions import (
    BLUE,
    RED,
    VIOLET,
    YELLOW,
    arriving,
    has,
    is_to_sail,
    kinds,
    pirate,
    position,
    roll,
    seen,
    spaces,
    swords,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

BASE = game(commanders=False)


def reach(red, *others, **settings):
    return " ".join(sorted(offered(position(red, *others, **settings), "sail")))


def test_m4_a_ship_sails_up_to_three_steps():
    assert reach(pirate()) == "1a 1b 1c 2a 2c 2d 3a 3b 3c"


def test_m4_steps_may_go_sideways_but_the_move_must_end_nearer():
    assert reach(pirate("3c")) == "4a 4b 4d 5a 5b 5c 6c 6d"


def test_m4_ships_do_not_block():
    assert reach(pirate("3c"), pirate("4d")) == reach(pirate("3c"))


def test_m4_the_gulf_ends_a_move_and_leads_only_to_maracaibo():
    assert reach(pirate("9a")) == "gulf"
    assert reach(pirate("gulf")) == "maracaibo"


def test_m4_the_shortest_route_counts_as_the_steps_taken():
    (event, *_) = play(position(pirate("3c")), "sail 4b")
    assert (event.kind, event.facts["steps"]) == ("sail", 2)


def crowded(doubloons, place="1a"):
    red = pirate("9a" if place == "gulf" else "start", doubloons=doubloons)
    state = position(
        red, pirate(place), pirate("1b"), pirate(place), table=game(players=4), cards={"1a": "cook"}
    )
    state.play(f"sail {place}")
    return state


def doubloons_by_seat(state):
    return [has(state, "doubloon", seat=seat) for seat in (RED, BLUE, YELLOW, VIOLET)]


def test_m5_each_rival_on_the_card_gets_a_doubloon_before_you_act():
    assert doubloons_by_seat(crowded(5)) == [3, 11, 10, 11]
    assert crowded(5).moves() == ["cash"]


def test_m5_short_of_money_you_choose_whom_to_pay():
    state = crowded(1)
    assert state.moves() == ["pay 1", "pay 3"]
    play(state, "pay 3", "cash")
    assert doubloons_by_seat(state) == [5, 10, 10, 11]


def test_m5_without_money_you_pay_nobody():
    assert doubloons_by_seat(crowded(0)) == [0, 10, 10, 10]


def test_m5_the_gulf_has_no_toll():
    assert doubloons_by_seat(crowded(5, "gulf")) == [5, 10, 10, 10]


def test_m8_a_location_gives_cube_black_market_upgrade_and_action_in_that_order():
    state = position(
        pirate(gold=1), cards={"1a": "bank"}, tiles={"1a": "pearl"}, markets={"1a": ("gold", RED)}
    )
    assert kinds(play(state, "sail 1a")) == ["sail", "cube", "trigger", "points"]
    assert state.view(None)["islands"] == {"gold": 4, "emerald": 4, "pearl": 5}
    assert kinds(play(state, "upgrade plank")) == ["upgrade", "doubloons", "turn"]
    assert has(state, "points", "doubloon") == (1, 14)


def test_m8_the_upgrade_may_be_declined():
    state = arriving("bank")
    play(state, "skip")
    assert has(state, "upgrade", "doubloon") == (0, 14)


def test_m8_a_rivals_black_market_does_nothing():
    state = arriving("bank", pirate(gold=2), pirate(gold=2), markets={"1a": ("gold", BLUE)})
    assert state.scores == [0, 0]


def test_the_rulebooks_visit_to_trinidad():
    state = arriving("trinidad", tiles={"1a": "rum"}, forts={"san-felipe": "1a"})
    assert set(state.moves()) == {"buy rum", "skip"}
    play(state, "buy rum")
    assert has(state, "rum", "doubloon") == (1, 7)
    play(state, "upgrade plank")
    assert state.moves() == ["act", "attack san-felipe"]
    assert kinds(play(state.clone(), "attack san-felipe")) == ["attack"]
    assert kinds(play(state, "act")) == ["raid"]


def in_the_gulf(red=None, **settings):
    state = position(red or pirate("9a"), cards={"5a": "house-1"}, **settings)
    state.play("sail gulf")
    return state


def test_m9_the_gulf_gives_an_upgrade_and_one_of_three_actions():
    state = in_the_gulf(table=BASE)
    play(state, "upgrade plank")
    assert offered(state, "do") == {"raid 2", "explore 4", "residence 0"}
    raid, explore = state.clone(), state.clone()
    play(raid, "do raid 2")
    roll(raid, 1, 2, 3)
    assert swords(play(raid, "die pearl")) == 3 + 2
    play(explore, "do explore 4")
    assert spaces(explore) == [1, 2, 3, 4]
    play(state, "do residence 0", "build 5a")
    assert has(state, "residence", "doubloon") == (1, 10 - 7)
    assert is_to_sail(state, BLUE)


def test_m9_maracaibo_gives_6_points_and_an_upgrade():
    state = position(pirate("gulf"), table=BASE)
    play(state, "sail maracaibo", "upgrade plank")
    assert has(state, "points", "upgrade") == (6, 1)


def test_c7_gulf_a_adds_a_cannon_which_may_replace_the_new_cube():
    state = in_the_gulf(forts={"fort-5": "gulf"})
    play(state, "upgrade plank")
    assert has(state, "upgrade", "cannon") == (1, 1)
    assert offered(state, "do") == {"raid 2", "explore 4", "attack 0 gulf"}


def test_c7_only_the_gulfs_own_forts_are_attacked_there_and_one_is_named_first():
    state = in_the_gulf(forts={"fort-5": "gulf", "fort-9": "gulf", "fort-3": "1a"})
    play(state, "skip", "do attack 0 gulf")
    assert offered(state, "attack") == {"fort-5", "fort-9"}
    (event,) = play(state, "attack fort-9")
    assert event.facts["strength"] == 9


@pytest.mark.parametrize(
    ("moves", "points"), [(["do explore 2", "explore 2"], 2 + 2), (["do again", "explore 2"], 1 + 2)]
)
def test_c7_gulf_b_explores_2_and_uses_a_space_again_in_either_order(moves, points):
    state = in_the_gulf(pirate("9a", explorer=1), track=["near-b", "far-a"])
    play(state, "upgrade plank")
    assert offered(state, "do") == {"(explore 2 and again)", "residence 0"}
    play(state, "do (explore 2 and again)", *moves)
    assert has(state, "points", "cannon") == (points, 0)


def test_c7_maracaibo_a_gives_3_points_an_upgrade_and_an_attack_at_minus_2():
    forts = {"fort-8": "1a", "fort-9": "gulf", "fort-3": "track 5"}
    state = position(pirate("gulf"), track=["near-b", "far-a"], cards={"1a": "quay"}, forts=forts)
    play(state, "sail maracaibo", "upgrade plank")
    assert has(state, "points", "upgrade") == (3, 1)
    assert offered(state, "attack") == {"fort-8", "fort-9"}
    play(state, "attack fort-8")
    roll(state, 6, 1, 1)
    play(state, "die gold")
    assert has(state, "points", "fort") == (3 + 6, 1)


def test_c7_maracaibo_b_gives_5_points_an_upgrade_and_a_cannon():
    state = position(pirate("gulf"), track=["near-a", "far-b"])
    play(state, "sail maracaibo", "upgrade plank")
    assert has(state, "points", "upgrade", "cannon") == (5, 1, 1)


def test_c8_no_route_leads_through_the_cursed_ship():
    assert reach(pirate("1a")) == "2a 2c 2d 3a 3b 3c 4a 4b"
    assert reach(pirate("1a"), cards={"2a": "cursed-ship"}) == "2a 2c 2d 3b 3c"


def test_c8_it_is_no_destination_in_your_own_column_and_is_left_as_usual():
    assert "3b" not in reach(pirate("3c"), cards={"3b": "cursed-ship"})
    assert reach(pirate("3c"), cards={"3c": "cursed-ship"}) == reach(pirate("3c"))


def test_c8_take_it_free_or_take_5_doubloons():
    state = arriving("cursed-ship", pirate(doubloons=0))
    left = state.clone()
    play(left, "cash")
    assert has(left, "doubloon", "ship") == (5, 0)
    assert "3a" not in offered(left, "sail")
    play(state, "buy 1a")
    assert (has(state, "doubloon"), seen(state)["assets"]) == (0, ["cursed-ship"])
    assert "3a" in offered(state, "sail")


def test_c8_it_stops_ships_as_soon_as_it_fills_a_gap():
    state = arriving("cook", pile=["cursed-ship"])
    play(state, "buy 1a", "deal cursed-ship")
    assert offered(state, "sail").isdisjoint({"2a", "3a"})


def test_c8_the_built_in_cursed_ship_is_free_and_alone_stops_ships():
    stopping = [card for card in BUILT_IN["improvements"].values() if card.get("stops")]
    assert [(card["kind"], card["cost"]) for card in stopping] == [("ship", 0)]
