"""The features that the second set adds: what lies ahead of a pirate, and what its belongings will give."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.core.ai.evaluation import Features
from spieltisch.core.util.bits import has_any_from, has_bit
from spieltisch.games.pirates.ai.rewards import ALTERNATIVE, REWARDS, add_reward, asset_worth
from spieltisch.games.pirates.pack.codes import (
    COLOURS,
    COUNTERS,
    FRONT_SCROLLS,
    IN_MARKET,
    NONE,
    RUM_BARREL,
    SCROLLS,
    Kind,
    Per,
    Power,
    Verb,
    is_card,
    is_on_chart,
)
from spieltisch.games.pirates.rules.cards import price
from spieltisch.games.pirates.rules.forts import firepower, strength
from spieltisch.games.pirates.rules.gains import count, income
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.quests import quest_progress
from spieltisch.games.pirates.rules.step_fields import effect_of, kind_of, space_of
from spieltisch.games.pirates.rules.steps import Step
from spieltisch.games.pirates.rules.treasure import treasure_value

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState

SPACES_AHEAD: Final = 5


class Ahead:
    """What the chart offers ahead of the ship, as places in a block. There is one for within reach too."""

    LOCATIONS: Final = 0
    OWN_MARKETS: Final = 1
    FREE_LOCATIONS: Final = 2
    RUM_MARKETS: Final = 3
    AFFORDABLE: Final = 4
    EASY_FORTS: Final = 5
    COUNT: Final = 6


def describe_prospects(state: PiratesState, me: Pirate, features: Features) -> None:
    seats = state.content.seats
    features.weight = 1.0
    features.one_of((me.seat - state.me.seat + seats) % seats, 4)
    features.one_of(me.tally[Per.UPGRADE], 15)
    features.one_of(me.tally[Per.CANNON], 7)
    features.one_of(me.powers[Power.SWORDS], 6)
    describe_chart(state, me, features)
    describe_cards_for_sale(state, me, features)
    describe_belongings(state, me, features)
    describe_track(state, me, features)
    describe_treasures(state, me, features)
    describe_quests(state, me, features)
    describe_rest_of_turn(state, me, features)
    features.weight = 1.0 / float(seats - 1)
    start = features.at
    for rival in state.pirates:
        if rival.seat != me.seat:
            features.at = start
            describe_rival(state, rival, features)


def is_in_reach(state: PiratesState, me: Pirate, place: i64) -> bool:
    """Whether the ship could sail to a place ahead of it, if no card ended its move."""
    content = state.content
    return content.chart.open_steps[me.ship][place] <= content.numbers.sailing + me.powers[Power.SAILING]


def describe_chart(state: PiratesState, me: Pirate, features: Features) -> None:
    """The Locations and forts ahead of the ship. Those within its next move count by their nearness too."""
    content, chart = state.content, state.content.chart
    mine = chart.column[me.ship]
    ahead, in_reach = features.block(Ahead.COUNT), features.block(Ahead.COUNT)
    rewards, markets, next_column = features.block(REWARDS), features.block(REWARDS), features.block(3)
    for place in range(chart.places):
        if state.market_owners[place] == me.seat:
            add_reward(state, me, content.markets[state.markets[place]].gives, markets, 1.0, features)
        columns = chart.column[place] - mine
        if columns <= 0 or not is_card(state.cards[place]):
            continue
        card, near = state.card_at(place), is_in_reach(state, me, place)
        if card.kind != Kind.LOCATION:
            if price(me, card, 0, False) <= me.doubloons:
                add_ahead(ahead, in_reach, near, Ahead.AFFORDABLE, features)
            continue
        add_ahead(ahead, in_reach, near, Ahead.LOCATIONS, features)
        if state.market_owners[place] == me.seat:
            add_ahead(ahead, in_reach, near, Ahead.OWN_MARKETS, features)
        elif state.markets[place] == NONE:
            add_ahead(ahead, in_reach, near, Ahead.FREE_LOCATIONS, features)
        if state.tiles[place] == RUM_BARREL:
            add_ahead(ahead, in_reach, near, Ahead.RUM_MARKETS, features)
        if near:
            features.add(next_column + min(columns, i64(3)) - 1, 1.0)
            add_reward(state, me, card.actions, rewards, 1.0 if columns == 1 else ALTERNATIVE, features)
    for fort in range(len(state.fort_sites)):
        site = state.fort_sites[fort]
        if is_on_chart(site) and chart.column[site] > mine and is_easy(state, me, fort):
            add_ahead(ahead, in_reach, is_in_reach(state, me, site), Ahead.EASY_FORTS, features)


def is_easy(state: PiratesState, me: Pirate, fort: i64) -> bool:
    return strength(state, me, fort, 0) <= firepower(me) + 5


def add_ahead(ahead: i64, in_reach: i64, near: bool, which: i64, features: Features) -> None:
    features.add(ahead + which, 1.0)
    if near:
        features.add(in_reach + which, 1.0)


def describe_cards_for_sale(state: PiratesState, me: Pirate, features: Features) -> None:
    """The best Residences that the pirate has yet to build on, and the best cards within its next move."""
    content, chart = state.content, state.content.chart
    best = second = total = best_ahead = 0.0
    near_residence = near_improvement = near_affordable = 0.0
    for place in range(chart.places):
        kind = state.kind_at(place)
        if kind in (NONE, Kind.LOCATION):
            continue
        is_ahead = chart.column[place] > chart.column[me.ship]
        near, card = is_ahead and is_in_reach(state, me, place), state.card_at(place)
        if card.asset in me.assets if kind == Kind.RESIDENCE else not near:
            continue
        worth = asset_worth(state, me, content.assets[card.asset])
        affordable = price(me, card, 0, False) <= me.doubloons
        if kind != Kind.RESIDENCE:
            near_improvement = max(near_improvement, worth)
            near_affordable = max(near_affordable, worth if affordable else 0.0)
            continue
        total, second, best = total + worth, max(second, min(best, worth)), max(best, worth)
        best_ahead = max(best_ahead, worth if is_ahead else 0.0)
        near_residence = max(near_residence, worth if near and affordable else 0.0)
    features.put(best)
    features.put(second)
    features.put(total)
    features.put(best_ahead)
    features.put(near_residence)
    features.put(near_improvement)
    features.put(near_affordable)


def describe_belongings(state: PiratesState, me: Pirate, features: Features) -> None:
    """What the pirate's raid options, rewards on occasions, and scrolls that are still inactive give."""
    content = state.content
    options, occasions, scrolls = features.block(REWARDS), features.block(REWARDS), features.block(REWARDS)
    for index in me.assets:
        asset = content.assets[index]
        if asset.option != NONE:
            option = content.options[asset.option]
            add_reward(state, me, option.gives, options, 4.0 / float(option.price + 1), features)
        if asset.trade != NONE:
            add_reward(state, me, content.trades[asset.trade].gives, occasions, 1.0, features)
        for reward in asset.rewards:
            add_reward(state, me, reward, occasions, 1.0, features)
    scroll_points = features.block(2)
    for scroll in range(i64(SCROLLS if me.back != NONE else 0)):
        if not has_bit(me.scrolls, scroll):
            board = content.boards[me.front if scroll < FRONT_SCROLLS else me.back]
            asset = content.assets[board.scrolls[scroll]]
            add_reward(state, me, asset.now, scrolls, 1.0, features)
            features.add(
                scroll_points + i64(board.takes[scroll] == RUM_BARREL), asset_worth(state, me, asset)
            )


