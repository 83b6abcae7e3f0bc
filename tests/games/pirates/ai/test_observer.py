"""An observation of Pirates holds what the seat's view holds, and no more."""

import random

import pytest

import spieltisch
from tests.games.pirates.plain_pack import game
from tests.games.pirates.positions import (
    BLUE,
    JORDAN,
    RED,
    REST_OF_TURN,
    YELLOW,
    dealt,
    final_scoring,
    pirate,
    position,
    raiding,
)
from tests.support.observations import (
    along_a_game,
    check_mutants,
    differing,
    named,
    observed,
    single_changes,
    told_apart,
)
from tests.support.play import play
from tools.observation_docs import pirates_names

pytestmark = pytest.mark.engine

BOARDS = ["gemma-grimm", "iron-ingrid", "victor-vile", "sour-seraphina"]
MARKET = ["errand-1", "errand-2"]


def listed(state, seat, field, names, divisor=1):
    """A field's counts by name; for each row, if it has rows."""
    values, keys = observed(state, seat)[field], pirates_names(state.game)[names]
    return named(values, keys, divisor) if values.ndim == 1 else [named(row, keys, divisor) for row in values]


def test_the_chart_shows_cards_tiles_and_markets():
    market = pirates_names(game())["black markets"][0]
    state = position(cards={"1a": "quay"}, tiles={"1a": "pearl"}, markets={"1a": (market, RED)})
    seen = observed(state, BLUE)
    assert [cards for cards in listed(state, BLUE, "cards", "cards") if cards] == [{"quay": 1}]
    assert (list(seen["card_kinds"][0]), list(seen["tiles"][0])) == ([0, 0, 0, 0, 1], [0, 0, 1, 0])
    assert (seen["markets"][0, 0], list(seen["market_owners"][0])) == (1, [0, 1])
    assert (seen["open_sea"][0], seen["open_sea"][1:].all()) == (0, True)


def test_your_own_seat_comes_first():
    pirates = pirate(doubloons=5, explorer=2), pirate("gulf", gold=2, pearl=1), pirate(doubloons=25)
    state = position(*pirates, table=game(players=3), scores=[20, 40, -10])
    assert list(observed(state, BLUE)["scores"]) == pytest.approx([0.2, -0.05, 0.1])
    assert listed(state, BLUE, "ship", "places") == [{"gulf": 1}, {"start": 1}, {"start": 1}]
    assert [row["doubloon"] for row in listed(state, BLUE, "counts", "counters", 50)] == [10, 25, 5]
    own = listed(state, BLUE, "counts", "counters", 10)[0]
    assert [own[counter] for counter in ("gold", "pearl", "treasure", "largest-hoard")] == [2, 1, 3, 2]
    assert list(observed(state, YELLOW)["trail"][1, :4]) == [1, 1, 1, 0]
    assert list(observed(state, BLUE)["turn"]) == [0, 0, 1]


def test_a_raid_shows_its_dice_and_then_the_swords_to_spend():
    state = raiding(pirate(), 2, 5, 3)
    seen = observed(state, BLUE)
    assert (list(seen["dice"] * 6), seen["rerolls"][0] * 4) == (pytest.approx([2, 5, 3]), 1)
    assert listed(state, BLUE, "step", "steps") == {"raid": 1}
    state.play("die emerald")
    seen = observed(state, BLUE)
    assert listed(state, BLUE, "pending_kinds", "steps", 4) == {"spend": 1, "refill": 1, "end-turn": 1}
    assert (list(seen["step_colour"]), seen["pending"][0, 2] * 16) == ([0, 1, 0, 0, 0, 0], 5)
    assert list(seen["pending"][:4, 0] > 0) == [True, True, True, False]


def test_a_toll_names_its_rivals_from_your_seat():
    toll = [{"step": "toll", "rivals": 0b110}, *REST_OF_TURN]
    state = position(pirate(doubloons=1), table=game(players=3), pending=toll)
    assert [observed(state, seat)["pending"][0, 2] * 16 for seat in range(3)] == [0b110, 0b011, 0b101]


