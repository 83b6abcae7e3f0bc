"""The coach's cards for hints: the list to choose from, and the steps of the one that is followed."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from spieltisch.core.automatic_moves import unasked_move
from spieltisch.core.scene import Drawing, SeatView
from spieltisch.core.state import State
from spieltisch.server.tables.hint_progress import Progress, progress
from spieltisch.server.tables.hints import ExplainedHint, FoundHints
from spieltisch.server.tables.rendering.guide import Guide, guide_towards
from spieltisch.server.tables.table import Table


@dataclass(frozen=True)
class HintList:
    kind: ClassVar[str] = "hints"
    hints: list[ExplainedHint]
    guide: Guide = field(default_factory=Guide)


@dataclass(frozen=True)
class HintStep:
    """The next step of the hint that is followed."""

    kind: ClassVar[str] = "hint-step"
    number: int
    words: str
    """Those of several steps if the ringed click is a shortcut through them."""
    index: int
    count: int
    rest: tuple[str, ...]
    """The moves that complete the hint."""
    guide: Guide


@dataclass(frozen=True)
class HintEnd:
    """The word that a hint leads no further, though its turn is not done."""

    kind: ClassVar[str] = "hint-end"
    left: bool
    """The player has made another move. Otherwise the hint has run up to a roll or draw."""
    guide: Guide = field(default_factory=Guide)


def hint_card(
    table: Table, view: SeatView, drawn: Drawing, found: FoundHints, followed: int
) -> HintList | HintStep | HintEnd | None:
    """The card for the seat that asked. `followed` is the number of a hint, counted from 1, or 0 for none."""
    if view.seat != found.start.actor:
        return None
    hints = found.explained(view.names, view.language)
    if not 1 <= followed <= len(hints):
        return HintList(hints) if view.acting and found.version == table.version else None
    number, reached = _follow(table, found, hints, followed)
    if reached.status == "done":
        return None
    if reached.status != "following":
        return HintEnd(left=reached.status == "left")
    if not view.acting:
        return None
    moves, rest, start = hints[number - 1].moves, reached.rest, found.searched
    made, count = len(moves) - len(rest), len(_steps(table, view, start, moves))
    coming = _steps_after(table, view, start, moves, made)
    index = max(0, count - len(coming))
    guide, taken = guide_towards(view, drawn, rest), 1
    if guide.click and len(guide.click.moves) > 1:
        later = _steps_after(table, view, start, moves, made + len(guide.click.moves))
        taken = max(1, len(coming) - len(later))
    return HintStep(number, " ".join(coming[:taken]), index, count, rest, guide)


def _steps_after(table: Table, view: SeatView, start: State, moves: Sequence[str], made: int) -> list[str]:
    """The steps that remain once the first `made` of the moves are played."""
    state = start.clone()
    for move in moves[:made]:
        state.play(move)
    return _steps(table, view, state, moves[made:]) if moves[made:] else []


def _follow(
    table: Table, found: FoundHints, hints: list[ExplainedHint], followed: int
) -> tuple[int, Progress]:
    """The progress in the chosen hint, or in another one if the player has made that one's moves."""
    before = len(found.moves_before)
    if tuple(table.moves[:before]) == found.moves_before:
        for number in dict.fromkeys((followed, *range(1, len(hints) + 1))):
            reached = progress(found.start, hints[number - 1].moves, table.moves[before:])
            if reached.status != "left":
                return number, reached
    return followed, Progress("left")


def _steps(table: Table, view: SeatView, start: State, moves: Sequence[str]) -> list[str]:
    """The coach's steps for these moves, without those that the table takes by itself."""

    def steps_from(state: State, index: int) -> tuple[str, ...]:
        explanation = table.game.box.coach().explain(state.clone(), moves[index:], view.names, view.language)
        # A game's coach need not name any steps.
        return explanation.steps or (explanation.reason,)

    steps, state = list(steps_from(start, 0)), start.clone()
    for index, move in enumerate(moves):
        if index and len(state.actions()) > 1 and unasked_move(state, table.options.auto_moves) is not None:
            unasked = steps_from(state, index)[0]
            if unasked in steps[1:]:
                del steps[steps.index(unasked, 1)]
        state.play(move)
    return steps
