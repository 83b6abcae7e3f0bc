"""Monte Carlo tree search over information sets with random playouts, for a game without an evaluation.

Each iteration deals the secrets anew, so the search uses only what its seat knows. A node stands for the
moves that lead to it, chance's among them, and each seat in the tree plays for itself.
"""

from __future__ import annotations

import math
import time
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.rng import Rng

EXPLORATION: Final = 0.35
# A lead of this many points is worth about three quarters of a win.
LEAD_SCALE: Final = 12.0
WIN_WEIGHT: Final = 0.2
MOST_NODES: Final = 1_000_000
NO_NODE: Final = -1


def search_with_playouts(state: State, rng: Rng, seconds: float, iterations: i64) -> int:
    """Search until the time or the iterations are used up, and return the most visited move."""
    tree = Tree(state, rng)
    deadline = time.perf_counter() + seconds
    for done in range(iterations):
        tree.iterate()
        if done % 16 == 0 and time.perf_counter() > deadline:
            break
    return tree.best_action()


def playout_value(state: State, seat: i64) -> float:
    """A finished game's value for a seat, from 0 to 1. The lead counts too: it is less noisy than the win."""
    rival: i64 = 1 if seat == 0 else 0
    if len(state.points) == 1:
        return 0.5 + 0.5 * math.tanh(float(state.points[seat]) / (10 * LEAD_SCALE))
    for other in range(len(state.points)):
        if other != seat and state.rank(other) > state.rank(rival):
            rival = other
    edge = state.rank(seat) - state.rank(rival)
    win = 1.0 if edge > 0 else 0.5 if edge == 0 else 0.0
    lead = float(state.points[seat] - state.points[rival])
    return WIN_WEIGHT * win + (1 - WIN_WEIGHT) / (1 + math.exp(max(-50.0, min(50.0, -lead / LEAD_SCALE))))


@final
class Tree:
    """The search tree. Nodes are indexes into flat arrays, and node 0 is the root."""

    def __init__(self, root: State, rng: Rng) -> None:
        self.root: Final = root
        self.rng: Final = rng
        self.choices: Final = Choices()
        self.action = vec[i64]([0])
        self.first_child = vec[i64]([NO_NODE])
        self.next_sibling = vec[i64]([NO_NODE])
        self.visits = vec[i64]([0])
        # How often the node's move was legal when its parent was visited.
        self.offered = vec[i64]([0])
        self.total = vec[float]([0.0])
        # By move id, the child of the node at hand. All NO_NODE between uses.
        self.child_for: Final = vec[i64]([NO_NODE] * root.game.action_count)

    def iterate(self) -> None:
        state = self.root.clone()
        state.redeal(state.actor, self.rng)
        path = vec[i64]()
        movers = vec[i64]()
        node: i64 = 0
        while state.actor != OVER and len(self.action) < MOST_NODES:
            mover = state.actor
            node = self.outcome(node, state) if mover == CHANCE else self.selected(node, state)
            state.step(self.action[node])
            if mover != CHANCE:
                path = append(path, node)
                movers = append(movers, mover)
                if self.visits[node] == 0:
                    break
        state.play_out(self.rng, self.choices)
        for at in range(len(path)):
            self.visits[path[at]] += 1
            self.total[path[at]] += playout_value(state, movers[at])

    def outcome(self, node: i64, state: State) -> i64:
        """Draw one of chance's moves, and return its child node."""
        action = state.random_action(self.rng, self.choices)
        child = self.first_child[node]
        while child != NO_NODE and self.action[child] != action:
            child = self.next_sibling[child]
        return child if child != NO_NODE else self.grown(node, action)

    def selected(self, node: i64, state: State) -> i64:
        """Select a child: an untried move if there is one, or else the best by upper confidence bound."""
        choices = self.choices
        choices.clear()
        state.legal(choices)
        self.index_children(node, True)
        best: i64 = NO_NODE
        best_bound = -1.0
        untried: i64 = 0
        untried_action: i64 = 0
        for at in range(choices.count):
            child = self.child_for[choices.ids[at]]
            if child == NO_NODE or self.visits[child] == 0:
                untried += 1
                if self.rng.below(untried) == 0:
                    untried_action = choices.ids[at]
                continue
            self.offered[child] += 1
            visits = float(self.visits[child])
            uncertainty = math.sqrt(math.log(float(self.offered[child])) / visits)
            bound = self.total[child] / visits + EXPLORATION * uncertainty
            if bound > best_bound:
                best, best_bound = child, bound
        self.index_children(node, False)
        return self.grown(node, untried_action) if untried else best

    def index_children(self, node: i64, present: bool) -> None:
        child = self.first_child[node]
        while child != NO_NODE:
            self.child_for[self.action[child]] = child if present else NO_NODE
            child = self.next_sibling[child]

    def grown(self, parent: i64, action: i64) -> i64:
        """Add a child for this move, and return it."""
        child = len(self.action)
        self.action = append(self.action, action)
        self.first_child = append(self.first_child, NO_NODE)
        self.next_sibling = append(self.next_sibling, self.first_child[parent])
        self.visits = append(self.visits, 0)
        self.offered = append(self.offered, 1)
        self.total = append(self.total, 0.0)
        self.first_child[parent] = child
        return child

    def best_action(self) -> i64:
        best = child = self.first_child[0]
        while child != NO_NODE:
            if (self.visits[child], self.total[child]) > (self.visits[best], self.total[best]):
                best = child
            child = self.next_sibling[child]
        return self.action[best]
