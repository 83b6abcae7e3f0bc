"""The review of a game: win probabilities turn by turn, the costliest decisions, and the luck."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from spieltisch.bots.levels import TURN_SECONDS, bot
from spieltisch.bots.search import EVALUATION_ERROR
from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.errors import BadRecord
from spieltisch.core.events import points_by_source
from spieltisch.core.handicap.option import handicap_of
from spieltisch.core.records import Record
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.lab.analysis import luck
from spieltisch.lab.analysis.findings import LuckEvent, Moment, Review
from spieltisch.lab.analysis.mistakes import MistakeFinder, TurnComparison
from spieltisch.lab.analysis.segments import Segment, segments
from spieltisch.lab.analysis.turns import BudgetClock, RandomPlayouts, evaluation_for
from spieltisch.lab.analysis.win_probability import share_to_come, win_probabilities, win_shares

# This is processor time, so a busy machine takes longer for a review but does not make a worse one.
SECONDS = 6 * TURN_SECONDS
# How the budget is shared out: luck, a first look at every decision, and a second at the costliest.
LUCK_PERCENT, FIRST_LOOK_PERCENT, SECOND_LOOK_PERCENT = 20, 45, 35
MOST_MISTAKES_A_SEAT = 3
SECOND_LOOKS_A_SEAT = 4
MOST_LUCK_EVENTS = 6
# In points: a smaller luck event is not worth naming.
NOTABLE_LUCK = 1.0

Task = TypeVar("Task")


class Schedule:
    """Divides a budget among the stages and their tasks. What one leaves unused goes to the later ones."""

    def __init__(
        self, clock: BudgetClock, budget: float, progress: Callable[[int, int], None] | None
    ) -> None:
        self._clock = clock
        self._deadline = clock.now() + budget
        self._progress = progress or (lambda done, total: None)
        self._done = 0

    def stage(self, tasks: Sequence[Task], percent: int) -> Iterator[tuple[Task, float]]:
        """Yield each task with its deadline, within `percent` of the whole budget."""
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
    *,
    so_far: bool = False,
) -> Review:
    """Review a finished game. `progress` is called with (done, total).

    With `so_far`, an unfinished game without secrets is reviewed up to its last whole turn.
    With `iterations`, the mean budget for a decision, the result is deterministic.
    """
    rng, end = bot("hard", seed, iterations=iterations).rng, record.replay()
    if end.actor != OVER and (end.game.box.secrets or not so_far):
        advice = (
            "A game with secrets can be reviewed only when it is finished."
            if end.game.box.secrets
            else "Ask for its review so far, with `so_far=True` or --so-far."
        )
        raise BadRecord(f"The game in this record is not over. {advice}")
    start, seats = end.game.start(), range(len(end.scores))
    all_segments = list(segments(start, record.moves))
    evaluation, clock = evaluation_for(end), BudgetClock(None if iterations else time.thread_time)
    unforced = [each for each in _after_set_up(all_segments, evaluation) if not each.forced]
    decisions = [each for each in unforced if each.actor != CHANCE]
    draws = [each for each in unforced if each.actor == CHANCE]
    schedule = Schedule(clock, iterations * len(decisions) if iterations else SECONDS, progress)

    luck_events = [
        luck_event
        for draw, deadline in schedule.stage(draws, LUCK_PERCENT)
        for luck_event in luck.luck_events(draw, evaluation, rng, clock, deadline)
    ]
    judge = MistakeFinder(evaluation, rng, clock)
    comparisons = {
        each.at: judge.first_look(each, due) for each, due in schedule.stage(decisions, FIRST_LOOK_PERCENT)
    }
    candidates = _costliest(
        (each for each in comparisons.values() if each.gravity > EVALUATION_ERROR), SECOND_LOOKS_A_SEAT
    )
    for candidate, deadline in schedule.stage(candidates, SECOND_LOOK_PERCENT):
        comparisons[candidate.passage.at] = judge.second_look(candidate, deadline)
    mistakes = [each for each in comparisons.values() if each.is_mistake]

    return Review(
        chances=_chances(all_segments, end, len(record.moves), evaluation),
        mistakes=[judge.mistake(each) for each in _costliest(mistakes, MOST_MISTAKES_A_SEAT)],
        lost=[sum(each.cost for each in mistakes if each.passage.actor == seat) for seat in seats],
        luck=[sum(each.points for each in luck_events if each.seat == seat) for seat in seats],
        strokes=_largest_luck_events(luck_events),
        decisions=[sum(each.actor == seat for each in decisions) for seat in seats],
        points=points_by_source(
            (event for step in record.steps(start.clone()) for event in step),
            len(seats),
            start.scores,
            handicap_of(end.game),
        ),
    )


def _chances(all_segments: list[Segment], end: State, length: int, evaluation: Evaluation) -> list[Moment]:
    """After each turn. A game that stops before its first has one moment, with equal chances."""
    moments = [
        Moment(at=each.until, chances=win_probabilities(each.after, each.actor, evaluation))
        for each in all_segments
        if each.actor != CHANCE and each.ends_turn and each.after.actor != OVER
    ]
    if end.actor == OVER:
        return [*moments, Moment(at=length, chances=win_shares(end))]
    return moments or [Moment(at=length, chances=[1 / len(end.scores)] * len(end.scores))]


def _after_set_up(all_segments: list[Segment], evaluation: Evaluation) -> list[Segment]:
    """Drop the choices of the set-up, and the draws that offer them.

    What such a choice is worth shows only over a whole game, and the evaluation's guess at it is noise.
    """
    if isinstance(evaluation, RandomPlayouts):
        return all_segments
    first = 0
    for at, segment in enumerate(all_segments):
        if segment.actor != CHANCE:
            if share_to_come(segment.after, segment.actor, evaluation) < 1:
                break
            first = at + 1
    return all_segments[first:]


def _costliest(comparisons: Iterable[TurnComparison], per_seat: int) -> list[TurnComparison]:
    taken: Counter[int] = Counter()
    chosen = []
    for comparison in sorted(comparisons, key=lambda each: -each.gravity):
        taken[comparison.passage.actor] += 1
        if taken[comparison.passage.actor] <= per_seat:
            chosen.append(comparison)
    return chosen


def _largest_luck_events(luck_events: list[LuckEvent]) -> list[LuckEvent]:
    notable = [luck_event for luck_event in luck_events if abs(luck_event.points) >= NOTABLE_LUCK]
    return sorted(notable, key=lambda luck_event: -abs(luck_event.points))[:MOST_LUCK_EVENTS]
