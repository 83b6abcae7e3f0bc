"""The limit that keeps the spaces of the explorer track from setting each other off for ever (C9).

While a space's effects are resolved, a `visited` step lies below them on the stack. It notes the pirate's
situation as the visit began. If those effects lead back to the same space, and the pirate has neither moved
on nor used anything up, the chain could repeat without end. It may go round twice.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.core.util.bits import bit_count, has_bit, with_bit
from spieltisch.games.pirates.pack.codes import NONE, Per
from spieltisch.games.pirates.rules.gains import count
from spieltisch.games.pirates.rules.step_fields import (
    SLOT_MASK,
    kind_of,
    situation_of,
    treasures_of,
    visited_space_of,
)
from spieltisch.games.pirates.rules.steps import Step, visited_step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

MOST_ROUNDS_OF_A_LOOP: Final = 2
# More than the spaces of any track, and of any hideout.
CHECKSUM_BASE: Final = 61


def situation(state: PiratesState) -> i64:
    """A checksum of where the pirate's explorers stand, and of all that the pirate has used up."""
    pirate = state.me
    # These only ever grow within a turn, so their sum changes whenever one of them does.
    used_up: i64 = len(pirate.assets)
    used_up += pirate.tally[Per.FORT] + pirate.tally[Per.BLACK_MARKET] + count(state, pirate, Per.BURIED)
    used_up += bit_count(state.spent) + max(i64(0), pirate.second_explorer)
    covered: i64 = 0
    for cover in pirate.covers:
        if cover != NONE:
            covered += 1
    return ((used_up * CHECKSUM_BASE + covered) * CHECKSUM_BASE + pirate.explorer) & SLOT_MASK


def treasures_owned(state: PiratesState) -> i64:
    """The pirate's treasures, as far as a step can hold them. A chain that spends them comes to an end."""
    return min(count(state, state.me, Per.TREASURE), i64(SLOT_MASK))


def is_exhausted(state: PiratesState, space: i64) -> bool:
    """Whether the limit keeps this space from paying now."""
    if state.content.revision.space_pays_twice_a_turn:
        return has_bit(state.paid_twice, space)
    rounds: i64 = 0
    for at in range(state.depth):
        step = state.pending[at]
        same_space = kind_of(step) == Step.VISITED and visited_space_of(step) == space
        if (
            same_space
            and situation_of(step) == situation(state)
            and treasures_of(step) <= treasures_owned(state)
        ):
            rounds += 1
    return rounds >= MOST_ROUNDS_OF_A_LOOP


def note_visit(state: PiratesState, space: i64) -> None:
    """Count a visit toward the limit. This comes before the space's effects are pushed."""
    if state.content.revision.space_pays_twice_a_turn:
        if has_bit(state.paid_once, space):
            state.paid_twice = with_bit(state.paid_twice, space)
        state.paid_once = with_bit(state.paid_once, space)
    else:
        state.push(visited_step(space=space, situation=situation(state), treasures=treasures_owned(state)))
