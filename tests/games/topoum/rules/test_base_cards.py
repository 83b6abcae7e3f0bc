"""T23: the 22 house types."""

import pytest

from tests.games.topoum.positions import (
    RED,
    after_aiming,
    after_playing,
    event_points,
    field_of,
    parse_field,
    public_value,
    targets_of,
)
from tests.support.play import offered, play

pytestmark = pytest.mark.engine

FARMER = {"farmer": True}


@pytest.mark.parametrize(
    ("card", "drawing", "expected"),
    [
        ("bayonet", "D: N \n R R! B B", "E3"),
        ("sniper", "D: B \n R! . * B B", "E4"),
        ("sniper", "D: . B \n R! - B", ""),
        ("grenade", "D: - B \n R! B B B", "D2 E3"),
        ("dynamite", "D: * \n R! B .", "D1 E2"),
        ("mortar", "R! B * b b", "E3 E4"),
        ("prisoner-of-war", "R R! B B", "E3"),
        ("march", "B R! . .", "E3"),
        ("charge", "D: - . \n R! . b B .", "E2 E3"),
        ("charge", "R! . * . \n F: - \n G: .", "E2"),
        ("tunnel", "Rr! b . - r Br r2", "E5 E7"),
        ("leapfrog", ". . R! N . .", "E5"),
        ("leapfrog", "- B R! B B", ""),
        ("swap", "D: N \n R R! B B", "D1 E1 E3"),
        ("orders", "R! . B - R . - R", "E5"),
        ("dig", "R! .", "D1 F1"),
        ("trench", "C: . \n R! - - \n F: .", "E2"),
        ("reinforcements", "D: * \n B R! b .", "E3"),
        ("claim", "D: * B \n b R! . .", "E3"),
        ("outpost", "R! b . - - - - . r", "D8 F8"),
        ("red-cross", "R! B * b - .", "E4 E6"),
        ("sabotage", "D: . Bb \n r Rr! b b", "E1 E3"),
    ],
)
def test_a_cards_targets(card, drawing, expected):
    assert targets_of(card, drawing, options=FARMER) == set(expected.split())


@pytest.mark.parametrize(
    ("card", "before", "moves", "then"),
    [
        ("bayonet", "R! Bb", "at E2, at E2", ". Rb"),
        ("bayonet", "R! Bb", "at E2, skip", "R b"),
        ("sniper", "R! . . B", "at E4", "R . . ."),
        ("grenade", "R! - B", "at E3", "R - ."),
        ("dynamite", "R! Bb2 .", "at E2", "R - ."),
        ("dynamite", "R! R", "at E2", "R"),
        ("mortar", "R! B - b3", "at E4", "R B"),
        ("prisoner-of-war", "R! B", "at E2", "R ."),
        ("march", "R! b", "at E2", ". Rb"),
        ("march", "R! * .", "at E2", ". * R"),
        ("charge", "R! . . .", "at E4", ". . . R"),
        ("tunnel", "R! - - r", "at E4", ". - - Rr"),
        ("leapfrog", "R! B .", "at E3", ". B R"),
        ("leapfrog", "R! B * .", "at E3", ". B * R"),
        ("swap", "Rr! Bb", "at E2", "Br Rb"),
        ("orders", "R! - R .", "at E3, at E4", "R - . R"),
        ("dig", "R!", "at E2", "R r"),
        ("trench", "R!", "at E2, at E3", "R . ."),
        ("reinforcements", "R! b", "at E2", "R Rb"),
        ("claim", "R! .2", "at E2", "R r"),
        ("outpost", "R! - - r", "at E5", "R - - r r"),
        ("red-cross", "R! . - b", "at E4", "R . - Wb"),
        ("red-cross", "R! W - .", "at E4", "R . - W"),
        ("sabotage", "b R! r", "at E1, at E3", ". R ."),
        ("sabotage", "b R! r", "at E1, skip", ". R r"),
    ],
)
def test_a_cards_effect(card, before, moves, then):
    assert field_of(after_aiming(card, before, *moves.split(", "), options=FARMER)) == parse_field(then)


def test_a_trench_is_laid_whole_and_straight_from_your_own_supply():
    state = after_aiming("trench", "R!", "at E2")
    assert state.moves() == ["at E3"]
    state.play("at E3")
    assert public_value(state, "supply") == [14, 16]
    assert not targets_of("trench", "R!", supply=[1, 16])


def test_reinforcements_need_a_reserve():
    assert not targets_of("reinforcements", "R R R R! .")


def test_sabotage_stops_at_two():
    assert not offered(after_aiming("sabotage", "D: b \n b R! b", "at E1", "at E3"), "at")


def test_a_medal_counts_neighbouring_bases_of_yours():
    assert after_aiming("medal", "D: r3 Br \n b Rr! . r", "use").scores == [12, 10]


def test_a_periscope_looks_over_moles_but_not_over_a_gap():
    state = after_playing("periscope", "R - R! B N . R")
    assert event_points(play(state, "use", "end"), "line") == [3]


def test_a_periscope_serves_one_mole_for_one_turn():
    state = after_playing("periscope", "R! - R B R", options={"lines": "all"})
    assert event_points(play(state, "use"), "line") == []
    assert public_value(state, "field")["E1"]["marks"] == []


def test_dispatch_uses_a_row_card_which_stays_and_costs_nothing():
    row = ["dispatch", "march", "dig", "medal", "bayonet"]
    state = after_playing("dispatch", "R! B", row=row)
    assert offered(state, "copy") == set("2345")
    play(state, "copy 5", "at E2", "at E2")
    assert field_of(state) == parse_field(". R")
    assert (public_value(state, "row"), state.scores) == (row, [10, 10])
    assert public_value(state, "played")[RED] == {"dispatch": 1}


@pytest.mark.parametrize(
    ("card", "drawing", "victim"),
    [
        *(
            (card, "R! B W", "E2")
            for card in ("bayonet", "dynamite", "prisoner-of-war", "burst", "flamethrower")
        ),
        ("sniper", "R! . B W", "E3"),
        ("grenade", "R! . B W", "E3"),
        ("dynamite", "R! R W", "E2"),
        ("burst", "C: W \n D: R \n R! B", "E2"),
        ("burst", "D: W \n R! B", "E2"),
    ],
)
def test_the_red_cross_forbids_removing_a_mole_beside_it(card, drawing, victim):
    assert victim not in targets_of(card, drawing)
    assert victim in targets_of(card, drawing.replace("W", "."))


def test_the_red_cross_holds_against_a_dispatched_card():
    assert not offered(after_aiming("dispatch", "R! B W", "copy 1"), "at")


def test_the_red_cross_protects_neither_tiles_nor_itself_nor_against_a_push():
    assert targets_of("mortar", "R! . W") == {"E2"}
    assert field_of(after_aiming("dynamite", "R! W", "at E2")) == parse_field("R")
    assert targets_of("stumble", "D: W \n R! B .") == {"E2"}
