"""M20 to M23 and C12: solo against Jordan. His ship: nothing, a level, a quest, a figurehead, a Residence."""

import random
from collections import Counter

import pytest

from spieltisch import CHANCE, OVER
from tests.games.pirates.plain_pack import FORT, LAST, game
from tests.games.pirates.positions import (
    ICONS,
    JORDAN,
    RED,
    arriving,
    dealt,
    final_points,
    final_scoring,
    has,
    is_to_sail,
    kinds,
    pirate,
    position,
    seen,
)
from tests.support.play import offered, play, random_move

pytestmark = pytest.mark.engine

SOLO = game(players=1)
SOLO_REVISION_1 = game(rules=1, players=1)
BY_CARD = game(players=1, jordan_forts="card")
DIFFICULTIES = [(commanders, hard) for commanders in (False, True) for hard in range(7 + commanders)]


def jordan(at="start", **more):
    return pirate(at, doubloons=0, **more)


def his_turn(he=None, red=None, *, level=1, table=SOLO, **settings):
    marker = {"level": level, "card": None, "seen": [], "pile": []}
    return position(red or pirate(), he or jordan(), table=table, turn=JORDAN, jordan=marker, **settings)


def revealed(card, *pirates, **settings):
    state = his_turn(*pirates, **settings)
    state.play(f"reveal {card}")
    return state


def where(state):
    return seen(state, JORDAN)["ship"]


def his(state, *counters):
    return has(state, *counters, seat=JORDAN)


def islands(gold, emerald, pearl):
    return {"gold": gold, "emerald": emerald, "pearl": pearl}


def test_m20_the_set_up():
    view = dealt(SOLO).view(RED)
    he = view["pirates"][JORDAN]
    assert (he["doubloons"], len(he["quests"]), he["boards"], view["turn"]) == (0, 1, [], RED)
    assert (view["pirates"][RED]["doubloons"], len(view["figurehead_market"])) == (10, 3)


def test_m20_the_supply_pays_and_takes_his_tolls():
    paid = revealed("a-improvement", jordan(), pirate("1a"), cards={"1a": "cook"})
    assert (has(paid, "doubloon"), his(paid, "doubloon")) == (11, 0)
    taken = arriving("cook", pirate(), jordan("1a"), table=SOLO)
    assert (has(taken, "doubloon"), his(taken, "doubloon")) == (9, 0)


def turn_cards(table, count, seed):
    """Reveal `count` of Jordan's cards in a row, with his ship on the start each time."""
    rng, state, cards = random.Random(seed), his_turn(table=table), []
    for _ in range(count):
        move = random_move(state, rng)
        cards.append(move.removeprefix("reveal "))
        state.play(move)
        state = position(table=table, turn=JORDAN, jordan=state.dump()["jordan"])
    return cards


@pytest.mark.parametrize(("commanders", "hard"), DIFFICULTIES)
def test_m20_c12_his_deck_has_so_many_b_cards_and_comes_round_again(commanders, hard):
    size = 6 + commanders
    cards = turn_cards(game(players=1, commanders=commanders, difficulty=hard), 2 * size, seed=hard)
    assert len(set(cards[:size])) == size
    assert sum(card.startswith("b-") for card in cards[:size]) == hard
    assert sorted(cards[size:]) == sorted(cards[:size])


def odds_by_letter(state):
    letters = Counter()
    for action, chance in state.odds():
        letters[state.game.texts[action].removeprefix("reveal ")[0], round(chance, 9)] += 1
    return letters


def test_m20_the_odds_are_those_of_a_deck_of_5_random_a_and_2_random_b_cards():
    table = game(players=1, difficulty=2)

    def odds(seen_cards, pile=()):
        deck = {"level": 1, "card": None, "seen": seen_cards, "pile": list(pile)}
        return odds_by_letter(position(table=table, turn=JORDAN, jordan=deck))

    assert odds([]) == {("a", round(5 / 7 / 7, 9)): 7, ("b", round(2 / 7 / 7, 9)): 7}
    assert odds(["b-raid"]) == {("a", round(5 / 6 / 7, 9)): 7, ("b", round(1 / 6 / 6, 9)): 6}
    assert odds(["b-raid", "b-quest", "a-raid"]) == {("a", round(1 / 6, 9)): 6}
    deck = ["b-raid", "b-quest", "a-raid", "a-quest", "a-fort", "a-explore", "a-improvement"]
    assert odds(deck, deck[1:3]) == {("a", 0.5): 1, ("b", 0.5): 1}


