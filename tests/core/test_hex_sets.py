"""Sets of hexes, against Python's own sets, up to the largest board."""

import random

import pytest

from spieltisch.core.util import hex_sets
from spieltisch.core.util.hex_sets import members, set_of
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.pack.schema import LONGEST_SIDE

HEXES = range(LONGEST_SIDE * (LONGEST_SIDE + 1) // 2)


def test_each_hex_alone():
    for site in HEXES:
        alone = hex_sets.only(site)
        assert hex_sets.first(alone) == site
        assert hex_sets.is_empty(hex_sets.without_first(alone))
        assert [each for each in HEXES if hex_sets.holds(alone, each)] == [site]


@pytest.mark.parametrize("size", [0, 1, 3, 30, 200])
def test_operations_agree_with_pythons_sets(size):
    rng = random.Random(size)
    for _ in range(20):
        one, other = set(rng.sample(HEXES, size)), set(rng.sample(HEXES, 40))
        pair = set_of(one), set_of(other)
        assert list(members(hex_sets.union(*pair))) == sorted(one | other)
        assert list(members(hex_sets.common(*pair))) == sorted(one & other)
        assert list(members(hex_sets.without(*pair))) == sorted(one - other)
        assert list(members(hex_sets.differences(*pair))) == sorted(one ^ other)
        assert hex_sets.overlap(*pair) == bool(one & other)
        assert hex_sets.size_of(pair[0]) == size
        assert [hex_sets.nth(pair[0], index) for index in range(size)] == sorted(one)


def test_a_table_changes_only_the_set_that_is_named():
    table = hex_sets.set_table([[3], [], [200]])
    for site in HEXES:
        hex_sets.add_hex(table, 1, site)
    for site in HEXES[1:-1]:
        hex_sets.remove_hex(table, 1, site)
    assert [list(members(hex_sets.set_at(table, at))) for at in range(3)] == [[3], [0, HEXES[-1]], [200]]


def test_an_edge_of_the_largest_board_is_joined_up_to_a_gap():
    board = Board([["m"] * (row + 1) for row in range(LONGEST_SIDE)], [], 0)
    edge = [row * (row + 1) // 2 for row in range(LONGEST_SIDE)]
    within = set_of(edge[:2] + edge[3:])
    assert list(members(hex_sets.joined(board.links, edge[-1], within))) == edge[3:]
    assert list(hex_sets.nearest_first(board.touching, edge[-1], within)) == edge[:2:-1]
