"""The fleet behind the first launch button."""

import random
import time
from itertools import combinations

import pytest

import spieltisch
from spieltisch.core.util.hex_sets import (
    set_of,
)
from spieltisch.games.havalandi.pack.content import Board, joined_within
from spieltisch.games.havalandi.rules.fleets import fleet_points, is_fleet
from spieltisch.games.havalandi.scene.smallest_fleet import smallest_fleet


def board_for(kind: str, rng: random.Random) -> Board:
    """A speckled board has far more sides and regions than a built-in one, which is the hard case."""
    if kind == "speckled":
        return Board([rng.choices("gggmts", k=row + 1) for row in range(13)], [], 0)
    return spieltisch.load("havalandi", side=kind).board


def random_fleet(board: Board, size: int, rng: random.Random) -> list[int]:
    """In the order of growth, so that its first balloons are joined to each other."""
    while True:
        fleet = [rng.choice(list(board.sites))]
        while len(fleet) < size:
            fleet.append(
                rng.choice([near for at in fleet for near in board.touching[at] if near not in fleet])
            )
        if is_fleet(board, set_of(fleet)):
            return fleet


def scores_in_full(board: Board, chosen: list[int], whole: list[int]) -> bool:
    return (
        is_fleet(board, set_of(chosen))
        and fleet_points(board, set_of(chosen)) == fleet_points(board, set_of(whole))
        and len(joined_within(board.touching, chosen, chosen[0])) == len(chosen)
    )


@pytest.mark.parametrize("kind", ["A", "B", "speckled"])
def test_no_smaller_fleet_scores_as_much(kind):
    rng = random.Random(kind)
    for _ in range(40):
        board = board_for(kind, rng)
        whole = random_fleet(board, rng.randint(3, 10), rng)
        lifted = rng.choice([1, 1, 2, 3])
        fixed, free = whole[:lifted], whole[lifted:]
        fewest = next(
            lifted + size
            for size in range(len(free) + 1)
            if any(scores_in_full(board, [*fixed, *more], whole) for more in combinations(free, size))
        )
        found = smallest_fleet(board, whole, fixed)
        assert set(fixed) <= found <= set(whole)
        assert scores_in_full(board, list(found), whole)
        assert len(found) == fewest


@pytest.mark.parametrize("kind", ["A", "B", "speckled"])
def test_it_stays_fast_with_all_23_balloons(kind):
    rng = random.Random(kind)
    for _ in range(40):
        board = board_for(kind, rng)
        whole = random_fleet(board, 23, rng)
        start = time.process_time()
        found = smallest_fleet(board, whole, [rng.choice(whole)])
        assert time.process_time() - start < 0.5
        assert scores_in_full(board, list(found), whole)