@pytest.mark.parametrize("forts", ["always", "card"])
@pytest.mark.parametrize("hard", range(8))
def test_he_plays_a_whole_game_and_is_never_the_actor(hard, forts):
    state, rng = game(players=1, difficulty=hard, jordan_forts=forts).start(), random.Random(hard)
    while state.actor != OVER:
        assert state.actor in (RED, CHANCE)
        state.play(random_move(state, rng))
    assert his(state, "doubloon", "rum", "cannon") == (0, 0, 0)
    assert state.scores[JORDAN] > 0


def test_m21_from_the_gulf_he_takes_6_points_and_an_upgrade_whatever_the_track():
    state = his_turn(jordan("gulf"), track=ICONS)
    assert (his(state, "points", "upgrade", "cannon"), state.view(None)["round"]) == ((6, 1, 0), 2)
    assert (state.view(None)["jordan"]["seen"], is_to_sail(state, RED)) == ([], True)


def test_m21_in_the_gulf_he_upgrades_and_raids():
    state = revealed("a-quest", jordan("8a"))
    play(state, "roll 4")
    assert (where(state), his(state, "upgrade", "gold")) == ("gulf", (1, 1))


@pytest.mark.parametrize(("card", "place"), [("a-quest-raid", "1a"), ("a-raid-quest", "3c")])
def test_m21_he_sails_to_the_first_target_in_reach(card, place):
    assert where(revealed(card, cards={"1a": "tavern", "3c": "trinidad"})) == place


def test_m21_a_target_out_of_reach_is_passed_over():
    assert where(revealed("a-quest-raid", cards={"4a": "tavern", "1c": "trinidad"})) == "1c"


def test_m21_he_prefers_the_column_nearest_maracaibo_and_then_the_top():
    cards = {"1a": "cook", "2c": "sloop", "2d": "sextant", "3a": "house-1"}
    state = revealed("a-improvement", cards=cards)
    assert (where(state), seen(state, JORDAN)["assets"]) == ("2c", ["sloop"])


@pytest.mark.parametrize("card", ["adventurer", "swordsman"])
def test_m21_he_takes_an_improvement_free_and_without_effect(card):
    state = revealed("a-improvement", cards={"1a": card}, pile=["cook"])
    assert (his(state, "improvement", "doubloon", "sword", "upgrade"), seen(state, JORDAN)["explorer"]) == (
        (1, 0, 0, 0),
        0,
    )
    assert state.moves() == ["deal cook"]


def test_m21_at_a_location_he_adds_the_cube_upgrades_and_takes_the_last_quest():
    state = his_turn(cards={"1a": "tavern"}, tiles={"1a": "pearl"}, quest_market=["errand-2", "errand-1"])
    events = play(state, "reveal a-quest", "draw pairs")
    assert [kind for kind in kinds(events) if kind in ("cube", "jordan-upgrade", "quest")] == [
        "cube",
        "jordan-upgrade",
        "quest",
    ]
    assert state.view(None)["quest_market"] == ["errand-2", "pairs"]
    assert state.view(None)["islands"] == islands(4, 4, 5)


def test_m21_without_a_target_he_sails_farthest_and_topmost_and_only_adds_and_upgrades():
    state = revealed("a-quest", cards={"3a": "trinidad"}, tiles={"3a": "gold"})
    assert (where(state), his(state, "upgrade", "treasure")) == ("3a", (1, 0))
    assert state.view(None)["islands"]["gold"] == 5
    state = revealed("a-quest", cards={"3a": "cook"})
    assert his(state, "improvement", "doubloon") == (0, 0)


def test_m21_a_b_card_gives_its_bonus_before_he_sails():
    state = his_turn(table=game(players=1, difficulty=7))
    told = kinds(play(state, "reveal b-points"))
    assert (his(state, "points"), told.index("points") < told.index("sail")) == (6, True)


@pytest.mark.parametrize(
    ("face", "cubes", "colour"),
    [
        (4, (3, 5, 4), "emerald"),
        (3, (3, 5, 2), "pearl"),
        (6, (3, 5, 5), "emerald"),
        (1, (4, 4, 4), "gold"),
        (1, (4, 0, 0), "emerald"),
    ],
)
def test_m22_his_die_picks_the_fullest_or_the_emptiest_island(face, cubes, colour):
    state = revealed("a-raid", cards={"1a": "trinidad"}, islands=islands(*cubes))
    play(state, f"roll {face}")
    assert his(state, colour, "treasure") == (1, 1)


@pytest.mark.parametrize(
    ("level", "gold", "points", "cubes"), [(1, 1, 0, 3), (2, 1, 2, 3), (3, 1, 2, 4), (4, 2, 3, 3)]
)
def test_m22_his_raid_at_each_level(level, gold, points, cubes):
    state = revealed("a-raid", level=level, cards={"1a": "trinidad"})
    play(state, "roll 6")
    assert (his(state, "gold", "points"), state.view(None)["islands"]["gold"]) == ((gold, points), cubes)


