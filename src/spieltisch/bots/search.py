"""The search of `medium` and `hard`: best-first through the rest of the turn, guided by the game's
evaluation.

Expanding a decision evaluates each of its moves, and those values are the priors that steer the search. A
decision is worth its best move. A roll or draw within the turn is worth the mean of samples, each from a
fresh deal of the secrets. The search starts from such a deal too, so it uses only what its seat knows.
"""

from __future__ import annotations

import math
import time
from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.choices import Choices
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.rng import Rng

# In points: how far the evaluation may be off, and what a win is worth beyond its lead.
EVALUATION_ERROR: Final = 2.0
WIN_BONUS: Final = 10.0
# At a roll or draw, the evaluation's own guess counts as so many samples.
GUESS_WEIGHT: Final = 6.0
MOST_SAMPLES: Final = 200
# A decision is obvious once its best move has kept this lead for so many iterations.
OBVIOUS_LEAD: Final = 5.0
OBVIOUS_AFTER: Final = 256
# Each iteration keeps a state, so this bounds the memory of a search.
MOST_ITERATIONS: Final = 25_000
NO_MOVE: Final = -1


@final
class Node:
    def __init__(self, action: i64, guess: float, settled: bool) -> None:
        self.action: Final = action
        self.guess: Final = guess
        self.value = guess
        # Whether the search below this node is complete.
        self.settled = settled
        self.visits: i64 = 0
        # `Search.open` fills in these two.
        self.state: State | None = None
        self.children: list[Node] | None = None


@final
class Search:
    def __init__(
        self,
        state: State,
        evaluation: Evaluation,
        rng: Rng,
        noise: float = 0.0,
        win: float = WIN_BONUS,
        *,
        haze: float | None = None,
    ) -> None:
        self.seat: Final = state.actor
        self.evaluation: Final = evaluation
        self.rng: Final = rng
        # Each evaluation is off by up to this many points, which makes a weaker opponent.
        self.noise: Final[float] = noise if haze is None else haze
        # The bonus for a win. With 0, every value is in the game's own points.
        self.win: Final = win
        self.choices: Final = Choices()
        self.root: Final = Node(NO_MOVE, 0.0, False)
        guess = state.clone()
        guess.redeal(self.seat, rng)
        self.open(self.root, guess)

    @property
    def haze(self) -> float:
        """The earlier name of `noise`. The constructor also still takes it as a keyword."""
        return self.noise

    def run(self, deadline: float, iterations: i64) -> None:
        """Search until the turn is worked out, the choice is obvious, or time or iterations are up."""
        for done in range(1, min(iterations, i64(MOST_ITERATIONS))):
            if self.root.settled or time.perf_counter() > deadline:
                return
            if done % OBVIOUS_AFTER == 0 and self.is_obvious():
                return
            self.visit(self.root)

    def moves(self) -> list[Node]:
        """The first moves, best first."""
        return sorted(self.root.children or [], key=lambda node: -node.value)

    def best(self) -> Node:
        return best_child(self.root)

    def is_obvious(self) -> bool:
        moves = self.moves()
        return len(moves) < 2 or moves[0].value - moves[1].value > OBVIOUS_LEAD

    def judged(self, action: i64, state: State) -> Node:
        """Evaluate the position after a move, and return a new leaf for it."""
        value = self.evaluation.lead(state, self.seat)
        if state.actor == OVER:
            return Node(action, value + self.win * outcome(state, self.seat), True)
        if self.noise:
            value += self.noise * (float(self.rng.below(2001)) / 1000.0 - 1.0)
        return Node(action, value, not self.goes_on(state))

    def goes_on(self, state: State) -> bool:
        """Whether the seat's turn continues after the move that was just made."""
        return not state.between_turns() if state.actor == CHANCE else state.actor == self.seat

    def open(self, node: Node, state: State) -> None:
        """Expand a leaf: evaluate each move of a decision, or take a first sample of chance."""
        children: list[Node] = []
        node.state, node.children, node.visits = state, children, 1
        if state.actor == CHANCE:
            self.visit(node)
            return
        self.choices.clear()
        state.legal(self.choices)
        for at in range(self.choices.count):
            after = state.clone()
            after.step(self.choices.ids[at])
            children.append(self.judged(self.choices.ids[at], after))
        back_up_best_value(node, children)

    def visit(self, node: Node) -> None:
        state, children = node.state, node.children
        assert state is not None
        assert children is not None
        node.visits += 1
        if state.actor == CHANCE:
            self.sample(node, state, children)
            return
        child = most_promising(node, children)
        if child.state is None:
            after = state.clone()
            after.step(child.action)
            self.open(child, after)
        elif child is not node:
            # Hints search below a node directly, and may have settled all its children.
            self.visit(child)
        back_up_best_value(node, children)

    def sample(self, node: Node, state: State, samples: list[Node]) -> None:
        """Mostly look deeper into an earlier sample, and now and then draw a new one."""
        count: i64 = len(samples)
        old = samples[self.rng.below(count)] if count * count >= 3 * node.visits else None
        if old is not None and not old.settled:
            self.visit(old)
        else:
            after = state.clone()
            after.redeal(self.seat, self.rng)
            while after.actor == CHANCE and not after.between_turns():
                after.step(after.random_action(self.rng, self.choices))
            new = self.judged(NO_MOVE, after)
            if not new.settled:
                self.open(new, after)
            samples.append(new)
        total = GUESS_WEIGHT * node.guess
        for each in samples:
            total += each.value
        node.value = total / (GUESS_WEIGHT + float(len(samples)))
        node.settled = len(samples) >= MOST_SAMPLES


def most_promising(node: Node, children: list[Node]) -> Node:
    """The unsettled child with the highest upper confidence bound, or `node` if there is none."""
    exploration = EVALUATION_ERROR * math.sqrt(math.log(float(node.visits)))
    best, best_bound = node, -math.inf
    for child in children:
        if not child.settled:
            bound = child.value + exploration / math.sqrt(float(child.visits + 1))
            if bound > best_bound:
                best, best_bound = child, bound
    return best


def best_child(node: Node) -> Node:
    best = node
    for child in node.children or []:
        if best is node or child.value > best.value:
            best = child
    return best


def back_up_best_value(node: Node, children: list[Node]) -> None:
    """Give a decision the value of its best move. It is settled once all its moves are."""
    node.value, node.settled = -math.inf, True
    for child in children:
        node.value = max(node.value, child.value)
        node.settled = node.settled and child.settled


def outcome(state: State, seat: i64) -> float:
    """1 for a win, 0 for a shared one and -1 for a loss."""
    result = 1.0
    for rival in range(len(state.points)):
        if rival != seat and state.rank(rival) >= state.rank(seat):
            result = min(result, -1.0 if state.rank(rival) > state.rank(seat) else 0.0)
    return result
