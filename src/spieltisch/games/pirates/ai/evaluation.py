"""The features by which the bots judge a position. None of them knows a card by name.

The weights in `weights.json` were fitted to the features in this order.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Evaluation, Features
from spieltisch.core.state import State
from spieltisch.core.util.bits import bit_count, has_bit, without_bits
from spieltisch.core.util.vecs import ints
from spieltisch.games.pirates.ai.prospects import describe_prospects, is_easy
from spieltisch.games.pirates.pack.codes import (
    COLOURS,
    COUNTERS,
    EMERALD,
    FRONT_SCROLLS,
    GOLD,
    NONE,
    OCCASION_CODES,
    PEARL,
    RUM_BARREL,
    SCROLLS,
    VERB_CODES,
    Kind,
    Per,
    Power,
    Verb,
    is_gain,
    is_list,
    is_on_chart,
)
from spieltisch.games.pirates.pack.content import CompiledEffect
from spieltisch.games.pirates.rules.dice import raid_swords
from spieltisch.games.pirates.rules.forts import firepower, strength
from spieltisch.games.pirates.rules.gains import amount, count, income
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.quests import quest_progress
from spieltisch.games.pirates.rules.rulebook import PLAYERS_RULES, RULES
from spieltisch.games.pirates.rules.scoring import projected_score
from spieltisch.games.pirates.rules.scrolls import BACK_SCROLLS, other_in_row
from spieltisch.games.pirates.rules.step_fields import (
    effect_of,
    fort_of,
    kind_of,
    steps_of,
    swords_of,
    treasures_of,
    weakened_of,
)
from spieltisch.games.pirates.rules.steps import Step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

OCCASIONS: Final = len(OCCASION_CODES)
# The pack's verbs, and `ANY_ORDER`.
VERBS: Final = len(VERB_CODES) + 1
# Only the steps of a player's turn have a feature. By kind of step, this gives its place among them, or NONE.
STEP_FEATURES: Final = ints(
    sorted(PLAYERS_RULES).index(kind) if kind in PLAYERS_RULES else NONE for kind in range(len(RULES))
)


class Amount:
    """The features that measure the pending steps, as places in their block."""

    EXPLORER_STEPS: Final = 0
    SWORDS_LEFT: Final = 1
    MANY_SWORDS_LEFT: Final = 2
    RAID_SWORDS: Final = 3
    RAID_REROLLS: Final = 4
    ATTACK_SHORTFALL: Final = 5
    ATTACK_WINS: Final = 6
    ATTACK_POINTS: Final = 7
    ATTACK_REROLLS: Final = 8
    BRIBE_SHORTFALL: Final = 9
    BRIBE_POINTS: Final = 10
    TREASURES: Final = 11
    COUNT: Final = 12


@final
class PiratesEvaluation(Evaluation):
    def feature_sets(self) -> dict[str, int]:
        return {"pirates-1": 254, "pirates-2": 493}

    def describe(self, position: State, seat: i64, features: Features) -> float:
        state = cast("PiratesState", position)
        me = state.pirates[seat]
        describe_ships(state, me, features)
        describe_holdings(state, me, features)
        describe_progress(state, me, features)
        describe_pending(state, me, features)
        lead = float(projected_score(state, me, True))
        features.weight = 1.0 / float(len(state.pirates) - 1)
        start = features.at
        for rival in state.pirates:
            if rival.seat != seat:
                features.at = start
                describe_rival(state, rival, features)
                lead -= features.weight * float(
                    projected_score(state, rival, rival.seat == state.content.jordan)
                )
        if self.needs_more(features):
            describe_prospects(state, me, features)
        return lead


def describe_ships(state: PiratesState, me: Pirate, features: Features) -> None:
    """How much of the game is left, where the ships are, and the Locations ahead."""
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
    """The pirate's doubloons, income, pieces and powers."""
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
        features.flag(has_bit(occasions, when))
    features.count(bit_count(me.options))
    features.count(bit_count(me.trades))
    features.count(bit_count(without_bits(me.burial, me.buried)))
    features.count(bit_count(me.hideout))
    features.count(min(count(state, me, Per.TREASURE) - count(state, me, Per.BURIED), i64(2)))
    features.count(count(state, me, Per.LARGEST_HOARD))
    features.count(min(me.spare_cubes(), i64(2)))
    features.count(min(me.tally[Per.RUM], i64(1)))
    features.flag(me.has_bought_figurehead)


