"""Skill: what a seat's decisions cost against the best that the search finds, on what the seat knew."""

import dataclasses
import math
import statistics
from dataclasses import dataclass

from spieltisch.bots.search import DOUBT, WIN
from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.state import OVER
from spieltisch.core.util.rng import Rng
from spieltisch.lab.analysis.findings import Mistake
from spieltisch.lab.analysis.segments import Segment
from spieltisch.lab.analysis.turns import Clock, Turn, Turns
from spieltisch.lab.analysis.win_probability import win_probabilities_after

# The share of a first look that goes into finding the best turn. The rest samples the played one's rolls.
FINDING_SHARE = 0.75
# The share of a second look that goes into searching again. The rest tries both turns out.
SEARCHING_SHARE = 0.3
FEWEST_TRIALS = 4
MOST_TRIALS = 200
# A cost counts once it is this many standard errors.
SURE = 2.0
# A last turn threw the game away if another would have won this much more of it.
THROWN = 0.5


@dataclass(frozen=True)
class Verdict:
    passage: Segment
    played: Turn
    best: Turn
    cost: float
    error: float = DOUBT
    """The standard error of `cost`. Without trials it is the evaluation's own."""
    forgone: float = 0.0
    """Where a turn ends the game: by how much the best one's chance of winning is higher."""

    @property
    def exact(self) -> bool:
        return self.best.end.actor == self.played.end.actor == OVER

    @property
    def noise(self) -> float:
        """Trials end in the evaluation too, so no number of them removes its doubt."""
        return 0.0 if self.exact and self.forgone >= THROWN else max(DOUBT, SURE * self.error)

    @property
    def is_mistake(self) -> bool:
        return self.cost > self.noise and self.forgone >= 0

    @property
    def gravity(self) -> float:
        return self.cost + WIN * self.forgone


class Judge:
    def __init__(self, evaluation: Evaluation, rng: Rng, clock: Clock) -> None:
        self._evaluation = evaluation
        self._rng = rng
        self._clock = clock

    def first_look(self, passage: Segment, deadline: float) -> Verdict:
        return self._searched(passage, deadline)[1]

    def second_look(self, first: Verdict, deadline: float) -> Verdict:
        """Search afresh, since the first look was chosen for its high cost. Then try both turns out."""
        turns, verdict = self._searched(
            first.passage, self._clock.share(deadline, SEARCHING_SHARE), first.best
        )
        if verdict.cost <= 0 or verdict.exact:
            return verdict
        rows = turns.trials([verdict.best, verdict.played], deadline, MOST_TRIALS)
        if len(rows) < FEWEST_TRIALS:
            return verdict
        gaps = [best - played for best, played in rows]
        variance = statistics.variance(gaps) / len(gaps)
        # The search and the trials are two estimates, and each counts by its precision.
        trust = DOUBT**2 / (DOUBT**2 + variance)
        cost = trust * statistics.fmean(gaps) + (1 - trust) * verdict.cost
        return dataclasses.replace(verdict, cost=cost, error=math.sqrt(trust * variance))

    def mistake(self, verdict: Verdict) -> Mistake:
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

    def _searched(
        self, passage: Segment, deadline: float, known: Turn | None = None
    ) -> tuple[Turns, Verdict]:
        clock = self._clock
        turns = Turns(passage.before, self._evaluation, self._rng, clock, win=0.0)
        best = turns.best(1, clock.share(deadline, FINDING_SHARE))[0]
        if known is not None and known.actions != best.actions:
            best = max(
                best, turns.judged(known.actions, clock.share(deadline, 0.5)), key=lambda turn: turn.value
            )
        played = best if best.actions == passage.actions else turns.judged(passage.actions, deadline)
        verdict = Verdict(passage, played, best, best.value - played.value)
        if OVER in (best.end.actor, played.end.actor):
            wins = win_probabilities_after([best, played], passage.actor, self._evaluation)
            verdict = dataclasses.replace(verdict, forgone=wins[0] - wins[1])
        return turns, verdict
