"""V12 and V14 after a Neighbour, in the rules, at the table, in the coach and for the bots.

The rulebook asks that the balloon just placed, which set off the launch, goes up, and beyond that only for
those that the points need. After a Neighbour, two balloons have just been placed.
"""

import pytest

import spieltisch
from spieltisch import BadPosition, IllegalMove
from spieltisch.core.scene import seat_view
from spieltisch.games.havalandi import BOX
from spieltisch.lab.clicks import next_click
from tests.games.havalandi.drawings import NAMES, SCENE, draw
from tests.games.havalandi.positions import RED, at, position, state_after


def after_neighbour(others="G3", neighbour="F4", rules=2):
    """Red has placed G4, on gravel, and the Neighbour. F4 and I5 are gravel, and G3, G5, H5 and E4 meadow."""
    state = position(game=spieltisch.load("havalandi", rules=rules), roll_to=7, more=at(RED, others))
    return state_after(state, ["place G4", f"neighbour {neighbour}"])


def launches(state):
    """Every set of balloons that some moves send up, with its points."""
    found = {}
    for move in state.moves() if state.actor == RED else ():
        after = state.clone()
        events = [event for event in after.narrate(move) if event.kind == "launch"]
        found |= {" ".join(event.facts["sites"]): event.points for event in events} | launches(after)
    return found


def test_the_ordinary_balloon_may_go_up_while_the_neighbour_stays():
    assert launches(after_neighbour()) == {"G3 G4": 4, "F4 G3 G4": 4}


def test_in_revision_1_the_fleet_must_hold_the_neighbour():
    assert launches(after_neighbour(rules=1)) == {"F4 G3 G4": 4}


def test_a_fleet_holds_either_new_balloon_or_both_but_never_neither():
    assert set(launches(after_neighbour("G5"))) == {"F4 G5", "G4 G5", "F4 G4 G5"}
    assert set(launches(after_neighbour("H5 I5"))) == {"G4 H5", "G4 H5 I5", "F4 G4 H5", "F4 G4 H5 I5"}


def test_a_neighbour_left_behind_neither_goes_up_nor_joins_others():
    # E4 is joined to G4 only by the Neighbour.
    state = state_after(after_neighbour("G3 E4"), ["leave neighbour"])
    assert launches(state) == {"G3 G4": 4}
    assert state.game.position(state.dump()).moves() == state.moves()


def test_the_neighbour_cannot_be_left_if_the_fleet_needs_it():
    with pytest.raises(IllegalMove, match="a fleet that does without it"):
        after_neighbour("E4").play("leave neighbour")


@pytest.mark.parametrize(
    "change",
    [
        {"placed_first": "G3"},
        {"placed_first": "F4"},
        {"just_placed": "G4"},
        {"just_placed": "G4", "phase": "lift", "lifted": ["G4", "F4"]},
        {"just_placed": None, "phase": "roll"},
    ],
)
def test_a_position_with_an_impossible_first_balloon_is_refused(change):
    state = after_neighbour()
    with pytest.raises(BadPosition):
        state.game.position(state.dump() | change)


def test_a_position_of_revision_1_loads_under_revision_2_but_not_the_reverse():
    first, second = after_neighbour(rules=1), after_neighbour()
    assert second.game.position(first.dump()).moves() == first.moves()
    with pytest.raises(BadPosition, match="revision"):
        first.game.position(second.dump())


def test_the_table_proposes_the_smallest_fleet_even_without_the_neighbour():
    assert draw(after_neighbour()).buttons[0].moves == ("leave neighbour", "lift G3", "launch")
    assert draw(after_neighbour(rules=1)).buttons[0].moves == ("launch all",)


def test_at_the_table_either_new_balloon_can_be_left_out_but_not_both():
    state = after_neighbour("G5")
    drawing = draw(state)
    assert drawing.buttons[0].moves == ("lift G5", "launch")
    assert "hv-hex-F4" not in drawing.targets
    assert "one of your two new balloons" in drawing.stage
    for site in ("G4", "F4"):
        drawing = draw(state, drawing.targets[f"hv-hex-{site}"].pick)
    assert drawing.buttons[0].moves == ("leave neighbour", "lift G5", "launch")
    assert "hv-hex-G4" not in drawing.targets


@pytest.mark.parametrize("rest", [["lift G5", "launch"], ["launch all"]])
def test_the_coach_explains_it_and_leads_to_it(rest):
    state, moves, pick = after_neighbour("G5"), ["leave neighbour", *rest], ""
    steps = BOX.coach().explain(state.clone(), moves, NAMES[:2], "en").steps
    assert steps == (
        "Leave the Neighbour on the ground.",
        "Launch 2 of the 3 joined balloons (not row 6, place 4).",
    )
    for _ in ("add G4", "leave out F4"):
        pick = next_click(
            BOX.coach(), seat_view(state, RED, NAMES[:2], pick=pick), draw(state, pick), moves
        ).pick
    assert state_after(state, draw(state, pick).buttons[0].moves).dump() == state_after(state, moves).dump()


def test_the_search_finds_the_fleet_without_the_neighbour():
    hints = spieltisch.hint(after_neighbour(), iterations=200)
    assert any(hint.moves[0] == "leave neighbour" for hint in hints)


def test_the_rules_page_tells_the_games_own_revision():
    first, second = (SCENE.rules_for(spieltisch.load("havalandi", rules=rules), "en") for rules in (1, 2))
    assert ("must include the Neighbour" in first, "only one of the two" in first) == (True, False)
    assert ("must include the Neighbour" in second, "only one of the two" in second) == (False, True)
