"""Hints: the best few turns for the actor, each with its chance of winning and a reason."""

import dataclasses
import time
from collections.abc import Sequence
from dataclasses import dataclass

from spieltisch.bots.levels import TURN_SECONDS, bot
from spieltisch.bots.lookahead import MOST_TRIALS, search_weight_for
from spieltisch.core.errors import BadOption, IllegalMove, did_you_mean, quoted
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.seat_names import seat_names
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.lab.analysis.explanations import explain_apart
from spieltisch.lab.analysis.turns import BudgetClock, RatedTurn, TurnSearch, evaluation_for
from spieltisch.lab.analysis.win_probability import win_probabilities_after

MOST_HINTS = 3
# `hard` leaves much of its time unused, on obvious moves, and a hint should cost no more than it does.
SECONDS = TURN_SECONDS / 4
SEARCH_SHARE = 0.7
# In points: a turn this far behind the best is not a good one.
TOO_FAR_BEHIND = 8.0


@dataclass(frozen=True)
class Hint:
    moves: list[str]
    """The whole turn, up to the next roll or draw, with its forced moves."""
    chance: float
    """The probability of winning after this turn, from 0 to 1."""
    reason: str
    steps: tuple[str, ...] = ()
    """The moves in plain words."""
    marks: tuple[str, ...] = ()
    """The ids of the pieces concerned, in the scene's drawing."""


def hint(
    state: State,
    seed: int | None = None,
    seconds: float | None = None,
    iterations: int | None = None,
    *,
    language: str = "en",
    names: Sequence[str] | None = None,
) -> list[Hint]:
    """Up to three good turns for the actor, the best first. It uses only what the actor knows.

    With `seed` and `iterations` it is deterministic. `names` has one name for each score.
    """
    if state.actor in (CHANCE, OVER):
        cause = "the game is over" if state.actor == OVER else "it is chance's move, so use sample()"
        raise IllegalMove(f"There is no hint here: {cause}.")
    if language not in LANGUAGES:
        raise BadOption(f"There is no language {quoted(language)}. {did_you_mean(language, LANGUAGES)}")
    called = default_names(state, language) if names is None else list(names)
    if len(called) != len(state.scores):
        raise BadOption(f"Give {len(state.scores)} names, one for each score, not {len(called)}.")
    rng = bot("hard", seed, seconds, iterations).rng
    clock = BudgetClock(None if iterations else time.perf_counter)
    deadline = clock.now() + (iterations or seconds or SECONDS)
    evaluation = evaluation_for(state)
    turns = TurnSearch(state, evaluation, rng, clock)
    best = _rank_by_lookahead(turns, turns.best(MOST_HINTS, clock.share(deadline, SEARCH_SHARE)), deadline)
    chances = win_probabilities_after(best, turns.seat, evaluation)
    explanations = explain_apart(turns.start, [turn.moves for turn in best], called, language)
    hints = [
        Hint(turn.moves, chance, explanation.reason, explanation.steps, explanation.marks)
        for turn, chance, explanation in zip(best, chances, explanations, strict=True)
    ]
    return sorted(hints, key=lambda each: -each.chance)


def default_names(state: State, language: str) -> list[str]:
    return seat_names(state.game, language=language)


def _rank_by_lookahead(turns: TurnSearch, found: list[RatedTurn], deadline: float) -> list[RatedTurn]:
    """The turns that are close to the best, in the order that `hard` would give them after its look-ahead."""
    good = _close_to_best(found)
    if len(good) < 2 or any(turn.end.actor == CHANCE and not turn.end.between_turns() for turn in good):
        return good
    rows, weight = turns.trials(good, deadline, MOST_TRIALS), search_weight_for(turns.start)
    totals = [weight * turn.value + sum(row[at] for row in rows) for at, turn in enumerate(good)]
    # Trials say which is better. They are played quickly, so the level of the values is the search's.
    tried = [
        dataclasses.replace(turn, value=good[0].value + (total - max(totals)) / (weight + len(rows)))
        for turn, total in zip(good, totals, strict=True)
    ]
    return _close_to_best(tried)


def _close_to_best(turns: list[RatedTurn]) -> list[RatedTurn]:
    ranked = sorted(turns, key=lambda turn: -turn.value)
    return [turn for turn in ranked if turn.value >= ranked[0].value - TOO_FAR_BEHIND]
