"""M11: treasure, the hideout and burial."""

import pytest

from tests.games.pirates.positions import BLUE, has, is_to_sail, pirate, position, seen
from tests.support.play import offered, play

pytestmark = pytest.mark.engine


def test_m11_a_treasure_comes_from_its_island():
    state = position(do="treasure 1 pearl")
    assert (has(state, "pearl"), state.view(None)["islands"]) == (1, {"gold": 4, "emerald": 4, "pearl": 3})


def test_m11_or_from_the_supply_if_that_is_empty():
    state = position(do="treasure 1 pearl", islands={"gold": 4, "emerald": 4, "pearl": 0})
    assert (has(state, "pearl"), state.view(None)["islands"]["pearl"]) == (1, 0)


def test_m11_it_may_cover_a_free_bonus_space():
    state = position(pirate(gold=1, covers={"fame": "gold"}), do="treasure 1 pearl")
    assert set(state.moves()) == {"stow coins", "skip"}
    play(state, "stow coins")
    assert (has(state, "doubloon"), seen(state)["covers"]) == (12, {"coins": "pearl", "fame": "gold"})


def test_m11_with_all_spaces_covered_it_is_still_gained():
    state = position(pirate(gold=2, covers={"fame": "gold", "coins": "gold"}), do="treasure 1 gold")
    assert has(state, "gold") == 3
    assert is_to_sail(state, BLUE)


def test_m11_burial_needs_a_free_space_of_the_kind_and_the_treasure_stays_yours():
    state = position(pirate(gold=2, buried_gold=1, buried=["gold-2"]), do="bury 1")
    play(state, "fetch loose gold")
    assert state.moves() == ["bury gold-1"]
    play(state, "bury gold-1")
    assert has(state, "doubloon", "gold", "buried-gold") == (13, 2, 2)


def test_m11_a_treasure_without_a_free_space_cannot_be_buried():
    state = position(pirate(emerald=2, pearl=1, buried_emerald=1, buried=["emerald-1"]), do="bury 1")
    assert state.moves() == ["fetch loose pearl"]


def test_m11_a_buried_treasure_is_not_buried_again():
    assert is_to_sail(position(pirate(gold=1, buried_gold=1, buried=["gold-2"]), do="bury 1"), BLUE)


def test_m11_a_space_is_free_again_once_its_treasure_leaves_and_pays_again():
    state = position(pirate(pearl=1, covers={"fame": "pearl"}), do="(bury 1 and treasure 1 gold)")
    play(state, "do bury 1", "fetch fame", "bury pearl-1")
    assert offered(state, "stow") == {"coins", "fame"}
    play(state, "stow fame")
    assert has(state, "points") == 2
