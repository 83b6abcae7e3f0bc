"""What a position is worth to a pirate, for the bots. No feature knows a card by name."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Evaluation, Features
from spieltisch.core.state import State
from spieltisch.core.util.bits import bit_count
from spieltisch.games.pirates.pack.codes import (
    COLOURS,
    EMERALD,
    FRONT_SCROLLS,
    GOLD,
    NONE,
    ON_TRACK,
    PEARL,
    RUM_BARREL,
    SCROLLS,
    Kind,
    Per,
    Power,
    Verb,
)
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.rules.dice import raid_swords
from spieltisch.games.pirates.rules.forts import firepower, strength
from spieltisch.games.pirates.rules.gains import amount, count, income
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.quests import quest_progress
from spieltisch.games.pirates.rules.scoring import QUESTS, final_points
from spieltisch.games.pirates.rules.steps import Step, first_of, kind_of, second_of

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

OCCASIONS: Final = 8
COUNTERS: Final = 31


def standing(state: PiratesState, pirate: Pirate, with_quests: bool) -> i64:
    """The final score if the pirate did nothing more: points in hand, income to come and end scoring."""
    numbers = state.content.numbers
    paydays = numbers.rounds - state.round + 1
    total = state.points[pirate.seat] + paydays * income(state, pirate, Verb.POINTS)
    total += paydays * income(state, pirate, Verb.DOUBLOONS) // numbers.doubloons_per_point
    for part in range(i64(QUESTS + 2 if with_quests else QUESTS)):
        total += final_points(state, pirate, part)
    return total


@final
class PiratesEvaluation(Evaluation):
    def describe(self, position: State, seat: i64, features: Features) -> float:
        state = cast("PiratesState", position)
        me = state.pirates[seat]
        describe_voyage(state, me, features)
        describe_holdings(state, me, features)
        describe_prospects(state, me, features)
        describe_pending(state, me, features)
        lead = float(standing(state, me, True))
        features.weight = 1.0 / float(len(state.pirates) - 1)
        start = features.at
        for rival in state.pirates:
            if rival.seat != seat:
                features.at = start
                describe_rival(state, rival, features)
                lead -= features.weight * float(standing(state, rival, rival.seat == state.content.jordan))
        return lead


def describe_voyage(state: PiratesState, me: Pirate, features: Features) -> None:
    content, chart = state.content, state.content.chart
    length, mine = chart.column[chart.maracaibo], chart.column[me.ship]
    ahead: i64 = 0
    for rival in state.pirates:
        if rival.seat != me.seat:
            ahead = max(ahead, chart.column[rival.ship])
    later_rounds = content.numbers.rounds - state.round
    to_go = length - max(mine, ahead)
    features.put(float(later_rounds * length + to_go) / float(content.numbers.rounds * length))
    features.one_of(later_rounds, 3)
    features.one_of(length - mine, 12)
    features.one_of(length - ahead, 12)
    features.count(max(i64(0), mine - ahead))
    features.count(max(i64(0), ahead - mine))
    features.count(to_go if later_rounds == 0 else 0)
    features.one_of(content.players - 1, 4)
    features.flag(content.commanders)
    features.flag(me.seat == content.seats - 1)
    features.flag(state.me.seat == me.seat)
    own_markets: i64 = 0
    locations: i64 = 0
    for place in range(chart.places):
        if chart.column[place] > mine and state.kind_at(place) == Kind.LOCATION:
            locations += 1
            own_markets += 1 if state.market_owners[place] == me.seat else 0
    features.count(locations)
    features.count(own_markets)


def describe_holdings(state: PiratesState, me: Pirate, features: Features) -> None:
    last_round = state.round == state.content.numbers.rounds
    for cap in (5, 10, 16, 25, 40):
        features.count(min(me.doubloons, i64(cap)))
    features.put(float(me.doubloons % state.content.numbers.doubloons_per_point))
    features.count(0 if last_round else income(state, me, Verb.DOUBLOONS))
    features.count(income(state, me, Verb.POINTS))
    for many in me.tally:
        features.count(many)
    powers, occasions = me.powers, me.occasions
    if not me.has_sailed and me.back != NONE and not len(me.assets):
        commander = state.content.assets[state.content.boards[me.front].asset]
        powers, occasions = commander.powers, commander.occasions
    for power in powers:
        features.count(power)
    for when in range(i64(OCCASIONS)):
        features.count(occasions >> when & 1)
    features.count(bit_count(me.options))
    features.count(bit_count(me.trades))
    features.count(bit_count(me.burial & ~me.buried))
    features.count(bit_count(me.hideout))
    features.count(min(count(state, me, Per.TREASURE) - count(state, me, Per.BURIED), i64(2)))
    features.count(count(state, me, Per.LARGEST_HOARD))
    features.count(min(me.spare_cubes(), i64(2)))
    features.count(min(me.tally[Per.RUM], i64(1)))
    features.flag(me.has_bought_figurehead)


def describe_prospects(state: PiratesState, me: Pirate, features: Features) -> None:
    """What is under way: the track, scrolls, forts, quests, and scoring that can still grow."""
    content, track = state.content, state.track
    features.count(track.progress[track.last] - track.progress[me.explorer])
    to_river: i64 = 0
    space = me.explorer
    while space != track.last and track.rivers[space] == track.rivers[me.explorer]:
        space, to_river = track.long_way[space], to_river + 1
    features.one_of(to_river if track.rivers[space] > track.rivers[me.explorer] else 0, 6)
    features.count(0 if me.second_explorer == NONE else track.progress[me.second_explorer])
    scrolls = features.block(4)
    for scroll in range(i64(SCROLLS if me.back != NONE else 0)):
        if not me.scrolls >> scroll & 1:
            takes = content.boards[me.front if scroll < FRONT_SCROLLS else me.back].takes[scroll]
            features.add(scrolls + (2 if takes == RUM_BARREL else 0) + (me.scrolls >> (scroll ^ 1) & 1), 1.0)
    features.count(bit_count(me.scrolls >> FRONT_SCROLLS) ** 2)
    easy_forts: i64 = 0
    for fort in range(len(state.fort_sites)):
        if 0 <= state.fort_sites[fort] < ON_TRACK and strength(state, me, fort, 0) <= firepower(me) + 5:
            easy_forts += 1
    features.count(easy_forts)
    quests = features.block(5)
    for quest in range(len(state.quest_holders)):
        if state.quest_holders[quest] == me.seat:
            goals, have = content.quests[quest], quest_progress(state, me, quest)
            if have < goals.upper_need:
                features.add(quests, float(goals.upper_points * have) / float(goals.upper_need))
                features.add(quests + 1, 1.0 / float(goals.upper_need - have))
                features.add(quests + 2, 1.0)
            if have < goals.lower_need:
                more = float(goals.lower_points - goals.upper_points)
                features.add(quests + 3, more * float(have) / float(goals.lower_need))
                features.add(quests + 4, more / float(goals.lower_need - have))
    # By counter, the points that one more would bring at the end and as income.
    rates = features.block(COUNTERS + 1)
    for index in me.assets:
        asset = content.assets[index]
        for effect in asset.end:
            if effect.per != NONE and amount(state, me, effect) < effect.most:
                features.add(rates + effect.per, float(effect.amount) / float(effect.every))
        for effect in asset.income:
            if effect.per != NONE:
                features.add(rates + COUNTERS, float(effect.amount) / float(effect.every))


def describe_pending(state: PiratesState, me: Pirate, features: Features) -> None:
    steps, verbs = features.block(Step.JORDAN_CARD), features.block(Verb.ANY_ORDER + 1)
    sizes = features.block(12)
    if state.me.seat != me.seat:
        return
    best_die = max(state.dice[GOLD], max(state.dice[EMERALD], state.dice[PEARL]))
    for at in range(state.depth):
        step = state.pending[at]
        kind, number, rolled = kind_of(step), first_of(step), at == state.depth - 1
        if kind >= Step.JORDAN_CARD:
            continue
        features.add(steps + kind, 1.0)
        if kind == Step.EFFECT:
            describe_effect(state, state.content.effects[number], verbs, features)
        elif kind == Step.EXPLORE:
            features.add(sizes, float(number))
        elif kind == Step.SPEND:
            features.add(sizes + 1, float(min(number, i64(12))))
            features.add(sizes + 2, 1.0 if number >= 5 else 0.0)
        elif kind == Step.RAID:
            swords = number + me.powers[Power.SWORDS] + 5
            if rolled:
                swords = 0
                for colour in range(i64(COLOURS)):
                    swords = max(swords, raid_swords(state, colour, number))
            features.add(sizes + 3, float(min(swords, i64(14))))
            features.add(sizes + 4, float(state.rerolls))
        elif kind == Step.AIM:
            short = strength(state, me, number, second_of(step)) - firepower(me) - (best_die if rolled else 5)
            features.add(sizes + 5, float(max(i64(0), min(short, i64(4)))))
            features.add(sizes + 6, 1.0 if short <= 0 else 0.0)
            features.add(sizes + 7, float(state.content.forts[number].points if short <= 1 else 0))
            features.add(sizes + 8, float(state.rerolls if short > 0 else 0))
        elif kind == Step.BRIBE:
            features.add(sizes + 9, float(state.shortfall))
            features.add(sizes + 10, float(state.content.forts[number].points))
        elif kind == Step.TREASURE:
            features.add(sizes + 11, float(second_of(step)))


def describe_effect(state: PiratesState, effect: CompiledEffect, verbs: i64, features: Features) -> None:
    if effect.verb <= Verb.CANNONS:
        features.add(verbs + effect.verb, float(amount(state, state.me, effect)))
    elif effect.verb > Verb.EITHER:
        for part in effect.parts:
            describe_effect(state, part, verbs, features)
    else:
        features.add(verbs + effect.verb, 1.0)


def describe_rival(state: PiratesState, rival: Pirate, features: Features) -> None:
    features.count(min(rival.doubloons, i64(25)))
    features.count(income(state, rival, Verb.DOUBLOONS))
    features.count(rival.powers[Power.SWORDS])
    features.count(state.track.progress[rival.explorer])
    features.count(count(state, rival, Per.IMPROVEMENT))
    for counter in (Per.UPGRADE, Per.CANNON, Per.QUEST, Per.RESIDENCE, Per.BLACK_MARKET, Per.SCROLL):
        features.count(rival.tally[counter])
    features.count(state.content.chart.column[rival.ship])
    features.count(state.jordan_level + state.content.difficulty)
