"""The moves that a table makes for a person without asking."""

from collections.abc import Sequence
from typing import NamedTuple

from spieltisch.core.state import State


def unasked_move(state: State, auto_moves: bool) -> int | None:
    """The move that a table makes for the actor, who is a player, or None if they have to choose.

    That is the only legal move, and with `auto_moves` also the one that `Box.automatic_move` names.
    """
    if state.choices_are_secret():
        return None
    actions = state.actions()
    if len(actions) == 1:
        return actions[0]
    return state.game.box.automatic_move(state) if auto_moves else None


def as_a_table_plays(state: State, moves: Sequence[str]) -> list[str]:
    """The actor's consecutive `moves`, with each automatic move where a table with `auto_moves` makes it.

    A move that the table makes earlier is left out later, and so is one that it has made needless.
    """
    planned, trial = list[_Decision](), state.clone()
    for move in moves:
        planned.append(_Decision(state.game.action(move), frozenset(trial.actions())))
        trial.play(move)
    trial, played = state.clone(), list[str]()
    while trial.actor == state.actor:
        legal = frozenset(trial.actions())
        fitting = [decision for decision in planned if decision.fits(legal)]
        # A table that waits for a person has already made its own moves.
        action = unasked_move(trial, auto_moves=True) if played else None
        if action is None and not fitting:
            break
        action = fitting[0].action if action is None else action
        if made := next((decision for decision in fitting if decision.action == action), None):
            planned.remove(made)
        played.append(state.game.texts[action])
        if any(event.reveals and not event.own_secret for event in trial.narrate(action)):
            break
    return played


class _Decision(NamedTuple):
    action: int
    legal: frozenset[int]

    def fits(self, legal: frozenset[int]) -> bool:
        """Whether these may be the same decision's moves. One move in common, such as `skip`, is too few."""
        return self.action in legal and len(self.legal & legal) >= min(2, len(self.legal), len(legal))