def test_a_fort_shows_at_its_site():
    key, fort = next(iter(game().pack["forts"].items()))
    seen = observed(position(cards={"1a": "quay"}, forts={key: "1a"}), RED)
    assert (list(seen["forts"][0]), seen["forts"].sum()) == ([1, 0, 0], 1)
    assert list(seen["defences"][:, 0]) == pytest.approx([1 / 4, fort["strength"] / 20, fort["points"] / 20])


@pytest.mark.parametrize(
    ("above", "fields"), [(30, {"pending"}), (32, {"pending_deeper"}), (900, {"pending_deeper"})]
)
def test_the_order_of_steps_shows_at_any_depth(above, fields):
    deep = [{"step": "cube"}, {"step": "fetch"}]
    one, other = (
        position(pending=[*[{"step": "upgrade"}] * above, *steps, *REST_OF_TURN])
        for steps in (deep, deep[::-1])
    )
    assert differing(one, other, RED) == fields
    assert listed(one, RED, "pending_kinds", "steps", 4)["upgrade"] == above


def test_the_set_up_counts_down_and_leaves_the_list_of_steps_room():
    for state in along_a_game(spieltisch.load("pirates", players=4, auction=True), 1, stride=1):
        seen = observed(state, RED)
        assert not seen["pending"][-1].any()
        if seen["has_sailed"].any():
            break
        assert 0 < seen["set_up"][0] <= 1
    assert seen["set_up"][0] == 0


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_games_with_the_built_in_pack_fill_at_most_half_the_list_of_steps(players):
    table = spieltisch.load("pirates", players=players)
    for seed in range(5):
        state = max(along_a_game(table, seed, stride=1), key=lambda each: each.depth * each.me.has_sailed)
        assert 3 <= observed(state, RED)["pending"][:, 0].astype(bool).sum() <= 16


def test_a_face_down_quest_shows_only_to_its_owner():
    one, other = (position(pirate(quests="errand-3"), do="quest 1", quest_market=MARKET) for _ in range(2))
    play(one, "blind quest", "draw pairs")
    play(other, "blind quest", "draw errand-4")
    assert [differing(one, other, seat) for seat in (RED, BLUE)] == [{"quests", "quest_draws"}, set()]
    assert listed(one, RED, "quest_draws", "quests", 16) == {"errand-3": 1, "pairs": 2}
    assert listed(one, BLUE, "quests", "quests") == [{}, {}]
    assert list(observed(one, BLUE)["face_down"][1, :3] * 16) == [2, 1, 0]


def test_a_quest_from_the_market_stays_known():
    state = position(do="quest 1", quest_market=MARKET)
    play(state, "quest errand-2")
    assert listed(state, BLUE, "quests", "quests") == [{}, {"errand-2": 1}]


def test_only_you_know_which_quest_you_put_back():
    one = dealt(game(), until="keep")
    other = one.clone()
    play(one, one.moves()[0])
    play(other, other.moves()[1])
    assert differing(one, other, RED) == {"quests", "quest_draws", "returned"}
    assert not differing(one, other, BLUE)


def test_jordans_quest_is_hidden_until_the_end():
    pirates = pirate(), pirate(doubloons=0, quests="pairs")
    assert listed(position(*pirates, table=game(players=1)), RED, "quests", "quests")[JORDAN] == {}
    state, _ = final_scoring(*pirates, table=game(players=1))
    assert listed(state, RED, "quests", "quests")[JORDAN] == {"pairs": 1}
    assert (observed(state, RED)["over"][0], observed(state, RED)["step"].any()) == (1, False)


