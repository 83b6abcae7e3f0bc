"""The pending steps in an observation.

The stack has no useful bound: each card, ship slot, scroll and space can set off another while its own steps
wait, and a pack can chain hundreds. So the top is listed, and what lies deeper is counted.
"""

from __future__ import annotations

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.ai.observer import UNBOUNDED, Observer, rotated
from spieltisch.core.util.vecs import ints
from spieltisch.games.pirates.ai.observed_sets import checksum
from spieltisch.games.pirates.pack.codes import NONE, SOURCE_NAMES, TREASURE_KINDS
from spieltisch.games.pirates.pack.content import Content
from spieltisch.games.pirates.rules.rulebook import RULES
from spieltisch.games.pirates.rules.set_up import set_up_steps
from spieltisch.games.pirates.rules.state import PiratesState
from spieltisch.games.pirates.rules.steps import Step, first_of, kind_of, second_of, source_of

LISTED: Final = 32
COLUMNS: Final = 4
AMOUNT: Final = 16
# Each list of names that a step's number can index, where it is not called so in `Moves.names`.
SIZES: Final = {"": AMOUNT, "flags": 1, "kinds": 6, "tiles": 4, "targets": 6, "prices": 5, "sites": 160}
ALIASES: Final = {"track": "spaces", "seat_numbers": "seats"}


@final
class ObservedSteps:
    def __init__(self, layout: Observer, content: Content) -> None:
        names, kinds, effects = content.moves.names, len(RULES), len(content.effects)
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
            "an amount ÷ 16 and an index ÷ the length of its list.",
            0.0,
            UNBOUNDED,
        )
        self.deeper: Final = layout.field(
            "pending_deeper", (1,), "A checksum of any steps below those 32. They are counted above too."
        )

        self.opening: Final = ints(set_up_steps(content)[::-1])
        # These three are by kind of step, and by its first or second number.
        lists = [each.partition(":")[2] for rule in RULES for each in (rule.first, rule.second)]
        one_hot = {"effects": effect, "kinds": colour, "colours": colour, "track": space}
        one_hot.update({"forts": fort, "markets": market})
        self.subjects: Final = ints([one_hot.get(each, NONE) for each in lists])
        self.is_seat: Final = ints([int(each == "seat_numbers") for each in lists])
        self.divisors: Final = ints(
            [SIZES[each] if each in SIZES else len(names[ALIASES.get(each, each)]) for each in lists]
        )

    def write(self, state: PiratesState, seat: i64, values: vec[float]) -> None:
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
                values[self.effects + first_of(step)] += 1.0
            if row < LISTED:
                self.write_row(step, self.listed + row * COLUMNS, seat, state.content.seats, values)
        values[self.deeper] = checksum(pending, fixed, depth - LISTED)

    def write_top(self, step: i64, values: vec[float]) -> None:
        kind = kind_of(step)
        values[self.kind + kind] = 1.0
        if self.subjects[2 * kind] != NONE:
            values[self.subjects[2 * kind] + first_of(step)] = 1.0
        if self.subjects[2 * kind + 1] != NONE:
            values[self.subjects[2 * kind + 1] + second_of(step)] = 1.0

    def write_row(self, step: i64, at: i64, seat: i64, seats: i64, values: vec[float]) -> None:
        kind = kind_of(step)
        values[at] = float(kind + 1) / float(len(RULES))
        values[at + 1] = float(source_of(step)) / float(len(SOURCE_NAMES))
        for which in range(i64(2)):
            number = second_of(step) if which else first_of(step)
            if self.is_seat[2 * kind + which]:
                number = rotated(number, seat, seats)
            elif kind == Step.TOLL:
                number = rotated_bits(number, seat, seats)
            values[at + 2 + which] = float(number) / float(self.divisors[2 * kind + which])


def rotated_bits(bits: i64, seat: i64, seats: i64) -> i64:
    """A set of seats, with the observer's as the lowest bit."""
    everyone = (1 << seats) - 1
    own = bits & everyone
    return (bits - own) | ((own >> seat | own << (seats - seat)) & everyone)
