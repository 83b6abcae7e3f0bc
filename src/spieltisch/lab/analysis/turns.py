"""Search for whole turns, up to the next roll or draw, and estimate what each is worth."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from spieltisch.bots.lookahead import Lookahead
from spieltisch.bots.search import MOST_ITERATIONS, WIN_BONUS, Node, Search, best_child
from spieltisch.core.ai.evaluation import Evaluation, Network, points_ahead
from spieltisch.core.choices import Choices
from spieltisch.core.events import Event
from spieltisch.core.state import State
from spieltisch.core.util.rng import Rng

# The share of a budget for the search from the first decision. The rest evens out the best first moves.
OPENING_SHARE = 0.6
FIRST_MOVES = 6
PLAYOUTS = 16


class BudgetClock:
    """Measures a budget with the function `seconds`, or else in iterations, which makes work repeatable."""

    def __init__(self, seconds: Callable[[], float] | None = None) -> None:
        self._seconds = seconds
        self.iterations = 0

    def now(self) -> float:
        return self._seconds() if self._seconds else self.iterations

    def share(self, deadline: float, part: float) -> float:
        """The deadline for a task that gets this fraction of the time left until `deadline`."""
        now = self.now()
        return now + (deadline - now) * part


class RandomPlayouts(Evaluation):
    """The evaluation for a game that has none: the mean lead over some random playouts."""

    def __init__(self) -> None:
        super().__init__(Network({"bias": [0, 0], "outer": [], "inner": []}))

    def lead(self, state: State, seat: int) -> float:
        return sum(points_ahead(end, seat) for end in random_final_states(state, seat)) / PLAYOUTS


def random_final_states(state: State, seat: int) -> Iterator[State]:
    rng = Rng(0)
    for _ in range(PLAYOUTS):
        end = state.clone()
        end.redeal(seat, rng)
        end.play_out(rng, Choices())
        yield end


def evaluation_for(state: State) -> Evaluation:
    return state.game.box.evaluation() or RandomPlayouts()


def interrupts_turn(events: Sequence[Event], players: int) -> bool:
    """Whether the actor must plan again: it learned a secret, an opponent run by the rules has moved, or a
    new turn has begun.
    """
    return any(
        (event.reveals and not event.own_secret) or event.seat >= players or event.starts_turn
        for event in events
    )


@dataclass(frozen=True)
class RatedTurn:
    """The moves of one turn, with the search's value for them."""

    actions: tuple[int, ...]
    value: float
    """The lead over its rivals' mean with which the seat can expect to end."""
    end: State
    """The position that it leaves, in the search's deal of the secrets."""

    @property
    def moves(self) -> list[str]:
        return [self.end.game.texts[action] for action in self.actions]


class TurnSearch:
    """Finds and rates the turns open to the actor, using only what the actor knows."""

    def __init__(
        self, state: State, evaluation: Evaluation, rng: Rng, clock: BudgetClock, win: float = WIN_BONUS
    ) -> None:
        self.seat = state.actor
        self._search = Search(state, evaluation, rng, win=win)
        self._clock = clock
        clock.iterations += 1
        assert self._search.root.state is not None
        self.start: State = self._search.root.state

    def best(self, most: int, deadline: float) -> list[RatedTurn]:
        """Up to `most` turns, best first, with different results and, if possible, different first moves."""
        search, clock = self._search, self._clock
        self._deepen(search.root, self.start, clock.share(deadline, OPENING_SHARE if most > 1 else 1))
        branches = self._branches()[: FIRST_MOVES if most > 1 else 1]
        turns = [
            self._complete_turn(before, node, clock.share(deadline, 1 / (len(branches) - at)))
            for at, (before, node) in enumerate(branches)
        ]
        distinct: list[RatedTurn] = []
        for turn in sorted(turns, key=lambda turn: (-turn.value, len(turn.actions))):
            if len(distinct) < most and not any(self._are_equivalent(turn, other) for other in distinct):
                distinct.append(turn)
        return distinct

    def judged(self, actions: Sequence[int], deadline: float) -> RatedTurn:
        """Rate a given turn. If it ends at a roll, the search samples what may follow."""
        end = self._state_after(actions)
        node = self._search.judged(actions[-1], end)
        self._deepen(node, end, deadline)
        return RatedTurn(tuple(actions), node.value, end)

    def trials(self, turns: Sequence[RatedTurn], deadline: float, most: int) -> list[list[float]]:
        """Play the turns one round further. Each row has a value for each turn, all under the same luck."""
        lookahead, clock = Lookahead(self._search), self._clock
        lasts = [(self._state_after(turn.actions[:-1]), Node(turn.actions[-1], 0.0, True)) for turn in turns]
        rows: list[list[float]] = []
        while len(rows) < most and clock.now() < deadline:
            seed, lookahead.iterations = lookahead.first_seed + len(rows), 0
            rows.append([lookahead.trial(before.clone(), last, seed) for before, last in lasts])
            clock.iterations += max(1, lookahead.iterations)
        return rows

    def _are_equivalent(self, one: RatedTurn, other: RatedTurn) -> bool:
        """Whether two turns leave the same position, or do the same in another order for the same value."""
        words = [sorted(" ".join(turn.moves).split()) for turn in (one, other)]
        if words[0] == words[1] and math.isclose(one.value, other.value):
            return True
        return one.end.view(self.seat) == other.end.view(self.seat)

    def _state_after(self, actions: Sequence[int]) -> State:
        state = self.start.clone()
        for action in actions:
            state.step(action)
        return state

    def _branches(self) -> list[tuple[tuple[int, ...], Node]]:
        """The ways to begin a turn, each as a node and the moves before it.

        All first moves come first, and then the alternatives along the best line.
        """
        branches: list[tuple[tuple[int, ...], Node]] = []
        before: tuple[int, ...] = ()
        node = self._search.root
        while node.children and node.state is not None and node.state.actor == self.seat:
            ranked = sorted(node.children, key=lambda child: -child.value)
            branches += [(before, child) for child in (ranked[1:] if before else ranked)]
            node = ranked[0]
            before += (node.action,)
        return branches

    def _complete_turn(self, before: tuple[int, ...], node: Node, deadline: float) -> RatedTurn:
        """The best line through a node, with the search carried on wherever it has not reached the end."""
        state = self.start.clone()
        actions: list[int] = []
        while True:
            action = before[len(actions)] if len(actions) < len(before) else node.action
            actions.append(action)
            interrupted = interrupts_turn(state.narrate(action), state.game.players)
            if len(actions) > len(before):
                self._deepen(node, state.clone(), deadline)
            if interrupted or state.actor != self.seat:
                return RatedTurn(tuple(actions), node.value, state)
            if len(actions) > len(before):
                node = best_child(node)

    def _deepen(self, node: Node, state: State, deadline: float) -> None:
        search, clock = self._search, self._clock
        if node.children is None and not node.settled:
            self._count(search.open, node, state)
        while not node.settled and search.iterations < MOST_ITERATIONS and clock.now() < deadline:
            self._count(search.visit, node)
        self._count(search.work_out, node)

    def _count(self, work: Callable[..., None], *arguments: object) -> None:
        """Do a piece of the search's work, and put its iterations on the clock."""
        before = self._search.iterations
        work(*arguments)
        self._clock.iterations += self._search.iterations - before
