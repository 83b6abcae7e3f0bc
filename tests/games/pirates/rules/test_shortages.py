"""Nothing that runs out leaves a game without a move, and no chain of effects runs for ever."""

import random

import pytest

from spieltisch import OVER
from tests.games.pirates.plain_pack import BOX, LAST, SLOTS, card, game, pack
from tests.games.pirates.positions import BLUE, ICONS, RED, arriving, has, is_to_sail, pirate, position
from tests.support.play import play, random_move

pytestmark = pytest.mark.engine

QUESTS = list(pack()["quests"])
FULL_SHIP = {"owns": " ".join(SLOTS), "upgrade": len(SLOTS), "cannon": len(SLOTS)}


def test_with_the_deck_empty_the_quest_market_is_not_refilled_or_replaced():
    blue = pirate(quests=" ".join(QUESTS[1:]))
    state = position(pirate(owns="whale"), blue, do="quest 1", quest_market=QUESTS[:1])
    assert state.moves() == [f"quest {QUESTS[0]}"]
    play(state, *state.moves())
    assert (state.view(None)["quest_market"], is_to_sail(state, BLUE)) == ([], True)


@pytest.mark.parametrize(
    "effect",
    [
        *("quest 1", "upgrade 1", "cannons 1", "figurehead 3", "residence 0", "buy 3", "bury 1", "attack 0"),
        *("black-market 1", "use-market", "place-market khan", "rum-market 1", "play-quest", "again"),
        *("go-back 3 for points 10", "leave-treasure for treasure 2"),
    ],
)
def test_an_effect_that_cannot_be_carried_out_is_skipped(effect):
    red, blue = pirate(doubloons=0, **FULL_SHIP), pirate(quests=" ".join(QUESTS))
    state = position(red, blue, do=effect, sides=["gold"])
    assert (has(state, "points", "doubloon"), is_to_sail(state, BLUE)) == ((0, 0), True)


def test_a_full_ship_goes_straight_to_the_locations_action():
    assert has(arriving("bank", pirate(**FULL_SHIP)), "doubloon") == 14


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("seed", range(3))
def test_a_game_with_everything_used_up_is_played_to_its_end(players, seed):
    places = list(game().start().view(None)["places"])
    cards = [*pack()["locations"], "house-1", "cook", "cursed-ship", "sloop"]
    rng = random.Random(seed)
    state = position(
        pirate(doubloons=0, explorer=LAST, **FULL_SHIP),
        pirate(doubloons=0, quests=" ".join(QUESTS), upgrade=9),
        table=game(players=players),
        cards=dict(zip(rng.sample(places, len(cards)), cards, strict=True)),
        islands={"gold": 0, "emerald": 0, "pearl": 0},
    )
    while state.actor != OVER:
        state.play(random_move(state, rng))
    assert (state.view(None)["round"], bool(state.winners)) == (3, True)


def test_a_market_that_triggers_itself_lapses_after_1000_moves():
    state = position(do="use-market", cards={"1a": "quay"}, markets={"1a": ("echo", RED)})
    moves = 0
    while state.actor == RED and moves < 2000:
        state.play("trigger 1a")
        moves += 1
    assert (moves, is_to_sail(state, BLUE)) == (1000, True)


def test_going_back_and_exploring_on_pays_twice_and_no_more():
    loop = [{"gives": [{"explore": 3}]}, {}, {}, {"gives": [{"go_back": 3, "then": [{"points": 10}]}]}]
    tracks = {name: {**track, "spaces": loop} for name, track in pack()["tracks"].items()}
    state = position(table=BOX.load({}, pack(tracks=tracks)), do="explore 1", track=ICONS)
    play(state, "explore 1", *["explore 4", "back 1"] * 2)
    assert (has(state, "points"), is_to_sail(state, BLUE)) == (20, True)


def test_a_pack_whose_cards_all_buy_each_other_ends():
    greedy = card(cost=0, now=[{"buy": 0}, {"buy": 0}, {"upgrade": 1}, {"raid": 9}])
    cards = {key: {**greedy, "tier": each["tier"]} for key, each in pack()["improvements"].items()}
    table = BOX.load({}, pack(improvements=cards))
    state = table.start()
    assert 0 < state.playout(1) < table.max_moves
    assert state.winners
