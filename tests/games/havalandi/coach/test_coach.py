"""The coach's reasons, on positions whose facts follow from the rules. Side A is in the built-in pack."""

import pytest

from spieltisch.games.havalandi import BOX
from tests.games.havalandi.positions import BLUE, RED, at, position

NAMES = ("Ada", "Ben")
# These score nothing in any position here but the ones that are about them.
QUIET_CARDS = ["bridge", "pavilions"]


def explain(
    moves, red="", blue="", *, roll_to, cards=QUIET_CARDS, more=(), language="en", first="", **fields
):
    laid = [*at(RED, red), *at(BLUE, blue), *more]
    state = position(more=laid, roll_to=roll_to, cards=cards, **fields)
    if first:
        state.play(first)
    return BOX.coach().explain(state, moves.split(", "), NAMES, language)


def test_a_group_and_a_pavilion_are_told_with_their_points():
    explanation = explain("place L7, stay", "I6 J7 K7", roll_to=6)
    assert explanation.reason.startswith(
        "Makes a group of 4 in the meadow (+4) and reaches a new pavilion (+3)."
    )
    assert explanation.steps == ("Place a balloon in the meadow (row 12, place 7).",)
    assert explanation.marks == ("hv-hex-L7",)


def test_the_same_in_german():
    explanation = explain("place L7, stay", "I6 J7 K7", roll_to=6, language="de")
    assert explanation.reason.startswith(
        "Bildet eine 4er-Gruppe im Wiesenfeld (+4) und erreicht einen neuen Pavillon"
    )
    assert explanation.steps == ("Platziere einen Ballon im Wiesenfeld (Reihe 12, Platz 7).",)


@pytest.mark.parametrize(
    ("red", "blue", "reason"),
    [
        # The meadows beside J7 are I6, K7 and K8. K7 adds L7 and L8.
        ("", "", "Starts out in the meadow with 3 free sites to build on."),
        ("K7", "", "Forms a pair in the meadow with 4 free sites for a third balloon."),
        ("", "I6 K7 K8", "Takes a site where Ben could make a group of 4."),
    ],
)
def test_a_turn_without_points_has_a_reason(red, blue, reason):
    assert explain("place J7, stay", red, blue, roll_to=6).reason == reason


def test_a_launch_to_come_counts_the_regions_on_both_sides():
    # Gravel on J6 would join the meadow on the left with the meadow and the tulips on the right.
    explanation = explain("place I7, stay", "J5 J7", roll_to=6)
    assert "repares a launch for 12 points with one more balloon" in explanation.reason


def test_a_launch_passed_up_is_named_with_the_better_one_that_it_leaves():
    explanation = explain("place J7, stay", "J6", roll_to=6)
    assert explanation.reason == (
        "Passes up a launch for 4 points and prepares a launch for 8 points with one more balloon."
    )
    assert explanation.steps[-1] == "Do not launch."


def test_part_of_a_fleet_is_told_from_the_whole():
    part = explain("place J7, lift J6, launch", "J5 J6", roll_to=6)
    assert part.reason.startswith("Launches 2 balloons (+4 of a possible 8) and keeps one grounded.")
    assert part.steps[-1] == "Launch 2 of the 3 joined balloons (not row 10, place 5)."
    assert part.marks == ("hv-hex-J7", "hv-hex-J6")
    whole = explain("place J7, launch all", "J5 J6", roll_to=6)
    assert whole.reason.startswith("Launches 3 balloons (+8)")
    assert whole.steps[-1] == "Launch the whole fleet of 3."


def test_gravel_that_stays_grounded_is_named():
    explanation = explain("place J7, lift J6, launch", "J6 K6", roll_to=6)
    assert "keeps one grounded on the gravel" in explanation.reason


def test_a_rival_loses_a_launch():
    assert (
        "akes a site where Ben could launch for 8" in explain("place J7, stay", "", "J5 J6", roll_to=6).reason
    )


def test_a_rival_without_balloons_loses_nothing():
    assert "Ben" not in explain("place J7, stay", "", "J5 J6", roll_to=6, left=[20, 0]).reason


def test_the_last_site_at_a_pavilion():
    explanation = explain("place M1", "L1 L2 M3", roll_to=0, cards=["fleet", "gravel"])
    assert "leaves Ben no free site at a pavilion" in explanation.reason


def test_the_pavilion_bonus_near_and_reached():
    five = "C1 E5 G2 I8 M3"
    assert "ets within 1 pavilion of the bonus of 7" in explain("place L7, stay", five, roll_to=6).reason
    reached = explain("place L7, stay", f"{five} M13", roll_to=6).reason
    assert "earns the bonus for all turquoise pavilions (+7)" in reached


@pytest.mark.parametrize(
    ("card", "moves", "red", "blue", "clause"),
    [
        ("majority", "place J7, launch all", "J6", "", "goes from 0 to 8 on the end card “Full sky”"),
        ("gravel", "place J7, launch all", "J6 K6", "", "goes from 0 to 2 on the end card “Over the path”"),
        ("solitude", "place J7, stay", "", "K8", "cuts Ben from 1 to 0 on the end card “Solitude”"),
        ("edge", "place G7, stay", "", "", "would count for the end card “On the edge” once launched"),
        ("pavilions", "wind C3", "B2", "", "joins 2 of the 4 pavilions for “Pavilion tour”"),
    ],
)
def test_the_open_end_cards(card, moves, red, blue, clause):
    other = "fleet" if card == "pavilions" else "pavilions"
    explanation = explain(moves, red, blue, roll_to=6, cards=[card, other])
    assert clause[1:] in explanation.reason


@pytest.mark.parametrize(
    ("moves", "special", "first_mark"),
    [("wind K2", "Wind", "K2"), ("share J7", "Share", "J7"), ("place K7, neighbour K8", "Neighbour", "K8")],
)
def test_a_special_balloon_is_named_and_marked(moves, special, first_mark):
    explanation = explain(moves, "", "J7", roll_to=6)
    assert explanation.reason.startswith(f"Spends {special}")
    assert explanation.marks[0] == f"hv-hex-{first_mark}"
    assert f"hv-special-{special.lower()}-0" in explanation.marks


def test_the_rest_of_a_turn_claims_no_points_from_before_it():
    explanation = explain("stay", "I6 K7", roll_to=6, first="place J7")
    assert explanation.reason.startswith("Leaves Neighbour unspent")
    assert "+" not in explanation.reason
    assert explanation.marks == ("hv-hex-J7",)


def test_the_last_balloon_prepares_nothing():
    explanation = explain("place J7, stay", "K7", roll_to=6, left=[1, 1])
    assert explanation.reason == "Places the last ordinary balloon in the meadow."
