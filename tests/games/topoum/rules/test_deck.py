"""T2: drawing and choosing the deck."""

import random

import pytest

import spieltisch
from spieltisch.core.errors import BadOption
from tests.games.topoum.positions import BOX, PACK, custom_game, public_value
from tests.support.play import offered, play, random_move

pytestmark = pytest.mark.engine

FIRST_GAME = ["bayonet", "sniper", "march", "charge", "dig", "reinforcements", "medal"]
COMBAT = ["bayonet", "sniper", "grenade", "dynamite", "mortar", "prisoner-of-war"]
PRINTED = [
    "burst",
    "flamethrower",
    "stumble",
    "collapse",
    "watchtower",
    "psychological-warfare",
    "war-reporter",
]


def start(**options):
    return spieltisch.load("topoum", **options).start()


@pytest.mark.parametrize(("players", "copies"), [(2, 5), (3, 6), (4, 7)])
def test_t2_copies_follow_the_player_count(players, copies):
    assert public_value(start(players=players, deck="first-game"), "deck") == 7 * copies + 1


def test_t2_the_seven_printed_types_join_the_22():
    base, everything = offered(start(expansion=False), "type"), offered(start(), "type")
    assert len(base) == 22
    assert everything - base == set(PRINTED)
    assert public_value(start(deck="expansion"), "types") == PRINTED


def test_t2_a_drawn_deck_has_seven_types_of_all_four_categories():
    for seed in range(30):
        state, rng = start(), random.Random(seed)
        while state.actor == spieltisch.CHANCE:
            state.play(random_move(state, rng))
        types = public_value(state, "types")
        assert len(set(types)) == 7
        assert len({PACK["types"][key]["category"] for key in types}) == 4


def test_t2_the_last_draws_are_kept_for_missing_categories():
    state = start(expansion=False)
    play(state, *(f"type {key}" for key in [*COMBAT[:4], "march", "dig"]))
    assert offered(state, "type") == {"red-cross", "medal", "periscope", "sabotage", "dispatch"}


def test_a_chosen_name_may_have_capitals_and_spaces():
    assert public_value(start(deck=[*FIRST_GAME[:6], "War Reporter"]), "types")[-1] == "war-reporter"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deck": [*FIRST_GAME[:6], "war-reportr"]}, "no card type 'war-reportr'.*'war-reporter'"),
        ({"deck": [*FIRST_GAME[:6], "dig"]}, "'dig' is repeated"),
        ({"deck": FIRST_GAME[:6]}, "needs 7 types, not 6"),
        ({"deck": []}, "needs 7 types, not 0"),
        ({"deck": [*FIRST_GAME[:6], "grenade"]}, "no special type"),
        ({"deck": [*COMBAT, "medal"]}, "no movement and no expansion type"),
        ({"deck": "frist-game"}, "no preset 'frist-game'.*'first-game'"),
        ({"deck": "expansion", "expansion": False}, "'burst' belongs to the expansion"),
        ({"deck": 7}, "preset's name or a list"),
        ({"players": 5}, "2 to 4 players"),
    ],
)
def test_a_bad_choice_names_its_cause(options, cause):
    with pytest.raises(BadOption, match=cause):
        start(**options)


def test_a_deck_so_thin_that_peace_could_be_dealt_is_refused():
    # Two players are dealt 9 cards, and 4 more lie with Peace. Three players are dealt 11.
    assert (
        public_value(custom_game(numbers={"copies": [2, 2, 2]}, deck="first-game").start(), "deck") == 14 + 1
    )
    with pytest.raises(BadOption, match="14 cards for 3 players, and needs 15"):
        custom_game(numbers={"copies": [2, 2, 2]}, players=3)


def test_the_trials_hold_all_29_types():
    types = {key for options in BOX.trials() for key in public_value(start(**options), "types")}
    assert types == set(PACK["types"])
    assert len(types) == 29
