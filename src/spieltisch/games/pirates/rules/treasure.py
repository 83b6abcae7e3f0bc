"""Treasure: the islands, the hideout, burial, and leaving one on the track (M11, C9)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import has_any, has_bit, with_bit, without_bits
from spieltisch.core.util.vecs import plus, replaced
from spieltisch.games.pirates.pack.codes import (
    ANY,
    COLOURS,
    NONE,
    SAME,
    SOURCE_NAMES,
    TREASURE_KINDS,
    Source,
    When,
    buried_counter,
    is_colour,
)
from spieltisch.games.pirates.pack.content import Spot
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.gains import pay_rewards
from spieltisch.games.pirates.rules.step_fields import (
    colour_of,
    effect_of,
    source_of,
    treasure_kind_of,
    treasures_of,
)
from spieltisch.games.pirates.rules.steps import Rule, bury_step, stow_step, treasure_step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def left_treasure(space: i64, colour: i64) -> i64:
    """A treasure that was left on the track, as the one number that `state.left_on_track` holds for it."""
    return space * COLOURS + colour


def left_space(left: i64) -> i64:
    return left // COLOURS


def left_colour(left: i64) -> i64:
    return left % COLOURS


def add_cube(state: PiratesState, colour: i64) -> None:
    """Add a cube to the island of this colour."""
    state.islands[colour] += 1
    if state.telling():
        state.report("cube", {"island": TREASURE_KINDS[colour], "cubes": state.islands[colour]})


def treasure_value(state: PiratesState, colour: i64) -> i64:
    """The points that a treasure of this colour is worth, by its island's cubes."""
    values = state.content.numbers.treasure_values
    return values[min(state.islands[colour], len(values) - 1)]


def take_treasure(state: PiratesState, colour: i64, source: i64) -> None:
    """The pirate takes a treasure from its island, or from the supply if the island is empty."""
    if state.islands[colour]:
        state.islands[colour] -= 1
    state.me.tally[colour] += 1
    if state.telling():
        state.report("treasure", {"colour": TREASURE_KINDS[colour], "source": SOURCE_NAMES[source]})


def takes(spot: Spot, colour: i64, free: i64) -> bool:
    """Whether a free space accepts this colour, and no earlier space of its row is in the set `free`."""
    return spot.kind in (colour, ANY) and not has_any(free, spot.after)


def free_burial(state: PiratesState, colour: i64) -> i64:
    """The set of the pirate's burial spaces that would take a treasure of this colour now."""
    free = without_bits(state.me.burial, state.me.buried)
    found: i64 = 0
    for at in range(len(state.content.burial)):
        if has_bit(free, at) and takes(state.content.burial[at], colour, free):
            found = with_bit(found, at)
    return found


def offer_treasures(state: PiratesState, choices: Choices, colour: i64, barred: i64) -> None:
    """Offer each treasure of one colour that is loose, or on a bonus space outside the set `barred`."""
    pirate = state.me
    if pirate.loose(colour) > 0:
        state.offer(choices, Move.FETCH_LOOSE, colour)
    for at in range(len(pirate.covers)):
        if pirate.covers[at] == colour and not has_bit(barred, at):
            state.offer(choices, Move.FETCH, at)


def fetch(state: PiratesState, move: i64, which: i64) -> i64:
    """Pick up the chosen treasure, which frees the bonus space that it covered. Returns its colour."""
    if move == Move.FETCH_LOOSE:
        return which
    colour = state.me.covers[which]
    state.me.covers = replaced(state.me.covers, which, NONE)
    return colour


@final
class Treasure(Rule):
    """Take treasures one at a time. The player chooses the colour unless the effect names it."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if not is_colour(treasure_kind_of(step)):
            for colour in range(i64(COLOURS)):
                state.offer(choices, Move.TREASURE, colour)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        self.take(state, step, which, which if treasure_kind_of(step) == SAME else ANY)

    def run(self, state: PiratesState, step: i64) -> None:
        self.take(state, step, treasure_kind_of(step), treasure_kind_of(step))

    def take(self, state: PiratesState, step: i64, colour: i64, next_kind: i64) -> None:
        """Take one treasure. Any that are still to come will be of `next_kind`."""
        if treasures_of(step) > 1:
            state.push(
                treasure_step(kind=next_kind, treasures=treasures_of(step) - 1, source=source_of(step))
            )
        take_treasure(state, colour, source_of(step))
        state.push(stow_step(colour))


@final
class Stow(Rule):
    """A new treasure may cover a free bonus space."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        pirate, colour = state.me, colour_of(step)
        if pirate.loose(colour) <= 0:
            return
        free: i64 = 0
        for at in range(len(pirate.covers)):
            if has_bit(pirate.hideout, at) and pirate.covers[at] == NONE:
                if takes(state.content.hideout[at], colour, free):
                    state.offer(choices, Move.STOW, at)
                free = with_bit(free, at)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        spot = state.content.hideout[which]
        state.me.covers = replaced(state.me.covers, which, colour_of(step))
        if state.telling():
            state.report("stow", {"colour": TREASURE_KINDS[colour_of(step)], "space": spot.key})
        state.resolve(spot.gives, Source.HIDEOUT)


@final
class Fetch(Rule):
    """The player chooses which treasure to bury."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        tally = state.me.tally
        for colour in range(i64(COLOURS)):
            if tally[colour] > tally[buried_counter(colour)] and free_burial(state, colour):
                offer_treasures(state, choices, colour, barred=0)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.push(bury_step(colour=fetch(state, move, which)))


@final
class Bury(Rule):
    """The player chooses the burial space for that treasure, and gets its reward."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        free = free_burial(state, colour_of(step)) if state.me.loose(colour_of(step)) > 0 else 0
        for at in range(len(state.content.burial)):
            if has_bit(free, at):
                state.offer(choices, Move.BURY, at)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        spot = state.content.burial[which]
        state.me.buried = with_bit(state.me.buried, which)
        state.me.tally[buried_counter(colour_of(step))] += 1
        if state.telling():
            state.report("bury", {"colour": TREASURE_KINDS[colour_of(step)], "space": spot.key})
        pay_rewards(state, When.BURY)
        state.resolve(spot.gives, Source.BURIAL)


@final
class LeaveTreasure(Rule):
    """The player may leave a treasure from the hideout on the explorer's space, for the effect's reward."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for colour in range(i64(COLOURS)):
            offer_treasures(state, choices, colour, barred=state.content.only_for_burial)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        colour = fetch(state, move, which)
        state.me.tally[colour] -= 1
        state.left_on_track = plus(state.left_on_track, left_treasure(state.me.explorer, colour))
        if state.telling():
            state.report("leave-treasure", {"colour": TREASURE_KINDS[colour], "space": state.me.explorer})
        for reward in state.content.effects[effect_of(step)].parts:
            state.resolve(reward, source_of(step))


@final
class Cube(Rule):
    """The player adds a cube to an island."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for colour in range(i64(COLOURS)):
            state.offer(choices, Move.CUBE, colour)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        add_cube(state, which)