def describe_progress(state: PiratesState, me: Pirate, features: Features) -> None:
    """The pirate's progress on the track, scrolls, forts and quests, and end scoring that can still grow."""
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
        if not has_bit(me.scrolls, scroll):
            takes = content.boards[me.front if scroll < FRONT_SCROLLS else me.back].takes[scroll]
            completes_row = has_bit(me.scrolls, other_in_row(scroll))
            features.add(scrolls + (2 if takes == RUM_BARREL else 0) + (1 if completes_row else 0), 1.0)
    features.count(bit_count(me.scrolls & BACK_SCROLLS) ** 2)
    easy_forts: i64 = 0
    for fort in range(len(state.fort_sites)):
        if is_on_chart(state.fort_sites[fort]) and is_easy(state, me, fort):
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
    """The steps that are pending in the pirate's own turn."""
    steps, verbs = features.block(len(PLAYERS_RULES)), features.block(VERBS)
    amounts = features.block(Amount.COUNT)
    if state.me.seat != me.seat:
        return
    best_die = max(state.dice[GOLD], max(state.dice[EMERALD], state.dice[PEARL]))
    for at in range(state.depth):
        step = state.pending[at]
        kind, rolled = kind_of(step), at == state.depth - 1
        if STEP_FEATURES[kind] == NONE:
            continue
        features.add(steps + STEP_FEATURES[kind], 1.0)
        if kind == Step.EFFECT:
            describe_effect(state, state.content.effects[effect_of(step)], verbs, features)
        elif kind == Step.EXPLORE:
            features.add(amounts + Amount.EXPLORER_STEPS, float(steps_of(step)))
        elif kind == Step.SPEND:
            features.add(amounts + Amount.SWORDS_LEFT, float(min(swords_of(step), i64(12))))
            features.add(amounts + Amount.MANY_SWORDS_LEFT, 1.0 if swords_of(step) >= 5 else 0.0)
        elif kind == Step.RAID:
            swords = swords_of(step) + me.powers[Power.SWORDS] + 5
            if rolled:
                swords = 0
                for colour in range(i64(COLOURS)):
                    swords = max(swords, raid_swords(state, colour, swords_of(step)))
            features.add(amounts + Amount.RAID_SWORDS, float(min(swords, i64(14))))
            features.add(amounts + Amount.RAID_REROLLS, float(state.rerolls))
        elif kind == Step.AIM:
            short = (
                strength(state, me, fort_of(step), weakened_of(step))
                - firepower(me)
                - (best_die if rolled else 5)
            )
            features.add(amounts + Amount.ATTACK_SHORTFALL, float(max(i64(0), min(short, i64(4)))))
            features.add(amounts + Amount.ATTACK_WINS, 1.0 if short <= 0 else 0.0)
            features.add(
                amounts + Amount.ATTACK_POINTS,
                float(state.content.forts[fort_of(step)].points if short <= 1 else 0),
            )
            features.add(amounts + Amount.ATTACK_REROLLS, float(state.rerolls if short > 0 else 0))
        elif kind == Step.BRIBE:
            features.add(amounts + Amount.BRIBE_SHORTFALL, float(state.shortfall))
            features.add(amounts + Amount.BRIBE_POINTS, float(state.content.forts[fort_of(step)].points))
        elif kind == Step.TREASURE:
            features.add(amounts + Amount.TREASURES, float(treasures_of(step)))


def describe_effect(state: PiratesState, effect: CompiledEffect, verbs: i64, features: Features) -> None:
    """Add a pending effect to the block of features that starts at `verbs`."""
    if is_gain(effect.verb):
        features.add(verbs + effect.verb, float(amount(state, state.me, effect)))
    elif is_list(effect.verb):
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
