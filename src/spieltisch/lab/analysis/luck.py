"""Luck: what a roll or draw gave each seat, compared with the outcomes that might have come."""

import math

from spieltisch.bots.search import Search
from spieltisch.core.ai.evaluation import Evaluation
from spieltisch.core.choices import Choices
from spieltisch.core.state import CHANCE, State
from spieltisch.core.util.rng import Rng
from spieltisch.lab.analysis.findings import LuckEvent
from spieltisch.lab.analysis.segments import Segment
from spieltisch.lab.analysis.turns import BudgetClock

# A single die or card with no more outcomes than this has each of them judged. Others are sampled.
FEW_OUTCOMES = 8
FEWEST_SAMPLES = 4
MOST_SAMPLES = 64


def luck_events(
    passage: Segment, evaluation: Evaluation, rng: Rng, clock: BudgetClock, deadline: float
) -> list[LuckEvent]:
    """Measure the luck in a segment of chance, for the next seat to move and each seat that its events
    concern.
    """
    concerned = {passage.after.actor, *(event.seat for event in passage.events)}
    seats = [seat for seat in range(passage.after.game.players) if seat in concerned]
    seed = rng.below(1 << 30)

    def expected_leads(state: State) -> list[float]:
        clock.iterations += state.game.box.decisions_a_turn
        return [_expected_lead(state, seat, evaluation, Rng(seed)) for seat in seats]

    others: list[tuple[float, list[float]]] = []
    odds = passage.before.odds()
    if len(passage.actions) == 1 and len(odds) <= FEW_OUTCOMES:
        others = [
            (share, expected_leads(_resolve_chance(passage.before, action, rng))) for action, share in odds
        ]
    else:
        while len(others) < FEWEST_SAMPLES or (len(others) < MOST_SAMPLES and clock.now() < deadline):
            others.append((1.0, expected_leads(_resolve_chance(passage.before, None, rng))))
    actual, total = expected_leads(passage.after), sum(share for share, _ in others)
    return [
        LuckEvent(
            at=passage.at,
            until=passage.until,
            seat=seat,
            points=actual[at] - sum(share * values[at] for share, values in others) / total,
        )
        for at, seat in enumerate(seats)
    ]


def _resolve_chance(before: State, first: int | None, rng: Rng) -> State:
    """Make chance's moves at random until a player is to move, starting with `first` if it is given."""
    state, choices = before.clone(), Choices()
    if first is not None:
        state.step(first)
    while state.actor == CHANCE:
        state.step(state.random_action(rng, choices))
    return state


def _expected_lead(state: State, seat: int, evaluation: Evaluation, rng: Rng) -> float:
    """The seat's expected lead. If it is to move, good play is assumed, so its actual move does not count."""
    if state.actor != seat:
        return evaluation.lead(state, seat)
    search = Search(state, evaluation, rng, win=0.0)
    search.run(math.inf, state.game.box.decisions_a_turn * 2)
    return search.root.value
