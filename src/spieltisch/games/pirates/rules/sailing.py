"""Sailing, tolls, and what a ship finds where it stops (M4, M5, M8, M9, C7, C8)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import all_bits, bit_count, has_bit, with_bit, without_bit
from spieltisch.games.pirates.pack.codes import (
    NONE,
    RUM_BARREL,
    Kind,
    Power,
    Source,
    Verb,
    When,
    is_card,
    is_colour,
)
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.forts import fort_at, start_attack
from spieltisch.games.pirates.rules.gains import gain, pay_rewards
from spieltisch.games.pirates.rules.step_fields import rivals_of
from spieltisch.games.pirates.rules.steps import Rule, Step, toll_step
from spieltisch.games.pirates.rules.treasure import add_cube

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def steps_to(state: PiratesState) -> vec[i64]:
    """By place, the fewest steps that the pirate's ship needs to get there."""
    return state.content.chart.steps(state.me.ship, state.stops)


def reachable_places(state: PiratesState, steps: vec[i64]) -> i64:
    """The set of places where the ship may sail: in range, and nearer Maracaibo.

    `steps` is from `steps_to`.
    """
    reach = state.content.numbers.sailing + state.me.powers[Power.SAILING]
    in_range: i64 = 0
    for place in range(len(steps)):
        in_range |= i64(steps[place] <= reach) << place
    return in_range & state.content.chart.ahead[state.me.ship]


def is_farther(state: PiratesState, place: i64, other: i64) -> bool:
    """Whether `place` is in a column nearer Maracaibo than `other`, or higher up in the same column."""
    chart = state.content.chart
    if chart.column[place] != chart.column[other]:
        return chart.column[place] > chart.column[other]
    return chart.height[place] < chart.height[other]


def sail(state: PiratesState, place: i64) -> None:
    """Move the ship, and push a toll step if rivals are on its new card."""
    chart, pirate = state.content.chart, state.me
    steps = steps_to(state)[place]
    if state.telling():
        card = state.card_key(place)
        state.report(
            "sail", {"from": chart.names[pirate.ship], "to": chart.names[place], "steps": steps, "card": card}
        )
    pirate.ship = place
    if steps <= state.content.numbers.short_sail:
        pay_rewards(state, When.SHORT_SAIL)
    rivals: i64 = 0
    for rival in state.pirates:
        if rival.ship == place and rival.seat != pirate.seat:
            rivals = with_bit(rivals, rival.seat)
    if rivals and place < chart.places and is_card(state.cards[place]):
        state.push(toll_step(rivals))


def add_tiles_cube(state: PiratesState, place: i64) -> None:
    """If the Location has a value tile, add a cube to the island of its colour."""
    if is_colour(state.tiles[place]):
        add_cube(state, state.tiles[place])


def reach_maracaibo(state: PiratesState) -> None:
    """Push Maracaibo's effects, so that its stages follow one another."""
    for stage in reversed(state.track.maracaibo):
        for effect in reversed(stage):
            state.resolve(effect, Source.MARACAIBO)
        state.any_order(len(stage))


@final
class Sail(Rule):
    """The player chooses where the ship sails."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        choices.add_bits(reachable_places(state, steps_to(state)), state.content.moves.first[Move.SAIL], 1)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.push(Step.ARRIVE)
        sail(state, which)


@final
class Toll(Rule):
    """Pay the rivals on the card.

    A pirate who cannot pay them all chooses whom to pay. The supply pays and takes for Jordan.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        owed = bit_count(rivals_of(step) & all_bits(state.content.seats)) * state.content.numbers.toll
        if 0 < state.me.doubloons < owed:
            for seat in range(state.content.seats):
                if has_bit(rivals_of(step), seat):
                    state.offer(choices, Move.PAY, seat)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        self.pay(state, which)
        state.push(toll_step(rivals=without_bit(rivals_of(step), which)))

    def run(self, state: PiratesState, step: i64) -> None:
        for seat in range(state.content.seats):
            if has_bit(rivals_of(step), seat):
                self.pay(state, seat)

    def pay(self, state: PiratesState, seat: i64) -> None:
        toll, jordan = state.content.numbers.toll, state.content.jordan
        if state.me.seat != jordan:
            toll = min(toll, state.me.doubloons)
            state.me.doubloons -= toll
        if seat != jordan:
            state.pirates[seat].doubloons += toll
        if toll and state.telling():
            state.report("toll", {"to": seat, "amount": toll})


@final
class Arrive(Rule):
    """Push what the place offers where the ship has stopped."""

    def run(self, state: PiratesState, step: i64) -> None:
        chart, place = state.content.chart, state.me.ship
        if place == chart.gulf:
            state.resolve(state.track.gulf, Source.GULF)
        elif place == chart.maracaibo:
            reach_maracaibo(state)
        elif state.kind_at(place) == NONE:
            gain(state, Verb.DOUBLOONS, state.content.numbers.cash, Source.CASH)
        elif state.kind_at(place) == Kind.LOCATION:
            add_tiles_cube(state, place)
            state.push(Step.ACTION)
            state.push(Step.UPGRADE)
            state.push(Step.OWN_MARKET)
            if state.tiles[place] == RUM_BARREL:
                state.push(Step.RUM_MARKET)
        else:
            state.push(Step.RESIDENCE if state.kind_at(place) == Kind.RESIDENCE else Step.IMPROVEMENT)


@final
class Action(Rule):
    """Take the Location's action. If it has a fort, the player may attack that instead (C6)."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        fort = fort_at(state, state.me.ship)
        if fort != NONE:
            state.offer(choices, Move.ACT, 0)
            state.offer(choices, Move.ATTACK, fort)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        if move == Move.ATTACK:
            start_attack(state, which, 0)
        else:
            self.run(state, step)

    def run(self, state: PiratesState, step: i64) -> None:
        if state.kind_at(state.me.ship) == Kind.LOCATION:
            state.resolve(state.card_at(state.me.ship).actions, Source.LOCATION)
