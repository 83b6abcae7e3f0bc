"""Buying Improvements and building on Residences (M6, M7)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import without_bit
from spieltisch.core.util.vecs import replaced
from spieltisch.games.pirates.pack.codes import (
    GAP,
    NONE,
    Kind,
    Per,
    Power,
    Source,
    Verb,
    When,
    discount_power,
    improvement_counter,
)
from spieltisch.games.pirates.pack.content import ChartCard
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.gains import acquire, gain, pay_rewards
from spieltisch.games.pirates.rules.pirate import Pirate
from spieltisch.games.pirates.rules.step_fields import kind_of, surcharge_of
from spieltisch.games.pirates.rules.steps import Rule, Step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def price(pirate: Pirate, card: ChartCard, surcharge: i64, with_rum: bool) -> i64:
    """What a card costs this pirate after all discounts. It is never below 0."""
    discount = pirate.powers[discount_power(card.kind)]
    if with_rum:
        discount += pirate.powers[Power.RUM_DISCOUNT]
    return max(i64(0), card.cost + surcharge - discount)


def offer_purchase(state: PiratesState, choices: Choices, place: i64, surcharge: i64) -> None:
    """Offer each way in which the pirate can pay for the card on this place."""
    pirate, card = state.me, state.card_at(place)
    full = price(pirate, card, surcharge, False)
    if card.kind == Kind.RESIDENCE:
        if full <= pirate.doubloons and card.asset not in pirate.assets:
            state.offer(choices, Move.BUILD, place)
        return
    if full <= pirate.doubloons:
        state.offer(choices, Move.BUY, place)
    lower = price(pirate, card, surcharge, True)
    if pirate.tally[Per.RUM] and lower < full and lower <= pirate.doubloons:
        state.offer(choices, Move.BUY_WITH_RUM, place)


def take_card(state: PiratesState, place: i64) -> ChartCard:
    """Take an Improvement off the map. Its gap is filled when the turn ends."""
    card = state.card_at(place)
    state.cards = replaced(state.cards, place, GAP)
    state.stops = without_bit(state.stops, place)
    state.me.tally[improvement_counter(card.kind)] += 1
    return card


def is_unbuilt(state: PiratesState, card: ChartCard) -> bool:
    """Whether no pirate has a marker on this Residence."""
    for pirate in state.pirates:
        if card.asset in pirate.assets:
            return False
    return True


def build(state: PiratesState, place: i64, paid: i64) -> None:
    """Put the pirate's marker on the Residence at this place. `paid` is only for the event."""
    card = state.card_at(place)
    first = is_unbuilt(state, card)
    state.me.tally[Per.RESIDENCE] += 1
    state.me.own(state.content.assets[card.asset])
    if state.telling():
        state.report("build", {"card": card.key, "place": state.content.chart.names[place], "paid": paid})
    if first:
        gain(state, Verb.POINTS, state.content.numbers.first_marker, Source.RESIDENCE)


@final
class Purchase(Rule):
    """The player buys a card or builds on a Residence.

    At the card where the ship stops, the alternative is to take doubloons. An effect can allow a purchase
    anywhere on the chart, for a surcharge.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        if kind_of(step) in (Step.IMPROVEMENT, Step.RESIDENCE):
            state.offer(choices, Move.CASH, 0)
            if state.kind_at(state.me.ship) not in (NONE, Kind.LOCATION):
                offer_purchase(state, choices, state.me.ship, 0)
            return
        building = kind_of(step) == Step.BUILD
        for place in range(len(state.cards)):
            kind = state.kind_at(place)
            for_sale = kind == Kind.RESIDENCE if building else kind in (Kind.CREW, Kind.EQUIPMENT)
            if for_sale:
                offer_purchase(state, choices, place, surcharge_of(step))

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        if move == Move.CASH:
            gain(state, Verb.DOUBLOONS, state.content.numbers.cash, Source.CASH)
            return
        pirate, with_rum = state.me, move == Move.BUY_WITH_RUM
        paid = price(pirate, state.card_at(which), surcharge_of(step), with_rum)
        pirate.doubloons -= paid
        if move == Move.BUILD:
            build(state, which, paid)
            return
        if with_rum:
            pirate.tally[Per.RUM] -= 1
        card = take_card(state, which)
        if state.telling():
            place = state.content.chart.names[which]
            state.report("buy", {"card": card.key, "place": place, "paid": paid, "rum": with_rum})
        pay_rewards(state, When.IMPROVEMENT)
        acquire(state, card.asset)
