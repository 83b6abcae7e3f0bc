"""T6 with the option `turn_back`, in the rules, at the table and in the coach."""

import pytest

import spieltisch
from spieltisch.adapters import openspiel, pettingzoo
from spieltisch.games.topoum import BOX
from tests.games.topoum.drawings import SCENE, page_of
from tests.games.topoum.positions import BLUE, RED, field_of, position

NAMES = ("Ada", "Ben")


def on_tile(owners, drawing="R!", turn_back=True):
    return position(drawing, tiles={"E1": owners}, options={"turn_back": turn_back})


@pytest.mark.parametrize(
    ("drawing", "owners", "turn_back", "turned"),
    [
        ("R!", [RED], True, "Rr"),
        ("R!", [BLUE], True, "Rb"),
        ("R.2!", [RED, BLUE], True, "Rb2"),
        ("R!", [None], True, "R"),
        ("Rb!", [BLUE], True, "R"),
        ("R!", [RED], False, "R"),
    ],
)
def test_t6_with_the_option_a_neutral_tile_turns_back_to_its_owners_colour(
    drawing, owners, turn_back, turned
):
    state = on_tile(owners, drawing, turn_back)
    state.play("turn")
    assert field_of(state) == {"E1": turned}


def test_it_is_off_by_default_and_the_adapters_take_it():
    assert spieltisch.load("topoum").options["turn_back"] is False
    for wrapped in pettingzoo.env("topoum", turn_back=True), openspiel.load("topoum", turn_back=True):
        assert wrapped.game.options["turn_back"] is True


def test_the_table_offers_it_and_says_whose_base_it_makes():
    page = page_of(on_tile([RED]))
    assert page.button("Turn the tile").moves == ("turn",)
    assert "back into one of their own bases" in page.button("Turn the tile").tip
    assert "Turned over, it is a base of Ada." in page.drawing.stage
    for state in on_tile([None]), on_tile([RED], turn_back=False):
        assert not [each for each in page_of(state).drawing.buttons if each.label == "Turn the tile"]


def test_the_coach_says_who_gains_the_base():
    own, rivals = (BOX.coach().explain(on_tile([seat]), ["turn"], NAMES, "en") for seat in (RED, BLUE))
    assert "back into a base" in own.steps[0]
    assert "adds a base" in own.reason.lower()
    assert "gives ben a base" in rivals.reason.lower()


def test_the_rules_page_follows_the_option():
    off, on = (SCENE.rules_for(spieltisch.load("topoum", turn_back=each), "en") for each in (False, True))
    assert ("a neutral tile stays so" in off, "a neutral tile stays so" in on) == (True, False)