def test_the_boards_are_hidden_until_all_have_chosen():
    one, other = (dealt(game(), until="command", boards=BOARDS) for _ in range(2))
    play(one, "command iron-ingrid")
    play(other, "command gemma-grimm")
    assert [differing(one, other, seat) for seat in (RED, BLUE)] == [{"boards"}, set()]
    seen = observed(one, BLUE)
    assert (seen["boards"][1].any(), seen["boards_dealt"].all()) == (False, True)
    play(one, "command victor-vile")
    boards = pirates_names(one.game)["boards"]
    shown = [boards[board.argmax()] for board in observed(one, BLUE)["boards"][1]]
    assert shown == ["iron-ingrid", "gemma-grimm"]


@pytest.mark.parametrize(
    ("rules", "notes", "unused"),
    [
        (1, [], set()),
        (2, [{"step": "visited", "space": 3, "situation": 7, "treasures": 2}], {"paid_once", "paid_twice"}),
    ],
)
def test_every_single_change_shows_just_if_it_shows_in_the_view(rules, notes, unused):
    table = game(rules=rules)
    names = pirates_names(table)
    spot, market, fort = names["hideout spaces"][0], names["black markets"][0], names["forts"][0]
    red = pirate(
        commander="gemma-grimm", quests="errand-3 pairs", explorer=3, gold=2, emerald=1, covers={spot: "gold"}
    )
    blue = pirate("1a", commander="iron-ingrid", quests="errand-4", explorer=2)
    blue["boards"][1] = "sour-seraphina"
    state = position(
        red,
        blue,
        table=table,
        cards={"1a": "quay"},
        markets={"1a": (market, RED)},
        forts={fort: "1a"},
        quest_market=MARKET,
        quests_returned={"errand-5": 1},
        left_on_track=[{"space": 1, "colour": "gold"}, {"space": 1, "colour": "pearl"}],
        boards_shown=False,
        pending=[
            {"step": "upgrade"},
            {"step": "aim", "fort": fort, "weakened": 1},
            {"step": "effect", "effect": "raid 0", "colour": "any"},
            *notes,
            *REST_OF_TURN,
        ],
    )
    data = state.dump()
    cards, figureheads = [each for each in names["cards"] if each != "quay"][:1], names["figureheads"][:1]
    choices = {
        **dict.fromkeys(("pile", "picked", "card"), (*cards, *names["Jordan's cards"][:1])),
        **dict.fromkeys(("figurehead_market", "figureheads_drawn", "assets"), figureheads),
        **dict.fromkeys(("quest", "quests_aside", "returned"), ("errand-6",)),
        **dict.fromkeys(("bidders", "paid_once", "paid_twice", "second_explorer"), (1,)),
        **dict.fromkeys(("tile", "colour", spot), ("emerald",)),
        **dict.fromkeys(("market", "sides"), names["black markets"][1:2]),
        "seen": names["Jordan's cards"][:1],
        "spent": names["raid options"][:1],
        "buried": names["burial spaces"][:1],
        "ship": ["gulf"],
        "source": ["fort"],
        "effect": ["quest 1"],
        "step": ["cube"],
        fort: ["beaten", "gulf", "track 1"],
        1: ["far-a", "far-b"],
    }
    changes = single_changes(data, lambda key, _: choices.get(key, ()))
    # The other places are as the first.
    changes = [(path, value) for path, value in changes if path[0] != "places" or path[1] == "1a"]
    shown = told_apart(state, changes, BLUE)
    assert shown >= {*data, *data["pirates"][RED], *data["places"]["1a"], *data["jordan"]} - {"game", *unused}
    assert shown >= {field for note in notes for field in note}


def test_the_order_of_each_list_shows():
    state = dealt(spieltisch.load("pirates"), until="deal")
    *_, late, _ = along_a_game(state.game, 2, stride=40)
    for each, path in ((state, ("picked",)), (late, ("pile",)), (late, ("sides",))):
        assert told_apart(each, [(path, each.dump()[path[0]][::-1])], RED)
    assets = late.dump()["pirates"][BLUE]["assets"]
    assert told_apart(
        late, [(("pirates", BLUE, "assets"), random.Random(1).sample(assets, len(assets)))], RED
    )


def test_edited_packs_are_observed():
    check_mutants("pirates", 3 if spieltisch.COMPILED else 1, stride=30)
