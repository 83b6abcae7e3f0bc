"""Turn whole games into training data: the features of positions, and the leads that followed them."""

import math
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from spieltisch.bots.outcomes import turn_goes_on
from spieltisch.core.ai.evaluation import Evaluation, points_ahead
from spieltisch.core.game import Game
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.core.util.extras import requires_extra
from spieltisch.lab.selfplay.games import PlayedGame

with requires_extra("train", "Training"):
    import numpy as np

# Positions within one turn are much alike, so only about this many of them are kept.
POSITIONS_WITHIN_A_TURN = 2.5


@dataclass(frozen=True)
class Samples:
    """One row for each position and seat. The rows of a seat in a game follow each other."""

    features: Any
    made: Any
    """The lead already made, to which the network adds."""
    ends_turn: Any
    given_away: Any
    """The lead that worse moves than the search's best cost the seat before its next row."""
    final: Any
    """In a seat's last row its final lead, and NaN elsewhere."""

    def targets(self, outputs: Any, trace: float) -> Any:
        """What the network should put out, by TD(λ), given what it puts out now.

        The end of a turn is worth a blend of the estimates at the ends of later turns, each `trace` times as
        important as the one before. A position within a turn is worth the estimate at that turn's end.
        Both get back what was given away in between.
        """
        estimates, ends_turn = (outputs + self.made).tolist(), self.ends_turn.tolist()
        given_away, targets = self.given_away.tolist(), self.final.tolist()
        blend = at_turns_end = 0.0
        for at in range(len(targets) - 1, -1, -1):
            if not math.isnan(targets[at]):
                blend = at_turns_end = targets[at]
            blend, at_turns_end = blend + given_away[at], at_turns_end + given_away[at]
            if ends_turn[at]:
                targets[at], at_turns_end = blend, estimates[at]
                blend += (1 - trace) * (estimates[at] - blend)
            else:
                targets[at] = at_turns_end
        return np.array(targets, np.float32) - self.made


def samples_of(
    games: Iterable[PlayedGame], game_for: Callable[[str], Game], evaluation: Evaluation
) -> Samples:
    """Replay games. `game_for` makes the game for their options."""
    blocks, numbers = [], []
    for played in games:
        for features, row_numbers in _rows_by_seat(game_for(played.options).start(), played, evaluation):
            if features:
                blocks.append(np.array(features))
                numbers += row_numbers
    return Samples(np.concatenate(blocks), *np.array(numbers, np.float32).T)


def _rows_by_seat(
    state: State, played: PlayedGame, evaluation: Evaluation
) -> Iterable[tuple[list[Any], list[list[float]]]]:
    """Each seat's features and other columns: in some of its own decisions, and after every turn."""
    seats, rivals = range(state.game.players), max(1, len(state.scores) - 1)
    rows: list[tuple[list[Any], list[list[float]]]] = [([], []) for _ in seats]
    rng, kept = random.Random(played.game), POSITIONS_WITHIN_A_TURN / state.game.box.decisions_a_turn
    seen = evaluation.features
    values = np.frombuffer(memoryview(seen.values), np.float64)
    for action, regret in zip(played.actions, played.regrets, strict=True):
        mover = state.actor
        state.step(action)
        if mover == CHANCE:
            continue
        for seat in seats if regret else ():
            if numbers := rows[seat][1]:
                numbers[-1][2] += regret if seat == mover else -regret / rivals
        if state.actor == OVER:
            break
        ends_turn = not turn_goes_on(state, mover)
        for seat in seats if ends_turn else [mover] * (rng.random() < kept):
            seen.clear()
            made = evaluation.describe(state, seat, seen)
            rows[seat][0].append(values[: seen.at].astype(np.float32))
            rows[seat][1].append([made, ends_turn, 0.0, np.nan])
    for seat, (_, numbers) in enumerate(rows):
        if numbers:
            numbers[-1][3] = points_ahead(state, seat)
    return rows
