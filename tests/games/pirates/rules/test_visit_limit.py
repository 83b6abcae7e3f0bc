"""C9: a track space pays in full in every chain of effects that ends, and no chain is endless."""

import random

import pytest

from spieltisch import CHANCE, BadPosition
from tests.games.pirates.plain_pack import AROUND, BOX, game, gives, pack, worth
from tests.games.pirates.positions import BLUE, ICONS, RED, has, is_to_sail, kinds, layout, pirate, position
from tests.support.play import play

pytestmark = pytest.mark.engine

AGAIN, NEIGHBOURS = {"again": True}, {"around": True}
# Spaces that lead to other spaces. Any track made of them is accepted in a pack.
LINKS = [
    gives(AGAIN, AGAIN, {"points": 1}),
    gives(NEIGHBOURS, {"points": 1}),
    gives({"explore": 3}),
    gives({"go_back": 1, "then": [{"points": 10}, AGAIN]}),
    gives({"leave_treasure": True, "then": [{"treasure": 2, "kind": "gold"}, AGAIN]}),
    gives({"use_market": True}),
]


def with_track(*spaces, **sections):
    """The tests' game in which these spaces are each half of the track."""
    tracks = {name: {**track, "spaces": list(spaces)} for name, track in pack()["tracks"].items()}
    return BOX.load({}, pack(tracks=tracks, **sections))


def rajesh(at="start", **more):
    return pirate(at, commander="ravaging-rajesh", **more)


@pytest.mark.parametrize(("rules", "doubloons"), [(2, 12), (1, 8)])
def test_c9_rajesh_uses_one_space_with_both_explorers_and_again_in_the_gulf(rules, doubloons):
    table = with_track(gives({"doubloons": 4}), worth(1)).with_rules(rules)
    state = position(rajesh("9b", neutral=0, doubloons=0), table=table, track=ICONS)
    play(state, "sail gulf", "skip", "do (explore 2 and again)", "do explore 2", "explore 1", "follow 1")
    assert (has(state, "doubloon"), is_to_sail(state, BLUE)) == (doubloons, True)


def test_c9_a_space_may_lead_back_to_itself_while_the_explorers_move_on():
    offering = gives({"leave_treasure": True, "then": [{"points": 7}, {"explore": 2}]})
    table = with_track(worth(1), offering, gives(NEIGHBOURS), worth(1))
    state = position(rajesh(explorer=1, neutral=0, gold=3), table=table, do="explore 1", track=ICONS)
    # His own explorer uses the space, then the neutral one, and then his own from the next space.
    play(state, "explore 2", "fetch loose gold", "follow 2", "skip", "fetch loose gold")
    play(state, "explore 3", "skip", "visit 2", "fetch loose gold")
    assert has(state, "points") == 3 * 7


def test_c9_a_space_may_lead_back_to_itself_while_the_treasures_last():
    table = with_track(gives({"leave_treasure": True, "then": [{"points": 7}, AGAIN]}), worth(1))
    state = position(pirate(gold=4), table=table, do="explore 1", track=ICONS)
    play(state, "explore 1", *["fetch loose gold"] * 4)
    assert (has(state, "points"), is_to_sail(state, BLUE)) == (4 * 7, True)


def test_c9_a_space_may_lead_back_to_itself_while_something_is_used_up():
    slots = {f"mast-{number}": {"source": "owner", "section": 0, "now": [AGAIN]} for number in range(4)}
    table = with_track(gives({"upgrade": 1}, {"points": 1}), worth(1), ship=pack()["ship"] | {"slots": slots})
    state = position(table=table, do="explore 1", track=ICONS)
    play(state, "explore 1", *(f"upgrade {slot}" for slot in slots))
    assert (has(state, "points"), is_to_sail(state, BLUE)) == (1 + 4, True)


def test_c9_an_endless_chain_of_printed_effects_goes_round_twice():
    """The neutral explorer stops on the space that uses the neighbours of his own, and is one of them."""
    state = position(rajesh(explorer=AROUND + 1, neutral=AROUND - 1), do="explore 1", track=ICONS)
    events = play(state, f"follow {AROUND}", *[f"visit {AROUND}"] * 2, *[f"visit {AROUND + 2}"] * 2)
    assert (kinds(events).count("visit"), has(state, "doubloon")) == (4, 10 + 2)
    assert is_to_sail(state, BLUE)


@pytest.mark.parametrize("seed", range(12))
def test_no_track_keeps_a_turn_going_for_a_player_who_never_declines(seed):
    rng = random.Random(seed)
    markets = pack()["black_markets"]
    markets["echo"] |= {"gives": [AGAIN]}
    table = with_track(*rng.sample(LINKS, 3), black_markets=markets)
    red, placed = rajesh(neutral=0, gold=2), {"cards": {"1a": "quay"}, "markets": {"1a": ("echo", RED)}}
    state = position(red, table=table, do="explore 2", track=ICONS, **placed)
    for _ in range(1000):
        if state.actor not in (RED, CHANCE):
            break
        state.play(rng.choice([move for move in state.moves() if move != "skip"]))
    assert is_to_sail(state, BLUE)


def test_a_dump_keeps_how_often_a_chain_has_gone_round():
    state = position(rajesh(explorer=AROUND + 1, neutral=AROUND - 1), do="explore 1", track=ICONS)
    play(state, f"follow {AROUND}", f"visit {AROUND}")
    assert kinds(play(game().position(state.dump()), f"visit {AROUND}")) == []
    with pytest.raises(BadPosition, match="there is no step 'visited'"):
        game(rules=1).position(state.dump())


def test_what_revision_1_counted_in_a_dump_takes_no_reward_in_revision_2():
    state = game().position(layout(do="explore 2", paid_once=[2], paid_twice=[2]))
    play(state, "explore 2")
    assert has(state, "points") == 2
