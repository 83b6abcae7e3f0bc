"""The bot `easy`, which takes the most points that the rest of its turn is sure to bring."""

from typing import Final

from mypy_extensions import i64

from spieltisch.core.state import State
from spieltisch.core.util.rng import Rng

# Positions looked at below each first move. Whole turns of one or two decisions always fit.
MOST_POSITIONS: Final = 250


def greedy_action(state: State, rng: Rng) -> int:
    """The first move of the best sequence of the actor's own decisions. Ties are broken at random."""
    seat = state.actor
    resample = state.clone()
    resample.redeal(seat, rng)
    best: list[int] = []
    best_score = (0, 0, 0)
    for action in state.actions():
        after = resample.clone()
        after.step(action)
        score = best_reachable_score(after, seat)
        if not best or score > best_score:
            best, best_score = [action], score
        elif score == best_score:
            best.append(action)
    return best[rng.below(len(best))]


def best_reachable_score(start: State, seat: i64) -> tuple[int, int, int]:
    """The best `greedy_score` that the seat can reach before chance or another seat moves."""
    best = greedy_score(start, seat, 0)
    level = [start]
    depth = visited = 0
    while level and visited < MOST_POSITIONS:
        depth += 1
        following: list[State] = []
        for state in level:
            if state.actor != seat or visited >= MOST_POSITIONS:
                continue
            for action in state.actions():
                after = state.clone()
                after.step(action)
                following.append(after)
                visited += 1
                best = max(best, greedy_score(after, seat, depth))
        level = following
    return best


def greedy_score(state: State, seat: i64, decisions: int) -> tuple[int, int, int]:
    """A sort key: points, then the game's tie-breaks (so that nothing is wasted), then fewer decisions."""
    return (int(state.standing(seat)), int(state.rank(seat)), -decisions)
