"""The review of a finished game: the chances turn by turn, the costliest decisions, and the luck."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from spieltisch.bots.levels import TURN_SECONDS, bot
from spieltisch.bots.search import DOUBT
from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.errors import BadRecord
from spieltisch.core.events import points_by_source
from spieltisch.core.records import Record
from spieltisch.core.state import CHANCE, OVER
from spieltisch.lab.analysis import luck
from spieltisch.lab.analysis.findings import LuckEvent, Moment, Review
from spieltisch.lab.analysis.mistakes import Judge, Verdict
from spieltisch.lab.analysis.segments import Segment, segments
from spieltisch.lab.analysis.turns import Clock, RandomPlayouts, evaluation_for
from spieltisch.lab.analysis.win_probability import share_to_come, shares, win_probabilities

# Of the processor, so that a busy machine gives the same review later, and not a worse one.
SECONDS = 6 * TURN_SECONDS
# How the budget is shared out: luck, a first look at every decision, and a second at the costliest.
LUCK, FIRST_LOOKS, SECOND_LOOKS = 20, 45, 35
MOST_MISTAKES_A_SEAT = 3
SECOND_LOOKS_A_SEAT = 4
MOST_STROKES = 6
# In points: a smaller stroke of luck is not worth naming.
NOTABLE = 1.0

Task = TypeVar("Task")


class Schedule:
    """It shares a budget out among the stages and their tasks. What one leaves goes to those after it."""

    def __init__(self, clock: Clock, budget: float, progress: Callable[[int, int], None] | None) -> None:
        self._clock = clock
        self._deadline = clock.now() + budget
        self._progress = progress or (lambda done, total: None)
        self._done = 0

    def stage(self, tasks: Sequence[Task], percent: int) -> Iterator[tuple[Task, float]]:
        """Each task with its deadline."""
        end = self._clock.share(self._deadline, percent / (100 - self._done))
        for at, task in enumerate(tasks):
            self._progress(self._done + percent * at // len(tasks), 100)
            yield task, self._clock.share(end, 1 / (len(tasks) - at))
        self._done += percent
        self._progress(self._done, 100)


def review(
    record: Record,
    seed: int = 0,
    iterations: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """With `iterations`, the mean for each decision, it is deterministic. `progress` gets (done, total)."""
    rng, end = bot("hard", seed, iterations=iterations).rng, record.replay()
    if end.actor != OVER:
        raise BadRecord("The game in this record is not over. Only a finished game can be reviewed.")
    start, seats = end.game.start(), range(len(end.scores))
    told = list(segments(start, record.moves))
    evaluation, clock = evaluation_for(end), Clock(None if iterations else time.thread_time)
    judged = [each for each in _after_set_up(told, evaluation) if not each.forced]
    decisions = [each for each in judged if each.actor != CHANCE]
    draws = [each for each in judged if each.actor == CHANCE]
    schedule = Schedule(clock, iterations * len(decisions) if iterations else SECONDS, progress)

    strokes = [
        stroke
        for draw, deadline in schedule.stage(draws, LUCK)
        for stroke in luck.luck_events(draw, evaluation, rng, clock, deadline)
    ]
    judge = Judge(evaluation, rng, clock)
    verdicts = {each.at: judge.first_look(each, due) for each, due in schedule.stage(decisions, FIRST_LOOKS)}
    suspects = _costliest((each for each in verdicts.values() if each.gravity > DOUBT), SECOND_LOOKS_A_SEAT)
    for suspect, deadline in schedule.stage(suspects, SECOND_LOOKS):
        verdicts[suspect.passage.at] = judge.second_look(suspect, deadline)
    mistakes = [each for each in verdicts.values() if each.is_mistake]

    moments = [
        Moment(at=each.until, chances=win_probabilities(each.after, each.actor, evaluation))
        for each in told[:-1]
        if each.actor != CHANCE and each.ends_turn
    ]
    return Review(
        chances=[*moments, Moment(at=len(record.moves), chances=shares(end))],
        mistakes=[judge.mistake(each) for each in _costliest(mistakes, MOST_MISTAKES_A_SEAT)],
        lost=[sum(each.cost for each in mistakes if each.passage.actor == seat) for seat in seats],
        luck=[sum(each.points for each in strokes if each.seat == seat) for seat in seats],
        strokes=_greatest(strokes),
        decisions=[sum(each.actor == seat for each in decisions) for seat in seats],
        points=points_by_source((event for each in told for event in each.events), len(seats), start.scores),
    )


def _after_set_up(told: list[Segment], evaluation: Evaluation) -> list[Segment]:
    """Without the opening choices that leave the whole game to come, and the draws that offer them.

    What such a choice is worth shows only over a whole game, and the evaluation's guess at it is noise.
    """
    if isinstance(evaluation, RandomPlayouts):
        return told
    first = 0
    for at, passage in enumerate(told):
        if passage.actor != CHANCE:
            if share_to_come(passage.after, passage.actor, evaluation) < 1:
                break
            first = at + 1
    return told[first:]


def _costliest(verdicts: Iterable[Verdict], a_seat: int) -> list[Verdict]:
    taken: Counter[int] = Counter()
    chosen = []
    for verdict in sorted(verdicts, key=lambda each: -each.gravity):
        taken[verdict.passage.actor] += 1
        if taken[verdict.passage.actor] <= a_seat:
            chosen.append(verdict)
    return chosen


def _greatest(strokes: list[LuckEvent]) -> list[LuckEvent]:
    notable = [stroke for stroke in strokes if abs(stroke.points) >= NOTABLE]
    return sorted(notable, key=lambda stroke: -abs(stroke.points))[:MOST_STROKES]
