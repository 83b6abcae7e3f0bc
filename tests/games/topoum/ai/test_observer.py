"""An observation of Topoum holds what the seat's view holds, and no more."""

import pytest

import spieltisch
from tests.games.topoum.positions import BLUE, PACK, RED, YELLOW, after_playing, custom_game, position
from tests.support.observations import check_mutants, differing, named, observed, single_changes, told_apart
from tests.support.play import play

pytestmark = pytest.mark.engine

TYPES = list(PACK["types"])
LENGTHS = (5, 6, 7, 8, 9, 8, 7, 6, 5)
HEXES = [f"{row}{at + 1}" for row, length in zip("ABCDEFGHI", LENGTHS, strict=True) for at in range(length)]


def values_by_hex(plane, divisor=1):
    return named(plane, HEXES, divisor)


def test_the_field_is_drawn_in_planes():
    seen = observed(position("Rr b3 * N Wr B", options={"farmer": True}), RED)
    assert [values_by_hex(plane) for plane in seen["base"]] == [{"E1": 1, "E5": 1}, {"E2": 1}]
    assert values_by_hex(seen["neutral"]) == {"E3": 1, "E4": 1, "E6": 1}
    assert values_by_hex(seen["height"], 4) == {"E1": 1, "E2": 3, "E3": 1, "E4": 1, "E5": 1, "E6": 1}
    assert [values_by_hex(plane) for plane in seen["moles"]] == [{"E1": 1}, {"E6": 1}]
    assert [values_by_hex(plane) for plane in seen["visitors"]] == [{"E4": 1}, {"E5": 1}]
    assert (values_by_hex(seen["ice"]), list(seen["spare_ice"] * 4)) == ({"E3": 1}, [3])
    assert (list(seen["supply"] * 16), list(seen["bases"] * 16)) == ([14, 13], [2, 1])


def test_your_own_seat_comes_first():
    captives = [[0, 2, 0], [0, 0, 0], [0, 0, 0]]
    state = position("R By Y", options={"players": 3}, scores=[10, 20, 30], captives=captives)
    seen = observed(state, BLUE)
    assert [values_by_hex(plane) for plane in seen["moles"]] == [{"E2": 1}, {"E3": 1}, {"E1": 1}]
    assert values_by_hex(seen["base"][1]) == {"E2": 1}
    assert list(seen["scores"]) == pytest.approx([0.2, 0.3, 0.1])
    assert (list(seen["seat"]), list(seen["turn"])) == ([0, 1, 0], [0, 0, 1])
    assert (seen["captives"] * 4).tolist() == [[0, 0, 0], [0, 0, 0], [2, 0, 0]]
    assert list(seen["reserve"] * 4) == [1, 3, 3]


def test_a_tower_shows_its_owners_from_the_top():
    state = position("R b3 B", tiles={"E2": [None, RED, BLUE]})
    at = HEXES.index("E2")
    assert observed(state, RED)["tower"][0, at] == pytest.approx(1 / 5 + 0 / 25 + 4 / 125)
    assert observed(state, BLUE)["tower"][0, at] == pytest.approx(0 / 5 + 1 / 25 + 4 / 125)
    assert list(observed(state, RED)["tiles"][:, at] * 4) == [1, 1]


@pytest.mark.parametrize("level", range(19))
def test_each_level_of_the_tallest_tower_shows(level):
    def tower(swapped):
        owners = [None] * 20
        owners[level : level + 2] = [RED, BLUE][:: -1 if swapped else 1]
        return position("R . B", tiles={"E2": owners})

    assert differing(tower(False), tower(True), RED) == {"tower"}


def test_the_card_at_hand_shows_with_its_mole():
    seen = observed(after_playing("bayonet", ". R! B"), BLUE)
    assert (named(seen["card"], TYPES), values_by_hex(seen["active"])) == ({"bayonet": 1}, {"E2": 1})
    assert [values_by_hex(plane) for plane in seen["marks"]] == [{"E2": 1}, {"E2": 1}, {}]
    assert [named(row, TYPES, 5) for row in seen["played"]] == [{}, {"bayonet": 1}]
    assert list(seen["hand_sizes"] * 2) == [2, 1]
    # The only combat card is a majority, for 4 points.
    assert list(seen["card_points"]) == pytest.approx([0, 0.04])


def test_you_see_your_hand_and_the_row_and_can_count_the_rest():
    seen = observed(position("R . B", hand=["march", "march"]), RED)
    assert named(seen["hand"], TYPES, 2) == {"march": 2}
    assert [TYPES[place.argmax()] for place in seen["row"]] == ["bayonet", "march", "dig", "medal", "bayonet"]
    unseen = {"march": 2, "bayonet": 3, "dig": 4, "medal": 4, "sniper": 5, "charge": 5, "claim": 5}
    assert named(seen["unseen"], TYPES, 5) == unseen
    # 35 cards and Peace, less the row and two hands.
    assert seen["deck"][0] == pytest.approx(27 / 37)


def test_a_hand_shows_only_to_its_owner():
    one, other = (
        position("R . B", options={"players": 3}, hands=[["march", "medal"], hand, ["dig", "dig"]])
        for hand in (["march", "dig"], ["sniper", "claim"])
    )
    assert [differing(one, other, seat) for seat in (RED, BLUE, YELLOW)] == [set(), {"hand", "unseen"}, set()]


def test_a_drawn_card_shows_only_to_its_owner():
    one, other = (position("R . B", phase="draw", hands=[["march"], ["march", "dig"]]) for _ in range(2))
    play(one, "draw sniper")
    play(other, "draw claim")
    assert [differing(one, other, seat) for seat in (RED, BLUE)] == [{"hand", "unseen"}, set()]


def test_every_single_change_shows_just_if_it_shows_in_the_view():
    options = {"players": 3, "farmer": True, "truce": True}
    drawing = {"tiles": {"E4": [RED, None, BLUE]}, "options": options, "discarded": {"claim": 1}}
    # With pieces to spare, one more of them is a position too.
    state = position("* R . b3", supply=[9, 9, 9], reserve=[1, 1, 1], played=[{"dig": 1}, {}, {}], **drawing)
    data = state.dump()

    def words(key, value):
        choices = {"phase": ["more"], "marks": ["moved", "periscope"], "mole": [YELLOW, "brown", "white"]}
        return choices.get(key, ["E3" if key in ("active", "last_target") else "sniper"])

    shown = told_apart(state, single_changes(data, words), BLUE)
    assert shown >= {*data, *data["field"]["E1"]} - {"game"}


def test_a_pack_without_hands_is_observed():
    seen = observed(custom_game(numbers={"hand": 0}, deck="first-game").start(), RED)
    assert (seen["hand"].any(), list(seen["hand_sizes"]), seen["unseen"].sum()) == (False, [0, 0], 7)


def test_edited_packs_are_observed():
    check_mutants("topoum", 4 if spieltisch.COMPILED else 2, stride=20)