def describe_track(state: PiratesState, me: Pirate, features: Features) -> None:
    """What the next spaces of the explorer track give."""
    track, space = state.track, me.explorer
    rewards = features.block(REWARDS)
    for _ in range(i64(SPACES_AHEAD)):
        if space != track.last:
            space = track.long_way[space]
            add_reward(state, me, track.gives[space], rewards, 1.0, features)
    features.one_of(8 * track.progress[me.explorer] // max(i64(1), track.progress[track.last]), 9)


def describe_treasures(state: PiratesState, me: Pirate, features: Features) -> None:
    """By colour: the treasure's value, and the pirate's stake in it beside the rivals'. Then free spaces."""
    seats = state.content.seats
    for colour in range(i64(COLOURS)):
        stake = me.tally[colour] * seats
        for pirate in state.pirates:
            stake -= pirate.tally[colour]
        features.count(min(state.islands[colour], i64(8)))
        features.put(float(stake) / float(seats - 1))
        features.put(float(stake * treasure_value(state, colour)) / float(seats - 1))
    uncovered: i64 = 0
    at: i64 = 0
    while has_any_from(me.hideout, at):
        uncovered += i64(has_bit(me.hideout, at) and me.covers[at] == NONE)
        at += 1
    features.count(uncovered)


def describe_quests(state: PiratesState, me: Pirate, features: Features) -> None:
    """By counter, what one more is worth to the pirate's open quests. Then the quests in the market."""
    content = state.content
    rates = features.block(COUNTERS)
    scoring: i64 = 0
    best_now = best_soon = 0.0
    for quest in range(len(state.quest_holders)):
        holder = state.quest_holders[quest]
        if holder not in (me.seat, IN_MARKET):
            continue
        goals, have = content.quests[quest], quest_progress(state, me, quest)
        if holder == IN_MARKET:
            best_soon = max(
                best_soon, float(goals.lower_points * min(have, goals.lower_need)) / float(goals.lower_need)
            )
            if have >= goals.upper_need:
                best_now = max(
                    best_now, float(goals.upper_points if have < goals.lower_need else goals.lower_points)
                )
        elif have < goals.upper_need:
            features.add(rates + goals.counts[0], float(goals.upper_points) / float(goals.upper_need - have))
        else:
            scoring += 1
            if have < goals.lower_need:
                more = float(goals.lower_points - goals.upper_points)
                features.add(rates + goals.counts[0], more / float(goals.lower_need - have))
    features.put(best_now)
    features.put(best_soon)
    features.one_of(max(i64(0), content.numbers.many_quests - scoring), 6)


def describe_rest_of_turn(state: PiratesState, me: Pirate, features: Features) -> None:
    """What the pending steps will give whose kind alone does not say so."""
    content = state.content
    rewards, card_here = features.block(REWARDS), features.block(4)
    for at in range(state.depth if state.me.seat == me.seat else 0):
        step = state.pending[at]
        kind = kind_of(step)
        if kind == Step.EITHER:
            add_reward(state, me, content.effects[effect_of(step)], rewards, 1.0, features)
        elif kind == Step.VISIT:
            add_reward(state, me, state.track.gives[space_of(step)], rewards, 1.0, features)
        elif kind == Step.FOLLOW:
            add_reward(state, me, state.track.gives[me.explorer], rewards, 1.0, features)
        elif kind == Step.ACTION and state.kind_at(me.ship) == Kind.LOCATION:
            add_reward(state, me, state.card_at(me.ship).actions, rewards, 1.0, features)
        elif kind in (Step.IMPROVEMENT, Step.RESIDENCE) and state.kind_at(me.ship) not in (
            NONE,
            Kind.LOCATION,
        ):
            card = state.card_at(me.ship)
            cost, asset = price(me, card, 0, False), content.assets[card.asset]
            if cost <= me.doubloons and not (kind == Step.RESIDENCE and card.asset in me.assets):
                features.add(card_here, 1.0)
                features.add(card_here + 1, float(cost))
                features.add(card_here + 2, asset_worth(state, me, asset))
                features.add(card_here + 3, float(cost) * features.values[0])
                add_reward(state, me, asset.now, rewards, 1.0, features)


def describe_rival(state: PiratesState, rival: Pirate, features: Features) -> None:
    features.count(income(state, rival, Verb.POINTS))
    features.count(rival.powers[Power.EXPLORING])
    features.count(rival.powers[Power.SAILING])
    features.count(count(state, rival, Per.TREASURE))
    features.count(count(state, rival, Per.BURIED))
    features.count(rival.tally[Per.FIGUREHEAD])
    features.count(rival.tally[Per.FORT])
    features.count(rival.tally[Per.RUM])
    features.flag(rival.has_sailed)
