"""Counting what a pirate has, and gaining doubloons, points, rum, cannons and assets."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.util.bits import has_bit
from spieltisch.games.pirates.pack.codes import (
    EMERALD,
    GOLD,
    NONE,
    PEARL,
    SOURCE_NAMES,
    Per,
    Power,
    Source,
    Verb,
)
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.rules.pirate import Pirate

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def count(state: PiratesState, pirate: Pirate, counter: i64) -> i64:
    """How many the pirate has of what a counter (a colour or a `Per`) counts."""
    tally = pirate.tally
    if counter == Per.TREASURE:
        return tally[GOLD] + tally[EMERALD] + tally[PEARL]
    if counter == Per.BURIED:
        return tally[Per.BURIED_GOLD] + tally[Per.BURIED_EMERALD] + tally[Per.BURIED_PEARL]
    if counter == Per.TREASURE_SET:
        return sets(pirate, GOLD, EMERALD, PEARL)
    if counter == Per.BURIED_SET:
        return sets(pirate, Per.BURIED_GOLD, Per.BURIED_EMERALD, Per.BURIED_PEARL)
    if counter == Per.LARGEST_HOARD:
        return max(tally[GOLD], max(tally[EMERALD], tally[PEARL]))
    if counter == Per.IMPROVEMENT:
        return tally[Per.CREW] + tally[Per.EQUIPMENT] + tally[Per.SHIP]
    if counter == Per.IMPROVEMENT_SET:
        return sets(pirate, Per.CREW, Per.EQUIPMENT, Per.SHIP)
    if counter == Per.RIVER:
        rivers = state.track.rivers
        return rivers[pirate.explorer] + (
            0 if pirate.second_explorer == NONE else rivers[pirate.second_explorer]
        )
    if counter == Per.SWORD:
        return pirate.powers[Power.SWORDS]
    if counter == Per.DOUBLOON:
        return pirate.doubloons
    if counter == Per.DOUBLOON_INCOME:
        return income(state, pirate, Verb.DOUBLOONS)
    if counter == Per.POINT_INCOME:
        return income(state, pirate, Verb.POINTS)
    return tally[counter]


def sets(pirate: Pirate, first: i64, second: i64, third: i64) -> i64:
    """How many complete sets the pirate has, with one of each of the three counters in a set."""
    return min(pirate.tally[first], min(pirate.tally[second], pirate.tally[third]))


def amount(state: PiratesState, pirate: Pirate, effect: CompiledEffect) -> i64:
    """How much an effect gives this pirate now."""
    if effect.per == NONE:
        return effect.amount
    return min(effect.most, effect.amount * (count(state, pirate, effect.per) // effect.every))


def income(state: PiratesState, pirate: Pirate, verb: i64) -> i64:
    """The pirate's income in doubloons or in points, as `verb` says."""
    if pirate.seat == state.content.jordan:
        return 0
    total: i64 = state.content.numbers.doubloon_income if verb == Verb.DOUBLOONS else i64(0)
    for asset in pirate.assets:
        for effect in state.content.assets[asset].income:
            if effect.verb == verb:
                total += amount(state, pirate, effect)
    return total


def gain(state: PiratesState, verb: i64, many: i64, source: i64) -> None:
    """The pirate whose turn it is gains doubloons, points, rum or cannons."""
    give(state, state.me, verb, many, source)


def give(state: PiratesState, pirate: Pirate, verb: i64, many: i64, source: i64) -> None:
    """Any pirate gains doubloons, points, rum or cannons. A negative amount is a payment."""
    if verb == Verb.CANNONS:
        many = min(many, pirate.spare_cubes())
    if many == 0:
        return
    if verb == Verb.POINTS:
        state.points[pirate.seat] += many
        if state.telling():
            state.report_about(pirate, "points", {"source": SOURCE_NAMES[source]}, many)
        if source == Source.BLACK_MARKET and pirate.powers[Power.MARKET_DOUBLOONS]:
            give(state, pirate, Verb.DOUBLOONS, many, source)
        return
    if verb == Verb.DOUBLOONS:
        pirate.doubloons += many
    else:
        pirate.tally[Per.RUM if verb == Verb.RUM else Per.CANNON] += many
    if state.telling():
        kind = "doubloons" if verb == Verb.DOUBLOONS else "rum" if verb == Verb.RUM else "cannons"
        state.report_about(pirate, kind, {"amount": many, "source": SOURCE_NAMES[source]})


def pay_rewards(state: PiratesState, when: i64) -> None:
    """Pay each asset that rewards what the pirate has just done."""
    pirate = state.me
    if has_bit(pirate.occasions, when):
        for index in pirate.assets:
            asset = state.content.assets[index]
            for at in range(len(asset.reward_occasions)):
                if asset.reward_occasions[at] == when:
                    reward = asset.rewards[at]
                    gain(state, reward.verb, amount(state, pirate, reward), asset.source)


def acquire(state: PiratesState, index: i64) -> None:
    """Own an asset, and resolve its immediate effects."""
    asset = state.content.assets[index]
    state.me.own(asset)
    state.resolve(asset.now, asset.source)
