"""Attacking a fort (C6)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.vecs import replaced
from spieltisch.games.pirates.pack.codes import (
    ANYWHERE,
    BEATEN,
    COLOURS,
    NONE,
    TREASURE_KINDS,
    Per,
    Power,
    Source,
    Verb,
    When,
    is_on_chart,
)
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.dice import ChooseDie, rerolls_of, roll
from spieltisch.games.pirates.rules.gains import gain, pay_rewards
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.step_fields import die_colour_of, fort_of, site_of, weakened_of
from spieltisch.games.pirates.rules.steps import Rule, aim_step, bribe_step, trophy_step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def fort_at(state: PiratesState, site: i64) -> i64:
    """The first fort that stands on a site, or NONE."""
    for fort in range(len(state.fort_sites)):
        if state.fort_sites[fort] == site:
            return fort
    return NONE


def firepower(pirate: Pirate) -> i64:
    """The pirate's firepower before a die is added."""
    swords = pirate.powers[Power.SWORDS] if pirate.powers[Power.SWORDS_FIRE] else 0
    return pirate.tally[Per.CANNON] + swords


def strength(state: PiratesState, pirate: Pirate, fort: i64, weakened: i64) -> i64:
    """The firepower that this pirate needs to beat the fort."""
    return state.content.forts[fort].strength - weakened - pirate.powers[Power.WEAKER_FORTS]


def most_bribes(state: PiratesState, pirate: Pirate) -> i64:
    """By how much the pirate could weaken a fort by spending all doubloons and points on bribes."""
    numbers = state.content.numbers
    points = max(i64(0), state.points[pirate.seat])
    return pirate.doubloons // numbers.bribe_doubloons + points // numbers.bribe_points


def start_attack(state: PiratesState, fort: i64, weakened: i64) -> None:
    if state.telling():
        facts = {"fort": state.content.forts[fort].key, "strength": strength(state, state.me, fort, weakened)}
        state.report("attack", facts)
    state.rammed = False
    roll(state, aim_step(fort=fort, weakened=weakened), COLOURS, rerolls_of(state))


def beat_fort(state: PiratesState, fort: i64) -> None:
    state.fort_sites = replaced(state.fort_sites, fort, BEATEN)
    state.me.tally[Per.FORT] += 1
    if state.telling():
        state.report("fort-beaten", {"fort": state.content.forts[fort].key})
    gain(state, Verb.POINTS, state.content.forts[fort].points, Source.FORT)


@final
class Attack(Rule):
    """The player may choose a fort at the step's site to attack."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for fort in range(len(state.fort_sites)):
            site = state.fort_sites[fort]
            if is_on_chart(site) if site_of(step) == ANYWHERE else site == site_of(step):
                state.offer(choices, Move.ATTACK, fort)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        start_attack(state, which, weakened_of(step))


@final
class Aim(ChooseDie):
    """The chosen die adds to the firepower. What is still missing is the shortfall."""

    def choose(self, state: PiratesState, step: i64, colour: i64) -> None:
        power = firepower(state.me) + state.dice[colour]
        state.shortfall = max(i64(0), strength(state, state.me, fort_of(step), weakened_of(step)) - power)
        if state.telling():
            state.report(
                "fire", {"colour": TREASURE_KINDS[colour], "firepower": power, "short": state.shortfall}
            )
        state.push(bribe_step(fort=fort_of(step), die_colour=colour))


@final
class Bribe(Rule):
    """The player may make up for the shortfall, and then the attack is decided.

    Bribes and the Ram are offered only while they can still be enough.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        pirate, numbers = state.me, state.content.numbers
        ram = pirate.powers[Power.RAM] if pirate.tally[Per.RUM] and not state.rammed else 0
        if 0 < state.shortfall <= ram + most_bribes(state, pirate):
            if ram:
                state.offer(choices, Move.RAM, 0)
            if pirate.doubloons >= numbers.bribe_doubloons:
                state.offer(choices, Move.BRIBE_DOUBLOONS, 0)
            if state.points[pirate.seat] >= numbers.bribe_points:
                state.offer(choices, Move.BRIBE_POINTS, 0)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        pirate, numbers = state.me, state.content.numbers
        if move == Move.RAM:
            state.rammed = True
            pirate.tally[Per.RUM] -= 1
            state.shortfall = max(i64(0), state.shortfall - pirate.powers[Power.RAM])
            if state.telling():
                state.report("ram", {"amount": pirate.powers[Power.RAM]})
        else:
            state.shortfall -= 1
            if move == Move.BRIBE_POINTS:
                gain(state, Verb.POINTS, -numbers.bribe_points, Source.BRIBE)
            else:
                gain(state, Verb.DOUBLOONS, -numbers.bribe_doubloons, Source.BRIBE)
        state.push(step)

    def run(self, state: PiratesState, step: i64) -> None:
        if state.shortfall:
            state.shortfall = 0
            if state.telling():
                state.report("fort-holds", {"fort": state.content.forts[fort_of(step)].key})
            state.cancel_effects()
        else:
            beat_fort(state, fort_of(step))
            pay_rewards(state, When.FORT)
            state.push(trophy_step(colour=die_colour_of(step)))
