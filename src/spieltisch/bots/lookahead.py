"""`hard` plays its best few turns on through the rivals' replies and its own next turns, with equal luck.

A trial measures how the evaluation moves once the turn is over. The mean of that corrects the search's value,
by more as the trials add up. Later trials go further ahead, and a turn that falls behind is dropped.
"""

from __future__ import annotations

import math
import time
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.bots.outcomes import turn_goes_on
from spieltisch.bots.search import Node, Search, after_move, best_child, outcome
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.rng import Rng

MOST_CANDIDATES: Final = 5
# In points: a move this far behind the best is not worth trying out.
CANDIDATE_MARGIN: Final = 3.0
# The search's own value counts as this many trials of the usual weight.
SEARCH_WEIGHT: Final = 7.0
MOST_TRIALS: Final = 4000
# From so many trials on, a candidate is dropped once it is so many standard errors behind the best.
FEWEST_TRIALS: Final = 4
DROPPING_ERRORS: Final = 2.5
# In points: the error that stays however many trials there are, since they stop before the game's end.
LASTING_ERROR: Final = 0.4
# Trials go one round ahead at first, and one more each time that their number has grown by this factor.
TRIALS_OF_ONE_ROUND: Final = 12
TRIALS_GROWTH: Final = 3
# The roots of primes. The multiples of each spread evenly from 0 to 1, and independently of the others'.
LUCK_STEPS: Final = vec[float](
    [math.sqrt(prime) for prime in range(2, 200) if all(prime % factor for factor in range(2, prime))]
)
# So many of these are set aside for each turn, so that one more draw in a turn changes no later turn's luck.
CHANCES_A_TURN: Final = 5


