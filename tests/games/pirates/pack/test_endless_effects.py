"""Effects that trigger each other, or feed on themselves."""

import pickle
import random

import pytest

import spieltisch
from spieltisch.games.pirates import BOX
from spieltisch.games.pirates.rules.state import LONGEST_TURN
from spieltisch.lab.vetting import inspected, vet
from tests.support.play import random_move

pytestmark = pytest.mark.engine

USE, LEAVE, EXPLORE, BACK = {"use_market": True}, {"leave_treasure": True}, {"explore": 2}, {"go_back": 1}
GOLD, PEARL = ({"treasure": 1, "kind": kind} for kind in ("gold", "pearl"))
POINT = {"points": 1}


def pack(market=(POINT,), cave=(POINT,), trade=(POINT,), **tables):
    """The built-in pack with a black market, a hideout space for gold, and a card that trades a step."""
    data = BOX.builtin_data()
    own = {"source": "owner", "name": {"en": "Ours"}}
    data["black_markets"]["fence"] = own | {"gives": list(market)}
    data["hideout"]["cave"] = {"source": "owner", "kind": "gold", "gives": list(cave)}
    lasting = [{"trade_step": True, "gives": list(trade)}]
    data["improvements"]["scout"] = own | {"tier": 2, "kind": "crew", "cost": 1, "lasting": lasting}
    for table, changes in tables.items():
        for component in data[table].values():
            component |= changes
    return data


@pytest.mark.parametrize(
    ("changes", "path", "chain"),
    [
        ({"market": [USE]}, ("black_markets", "fence"), "its use_market sets off the black market 'fence'"),
        (
            {"market": [{"either": [[POINT], [{"in_order": [[POINT], [USE]]}]]}]},
            ("black_markets", "fence"),
            "its use_market sets off the black market 'fence'",
        ),
        (
            {"trade": [EXPLORE]},
            ("improvements", "scout"),
            "its explore sets off the trade_step of 'scout'",
        ),
        (
            {"market": [EXPLORE], "trade": [USE]},
            ("black_markets", "fence"),
            "explore sets off the trade_step of 'scout', whose use_market sets off the black market 'fence'",
        ),
        (
            {"cave": [LEAVE | {"then": [GOLD]}]},
            ("hideout", "cave"),
            "its treasure sets off the hideout space 'cave', and leave_treasure frees",
        ),
        (
            {"market": [LEAVE, GOLD], "cave": [USE]},
            ("black_markets", "fence"),
            "treasure sets off the hideout space 'cave', whose use_market sets off the black market 'fence'",
        ),
        ({"cave": [LEAVE, BACK, EXPLORE]}, ("hideout", "cave"), "sets off the hideout space 'cave'"),
    ],
)
def test_a_loop_is_refused_with_its_components(changes, path, chain):
    with pytest.raises(spieltisch.BadPack, match="trigger each other without end") as refusal:
        vet(BOX, pack(**changes))
    assert any(mistake.path == path and chain in mistake.text for mistake in refusal.value.mistakes)


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param({"cave": [GOLD, {"bury": 1}]}, id="burial spaces run out"),
        pytest.param({"cave": [LEAVE, PEARL]}, id="a pearl does not fit the space"),
        pytest.param({"market": [GOLD], "cave": [USE]}, id="the space stays covered"),
        pytest.param({"market": [{"black_market": 1}, {"upgrade": 1}]}, id="tiles and slots run out"),
        pytest.param({"raid_options": {"gives": [{"raid": 6}]}}, id="an option works once a turn"),
    ],
)
def test_a_chain_that_ends_is_accepted(changes):
    assert list(inspected(BOX, pack(**changes), "The pack").flaws()) == []


def test_a_list_that_asks_too_much_is_refused():
    twice = {"in_order": [[{"cube": 12}], [{"either": [[{"treasure": 12}], [{"quest": 3}]]}]]}
    with pytest.raises(spieltisch.BadPack, match=r"black_markets\.fence\.gives: this asks for 72 actions"):
        vet(BOX, pack(market=[twice] * 3))


def positions(data):
    state, rng = BOX.load({}, data).start(), random.Random(1)
    while state.actor != spieltisch.OVER:
        state.play(random_move(state, rng))
        yield state


def test_a_loop_that_was_never_vetted_is_cut_off():
    data = pack(market=[USE], commanders={"first_turn": [{"in_order": [[{"place_market": "fence"}], [USE]]}]})
    # The move that reaches the limit ends the turn, and the next turn counts from nothing.
    assert max(state.moves_made for state in positions(data)) == LONGEST_TURN - 1


def test_amounts_that_multiply_themselves_still_reach_a_bots_process():
    hundredfold = [{"doubloons": 100, "per": "doubloon"}]
    gains = [{"points": 100, "per": "doubloon"}, {"rum": 12, "per": "doubloon"}] * 2
    riches = {"in_order": [[{"doubloons": 100}], hundredfold, hundredfold, gains]}
    *_, end = positions(pack(commanders={"first_turn": [riches]}))
    assert max(end.scores) > 10**6
    assert pickle.loads(pickle.dumps(end)).dump() == end.dump()
