"""Treasure: the islands, the hideout, burial, and leaving one on the track (M11, C9)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.vecs import plus, replaced
from spieltisch.games.pirates.pack.codes import (
    ANY,
    COLOURS,
    NONE,
    SAME,
    SOURCE_NAMES,
    TREASURE_KINDS,
    Per,
    Source,
    When,
)
from spieltisch.games.pirates.pack.content import Spot
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.gains import pay_rewards
from spieltisch.games.pirates.rules.steps import Rule, Step, first_of, second_of, source_of, step_of

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def add_cube(state: PiratesState, colour: i64) -> None:
    state.islands[colour] += 1
    if state.telling():
        state.say("cube", {"island": TREASURE_KINDS[colour], "cubes": state.islands[colour]})


def treasure_value(state: PiratesState, colour: i64) -> i64:
    values = state.content.numbers.treasure_values
    return values[min(state.islands[colour], len(values) - 1)]


def take_treasure(state: PiratesState, colour: i64, source: i64) -> None:
    """From its island, or from the supply if that is empty."""
    if state.islands[colour]:
        state.islands[colour] -= 1
    state.me.tally[colour] += 1
    if state.telling():
        state.say("treasure", {"colour": TREASURE_KINDS[colour], "source": SOURCE_NAMES[source]})


def takes(spot: Spot, colour: i64, free: i64) -> bool:
    """Whether a free space takes this colour, and is the first free one of its row."""
    return spot.kind in (colour, ANY) and not spot.after & free


def free_burial(state: PiratesState, colour: i64) -> i64:
    """Bits for the burial spaces that would take this colour."""
    free = state.me.burial & ~state.me.buried
    found: i64 = 0
    for at in range(len(state.content.burial)):
        if free >> at & 1 and takes(state.content.burial[at], colour, free):
            found |= 1 << at
    return found


def offer_treasures(state: PiratesState, choices: Choices, colour: i64) -> None:
    """The hideout's treasures of one colour."""
    pirate = state.me
    if pirate.loose(colour) > 0:
        state.offer(choices, Move.FETCH_LOOSE, colour)
    for at in range(len(pirate.covers)):
        if pirate.covers[at] == colour:
            state.offer(choices, Move.FETCH, at)


def fetch(state: PiratesState, move: i64, which: i64) -> i64:
    """Free the space that the treasure covers, if any. Returns its colour."""
    if move == Move.FETCH_LOOSE:
        return which
    colour = state.me.covers[which]
    state.me.covers = replaced(state.me.covers, which, NONE)
    return colour


@final
class Treasure(Rule):
    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if first_of(step) >= COLOURS:
            for colour in range(i64(COLOURS)):
                state.offer(choices, Move.TREASURE, colour)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        self.take(state, step, which, which if first_of(step) == SAME else ANY)

    def run(self, state: PiratesState, step: i64) -> None:
        self.take(state, step, first_of(step), first_of(step))

    def take(self, state: PiratesState, step: i64, colour: i64, others: i64) -> None:
        if second_of(step) > 1:
            state.push(step_of(Step.TREASURE, others, second_of(step) - 1, source_of(step)))
        take_treasure(state, colour, source_of(step))
        state.push(step_of(Step.STOW, colour))


@final
class Stow(Rule):
    """A new treasure may cover a free bonus space."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        pirate, colour = state.me, first_of(step)
        if pirate.loose(colour) <= 0:
            return
        free: i64 = 0
        for at in range(len(pirate.covers)):
            if pirate.hideout >> at & 1 and pirate.covers[at] == NONE:
                if takes(state.content.hideout[at], colour, free):
                    state.offer(choices, Move.STOW, at)
                free |= 1 << at

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        spot = state.content.hideout[which]
        state.me.covers = replaced(state.me.covers, which, first_of(step))
        if state.telling():
            state.say("stow", {"colour": TREASURE_KINDS[first_of(step)], "space": spot.key})
        state.resolve(spot.gives, Source.HIDEOUT)


@final
class Fetch(Rule):
    """Which treasure to bury."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        tally = state.me.tally
        for colour in range(i64(COLOURS)):
            if tally[colour] > tally[Per.BURIED_GOLD + colour] and free_burial(state, colour):
                offer_treasures(state, choices, colour)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.push(step_of(Step.BURY, fetch(state, move, which)))


@final
class Bury(Rule):
    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        free = free_burial(state, first_of(step)) if state.me.loose(first_of(step)) > 0 else 0
        for at in range(len(state.content.burial)):
            if free >> at & 1:
                state.offer(choices, Move.BURY, at)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        spot = state.content.burial[which]
        state.me.buried |= 1 << which
        state.me.tally[Per.BURIED_GOLD + first_of(step)] += 1
        if state.telling():
            state.say("bury", {"colour": TREASURE_KINDS[first_of(step)], "space": spot.key})
        pay_rewards(state, When.BURY)
        state.resolve(spot.gives, Source.BURIAL)


@final
class LeaveTreasure(Rule):
    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for colour in range(i64(COLOURS)):
            offer_treasures(state, choices, colour)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        colour = fetch(state, move, which)
        state.me.tally[colour] -= 1
        state.left_on_track = plus(state.left_on_track, state.me.explorer * COLOURS + colour)
        if state.telling():
            state.say("leave-treasure", {"colour": TREASURE_KINDS[colour], "space": state.me.explorer})
        for reward in state.content.effects[first_of(step)].parts:
            state.resolve(reward, source_of(step))


@final
class Cube(Rule):
    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for colour in range(i64(COLOURS)):
            state.offer(choices, Move.CUBE, colour)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        add_cube(state, which)
