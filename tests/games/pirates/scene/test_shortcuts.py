"""Clicks that make several moves: an alternative with its piece, a die with its use, and a burial."""

import re

import pytest

import spieltisch
from spieltisch.games.pirates import BOX
from spieltisch.lab.clicks import clicks_in
from tests.games.pirates.drawings import draw
from tests.games.pirates.positions import RED, arriving, attacking, pirate, position, raiding, roll

GAME = spieltisch.load("pirates", players=2)
FORT = "palisade"


def drawn(state, pick=""):
    drawing = draw(state, state.actor, pick=pick)
    return drawing.front, {click.moves for click in clicks_in(drawing) if click.moves}


def after(first, state):
    """What the shortcuts that begin with this move go on to do."""
    return {moves[1:] for moves in drawn(state)[1] if moves[0] == first and moves[1:]}


def at_a_fort(location, red=None, table=GAME, cards=None):
    """Red is to take the action of this Location, or to attack its fort."""
    state = arriving(location, red, table=table, cards=cards or {}, forts={FORT: "1a"})
    state.play("skip")
    return state


def with_action(effects):
    """A game in which Nassau has this action."""
    pack = BOX.builtin_data()
    pack["locations"]["nassau"]["actions"] = effects
    return BOX.load({"players": 2}, pack)


def spending(*purchases):
    return {tuple(f"spend {option}" for option in purchase.split()) for purchase in purchases}


def test_the_spaces_in_reach_are_offered_beside_the_alternatives():
    assert drawn(position(table=GAME, do="(raid 0 or explore 2)")) == (
        "track",
        {("do raid 0",), ("do explore 2",), ("do explore 2", "explore 1"), ("do explore 2", "explore 2")},
    )


def test_a_shortcut_leads_through_a_locations_action_and_its_choice():
    spaces = {("act", "do explore 2", f"explore {space}") for space in (1, 2)}
    effects = {("act", "do raid 0"), ("act", "do explore 2")}
    assert drawn(at_a_fort("nassau")) == ("track", {("act",), (f"attack {FORT}",), *effects, *spaces})


def test_the_effects_of_an_action_lie_beside_it_and_say_if_they_are_only_the_first():
    either, both = (at_a_fort(location, pirate(gold=1)) for location in ("tortuga", "cartagena"))
    assert after("act", either) == {("do raid 0",), ("do bury 2",)}
    assert after("act", both) == {("do raid 1",), ("do bury 1",)}
    assert [draw(state, RED).stage.count('aria-label="First: ') for state in (either, both)] == [0, 2]


def test_a_shortcut_leads_past_an_alternative_that_cannot_be_carried_out():
    state = at_a_fort("nassau", table=with_action([{"either": [[{"bury": 1}], [{"explore": 2}]]}]))
    assert after("act", state) == {("do explore 2", "explore 1"), ("do explore 2", "explore 2")}


def test_no_shortcut_leads_past_a_roll():
    assert drawn(at_a_fort("trinidad")) == ("choice", {("act",), (f"attack {FORT}",)})


@pytest.mark.parametrize(("doubloons", "shortcuts"), [(6, {("act", "buy 5a")}), (5, set())])
def test_a_card_is_bought_at_once_with_the_doubloons_that_the_action_gives(doubloons, shortcuts):
    """The Purser costs 5, and Havana asks 3 more and gives 2."""
    state = at_a_fort("havana", pirate(doubloons=doubloons), cards={"5a": "purser"})
    assert drawn(state) == ("chart" if shortcuts else "choice", {("act",), (f"attack {FORT}",), *shortcuts})


def test_a_card_that_is_bought_at_once_can_be_paid_with_rum():
    state = at_a_fort("havana", pirate(commander="dabora-des", rum=1), cards={"5a": "purser"})
    (button,) = draw(state, RED).buttons
    assert ("act", "buy 5a with rum") in drawn(state, button.pick)[1]


@pytest.mark.parametrize(
    ("other", "pane", "shortcuts"),
    [
        ("raid", "chart", {("do residence 0", "build 5a")}),
        ("explore", "track", {("do explore 2", "explore 1"), ("do explore 2", "explore 2")}),
    ],
)
def test_a_residence_is_offered_beside_the_alternatives_unless_the_track_is(other, pane, shortcuts):
    table = with_action([{"either": [[{"residence": 0}], [{other: 2}]]}])
    effect = f"(residence 0 or {other} 2)"
    state = position(pirate(doubloons=14), table=table, cards={"5a": "dune-villa"}, do=effect)
    assert drawn(state) == (pane, {("do residence 0",), (f"do {other} 2",), *shortcuts})