def test_m22_the_check_needs_more_than_you_have():
    state = revealed("a-raid", jordan(), pirate(gold=1), level=3, cards={"1a": "trinidad"})
    play(state, "roll 6")
    assert state.view(None)["islands"]["gold"] == 3


@pytest.mark.parametrize(("level", "points", "steps"), [(1, 3, 0), (2, 3, 1), (3, 4, 2), (4, 6, 2)])
def test_m22_his_exploring_at_each_level(level, points, steps):
    state = revealed("a-explore", level=level, cards={"1a": "jungle"})
    assert (his(state, "points"), seen(state, JORDAN)["explorer"]) == (points, 2 + steps)


@pytest.mark.parametrize(("start", "yours", "end"), [(4, 0, 8), (4, 8, 9), (LAST - 1, LAST, LAST)])
def test_m22_he_takes_the_longer_branch_and_jumps_you(start, yours, end):
    state = revealed("a-explore", jordan(explorer=start), pirate(explorer=yours), cards={"1a": "jungle"})
    assert seen(state, JORDAN)["explorer"] == end


def upgraded(slot, red=None, owns="", cards=None, **settings):
    """He fills this slot at a Location on 3a."""
    return revealed(
        "a-quest", jordan(upgrade=slot, owns=owns), red, cards={"3a": "quay", **(cards or {})}, **settings
    )


def test_m22_his_upgrades_raise_the_marker_up_to_4():
    assert [upgraded(1, level=level).view(None)["jordan"]["level"] for level in (1, 4)] == [2, 4]


def test_m22_his_upgrades_take_a_quest_and_a_figurehead_that_he_never_uses():
    assert his(upgraded(2, quest_market=["pairs"]), "quest") == 1
    state = upgraded(3, figurehead_market=["dragon", "eagle"])
    assert (state.actor, sorted(state.moves())) == (CHANCE, ["show dragon", "show eagle"])
    play(state, "show eagle")
    assert (state.view(None)["figurehead_market"], his(state, "figurehead", "treasure")) == (
        ["dragon"],
        (1, 0),
    )


@pytest.mark.parametrize(("picked", "points"), [("house-1", 2), ("house-4", 0)])
def test_m22_a_die_picks_his_residence_and_a_first_marker_earns_2_points(picked, points):
    cards = {"1a": "house-1", "5b": "house-2", "5c": "house-3", "9a": "house-4"}
    state = upgraded(4, pirate(owns="house-4"), owns="house-2", cards=cards)
    assert (state.actor, offered(state, "pick")) == (CHANCE, {"house-1", "house-3", "house-4"})
    play(state, f"pick {picked}")
    assert (seen(state, JORDAN)["assets"], his(state, "points")) == (["house-2", picked], points)


def test_m22_in_revision_1_he_takes_the_last_figurehead():
    state = upgraded(3, figurehead_market=["dragon", "eagle"], table=SOLO_REVISION_1)
    assert (state.view(None)["figurehead_market"], his(state, "figurehead")) == (["dragon"], 1)


@pytest.mark.parametrize(("table", "opener"), [(SOLO, RED), (SOLO_REVISION_1, JORDAN)])
def test_m17_who_opens_the_round_after_one_that_you_end(table, opener):
    state = position(pirate("gulf"), jordan(owns="pensioner"), table=table)
    events = play(state, "sail maracaibo", "skip")
    assert [(event.seat, event.facts["round"]) for event in events if event.kind == "turn"] == [(opener, 2)]
    assert {event.seat for event in events if event.source == "income"} == {RED}
    assert his(state, "points", "doubloon") == (0, 0)


def test_m22_in_revision_1_he_prefers_a_residence_without_markers_then_the_nearest_to_maracaibo():
    cards = {"1a": "house-1", "5b": "house-2", "5c": "house-3", "9a": "house-4"}
    state = upgraded(4, pirate(owns="house-4"), cards=cards, table=SOLO_REVISION_1)
    assert (seen(state, JORDAN)["assets"], his(state, "points", "residence")) == (["house-2"], (2, 1))


@pytest.mark.parametrize(("slot", "cubes"), [(2, 3), (3, 4), (4, 5), (5, 5)])
def test_m22_what_he_cannot_take_is_skipped(slot, cubes):
    state = upgraded(slot)
    assert his(state, "upgrade", "quest", "figurehead", "residence") == (cubes, 0, 0, 0)
    assert is_to_sail(state, RED)


