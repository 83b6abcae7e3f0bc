"""Moves tried out on a clone, to draw a half-made choice and to show what a target would do.

A pick (`SeatView.pick`) is the moves chosen so far, joined by SEPARATOR. Its last part may instead name what
the player holds: FARMER, or MOLE and a hex.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from spieltisch.core.events import Event
from spieltisch.games.topoum.pack.codes import NEUTRAL, NONE, Phase
from spieltisch.games.topoum.rules.field import colour_when_turned
from spieltisch.games.topoum.rules.sight import scoring_lines
from spieltisch.games.topoum.rules.state import TopoumState

SEPARATOR = "|"
# Follows a move in a pick if it was made with the second of two cards of one type in the hand.
SECOND_COPY = "*"
FARMER = "farmer"
MOLE = "mole "

Line = tuple[str, str, int]


@dataclass
class Preview:
    """The position after `seat` has made some moves, with those moves and their events."""

    state: TopoumState
    seat: int
    steps: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()

    @cached_property
    def moves(self) -> tuple[str, ...]:
        return tuple(step.removesuffix(SECOND_COPY) for step in self.steps)

    @cached_property
    def legal(self) -> list[str]:
        """The legal moves, or none once the previewed moves have ended the turn."""
        going_on = not self.steps or self.state.is_mid_turn(self.seat)
        return self.state.moves() if going_on else []

    def moves_with(self, verb: str) -> dict[str, str]:
        """The legal moves with this verb, by what follows it."""
        return self._by_verb.get(verb, {})

    @cached_property
    def _by_verb(self) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {}
        for move in self.legal:
            verb, _, rest = move.partition(" ")
            found.setdefault(verb, {})[rest] = move
        return found

    def then(self, step: str) -> Preview:
        after = self.state.clone()
        events = after.narrate(step.removesuffix(SECOND_COPY))
        return Preview(after, self.seat, (*self.steps, step), (*self.events, *events))

    def finished(self) -> Preview:
        """This preview, continued with the card's next moves for as long as they are forced."""
        return self.then(self.legal[0]).finished() if self.aiming and len(self.legal) == 1 else self

    def pick(self, *more: str) -> str:
        return SEPARATOR.join((*self.steps, *more))

    @property
    def aiming(self) -> bool:
        return self.state.phase in (Phase.TARGET, Phase.ICE)

    @property
    def turning_does_nothing(self) -> bool:
        """Whether the mole has just stepped onto a tile that turning would not change."""
        state, at = self.state, self.state.active
        return state.phase == Phase.STEPPED and colour_when_turned(state, at) == state.colour[at]

    @property
    def turns_back(self) -> bool:
        """Whether turning the active mole's tile would make it a base."""
        return colour_when_turned(self.state, self.state.active) != NEUTRAL

    @property
    def lifted_ice(self) -> str | None:
        """The hex whose ice the farmer has picked up, if any."""
        state = self.state
        return (
            state.hex_name(state.last_target)
            if state.phase == Phase.ICE and state.last_target != NONE
            else None
        )

    @cached_property
    def lines(self) -> list[Line]:
        """The sight lines that the turn has scored, or would score if it ended here."""
        if self.state.is_mid_turn(self.seat):
            name = self.state.hex_name
            return [(name(one), name(other), points) for one, other, points in scoring_lines(self.state)]
        return [(e.facts["from"], e.facts["to"], e.points) for e in self.events if e.kind == "line"]

    @property
    def line_points(self) -> int:
        return sum(points for _, _, points in self.lines)


def changes_nothing(before: Preview, after: Preview) -> bool:
    """Whether a target only chooses whom the rest of the card is about."""
    return after.aiming and len(after.events) == len(before.events)


def read_pick(root: Preview, pick: str) -> tuple[list[Preview], str]:
    """Parse a pick. A bad one counts as empty.

    Returns `root` and the preview after each move, and what the player then holds: a mole, the farmer or "".
    """
    previews, steps = [root], pick.split(SEPARATOR) if pick else []
    held = steps.pop() if steps and (steps[-1] == FARMER or steps[-1].startswith(MOLE)) else ""
    for step in steps:
        if not stays_a_pick(previews[-1], step):
            return [root], ""
        previews.append(previews[-1].then(step))
    last = previews[-1]
    moles = {MOLE + way.split()[0] for way in last.moves_with("step")}
    if held:
        fits = bool(last.moves_with("ice")) if held == FARMER else held in moles
    else:
        fits = "turn" not in last.moves
    return (previews, held) if fits else ([root], "")


def stays_a_pick(preview: Preview, step: str) -> bool:
    """Whether a move can be kept in the pick instead of being played: only if it changes no hex."""
    move = step.removesuffix(SECOND_COPY)
    verb = move.partition(" ")[0]
    if move not in preview.legal or "turn" in preview.moves or (move != step and verb != "play"):
        return False
    if verb == "at":
        return changes_nothing(preview, preview.then(move))
    if verb == "turn":
        return preview.turning_does_nothing
    return verb in ("play", "take", "copy", "ice") and (not preview.steps or preview.aiming)
