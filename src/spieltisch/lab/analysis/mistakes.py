"""Mistakes: what a seat's decisions cost compared with the best turn found, using only what the seat knew."""

import dataclasses
import math
import statistics
from dataclasses import dataclass

from spieltisch.bots.search import EVALUATION_ERROR, WIN_BONUS
from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.state import OVER
from spieltisch.core.util.rng import Rng
from spieltisch.lab.analysis.findings import Mistake
from spieltisch.lab.analysis.segments import Segment
from spieltisch.lab.analysis.turns import BudgetClock, RatedTurn, TurnSearch
from spieltisch.lab.analysis.win_probability import win_probabilities_after

# The share of a first look that goes into finding the best turn. The rest samples the played one's rolls.
BEST_TURN_SHARE = 0.75
# The share of a second look that goes into searching again. The rest tries both turns out.
SECOND_SEARCH_SHARE = 0.3
FEWEST_TRIALS = 4
MOST_TRIALS = 200
# A cost counts once it is this many standard errors.
SIGNIFICANT_ERRORS = 2.0
# A last turn threw the game away if another turn's share of the win is higher by this much.
THROWN_AWAY_WIN = 0.5


@dataclass(frozen=True)
class TurnComparison:
    """A turn that was played, compared with the best one that the search found."""

    passage: Segment
    played: RatedTurn
    best: RatedTurn
    cost: float
    error: float = EVALUATION_ERROR
    """The standard error of `cost`. Without trials it is the evaluation's own."""
    forgone: float = 0.0
    """Where a turn ends the game: by how much the best one's chance of winning is higher."""

    @property
    def exact(self) -> bool:
        """Whether both turns end the game, so that no estimate is involved."""
        return self.best.end.actor == self.played.end.actor == OVER

    @property
    def noise(self) -> float:
        """How far `cost` may be off. Trials end in the evaluation too, so they cannot remove its error."""
        return (
            0.0
            if self.exact and self.forgone >= THROWN_AWAY_WIN
            else max(EVALUATION_ERROR, SIGNIFICANT_ERRORS * self.error)
        )

    @property
    def is_mistake(self) -> bool:
        return self.cost > self.noise and self.forgone >= 0

    @property
    def gravity(self) -> float:
        """The cost plus a penalty for a win thrown away. Mistakes are ranked by it."""
        return self.cost + WIN_BONUS * self.forgone


class MistakeFinder:
    """Compares played turns with the best ones: all of them quickly, and the costliest again with care."""

    def __init__(self, evaluation: Evaluation, rng: Rng, clock: BudgetClock) -> None:
        self._evaluation = evaluation
        self._rng = rng
        self._clock = clock

    def first_look(self, passage: Segment, deadline: float) -> TurnComparison:
        """Compare a seat's segment with the best turn that a quick search finds."""
        return self._compare_with_best(passage, deadline)[1]

    def second_look(self, first: TurnComparison, deadline: float) -> TurnComparison:
        """Search again, since the first estimate was picked for being high. Then compare by trials."""
        search, verdict = self._compare_with_best(
            first.passage, self._clock.share(deadline, SECOND_SEARCH_SHARE), first.best
        )
        if verdict.cost <= 0 or verdict.exact:
            return verdict
        rows = search.trials([verdict.best, verdict.played], deadline, MOST_TRIALS)
        if len(rows) < FEWEST_TRIALS:
            return verdict
        gaps = [best - played for best, played in rows]
        variance = statistics.variance(gaps) / len(gaps)
        # The search and the trials are two estimates, and each counts by its precision.
        trial_weight = EVALUATION_ERROR**2 / (EVALUATION_ERROR**2 + variance)
        cost = trial_weight * statistics.fmean(gaps) + (1 - trial_weight) * verdict.cost
        return dataclasses.replace(verdict, cost=cost, error=math.sqrt(trial_weight * variance))

    def mistake(self, verdict: TurnComparison) -> Mistake:
        seat, best = verdict.passage.actor, verdict.best
        played = dataclasses.replace(verdict.played, value=best.value - verdict.cost)
        chance_better, chance_played = win_probabilities_after([best, played], seat, self._evaluation)
        return Mistake(
            seat=seat,
            at=verdict.passage.at,
            played=played.moves,
            better=best.moves,
            points=verdict.cost,
            noise=verdict.noise,
            chance_played=chance_played,
            chance_better=chance_better,
        )

    def _compare_with_best(
        self, segment: Segment, deadline: float, known: RatedTurn | None = None
    ) -> tuple[TurnSearch, TurnComparison]:
        clock = self._clock
        search = TurnSearch(segment.before, self._evaluation, self._rng, clock, win=0.0)
        best = search.best(1, clock.share(deadline, BEST_TURN_SHARE))[0]
        if known is not None and known.actions != best.actions:
            best = max(
                best, search.judged(known.actions, clock.share(deadline, 0.5)), key=lambda turn: turn.value
            )
        played = best if best.actions == segment.actions else search.judged(segment.actions, deadline)
        verdict = TurnComparison(segment, played, best, best.value - played.value)
        if OVER in (best.end.actor, played.end.actor):
            wins = win_probabilities_after([best, played], segment.actor, self._evaluation)
            verdict = dataclasses.replace(verdict, forgone=wins[0] - wins[1])
        return search, verdict
