"""The coach's reasons, on positions of the tests' pack whose facts follow from the rules."""

import pytest

from spieltisch.core.scene import seat_view
from tests.games.pirates.plain_pack import BOX, game
from tests.games.pirates.positions import RED, attacking, dealt, pirate, position, raiding, roll

NAMES = ("Ada", "Ben")
COACH = BOX.coach()


def explain(state, moves, language="en"):
    return COACH.explain(state, moves.split(", "), NAMES, language)


def test_a_purchase_names_its_price_and_its_printed_points():
    explanation = explain(position(cards={"1a": "cook"}), "sail 1a, buy 1a")
    assert explanation.reason == "Buys “Test” for 4 doubloons, which brings 2 points in the final scoring."
    assert explanation.steps == ("Sail to “Test”.", "Buy “Test”.")
    assert explanation.marks[0] == "pi-place-1a"


def test_a_purchase_is_explained_in_german():
    explanation = explain(position(cards={"1a": "cook"}), "sail 1a, buy 1a", "de")
    assert explanation.reason == "Kauft „Test“ für 4 Dublonen; das bringt 2 Siegpunkte in der Schlusswertung."
    assert explanation.steps == ("Segle zur Karte „Test“.", "Kaufe „Test“.")


@pytest.mark.parametrize(
    ("card", "goods"),
    [
        ("pensioner", "3 points of income and 2 doubloons of income"),
        ("lucky-blade", "1 lasting sword and 1 more re-roll"),
        ("purser", "a new raid option"),
    ],
)
def test_a_card_is_told_by_what_it_does(card, goods):
    assert explain(position(cards={"1a": card}), "sail 1a, buy 1a").reason.endswith(f"brings {goods}.")


def test_a_toll_and_the_cash():
    explanation = explain(position(pirate(), pirate("1a"), cards={"1a": "cook"}), "sail 1a, cash")
    assert explanation.reason == "Pays a toll of 1 doubloon and takes 5 doubloons at “Test”."


def test_a_raid_counts_its_treasure_at_the_islands_value_and_the_quest_that_it_fulfils():
    # The island is left with 3 cubes, which makes 3 points, and the quest gives 2 for one gold.
    state = raiding(pirate(quests="errand-1"), 5, 1, 1)
    assert explain(state, "die gold, spend treasure, skip").reason.endswith(
        "brings 1 gold and 5 points in the final scoring, and fulfils the quest “Test”."
    )


def test_a_rivals_secret_quest_changes_nothing():
    explanations = set()
    for quest in ("errand-1", "pairs"):
        state = position(pirate(), pirate(quests=quest, gold=1), do="raid 0")
        roll(state, 5, 1, 1)
        explanations.add(explain(state, "die gold, spend treasure, skip"))
    assert len(explanations) == 1


def test_a_re_roll_names_what_it_gives_up_and_its_chance():
    # A treasure takes 5 swords: 1 - (4/6)^3 is 70%.
    explanation = explain(raiding(pirate(), 1, 3, 2), "reroll")
    assert explanation.reason == (
        "Rolls again rather than keep a highest die of 3. "
        "Next is the roll for a raid (chance of a treasure: 70%)."
    )
    assert explanation.marks == ("pi-tray-raid",)


@pytest.mark.parametrize(
    ("doubloons", "chance"),
    [(0, "67%"), (5, "67%, and up to 91% with bribes")],
)
def test_an_attack_has_its_chance(doubloons, chance):
    # With one re-roll, a 6 comes with 1 - (5/6)^6, and a 5 or 6 with 1 - (4/6)^6.
    state = position(pirate(doubloons=doubloons), do="attack 0", cards={"5a": "quay"}, forts={"fort-6": "5a"})
    explanation = explain(state, "attack fort-6")
    assert explanation.reason == (
        "Attacks the fort “Test”. Next is the roll against “Test”, a fort worth 4 points; "
        f"the chance of beating it is {chance}."
    )
    assert "pi-fort-fort-6" in explanation.marks


def test_what_a_turn_brings_before_an_attack_is_not_put_down_to_the_attack():
    state = position(do="(attack 0 and explore 1)", cards={"5a": "quay"}, forts={"fort-6": "5a"})
    actions, roll = explain(state, "do explore 1, explore 1, attack fort-6").reason.split(". ")
    assert actions.startswith("Explores to space 1, which brings")
    assert roll.startswith("Next is the roll against “Test”, a fort worth 4 points;")


def test_bribes_are_summed():
    explanation = explain(attacking(pirate(), "fort-6", 4, 1, 1), "bribe doubloons, bribe doubloons")
    assert explanation.reason.startswith("Bribes the guards with 10 doubloons and beats the fort “Test”")
    assert "4 points now" in explanation.reason
    assert explanation.steps == ("Bribe with doubloons (2 times).",)


def test_a_river_is_worth_4_at_the_end():
    explanation = explain(position(do="explore 3"), "explore 3")
    assert (
        explanation.reason
        == "Explores across a river, which brings 3 points now and 4 points in the final scoring."
    )
    assert explanation.marks == ("pi-space-3",)


def test_the_income_after_maracaibo_is_not_claimed_for_the_turn():
    state = position(pirate("gulf", owns="pensioner"), table=game(commanders=False))
    assert explain(state, "sail maracaibo, upgrade plank").reason == (
        "Reaches Maracaibo and upgrades the ship, which brings 6 points now. "
        "The round ends with this turn, and the income stands at 6 doubloons and 3 points."
    )


def test_the_choice_of_a_commander_names_both_boards():
    state = dealt(game(), until="command", boards=["victor-vile", "gemma-grimm"])
    assert explain(state, "command gemma-grimm").reason == (
        "Takes the power of Gemma Grimm and turns the board of Victor Vile over for its scrolls."
    )


def test_there_is_no_way_to_an_illegal_move():
    assert COACH.pick_towards(seat_view(position(), RED, NAMES), ["buy 1a with rum"]) is None