def test_m23_his_final_scoring():
    quests = " ".join(f"errand-{number}" for number in range(1, 7))
    he = jordan(explorer=10, owns="cook collector house-1", crew=2, residence=1, quests=quests, pearl=2)
    points = final_points(pirate(), he, table=SOLO, seat=JORDAN)
    assert {step: each for step, each in points.items() if each} == {
        "rivers": 2 * 4,
        "printed": 2 * 6,
        "residences": 15,
        "treasures": 2 * 3,
        "quests": 6 * 5,
        "many-quests": 10,
    }
    assert final_scoring(pirate(), he, table=SOLO)[0].winners == [JORDAN]


LOCATIONS = {"1a": "quay", "2c": "bank", "2d": "cove", "3c": "trinidad", "4a": "tavern"}


def test_c12_he_takes_a_fort_in_reach_without_card_or_roll():
    state = his_turn(cards=LOCATIONS, tiles={"3c": "gold"}, forts={"san-felipe": "3c"})
    view = state.view(None)
    assert (where(state), his(state, "points", "upgrade", "treasure")) == ("3c", (5 + 7, 1, 0))
    assert (view["forts"], view["islands"]["gold"], view["jordan"]["seen"]) == (
        {"san-felipe": "beaten"},
        5,
        [],
    )
    assert is_to_sail(state, RED)


@pytest.mark.parametrize(
    ("forts", "place"),
    [
        ({"fort-5": "1a", "fort-6": "3c", "fort-3": "4a"}, "1a"),
        ({"fort-6": "1a", "twin-6": "2d"}, "2d"),
        ({"fort-6": "2d", "twin-6": "2c"}, "2c"),
    ],
)
def test_c12_the_weakest_fort_then_the_farthest_then_the_topmost(forts, place):
    assert where(his_turn(cards=LOCATIONS, forts=forts)) == place


def test_c12_at_a_fort_without_a_value_tile_he_adds_no_cube_and_gets_no_rum():
    state = his_turn(cards=LOCATIONS, tiles={"3c": "rum"}, forts={"san-felipe": "3c"})
    assert (his(state, "points", "rum"), state.view(None)["islands"]) == ((5 + 7, 0), islands(4, 4, 4))


def test_c12_at_a_fort_his_cube_goes_on_the_leftmost_free_slot_and_acts():
    state = his_turn(jordan(upgrade=1), cards=LOCATIONS, forts={"san-felipe": "3c"})
    assert (his(state, "upgrade"), state.view(None)["jordan"]["level"]) == (2, 2)


def test_c12_a_weaker_fort_behind_the_cursed_ship_is_out_of_reach():
    cards, forts = {"2c": "bank", "3a": "cove"}, {"fort-9": "2c", "fort-3": "3a"}
    assert where(his_turn(jordan("1a"), cards=cards, forts=forts)) == "3a"
    assert where(his_turn(jordan("1a"), cards=cards | {"2a": "cursed-ship"}, forts=forts)) == "2c"


def test_c12_with_no_fort_in_reach_he_turns_a_card():
    assert offered(his_turn(jordan("2a"), cards=LOCATIONS, forts={"fort-3": "1a", "fort-4": "2c"}), "reveal")


def test_c12_by_card_only_the_new_cards_look_for_a_fort():
    settings = {"table": BY_CARD, "cards": LOCATIONS, "forts": {"fort-5": "1a", "fort-9": "3c"}}
    old, new = revealed("a-raid", **settings), revealed("a-fort", **settings)
    play(old, "roll 6")
    assert (where(old), his(old, "fort", "gold")) == ("3c", (0, 1))
    assert (where(new), his(new, "points")) == ("1a", 3 + 7)


def test_c12_failing_a_fort_the_new_card_has_other_targets():
    assert where(revealed("a-fort", table=BY_CARD, cards=LOCATIONS)) == "3c"


def test_c12_he_ignores_rum_markets():
    state = revealed("a-quest", cards={"3a": "quay"}, tiles={"3a": "rum"})
    assert (his(state, "rum"), is_to_sail(state, RED)) == (0, True)


def test_c12_he_cannot_pass_the_cursed_ship():
    state = revealed("a-raid", jordan("1a"), cards={"2a": "cursed-ship", "3a": "trinidad"})
    assert where(state) == "3b"


def test_c12_he_ignores_what_lies_on_the_track():
    on_track = {"forts": {"fort-3": f"track {FORT}"}, "left_on_track": [{"space": FORT, "colour": "gold"}]}
    state = revealed("a-explore", jordan(explorer=FORT - 2), track=ICONS, cards={"1a": "jungle"}, **on_track)
    assert (seen(state, JORDAN)["explorer"], his(state, "gold", "fort", "points")) == (FORT, (0, 0, 3))