@final
class Lookahead:
    def __init__(self, search: Search) -> None:
        self.search: Final = search
        self.candidates: Final = candidate_moves(search)
        assert search.root.state is not None
        self.search_weight: Final[float] = search_weight_for(search.root.state)
        # For each candidate: the sum of its trials with the search's value, and the sum of the squares by
        # which they differed from the mean of all candidates.
        self.totals: Final = [self.search_weight * move.value for move in self.candidates]
        self.squares: Final = [0.0] * len(self.candidates)
        # The decisions played so far, which count as the search's iterations do.
        self.iterations: i64 = 0
        self.rounds: i64 = 1
        self.first_seed: Final[i64] = search.rng.below(1 << 20)

    def run(self, deadline: float, iterations: i64) -> None:
        """Play sets of trials until one candidate or no budget is left. An incomplete set is discarded."""
        start = self.search.root.state
        assert start is not None
        further_at: i64 = TRIALS_OF_ONE_ROUND
        for done in range(i64(MOST_TRIALS)):
            if len(self.candidates) < 2:
                return
            if done == further_at:
                self.rounds, further_at = self.rounds + 1, further_at * TRIALS_GROWTH
            gains: list[float] = []
            for move in self.candidates:
                if self.iterations >= iterations or time.perf_counter() > deadline:
                    return
                gains.append(self.gain(start.clone(), move, self.first_seed + done))
            mean = math.fsum(gains) / len(gains)
            for at, gain in enumerate(gains):
                self.totals[at] += self.candidates[at].value + gain
                self.squares[at] += (gain - mean) ** 2 * len(gains) / (len(gains) - 1)
            if done + 1 >= FEWEST_TRIALS:
                self.drop_worst(float(done + 1))

    def best(self) -> Node:
        return self.candidates[self.totals.index(max(self.totals))]

    def drop_worst(self, trials: float) -> None:
        """Drop the last candidate if it is clearly behind the best."""
        worst = self.totals.index(min(self.totals))
        # Of the difference of two totals. The search's value is as unsure as the trials that it counts for.
        squares = math.fsum(self.squares) / len(self.squares)
        weight = self.search_weight + trials
        error = math.sqrt(2.0 * squares * weight / trials + (LASTING_ERROR * weight) ** 2)
        if max(self.totals) - self.totals[worst] >= DROPPING_ERRORS * error:
            del self.candidates[worst], self.totals[worst], self.squares[worst]

    def trial(self, state: State, move: Node, seed: i64) -> float:
        """The value at the end of the seat's next turn, if everyone plays quickly until then."""
        self.finish_turn(state, move, seed)
        return self.play_rounds(state, seed)

    def gain(self, state: State, move: Node, seed: i64) -> float:
        """By how much the value rises in a trial, from the end of the seat's turn on."""
        self.finish_turn(state, move, seed)
        before = self.value_for(state, self.search.seat)
        return self.play_rounds(state, seed) - before

    def finish_turn(self, state: State, move: Node, seed: i64) -> None:
        """Deal the secrets anew, follow the search's best line from `move`, and play the turn to its end."""
        seat = self.search.seat
        state.redeal(seat, Rng(seed))
        state.step(move.action)
        self.iterations += 1
        while move.children and state.actor == seat:
            move = best_child(move)
            state.step(move.action)
        self.play_turn(state, seat, seed, 0)

    def play_rounds(self, state: State, seed: i64) -> float:
        """Play until the seat has had `rounds` more turns, and return the value there."""
        seat, turns = self.search.seat, i64(0)
        own_turns: i64 = 0
        while state.actor != OVER and own_turns < self.rounds:
            turns += 1
            chances = turns * CHANCES_A_TURN
            while state.actor == CHANCE:
                self.play_chance(state, seed, chances)
                chances += 1
            own_turns += 1 if state.actor == seat else 0
            if state.actor != OVER:
                self.play_turn(state, state.actor, seed, chances)
        return self.value_for(state, seat)

    def play_turn(self, state: State, seat: i64, seed: i64, chances: i64) -> None:
        while turn_goes_on(state, seat):
            if state.actor == CHANCE:
                self.play_chance(state, seed, chances)
                chances += 1
            else:
                state.step(self.quick_action(state))

    def play_chance(self, state: State, seed: i64, which: i64) -> None:
        """Make the trial's roll or draw with this number. Consecutive seeds cover its outcomes evenly."""
        choices = self.search.choices
        choices.clear()
        state.legal(choices)
        luck = (
            float(seed + which // len(LUCK_STEPS) * MOST_TRIALS) * LUCK_STEPS[which % len(LUCK_STEPS)] % 1.0
        )
        state.step(choices.ids[int(luck * float(choices.count))])

    def quick_action(self, state: State) -> i64:
        """The move that the actor's own evaluation likes best."""
        choices = self.search.choices
        choices.clear()
        self.search.evaluation.list_likely_moves(state, choices)
        best, best_value = choices.ids[0], -math.inf
        if choices.count > 1:
            self.iterations += 1
            for at in range(choices.count):
                value = self.value_for(after_move(state, choices.ids[at]), state.actor)
                if value > best_value:
                    best, best_value = choices.ids[at], value
        return best

    def value_for(self, state: State, seat: i64) -> float:
        lead = self.search.evaluation.lead(state, seat)
        return lead + self.search.win * outcome(state, seat) if state.actor == OVER else lead


def search_weight_for(state: State) -> float:
    """As how many trials the search's own value counts in this game."""
    return SEARCH_WEIGHT / state.game.box.trial_weight


def candidate_moves(search: Search) -> list[Node]:
    """The best few first moves. Of those with one value, which begin one turn in another order, only one."""
    candidates: list[Node] = []
    moves = search.moves()
    for move in moves:
        if len(candidates) == MOST_CANDIDATES or move.value <= moves[0].value - CANDIDATE_MARGIN:
            break
        search.work_out(move)
        if (move.settled or move.state is not None) and all(
            move.value != other.value for other in candidates
        ):
            candidates.append(move)
    return candidates or moves[:1]
