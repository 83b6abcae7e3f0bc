"""What the coach says of a turn in a drawn position. The numbers follow from the rules."""

import pytest

import spieltisch
from spieltisch.core.scene import seat_view
from tests.games.topoum.positions import BOX, RED, custom_game, position
from tests.support.play import play

COACH = BOX.coach()
NAMES = ("Ada", "Ben")
# Ben is so far ahead in every category that one card changes no majority.
BEHIND = {"played": [{}, {"bayonet": 2, "march": 2, "dig": 2, "medal": 2}]}


def explain(state, *moves, language="en"):
    return COACH.explain(state.clone(), moves, NAMES, language)


def trailing_position(drawing, **settings):
    return position(drawing, **BEHIND | settings)


def test_an_entering_mole_scores_its_line():
    state, moves = trailing_position("R r ."), ("enter E4", "play march", "skip")
    english, german = explain(state, *moves), explain(state, *moves, language="de")
    assert english.reason == ("Scores a sight line of 3 points and brings in a mole.")
    assert english.steps == (
        "Bring in a mole just to the left of the middle.",
        "Play March from the hand: do without its effect.",
    )
    assert english.marks == ("tp-hex-E4", "tp-hand-march-0")
    assert german.reason == "Wertet eine Sichtlinie für 3 Siegpunkte und setzt einen Maulwurf ein."
    assert german.steps[0] == "Setze gleich links von der Mitte einen Maulwurf ein."


def test_what_a_turn_costs_comes_after_what_it_brings():
    state = trailing_position("R . B")
    said = explain(state, "step E1 E2", "take 5", "at E3", "at E3")
    assert said.reason == (
        "Removes one of Ben’s moles and moves on with Bayonet. "
        "Pays 3 points for Bayonet and scores no sight line."
    )
    assert said.steps == (
        "Move Ada’s mole one step to the right.",
        "Play Bayonet from the row (\N{MINUS SIGN}3): "
        "remove the mole just to the right, move onto that tile.",
    )


def test_stepping_into_a_rivals_line_breaks_it():
    state = trailing_position("D: R\nE: B b . B")
    assert explain(state, "step D1 E2", "turn").reason == (
        "Breaks Ben’s sight line of 3 points and costs Ben a base. Scores no sight line and plays no card."
    )


def test_a_tower_in_the_line_scores_each_level():
    state = trailing_position("R r R!", hand=["watchtower", "medal"])
    assert explain(state, "play watchtower", "at E2").reason == (
        "Has a sight line of 3 points so far and raises a tower to 2 levels."
    )


def test_shortening_the_line_of_this_turn_is_a_drawback():
    state = trailing_position("R r . R!")
    assert explain(state, "turn", "step E1 E2", "play march", "skip").reason == (
        "Scores a sight line of 1 point. Gives up 2 points of this turn’s lines."
    )


def test_the_reporters_line_counts_as_a_line():
    state = trailing_position("R! r . .", hand=["war-reporter", "medal"])
    assert explain(state, "play war-reporter", "at E4").reason == "Earns 3 points with War Reporter."


def test_a_burst_that_hits_a_friend_says_so():
    state = trailing_position("D: - R\nE: . R! B", hand=["burst", "medal"])
    assert explain(state, "play burst", "at E3").reason == (
        "Removes one of Ben’s moles. Loses a mole and scores no sight line."
    )


def test_a_card_can_win_a_majority_and_complete_a_set():
    played = [{"bayonet": 1, "march": 1, "dig": 1}, {}]
    reason = explain(position("r R! r", played=played), "play medal", "use").reason
    assert "Earns 2 points with Medal" in reason
    assert "takes the lead in Special cards" in reason
    assert "completes a set of cards worth 3 points" in reason


def test_a_ransom_is_told_with_its_price():
    said = explain(position("R . B", captives=[[0, 0], [1, 0]]), "ransom 1")
    assert said.reason == "Buys back a prisoner for 2 points."
    assert (said.steps, said.marks) == (("Buy a mole back from Ben.",), ("tp-prison-1",))


def test_a_pass_says_why():
    assert explain(position("R R R R - B"), "pass").reason == "Has no mole that can enter or move."


def test_the_founding_looks_ahead_to_the_first_line():
    state = spieltisch.load("topoum", deck="first-game").start()
    assert explain(state, "base E4").reason == "Lays a base in a straight run of 2 tiles."
    play(state, "base E4", "base D5", "base C5")
    assert explain(state, "base E3").reason == (
        "Places the first mole and prepares a sight line of 3 points for the next mole."
    )


def test_only_the_second_base_gets_a_mole():
    state = spieltisch.load("topoum", deck="first-game").start()
    assert explain(state, "base E4").steps == ("Lay a base just to the left of the middle.",)
    play(state, "base E4")
    first, second = explain(state, "base E6", "base E7").steps
    assert first == "Lay a base just to the right of the middle."
    assert second == "Lay a base 2 hexes to the right of the middle, and put Ben’s first mole on it."


@pytest.mark.parametrize(
    ("start", "called"),
    [("E1", "leftmost mole"), ("E3", "second mole from the left"), ("E7", "rightmost mole")],
)
def test_moles_are_told_apart_by_where_they_stand(start, called):
    step = f"step {start} E{int(start[1]) + 1}"
    assert explain(position("R . R . R . R ."), step).steps == (
        f"Move Ada’s {called} one step to the right.",
    )


def test_a_mole_that_slides_is_marked_where_it_stops():
    assert explain(position("R * .", options={"farmer": True}), "step E1 E2").marks == (
        "tp-hex-E3",
        "tp-hex-E1",
    )


def test_an_owners_card_is_told_by_its_effects():
    game = custom_game({"mine": custom_game().pack["types"]["psychological-warfare"]["effects"]})
    state = trailing_position("B R! B", game=game, hand=["mine", "medal"])
    assert explain(state, "play mine", "use").reason.startswith("Costs Ben 2 points with Medal")


def test_the_rivals_hand_changes_no_word():
    hands = [[["march", "medal"], hand] for hand in (["march", "dig"], ["sniper", "sniper"])]
    one, other = (
        explain(position("R . B", hands=each), "step E1 E2", "play march", "at E1") for each in hands
    )
    assert one == other


def test_there_is_no_way_to_an_illegal_move():
    assert COACH.pick_towards(seat_view(position("R . B"), RED, NAMES), ["step E3 E2"]) is None
