"""The final count of played cards (T12)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.events import Event
from spieltisch.games.topoum.pack import schema
from spieltisch.games.topoum.pack.codes import CATEGORIES

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def count_played(state: TopoumState, seat: i64, slot: i64, cards: i64) -> None:
    state.played[seat * state.content.deck_types + slot] += cards
    state.categories[seat * CATEGORIES + state.content.types[state.types[slot]].category] += cards


def played_in(state: TopoumState, seat: i64, category: i64) -> i64:
    return state.categories[seat * CATEGORIES + category]


def most_by_a_rival(state: TopoumState, seat: i64, category: i64) -> i64:
    most: i64 = 0
    for rival in range(state.content.players):
        if rival != seat:
            most = max(most, played_in(state, rival, category))
    return most


def majority_points(state: TopoumState, seat: i64, category: i64) -> i64:
    own, most = played_in(state, seat, category), most_by_a_rival(state, seat, category)
    if own == 0 or own < most:
        return 0
    return state.content.majority if own > most else state.content.tied_majority


def complete_sets(state: TopoumState, seat: i64) -> i64:
    fewest = played_in(state, seat, 0)
    for category in range(1, i64(CATEGORIES)):
        fewest = min(fewest, played_in(state, seat, category))
    return fewest


def card_points(state: TopoumState, seat: i64) -> i64:
    points = state.content.set_points * complete_sets(state, seat)
    for category in range(i64(CATEGORIES)):
        points += majority_points(state, seat, category)
    return points


def base_count(state: TopoumState, seat: i64) -> i64:
    """How many hexes show a base of the seat. The count breaks a tie."""
    count: i64 = 0
    for colour in state.colour:
        if colour == seat:
            count += 1
    return count


def score_cards(state: TopoumState) -> None:
    seats = state.content.players
    for seat in range(seats):
        state.points[seat] += card_points(state, seat)
    if not state.telling():
        return
    for category, name in enumerate(schema.CATEGORIES):
        for seat in range(seats):
            cards = played_in(state, seat, category)
            facts = {"category": name, "cards": cards, "source": f"majority-{name}", "final": True}
            state.tell(Event("majority", seat, majority_points(state, seat, category), facts))
    for seat in range(seats):
        points = state.content.set_points * complete_sets(state, seat)
        state.tell(Event("sets", seat, points, {"sets": complete_sets(state, seat), "final": True}))
