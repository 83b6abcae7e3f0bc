"""Each seat's chance of winning: a softmax of the leads that the evaluation expects, sharper near the end.

A box's `win_probability_file` holds the weights, fitted by `tools/fit_win_probability.py` for each number of
players: one set for what a seat knows, and one for a position with all its secrets.
"""

import functools
import json
import math
import statistics
from importlib import resources
from typing import Literal

from spieltisch.core.ai.evaluation import Evaluation, points_ahead
from spieltisch.core.box import Box
from spieltisch.core.state import OVER, State
from spieltisch.core.util.rng import Rng
from spieltisch.lab.analysis.turns import RandomPlayouts, RatedTurn, random_final_states

Knowledge = Literal["own", "open"]

RESAMPLES = 4
# Added to the share of the game still to come. The first term rules the last turns, the second the opening.
HORIZONS = (0.03, 0.5)
# The logistic curve that is closest to the normal distribution's has this slope.
LOGISTIC_SLOPE = 1.7


def win_shares(state: State) -> list[float]:
    """Each seat's share of the win in a finished game."""
    return [(seat in state.winners) / len(state.winners) for seat in range(len(state.scores))]


def leads(state: State, evaluation: Evaluation) -> list[float]:
    """Each seat's expected lead. An opponent that the rules run gets the negative of the players' mean."""
    own = [evaluation.lead(state, seat) for seat in range(state.game.players)]
    return own + [-statistics.fmean(own)] * (len(state.scores) - len(own))


def estimated_leads(state: State, seat: int, evaluation: Evaluation) -> list[float]:
    """Each seat's expected lead as far as `seat` can tell: the mean over some deals of the secrets."""
    rng, rows = Rng(0), []
    for _ in range(RESAMPLES if state.game.box.secrets else 1):
        deal = state.clone()
        deal.redeal(seat, rng)
        rows.append(leads(deal, evaluation))
    return [statistics.fmean(column) for column in zip(*rows, strict=True)]


def share_to_come(state: State, seat: int, evaluation: Evaluation) -> float:
    """How much of the game is still to be played, from 1 down to 0."""
    evaluation.features.clear()
    evaluation.describe(state, seat, evaluation.features)
    return max(0.0, evaluation.features.values[0])


def softmax_terms(state: State, mover: int, ahead: list[float], evaluation: Evaluation) -> list[list[float]]:
    """For each seat, the terms that the fitted weights multiply.

    The evaluation is made for the seat that has just moved, so the others' leads have weights of their own.
    """
    to_come = share_to_come(state, mover, evaluation)
    rows = []
    for seat, lead in enumerate(ahead):
        moved, follows = seat == mover, seat == (mover + 1) % len(ahead)
        plain = (lead * moved, lead * (not moved), float(moved), float(follows))
        rows.append([term / math.sqrt(to_come + horizon) for term in plain for horizon in HORIZONS])
    return rows


def win_probabilities(state: State, mover: int, evaluation: Evaluation) -> list[float]:
    """Each seat's probability of winning just after a decision of `mover`, with every secret known."""
    if state.actor == OVER:
        return win_shares(state)
    return _softmax(state, mover, leads(state, evaluation), evaluation, "open")


def win_probabilities_after(turns: list[RatedTurn], seat: int, evaluation: Evaluation) -> list[float]:
    """The seat's probability of winning after each turn, on what it knows.

    The results differ only by the turns' values, so a better turn never shows a lower probability.
    """
    running = next((turn for turn in turns if turn.end.actor != OVER), None)
    ahead = estimated_leads(running.end, seat, evaluation) if running else []

    def chance(turn: RatedTurn) -> float:
        if running is None or turn.end.actor == OVER:
            ends = list(random_final_states(turn.end, seat)) if turn.end.game.box.secrets else [turn.end]
            return statistics.fmean(win_shares(end)[seat] for end in ends)
        gain = turn.value - ahead[seat]
        rivals = max(1, len(ahead) - 1)
        moved = [lead + (gain if at == seat else -gain / rivals) for at, lead in enumerate(ahead)]
        return _softmax(running.end, seat, moved, evaluation, "own")[seat]

    return [chance(turn) for turn in turns]


def _softmax(
    state: State, mover: int, ahead: list[float], evaluation: Evaluation, sight: Knowledge
) -> list[float]:
    weights = _read_weights(state.game.box).get(sight, {}).get(str(state.game.players))
    if weights is None or isinstance(evaluation, RandomPlayouts):
        spread = statistics.pstdev(points_ahead(end, mover) for end in random_final_states(state, mover))
        strengths = [LOGISTIC_SLOPE * lead / 2 / max(1.0, spread) for lead in ahead]
    else:
        rows = softmax_terms(state, mover, ahead, evaluation)
        strengths = [sum(map(math.prod, zip(weights, row, strict=True))) for row in rows]
    powers = [math.exp(strength - max(strengths)) for strength in strengths]
    return [power / sum(powers) for power in powers]


@functools.cache
def _read_weights(box: Box) -> dict[str, dict[str, list[float]]]:
    """The game's fitted weights. Without any, probabilities come from the spread of random playouts."""
    if box.evaluation_type() is None:
        return {}
    file = resources.files(box.package) / box.win_probability_file
    return dict(json.loads(file.read_text("utf-8"))) if file.is_file() else {}
