"""Tree search with a network's priors and values (PUCT), which collects its new positions into batches.

Each iteration deals the secrets anew and draws chance's moves, so the search and the network get only what
the seat knows. A visit counts as a loss until its value is in, which spreads a batch over the tree.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from spieltisch.core.choices import Choices
from spieltisch.core.errors import Error, quoted
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.extras import requires_extra
from spieltisch.core.util.rng import Rng

with requires_extra("research", "A search with a network"):
    import numpy as np

NetworkFunction = Callable[[Any, Any], tuple[Any, Any]]
"""Takes observations and masks, with a row for each position. Returns priors by move id, or `None` for even
ones, and each observer's expected share of the win."""

# By how much rounding may take a value below 0 or above 1.
ROUNDING = 1e-4


class BadNetwork(Error, ValueError):
    """A network's answer has the wrong shape, or impossible numbers."""


class Node:
    """A decision with more than one move. Its arrays are in the order of `actions`."""

    def __init__(self, seat: int, actions: Sequence[int]) -> None:
        self.seat = seat
        self.actions = actions
        self.value = 0.0
        self.priors = np.full(len(actions), 1 / len(actions))
        self.visits = np.zeros(len(actions))
        self.totals = np.zeros(len(actions))
        # By the moves that lead to the next decision, and by its seat and legal moves, which secrets change.
        self.children: dict[tuple[object, ...], Node] = {}

    def most_promising(self, exploration: float) -> int:
        """The index of the move to visit next. An unvisited one is taken to be worth the position's value."""
        means = np.where(self.visits > 0, self.totals / np.maximum(self.visits, 1), self.value)
        bonus = exploration * math.sqrt(1 + self.visits.sum()) * self.priors / (1 + self.visits)
        return int((means + bonus).argmax())


Line = list[tuple[Node, int]]
"""The decisions of one iteration, each with the index of its move."""


@dataclass
class _Leaf:
    """A new position, with the iterations that wait for its value."""

    state: State
    lines: list[Line] = field(default_factory=list)


class NetworkSearch:
    def __init__(self, state: State, network: NetworkFunction, rng: Rng, exploration: float) -> None:
        self._state = state
        self._network = network
        self._rng = rng
        self._exploration = exploration
        self._observer = state.game.box.observer(state.game)
        self._choices = Choices()
        self.root = Node(state.actor, state.actions())
        self._evaluate({self.root: _Leaf(self._deal())})

    def run_batch(self, iterations: int) -> None:
        """Run so many iterations, with at most one call of the network."""
        leaves: dict[Node, _Leaf] = {}
        for _ in range(iterations):
            self._descend(leaves)
        if leaves:
            self._evaluate(leaves)

    def _deal(self) -> State:
        state = self._state.clone()
        state.redeal(state.actor, self._rng)
        return state

    def _descend(self, leaves: dict[Node, _Leaf]) -> None:
        """Go down to the end of the game, or to a position without a value, which joins `leaves`."""
        state, node = self._deal(), self.root
        line: Line = []
        while node not in leaves:
            at = node.most_promising(self._exploration)
            node.visits[at] += 1
            line.append((node, at))
            made, legal = self._play_to_next_decision(state, node.actions[at])
            if state.actor == OVER:
                winners = state.winners
                _back_up(line, [(seat in winners) / len(winners) for seat in range(state.game.players)])
                return
            key = (made, state.actor, legal)
            if key not in node.children:
                node.children[key] = Node(state.actor, legal)
                leaves[node.children[key]] = _Leaf(state)
            node = node.children[key]
        leaves[node].lines.append(line)

    def _play_to_next_decision(self, state: State, action: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Make the move, and chance's and forced ones after it. Returns them all, and the next legal ones."""
        made = []
        while True:
            state.step(action)
            made.append(action)
            if state.actor == CHANCE:
                action = state.random_action(self._rng, self._choices)
            elif len(legal := state.actions()) == 1:
                action = legal[0]
            else:
                return tuple(made), tuple(legal)

    def _evaluate(self, leaves: dict[Node, _Leaf]) -> None:
        game = self._state.game
        observations = np.empty((len(leaves), self._observer.size), np.float32)
        masks = np.zeros((len(leaves), game.action_count), np.int8)
        for row, (node, leaf) in enumerate(leaves.items()):
            observations[row] = memoryview(self._observer.observe(leaf.state, node.seat))
            masks[row, list(node.actions)] = 1
        priors, values = _checked_answer(self._network(observations, masks.copy()), masks)
        for row, (node, leaf) in enumerate(leaves.items()):
            legal = priors[row, list(node.actions)]
            if legal.any():
                node.priors = legal / legal.sum()
            node.value = float(values[row])
            shares = [(1 - node.value) / max(1, game.players - 1)] * game.players
            shares[node.seat] = node.value
            for line in leaf.lines:
                _back_up(line, shares)


def _back_up(line: Line, shares: Sequence[float]) -> None:
    for node, at in line:
        node.totals[at] += shares[node.seat]


def _checked_answer(answer: object, masks: Any) -> tuple[Any, Any]:
    """A network's priors and values as arrays of the right shapes. Raises `BadNetwork`."""
    if not (isinstance(answer, tuple | list) and len(answer) == 2):
        raise BadNetwork(f"A network returns the pair (priors, values), not {quoted(answer)}.")
    priors = _as_array("priors", masks if answer[0] is None else answer[0], masks.shape)
    values = _as_array("values", answer[1], (len(masks),), (len(masks), 1)).ravel()
    legal = priors[masks == 1]
    if (wrong := legal[~np.isfinite(legal) | (legal < 0)]).size:
        raise BadNetwork(
            f"The network gave a legal move the prior {wrong[0]:g}. Priors are 0 or more: apply softmax."
        )
    if (wrong := values[~(abs(values - 0.5) <= 0.5 + ROUNDING)]).size:
        raise BadNetwork(f"The network gave the value {wrong[0]:g}. A value is a share of the win, 0 to 1.")
    return priors, values


def _as_array(name: str, given: object, *shapes: tuple[int, ...]) -> Any:
    try:
        array = np.asarray(given, np.float64)
    except (TypeError, ValueError, RuntimeError) as failure:
        raise BadNetwork(f"The network's {name} are no array of numbers: {failure}") from None
    if array.shape not in shapes:
        raise BadNetwork(f"The network's {name} have the shape {array.shape}. This batch needs {shapes[0]}.")
    return array
