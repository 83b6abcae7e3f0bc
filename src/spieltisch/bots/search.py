"""The search of `medium` and `hard`: best-first through the rest of the turn, guided by the game's
evaluation.

Expanding a decision evaluates each of its moves, and those values are the priors that steer the search. A
decision is worth its best move. A roll or draw within the turn is worth the mean of its outcomes, each worked
out to the end of the turn in a fresh deal of the secrets. The search starts from such a deal too, so it uses
only what its seat knows.
"""

from __future__ import annotations

import math
import time
from typing import Final, final

from mypy_extensions import i64

from spieltisch.bots.outcomes import MOST_OUTCOMES, Outcomes, is_chance_within_turn, turn_goes_on
from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.choices import Choices
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.rng import Rng

# In points: how far the evaluation may be off, and what a win is worth beyond its lead.
EVALUATION_ERROR: Final = 2.0
WIN_BONUS: Final = 10.0
# A roll or draw starts with so many of its outcomes. The evaluation's own guess counts as `GUESS_WEIGHT`
# more, which shrinks to nothing as the rest come in.
FEWEST_SAMPLES: Final = 3
GUESS_WEIGHT: Final = 2.0
MOST_SAMPLES: Final = MOST_OUTCOMES
# In points: of two moves that are worth the same, the one without a roll is better by this much.
ROLL_COST: Final = 0.01
# Working out a line opens about so many positions at most, and looks into so many rolls in a row.
LONGEST_LINE: Final = 30
MOST_NESTED_ROLLS: Final = 2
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
        # At a roll or draw. The children are then the outcomes so far.
        self.outcomes: Outcomes | None = None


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
        quick: bool = False,
    ) -> None:
        self.seat: Final = state.actor
        self.evaluation: Final = evaluation
        self.rng: Final = rng
        # Each evaluation is off by up to this many points, which makes a weaker opponent.
        self.noise: Final[float] = noise if haze is None else haze
        # The bonus for a win. With 0, every value is in the game's own points.
        self.win: Final = win
        # A quick search considers only likely moves, and keeps the evaluation's guess at a roll or draw.
        self.quick: Final = quick
        # The positions opened so far, and the rolls that lead to the one at hand.
        self.iterations: i64 = 0
        self.nested_rolls: i64 = 0
        # While a line is being worked out: the iteration at which that stops. Otherwise 0.
        self.line_end: i64 = 0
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
        limit = min(iterations, i64(MOST_ITERATIONS))
        check_at = self.iterations + OBVIOUS_AFTER
        while self.iterations < limit and not self.root.settled and time.perf_counter() <= deadline:
            if self.iterations >= check_at:
                if self.is_obvious():
                    break
                check_at += OBVIOUS_AFTER
            self.visit(self.root)
        if not self.quick and (iterations > 1 or self.is_about_to_roll()):
            self.work_out(self.root)

    def is_about_to_roll(self) -> bool:
        """Whether the best move so far leads straight to a roll or draw within the turn."""
        state = self.root.state
        return state is not None and is_chance_within_turn(after_move(state, self.best().action))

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
        if state.actor == CHANCE and (self.quick or self.nested_rolls >= MOST_NESTED_ROLLS):
            return Node(action, value, True)
        return Node(action, value, not self.goes_on(state))

    def goes_on(self, state: State) -> bool:
        """Whether the seat's turn continues after the move that was just made."""
        return turn_goes_on(state, self.seat)

    def open(self, node: Node, state: State) -> None:
        """Expand a leaf: evaluate each move of a decision, or work out the first outcomes of chance."""
        children: list[Node] = []
        node.state, node.children, node.visits = state, children, 1
        self.iterations += 1
        if state.actor == CHANCE:
            node.outcomes = outcomes = Outcomes(state, self.rng, self.choices)
            for _ in range(min(outcomes.count, i64(FEWEST_SAMPLES))):
                self.sample(node, state, children)
            return
        self.choices.clear()
        if self.quick:
            self.evaluation.list_likely_moves(state, self.choices)
        else:
            state.legal(self.choices)
        for at in range(self.choices.count):
            children.append(self.judged(self.choices.ids[at], after_move(state, self.choices.ids[at])))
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
            self.open(child, after_move(state, child.action))
        elif child is not node:
            # Hints search below a node directly, and may have settled all its children.
            self.visit(child)
        back_up_best_value(node, children)

    def work_out(self, node: Node) -> None:
        """Open the best line below a node until its value rests on the end of the turn, not on a guess."""
        outer_end = self.line_end
        end = self.line_end = outer_end or self.iterations + LONGEST_LINE
        while self.iterations < end and self.extend_best_line(node):
            pass
        self.line_end = outer_end
        if node is self.root and self.best().outcomes is not None:
            self.work_out_first_moves()

    def work_out_first_moves(self) -> None:
        """A roll's outcomes are worked out, so it must not win against mere guesses at the other moves."""
        state, children = self.root.state, self.root.children
        assert state is not None
        assert children is not None
        for child in children:
            if self.extend_line(state, child):
                self.work_out(child)
        back_up_best_value(self.root, children)

    def extend_best_line(self, node: Node) -> bool:
        """Open the leaf at the end of the best line. Returns whether there was one to open."""
        state, children = node.state, node.children
        if state is None or children is None or node.settled or node.outcomes is not None:
            return False
        extended = self.extend_line(state, best_child(node))
        back_up_best_value(node, children)
        return extended

    def extend_line(self, state: State, child: Node) -> bool:
        """The same for the best line through one of the moves in `state`."""
        if child.state is None and not child.settled:
            self.open(child, after_move(state, child.action))
            return True
        return self.extend_best_line(child)

    def sample(self, node: Node, state: State, samples: list[Node]) -> None:
        """Work out the next outcome of a roll or draw, or look deeper into an earlier one."""
        outcomes = node.outcomes
        assert outcomes is not None
        count: i64 = len(samples)
        self.nested_rolls += 1
        # While there are new outcomes, they take every other visit.
        is_new = count < outcomes.count and (count < FEWEST_SAMPLES or node.visits % 2 == 0)
        old = None if is_new else least_visited(samples)
        if old is not None:
            self.visit(old)
            self.work_out(old)
        elif count < outcomes.count:
            after = outcomes.next(self.seat)
            new = self.judged(NO_MOVE, after)
            samples.append(new)
            if new.settled:
                self.iterations += 1
            else:
                self.open(new, after)
                self.work_out(new)
        self.nested_rolls -= 1
        back_up_mean_value(node, samples, outcomes.count)


def after_move(state: State, action: i64) -> State:
    after = state.clone()
    after.step(action)
    return after


def least_visited(samples: list[Node]) -> Node | None:
    """Of those that are not settled."""
    least: Node | None = None
    for sample in samples:
        if not sample.settled and (least is None or sample.visits < least.visits):
            least = sample
    return least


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


def back_up_mean_value(node: Node, samples: list[Node], count: i64) -> None:
    """Give a roll or draw with `count` outcomes their mean, which is never above the best one so far."""
    weight = GUESS_WEIGHT * (1.0 - float(len(samples)) / float(count))
    total, best, node.settled = weight * node.guess, -math.inf, len(samples) >= count
    for sample in samples:
        total, best = total + sample.value, max(best, sample.value)
        node.settled = node.settled and sample.settled
    node.value = min(best, total / (weight + float(len(samples)))) - ROLL_COST


def outcome(state: State, seat: i64) -> float:
    """1 for a win, 0 for a shared one and -1 for a loss."""
    result = 1.0
    for rival in range(len(state.points)):
        if rival != seat and state.rank(rival) >= state.rank(seat):
            result = min(result, -1.0 if state.rank(rival) > state.rank(seat) else 0.0)
    return result