@pytest.mark.parametrize(
    ("swords", "purchases"),
    [
        (1, ["points"]),
        (2, ["points", "doubloons"]),
        (4, ["points doubloons"]),
        (5, ["treasure", "points doubloons"]),
        (6, ["points treasure", "points doubloons"]),
    ],
)
def test_a_die_has_a_shortcut_for_each_way_to_spend_its_swords(swords, purchases):
    """The options cost 1, 2 and 5 swords."""
    assert after("die pearl", raiding(pirate(), 3, 3, swords, table=GAME)) == spending(*purchases)


def test_a_die_with_many_ways_to_spend_its_swords_has_a_shortcut_for_each_option():
    """With further options for 2 and 3 swords, 5 swords are 5, 3 + 2 twice, 3 + 1, and 2 + 2 + 1."""
    state = raiding(pirate(owns="mermaid boarding-plank"), 5, 1, 1, table=GAME)
    assert after("die gold", state) == spending(
        "points", "doubloons", "treasure", "mermaid", "boarding-plank"
    )


def test_a_raids_shortcut_stops_at_a_treasure_and_says_that_swords_are_left():
    pack = BOX.builtin_data()
    pack["raid_options"]["doubloons"]["gives"] = [{"treasure": 1, "kind": "pearl"}]
    pack["raid_options"]["treasure"]["swords"] = 3
    state = raiding(pirate(), 6, 1, 1, table=BOX.load({"players": 2}, pack))
    assert after("die gold", state) == spending("points doubloons", "points treasure")
    assert words(state, "raid-gold-1-then-1").endswith("The swords left can buy more.")
    assert "swords left" not in words(state, "raid-pearl-1-then-1")


def words(state, shortcut):
    return re.search(f'id="pi-choice-{shortcut}"[^>]* aria-label="([^"]*)"', draw(state, RED).stage)[1]


def test_a_raids_shortcut_names_the_dies_treasure_and_adds_up_the_rest():
    state = raiding(pirate(owns="mermaid"), 4, 6, 1, table=GAME)
    assert re.search("4 swords.* 2 points and 5 doubloons", words(state, "raid-gold-1-then-1"))
    assert re.search("6 swords.* 1 emerald", words(state, "raid-emerald-1-then-1"))


def test_a_die_that_beats_the_fort_has_a_shortcut_for_each_scroll_of_its_colour():
    """Seraphina's second scroll takes the white die, and so does the second on Victor's back."""
    red = pirate(commander="sour-seraphina", cannon=9)
    state = position(red, table=GAME, do="attack 0", cards={"5a": "havana"}, forts={FORT: "5a"})
    state.play(f"attack {FORT}")
    roll(state, 1, 1, 1)
    assert after("die pearl", state) == {("activate 2",), ("activate 4",)}


@pytest.mark.parametrize(
    ("doubloons", "points", "means"),
    [(10, 6, ["doubloons", "points"]), (9, 6, ["points"]), (10, 5, ["doubloons"]), (5, 3, [])],
)
def test_a_die_that_falls_short_has_a_shortcut_for_each_bribe_that_is_enough(doubloons, points, means):
    state = attacking(pirate(doubloons=doubloons), "fort-8", 6, 1, 1, die=None, scores=[points, 0])
    assert after("die gold", state) == {(f"bribe {each}",) * 2 for each in means}
    assert not after("die pearl", state)


@pytest.mark.parametrize(
    ("covers", "source"),
    [
        ({"coins": "gold", "purse": "gold"}, "purse"),
        ({"purse": "gold", "keepsake": "gold"}, "keepsake"),
        ({"coins": "gold", "keepsake": "pearl"}, "coins"),
    ],
)
def test_a_burial_space_takes_the_treasure_that_frees_the_best_bonus_space(covers, source):
    state = position(pirate(gold=3, pearl=1, covers=covers), table=GAME, do="bury 1")
    drawing = draw(state, RED)
    assert drawing.targets["pi-burial-gold-1"].moves == (f"fetch {source}", "bury gold-1")
    assert f'data-preview="pi-hideout-{source}"' in drawing.stage
    assert {(move,) for move in state.moves()} <= drawn(state)[1]


def test_a_burial_space_for_any_treasure_asks_which_kind_it_is_to_be():
    state = position(pirate(owns="poseidon", gold=1, pearl=1), table=GAME, do="bury 1")
    assert "pi-burial-poseidon-points" not in draw(state, RED).targets
