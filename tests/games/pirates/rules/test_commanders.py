"""C11: the commanders. Rajesh has a file of his own."""

import pytest

from spieltisch import CHANCE
from tests.games.pirates.plain_pack import OFFERING, SLOTS, game
from tests.games.pirates.positions import (
    BLUE,
    ICONS,
    RED,
    REST_OF_TURN,
    arriving,
    attacking,
    dealt,
    final_points,
    has,
    is_to_sail,
    kinds,
    pirate,
    position,
    raiding,
    seen,
    swords,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

CARDS = {"1a": "quay", "5a": "bank", "9a": "cove", "2a": "cook"}


@pytest.mark.parametrize(
    ("commander", "market"), [("kraken-khan", "khan"), ("looting-lanister", "lanister-quest")]
)
def test_c11_khan_and_lanister_place_a_market_as_their_first_turn_starts(commander, market):
    red = pirate(commander=commander, has_sailed=False)
    state = position(red, cards=CARDS, markets={"9a": ("gold", BLUE)})
    assert state.moves() == ["at 1a", "at 5a"]
    assert kinds(play(state, "at 1a")) == ["black-market"]
    place = state.view(None)["places"]["1a"]
    assert (place["market"], place["market_owner"], has(state, "black-market")) == (market, RED, 1)
    assert "trigger" in kinds(play(state.clone(), "sail 1a"))
    play(state, "sail 1b", "sail 1c")
    assert is_to_sail(state, RED)


def test_c11_khans_market_uses_up_none_of_his_tiles():
    sides = ["bury", "buried", "river", "quest", "equipment"]
    state = position(do="black-market 1", cards=CARDS, markets={"1a": ("khan", RED)}, sides=sides)
    assert offered(state, "market") == set(sides)


def test_c11_a_commanders_market_is_his_own_like_any_other():
    settings = {"cards": CARDS, "markets": {"1a": ("khan", RED)}}
    raid = raiding(pirate(owns="smuggler swordsman"), 5, 1, 1, die="gold", **settings)
    play(raid, "spend smuggler", "trigger 1a", "do doubloons 7")
    assert has(raid, "points", "doubloon") == (5, 17)
    assert "trigger" not in kinds(play(position(turn=BLUE, **settings), "sail 1a"))


def test_c11_lanisters_second_market_needs_a_location_without_one():
    markets = {"1a": ("lanister-quest", RED), "9a": ("gold", BLUE)}
    red = pirate(commander="looting-lanister", rum=1)
    state = position(red, do="rum-market 1", cards=CARDS, markets=markets)
    play(state, "activate 1")
    assert state.moves() == ["at 5a"]


@pytest.mark.parametrize(("place", "doubloons"), [("1a", 10 + 4), ("5a", 10)])
def test_c11_lanisters_second_market_pays_at_once_only_on_his_own_location(place, doubloons):
    state = arriving("quay", pirate(commander="looting-lanister", rum=1), cards=CARDS, tiles={"1a": "rum"})
    play(state, "activate 1", f"at {place}")
    assert state.view(None)["places"][place]["market"] == "lanister-income"
    assert has(state, "doubloon") == doubloons


def ingrids_spaces(state):
    return {space.removeprefix("ingrid-") for space in offered(state, "stow")} - {"coins", "fame"}


def test_c11_ingrid_fills_either_row_from_the_left():
    red = pirate(commander="iron-ingrid", gold=1, covers={"ingrid-points-1": "gold"})
    state = position(red, do="treasure 1 pearl")
    assert ingrids_spaces(state) == {"points-2", "doubloons-1"}
    assert offered(state, "stow") >= {"coins", "fame"}
    play(state, "stow ingrid-points-2")
    assert has(state, "points") == 2
    assert ingrids_spaces(position(do="treasure 1 pearl")) == set()


def test_c11_ingrids_other_row_pays_doubloons():
    state = position(pirate(commander="iron-ingrid"), do="treasure 1 pearl")
    play(state, "stow ingrid-doubloons-1")
    assert has(state, "doubloon", "points", "pearl") == (11, 0, 1)


def test_c11_only_burying_takes_a_treasure_from_ingrids_spaces():
    covers = {"ingrid-points-1": "gold", "coins": "pearl"}
    red = pirate(commander="iron-ingrid", explorer=OFFERING - 1, gold=1, pearl=1, emerald=1, covers=covers)
    leaving = position(red, do="explore 1", track=ICONS)
    play(leaving, f"explore {OFFERING}")
    assert (offered(leaving, "fetch"), has(leaving, "treasure")) == ({"coins", "loose emerald"}, 3)
    assert offered(position(red, do="bury 1"), "fetch") == {"coins", "loose emerald", "ingrid-points-1"}


def test_c11_in_revision_1_ingrids_spaces_count_as_the_hideout():
    red = pirate(commander="iron-ingrid", explorer=OFFERING - 1, gold=1, covers={"ingrid-points-1": "gold"})
    state = position(red, table=game(rules=1), do="explore 1", track=ICONS)
    play(state, f"explore {OFFERING}", "fetch ingrid-points-1")
    assert has(state, "gold", "points") == (0, 7)


def test_c11_ingrid_buries_any_of_them_and_the_gap_is_the_first_free_space():
    covers = {"ingrid-points-1": "pearl", "ingrid-points-2": "pearl"}
    state = position(
        pirate(commander="iron-ingrid", pearl=2, covers=covers), do="(bury 1 and treasure 1 gold)"
    )
    play(state, "do bury 1")
    assert offered(state, "fetch") == set(covers)
    play(state, "fetch ingrid-points-1", "bury pearl-1")
    assert ingrids_spaces(state) == {"points-1", "doubloons-1"}


def test_c11_gemma_ignores_the_lines():
    assert offered(position(pirate(commander="gemma-grimm"), do="upgrade 1"), "upgrade") == set(SLOTS)


@pytest.mark.parametrize(
    ("start", "end", "rum"),
    [("start", "1a", 1), ("start", "2a", 1), ("start", "3a", 0), ("3c", "4a", 0), ("gulf", "maracaibo", 1)],
)
def test_c11_dabora_gets_rum_for_1_or_2_steps(start, end, rum):
    state = position(pirate(start, commander="dabora-des"))
    play(state, f"sail {end}")
    assert has(state, "rum") == rum


def test_c11_dabora_discards_one_rum_for_3_off_an_improvement():
    state = arriving("sloop", pirate(commander="dabora-des", rum=2))
    assert state.moves() == ["cash", "buy 1a", "buy 1a with rum"]
    play(state, "buy 1a with rum")
    assert has(state, "doubloon", "rum") == (10 - 5, 2)


def test_c11_the_discount_is_daboras_alone_and_not_for_residences():
    assert arriving("sloop", pirate(rum=2)).moves() == ["cash", "buy 1a"]
    assert arriving("house-1", pirate(commander="dabora-des", rum=2)).moves() == ["cash", "build 1a"]


def test_c11_daboras_discount_adds_to_others_and_works_from_afar():
    state = arriving("bazaar", pirate(commander="dabora-des", owns="unicorn"), cards={"9a": "sextant"})
    play(state, "skip", "buy 9a with rum")
    assert has(state, "doubloon", "rum") == (10 - (6 + 3 - 2 - 3), 0)


def test_c11_daboras_fresh_rum_feeds_the_ram():
    state = arriving("quay", pirate(commander="dabora-des", owns="ram"), forts={"fort-10": "1a"})
    play(state, "skip", "attack fort-10", "roll gold 6", "roll emerald 1", "roll pearl 1", "die gold", "ram")
    assert has(state, "fort", "rum") == (1, 0)


@pytest.mark.parametrize(("pearls", "points"), [(1, 0), (2, 6), (3, 6)])
def test_c11_viviana_scores_the_lower_points_for_the_upper_condition(pearls, points):
    red = pirate(commander="vicious-viviana", quests="string-of-pearls", pearl=3, buried_pearl=pearls)
    assert final_points(red)["quests"] == points


@pytest.mark.parametrize(("die", "total"), [("gold", 2 + 5), ("emerald", 6), ("pearl", 2 + 5)])
def test_c11_escarlata_gets_5_swords_with_any_lowest_die(die, total):
    assert swords(play(raiding(pirate(commander="escarlata-ebuto"), 2, 6, 2), f"die {die}")) == total


def test_c11_victor_raids_with_three_sevens():
    state = position(pirate(commander="victor-vile", owns="lion"), do="raid 2")
    assert state.moves() == ["die gold", "die emerald", "die pearl"]
    assert swords(play(state, "die pearl")) == 7 + 2 + 2


@pytest.mark.parametrize("commander", ["escarlata-ebuto", "victor-vile"])
def test_c11_neither_helps_against_a_fort(commander):
    state = attacking(pirate(commander=commander), "fort-6", 2, 6, 2, die=None)
    assert play(state, "die gold")[0].facts["firepower"] == 2


def test_c11_feng_keeps_one_of_three_figureheads_for_free_and_buys_a_second():
    boards = ["fearsome-feng", "iron-ingrid", "victor-vile", "gemma-grimm"]
    state = dealt(game(), until="command", boards=boards)
    market = state.view(None)["figurehead_market"]
    play(state, "command fearsome-feng", "command victor-vile")
    assert (state.actor, len(state.moves())) == (CHANCE, 16 - 4)
    assert offered(state, "show").isdisjoint(market)
    drawn = sorted(offered(state, "show") - {"eagle"})[:3]
    play(state, *(f"show {figurehead}" for figurehead in drawn))
    assert offered(state, "figurehead") == set(drawn)
    play(state, f"figurehead {drawn[0]}")
    assert (has(state, "doubloon"), state.view(None)["figurehead_market"]) == (10, market)
    buying = [{"step": "figurehead", "price": 3}, {"step": "end-turn"}]
    state = game().position(state.dump() | {"pending": buying})
    play(state, f"figurehead {market[0]}")
    assert seen(state)["assets"] == ["fearsome-feng", drawn[0], market[0]]
    assert has(state, "doubloon", "figurehead") == (7, 2)


def test_c11_fengs_two_figureheads_both_work():
    state = raiding(pirate(commander="fearsome-feng", owns="lion kraken"), 1, 1, 1, die="gold")
    play(state, "spend kraken")
    assert has(state, "doubloon") == 16


def test_c11_frank_gives_up_one_step_for_a_cannon():
    state = position(pirate(commander="flintlock-frank", upgrade=2), do="explore 3")
    play(state, "trade flintlock-frank")
    assert (has(state, "cannon"), state.moves()) == (1, ["explore 1", "explore 2"])


def test_c11_frank_does_so_in_each_exploration_of_a_turn():
    explore = {"step": "explore", "steps": 2, "traded": 0}
    state = position(
        pirate(commander="flintlock-frank", upgrade=2), pending=[explore, explore, *REST_OF_TURN]
    )
    play(state, "trade flintlock-frank", "explore 1", "trade flintlock-frank", "explore 2")
    assert has(state, "cannon") == 2


def test_c11_frank_may_give_up_his_only_step_and_then_uses_no_space():
    state = position(pirate(commander="flintlock-frank", upgrade=1, explorer=2), do="explore 1")
    play(state, "trade flintlock-frank")
    assert (has(state, "cannon", "points"), seen(state)["explorer"]) == ((1, 0), 2)
    assert is_to_sail(state, BLUE)


def test_c11_frank_and_the_nautilus_may_give_up_both_steps():
    state = position(pirate(commander="flintlock-frank", owns="nautilus", upgrade=1), do="explore 2")
    play(state, "trade flintlock-frank", "trade nautilus", "skip")
    assert (has(state, "cannon", "gold"), seen(state)["explorer"], is_to_sail(state, BLUE)) == (
        (1, 1),
        0,
        True,
    )


def test_c11_in_revision_1_frank_and_the_nautilus_must_leave_a_step():
    red = pirate(commander="flintlock-frank", owns="nautilus", upgrade=2)
    short, long = (position(red, table=game(rules=1), do=f"explore {steps}") for steps in (2, 3))
    play(short, "trade flintlock-frank")
    play(long, "trade flintlock-frank", "trade nautilus", "skip")
    assert short.moves() == long.moves() == ["explore 1"]


def test_c11_frank_raids_for_a_cannon():
    state = raiding(pirate(commander="flintlock-frank", upgrade=2), 1, 1, 1, die="gold")
    play(state, "spend flintlock-frank")
    assert (has(state, "cannon"), is_to_sail(state, BLUE)) == (1, True)


@pytest.mark.parametrize(("card", "price"), [("sloop", 8 - 4), ("sextant", 6), ("cook", 4)])
def test_c11_seraphina_pays_4_less_for_ships(card, price):
    state = arriving(card, pirate(commander="sour-seraphina"))
    play(state, "buy 1a")
    assert has(state, "doubloon") == 10 - price
