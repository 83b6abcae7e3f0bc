"""The pending steps in an observation.

The stack has no useful bound: each card, ship slot, scroll and space can set off another while its own steps
wait, and a pack can chain hundreds. So the top is listed, and what lies deeper is counted.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from spieltisch.core.ai.observer import UNBOUNDED, Observer, Values, rotated
from spieltisch.core.util.bits import all_bits
from spieltisch.core.util.vecs import ints
from spieltisch.games.pirates.ai.observed_sets import checksum
from spieltisch.games.pirates.pack.codes import NONE, SOURCE_NAMES, TREASURE_KINDS
from spieltisch.games.pirates.pack.content import Content
from spieltisch.games.pirates.rules.rulebook import RULES
from spieltisch.games.pirates.rules.set_up import set_up_steps
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.rules.step_fields import (
    HIGH_SLOT,
    LOW_SLOT,
    SLOT_MASK,
    TOP_SLOT,
    Field,
    effect_of,
    field_at,
    kind_of,
    source_of,
)
from spieltisch.games.pirates.rules.steps import Step

LISTED: Final = 32
# A listed step has a column for its kind, one for its source, and one for each slot of its fields.
# A step that uses the top slot has no source, and takes that column for it.
COLUMNS: Final = 4
SLOT_COLUMNS: Final = {LOW_SLOT: 2, HIGH_SLOT: 3, TOP_SLOT: 1}
AMOUNT: Final = 16
# For the lists of names that `Moves.names` lacks: the divisor of an index, or the list to use instead.
SIZES: Final = {
    "": AMOUNT,
    "flags": 1,
    "kinds": 6,
    "tiles": 4,
    "targets": 6,
    "prices": 5,
    "sites": 160,
    "checksums": SLOT_MASK,
}
ALIASES: Final = {"track": "spaces", "seat_numbers": "seats"}


@final
class ObservedField:
    """Where and how one field of a step shows in an observation."""

    def __init__(self, field: Field, one_hot: i64, names: dict[str, list[str]]) -> None:
        self.shift: Final = field.shift
        # Where its value is marked while its step is on top of the stack, or NONE.
        self.one_hot: Final = one_hot
        self.column: Final[i64] = SLOT_COLUMNS[field.shift]
        self.is_seat: Final = field.names == "seat_numbers"
        size = (
            SIZES[field.names] if field.names in SIZES else len(names[ALIASES.get(field.names, field.names)])
        )
        self.divisor: Final = float(size)


@final
class ObservedSteps:
    def __init__(self, layout: Observer, content: Content) -> None:
        names, effects = content.moves.names, len(content.effects)
        kinds: int = content.revision.step_kinds
        self.kind_count: Final = float(kinds)
        self.kind: Final = layout.field("step", (kinds,), "The kind of step that waits for a move.")
        effect = layout.field("step_effect", (effects,), "Its effect.")
        colour = layout.field(
            "step_colour", (len(TREASURE_KINDS),), "Its colour: gold, emerald, pearl, any, same or the die's."
        )
        space = layout.field("step_space", (len(names["spaces"]),), "Its space of the track.")
        fort = layout.field("step_fort", (len(content.forts),), "Its fort.")
        market = layout.field("step_market", (len(content.markets),), "Its black market.")
        self.set_up: Final = layout.field(
            "set_up", (1,), "The share of the set-up's fixed steps still to come. The fields below omit them."
        )
        self.kinds: Final = layout.field(
            "pending_kinds", (kinds,), "The pending steps of each kind ÷ 4.", 0.0, UNBOUNDED
        )
        self.effects: Final = layout.field(
            "pending_effects", (effects,), "How often each effect is pending.", 0.0, UNBOUNDED
        )
        self.listed: Final = layout.field(
            "pending",
            (LISTED, COLUMNS),
            "The next 32 steps: the kind, from 1, ÷ all kinds; the source ÷ 20; and the step's two numbers, "
            "an amount ÷ 16 and an index ÷ the length of its list. "
            "A `visited` step has its space in place of the source.",
            0.0,
            UNBOUNDED,
        )
        self.deeper: Final = layout.field(
            "pending_deeper", (1,), "A checksum of any steps below those 32. They are counted above too."
        )

        self.opening: Final = ints(set_up_steps(content)[::-1])
        one_hot = {"effects": effect, "kinds": colour, "colours": colour, "track": space}
        one_hot.update({"forts": fort, "markets": market})
        # By kind of step.
        self.fields: Final = [
            [ObservedField(field, one_hot.get(field.names, NONE), names) for field in rule.fields]
            for rule in RULES
        ]

    def write(self, state: PiratesState, seat: i64, values: Values) -> None:
        pending, depth = state.pending, state.depth
        if depth == 0:
            return
        self.write_top(pending[depth - 1], values)
        fixed: i64 = 0
        while fixed < depth and fixed < len(self.opening) and pending[fixed] == self.opening[fixed]:
            fixed += 1
        values[self.set_up] = float(fixed) / float(len(self.opening))
        for at in range(fixed, depth):
            step, row = pending[at], depth - 1 - at
            values[self.kinds + kind_of(step)] += 0.25
            if kind_of(step) == Step.EFFECT:
                values[self.effects + effect_of(step)] += 1.0
            if row < LISTED:
                self.write_row(step, self.listed + row * COLUMNS, seat, state.content.seats, values)
        values[self.deeper] = checksum(pending, fixed, depth - LISTED)

    def write_top(self, step: i64, values: Values) -> None:
        kind = kind_of(step)
        values[self.kind + kind] = 1.0
        for field in self.fields[kind]:
            if field.one_hot != NONE:
                values[field.one_hot + field_at(step, field.shift)] = 1.0

    def write_row(self, step: i64, at: i64, seat: i64, seats: i64, values: Values) -> None:
        kind = kind_of(step)
        values[at] = float(kind + 1) / self.kind_count
        values[at + 1] = float(source_of(step)) / float(len(SOURCE_NAMES))
        for field in self.fields[kind]:
            number = field_at(step, field.shift)
            if field.is_seat:
                number = rotated(number, seat, seats)
            elif kind == Step.TOLL:
                number = rotated_bits(number, seat, seats)
            values[at + field.column] = float(number) / field.divisor


def rotated_bits(bits: i64, seat: i64, seats: i64) -> i64:
    """A set of seats, renumbered so that the observing `seat` is seat 0."""
    everyone = all_bits(seats)
    own = bits & everyone
    return (bits - own) | ((own >> seat | own << (seats - seat)) & everyone)
