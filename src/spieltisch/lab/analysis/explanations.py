"""Explain several turns from one position so that they can be told apart."""

import dataclasses
from collections.abc import Sequence

from spieltisch.core.coaching import Explanation
from spieltisch.core.state import State


def explain_apart(
    state: State, turns: Sequence[Sequence[str]], names: Sequence[str], language: str
) -> list[Explanation]:
    """Explain each turn. Where reasons are the same, each is followed by the steps in which it differs.

    `state` is a resample for the actor.
    """
    coach = state.game.box.coach()
    explanations = [coach.explain(state.clone(), moves, names, language) for moves in turns]
    return [_apart(each, explanations) for each in explanations]


def _apart(explanation: Explanation, others: Sequence[Explanation]) -> Explanation:
    steps = explanation.steps
    alike = [other.steps for other in others if other.reason == explanation.reason and other.steps != steps]
    differing = {
        next((index for index, step in enumerate(steps) if other[index : index + 1] != (step,)), None)
        for other in alike
    }
    added = [step for index, step in enumerate(steps) if index in differing]
    return dataclasses.replace(explanation, reason=" ".join([explanation.reason, *added]))
