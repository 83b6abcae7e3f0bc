"""`easy`: take the most points that the rest of this turn surely brings."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.state import State
from spieltisch.core.util.rng import Rng

# Positions looked at below each first move. Whole turns of one or two decisions always fit.
POSITIONS: Final = 250


def greediest(state: State, rng: Rng) -> int:
    """The move that starts the best run of own decisions. Among equals it picks at random."""
    seat = state.actor
    guess = state.clone()
    guess.redeal(seat, rng)
    best: list[int] = []
    best_run = (0, 0, 0)
    for action in state.actions():
        after = guess.clone()
        after.step(action)
        run = best_run_from(after, seat)
        if not best or run > best_run:
            best, best_run = [action], run
        elif run == best_run:
            best.append(action)
    return best[rng.below(len(best))]


def best_run_from(start: State, seat: i64) -> tuple[int, int, int]:
    """The best merit before chance or another seat moves."""
    best = merit(start, seat, 0)
    level = [start]
    depth = looked = 0
    while level and looked < POSITIONS:
        depth += 1
        following: list[State] = []
        for state in level:
            if state.actor != seat or looked >= POSITIONS:
                continue
            for action in state.actions():
                after = state.clone()
                after.step(action)
                following.append(after)
                looked += 1
                best = max(best, merit(after, seat, depth))
        level = following
    return best


def merit(state: State, seat: i64, decisions: int) -> tuple[int, int, int]:
    """Points first; then the game's own tie-breaks, so that nothing is spent in vain; then brevity."""
    return (int(state.standing(seat)), int(state.rank(seat)), -decisions)
