"""Moves tried out on a clone: the half-made choice of a pick, and what a target would bring."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from spieltisch.core.events import Event
from spieltisch.games.topoum.pack.codes import NEUTRAL, NONE, Phase
from spieltisch.games.topoum.rules.sight import scoring_lines
from spieltisch.games.topoum.rules.state import TopoumState

SEPARATOR = "|"
# After a move in a pick: it was made with the second of two like cards in the hand.
TWIN = "*"
FARMER = "farmer"
MOLE = "mole "

Line = tuple[str, str, int]


@dataclass(frozen=True)
class Plan:
    state: TopoumState
    seat: int
    steps: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(step.removesuffix(TWIN) for step in self.steps)

    @cached_property
    def legal(self) -> list[str]:
        """Nothing, once the plan has ended the turn."""
        going_on = not self.steps or self.state.is_mid_turn(self.seat)
        return self.state.moves() if going_on else []

    def options(self, verb: str) -> dict[str, str]:
        """The legal moves with this verb, by what follows it."""
        return {move.partition(" ")[2]: move for move in self.legal if move.partition(" ")[0] == verb}

    def then(self, step: str) -> Plan:
        after = self.state.clone()
        events = after.narrate(step.removesuffix(TWIN))
        return Plan(after, self.seat, (*self.steps, step), (*self.events, *events))

    def finished(self) -> Plan:
        """With the rest of the card, as far as it leaves no choice."""
        return self.then(self.legal[0]).finished() if self.aiming and len(self.legal) == 1 else self

    def pick(self, *more: str) -> str:
        return SEPARATOR.join((*self.steps, *more))

    @property
    def aiming(self) -> bool:
        return self.state.phase in (Phase.TARGET, Phase.ICE)

    @property
    def on_neutral_tile(self) -> bool:
        """The mole has stepped onto a tile that turning would not change."""
        return self.state.phase == Phase.STEPPED and self.state.colour[self.state.active] == NEUTRAL

    @property
    def lifted_ice(self) -> str | None:
        """The hex whose ice is in hand."""
        state = self.state
        return (
            state.hex_name(state.last_target)
            if state.phase == Phase.ICE and state.last_target != NONE
            else None
        )

    @cached_property
    def lines(self) -> list[Line]:
        """What the turn has scored, or would if it ended here."""
        if self.state.is_mid_turn(self.seat):
            name = self.state.hex_name
            return [(name(one), name(other), points) for one, other, points in scoring_lines(self.state)]
        return [(e.facts["from"], e.facts["to"], e.points) for e in self.events if e.kind == "line"]

    @property
    def line_points(self) -> int:
        return sum(points for _, _, points in self.lines)


def changes_nothing(before: Plan, after: Plan) -> bool:
    """Whether a target only chooses whom the rest of the card is about."""
    return after.aiming and len(after.events) == len(before.events)


def read_pick(root: Plan, pick: str) -> tuple[list[Plan], str]:
    """The plans from the position to the pick, and what is then in hand: a mole, the farmer or nothing."""
    plans, steps = [root], pick.split(SEPARATOR) if pick else []
    held = steps.pop() if steps and (steps[-1] == FARMER or steps[-1].startswith(MOLE)) else ""
    for step in steps:
        if not can_wait(plans[-1], step):
            return [root], ""
        plans.append(plans[-1].then(step))
    last = plans[-1]
    moles = {MOLE + way.split()[0] for way in last.options("step")}
    if held:
        fits = bool(last.options("ice")) if held == FARMER else held in moles
    else:
        fits = "turn" not in last.moves
    return (plans, held) if fits else ([root], "")


def can_wait(plan: Plan, step: str) -> bool:
    """Only what leaves the field as it is drawn stays a pick."""
    move = step.removesuffix(TWIN)
    verb = move.partition(" ")[0]
    if move not in plan.legal or "turn" in plan.moves or (move != step and verb != "play"):
        return False
    if verb == "at":
        return changes_nothing(plan, plan.then(move))
    if verb == "turn":
        return plan.on_neutral_tile
    return verb in ("play", "take", "copy", "ice") and (not plan.steps or plan.aiming)
