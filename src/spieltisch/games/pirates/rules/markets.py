"""Black markets (M15), the commanders' own among them (C11)."""

from __future__ import annotations

from typing import TYPE_CHECKING, final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.util.bits import has_bit, with_bit
from spieltisch.core.util.vecs import replaced
from spieltisch.games.pirates.pack.codes import NONE, Kind, Per, Source
from spieltisch.games.pirates.pack.moves import Move
from spieltisch.games.pirates.rules.step_fields import market_of
from spieltisch.games.pirates.rules.steps import Rule, place_market_step

if TYPE_CHECKING:
    from spieltisch.games.pirates.rules.state import PiratesState


def has_room(state: PiratesState, place: i64) -> bool:
    """Whether the place is a Location without a black market."""
    return state.markets[place] == NONE and state.kind_at(place) == Kind.LOCATION


def trigger_market(state: PiratesState, place: i64) -> None:
    market = state.content.markets[state.markets[place]]
    if state.telling():
        state.report("trigger", {"market": market.key, "place": state.content.chart.names[place]})
    state.resolve(market.gives, Source.BLACK_MARKET)


@final
class MarketTile(Rule):
    """The player chooses which of their black market tiles to place."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for place in range(len(state.markets)):
            if has_room(state, place):
                for market in state.sides:
                    if not has_bit(state.me.tiles, state.content.markets[market].tile):
                        state.offer(choices, Move.MARKET, market)
                return

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        state.push(place_market_step(market=which))


@final
class PlaceMarket(Rule):
    """The player puts a black market on a Location.

    A tile triggers at once; a commander's market does not.
    """

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for place in range(len(state.markets)):
            if has_room(state, place):
                state.offer(choices, Move.AT, place)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        market = state.content.markets[market_of(step)]
        state.markets = replaced(state.markets, which, market_of(step))
        state.market_owners = replaced(state.market_owners, which, state.me.seat)
        state.me.tally[Per.BLACK_MARKET] += 1
        if state.telling():
            place = state.content.chart.names[which]
            state.report(
                "black-market", {"market": market.key, "place": place, "card": state.card_key(which)}
            )
        if market.tile != NONE:
            state.me.tiles = with_bit(state.me.tiles, market.tile)
            trigger_market(state, which)


@final
class OwnMarket(Rule):
    """Trigger the pirate's own black market, if it is on the Location where the ship stops."""

    def run(self, state: PiratesState, step: i64) -> None:
        place = state.me.ship
        if place < len(state.markets) and state.market_owners[place] == state.me.seat:
            trigger_market(state, place)


@final
class TriggerMarket(Rule):
    """The player triggers one of their black markets, wherever it is."""

    def offer(self, state: PiratesState, step: i64, choices: Choices) -> None:
        for place in range(len(state.markets)):
            if state.market_owners[place] == state.me.seat:
                state.offer(choices, Move.TRIGGER, place)

    def answer(self, state: PiratesState, step: i64, move: i64, which: i64) -> None:
        trigger_market(state, which)
