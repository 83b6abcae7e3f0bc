"""The deck (T2, T4), refilling (T10), Peace (T11) and the Christmas Truce (T22).

A *slot* is a type's position among the deck's types. The deck is a count for each, with no order.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import NOBODY, Event
from spieltisch.core.util.rng import Rng
from spieltisch.core.util.vecs import plus
from spieltisch.games.topoum.pack.codes import CATEGORIES, NONE
from spieltisch.games.topoum.pack.moves import Move

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState

# Beside the seats, as who draws next.
THE_ROW: Final = -2


def offer_types(state: TopoumState, choices: Choices) -> None:
    """Any type, until the draws left are needed for the missing categories."""
    content = state.content
    present: i64 = 0
    missing: i64 = CATEGORIES
    for chosen in state.types:
        if not present >> content.types[chosen].category & 1:
            present |= 1 << content.types[chosen].category
            missing -= 1
    any_will_do = content.deck_types - len(state.types) > missing
    for each in content.pool:
        if each not in state.types and (any_will_do or not present >> content.types[each].category & 1):
            state.offer(choices, Move.TYPE, each)


def add_type(state: TopoumState, each: i64) -> None:
    state.deck[len(state.types)] = state.content.copies
    state.types = plus(state.types, each)


def slot_of(state: TopoumState, each: i64) -> i64:
    slot: i64 = 0
    while state.types[slot] != each:
        slot += 1
    return slot


def hand_of(state: TopoumState, seat: i64) -> list[int]:
    first = seat * state.content.deck_types
    return [
        slot for slot in range(int(state.content.deck_types)) for _ in range(int(state.hands[first + slot]))
    ]


def hand_size(state: TopoumState, seat: i64) -> i64:
    size: i64 = 0
    for slot in range(state.content.deck_types):
        size += state.hands[seat * state.content.deck_types + slot]
    return size


def cards_left(state: TopoumState) -> i64:
    """Peace and the Truce among them."""
    left: i64 = (0 if state.peace else 1) + (1 if state.truce_in_deck else 0)
    for copies in state.deck:
        left += copies
    return left


def slide_row(state: TopoumState) -> None:
    """After a turn without a card, the cheapest is discarded first."""
    row = state.row
    if not state.has_played and row[0] != NONE:
        state.discarded[row[0]] += 1
        if state.telling():
            state.tell(Event("discard", NOBODY, 0, {"card": state.content.types[state.types[row[0]]].key}))
        row[0] = NONE
    kept: i64 = 0
    for place in range(len(row)):
        slot = row[place]
        if slot != NONE:
            row[place] = NONE
            row[kept] = slot
            kept += 1


def next_drawer(state: TopoumState) -> i64:
    """The row fills first, and then the hands. NONE once all are full, or the deck is empty."""
    if cards_left(state) == 0:
        return NONE
    if NONE in state.row:
        return THE_ROW
    for seat in range(state.content.players):
        if hand_size(state, seat) < state.content.hand:
            return seat
    return NONE


def offer_draws(state: TopoumState, choices: Choices) -> None:
    for slot in range(len(state.types)):
        for _ in range(state.deck[slot]):
            state.offer(choices, Move.DRAW, state.types[slot])
    if state.truce_in_deck:
        state.offer(choices, Move.DRAW_TRUCE, 0)
    # Each of the last places is as likely as another, so among those Peace is a card like any other.
    if not state.peace and cards_left(state) <= state.content.peace_among:
        state.offer(choices, Move.DRAW_PEACE, 0)


def draw(state: TopoumState, each: i64) -> None:
    drawer, slot = next_drawer(state), slot_of(state, each)
    state.deck[slot] -= 1
    if drawer == THE_ROW:
        place: i64 = 0
        while state.row[place] != NONE:
            place += 1
        state.row[place] = slot
        if state.telling():
            state.tell(
                Event("refill", NOBODY, 0, {"card": state.content.types[each].key, "place": place + 1})
            )
        return
    state.hands[drawer * state.content.deck_types + slot] += 1
    if state.telling():
        state.tell(Event("draw", drawer))
        state.tell(Event("drawn", drawer, 0, {"card": state.content.types[each].key}, 1 << drawer))


def draw_peace(state: TopoumState) -> None:
    state.peace = True
    if state.telling():
        state.tell(Event("peace"))


def draw_truce(state: TopoumState) -> None:
    content = state.content
    state.truce_in_deck = False
    if state.telling():
        state.tell(Event("truce-drawn"))
    for seat in range(content.players):
        prisoners: i64 = 0
        for owner in range(content.players):
            prisoners += state.captives[seat * content.players + owner]
        points = content.truce_per_reserve * state.reserve[seat] + content.truce_per_prisoner * prisoners
        state.points[seat] += points
        if state.telling():
            state.tell(Event("truce", seat, points, {"reserve": state.reserve[seat], "prisoners": prisoners}))


def redeal_hands(state: TopoumState, seat: i64, rng: Rng) -> None:
    kinds, deck, hands = state.content.deck_types, state.deck, state.hands
    sizes = state.supply[:]
    for other in range(state.content.players):
        sizes[other] = 0 if other == seat else hand_size(state, other)
        for slot in range(kinds if other != seat else 0):
            deck[slot] += hands[other * kinds + slot]
            hands[other * kinds + slot] = 0
    unseen: i64 = 0
    for copies in deck:
        unseen += copies
    for other in range(state.content.players):
        for _ in range(sizes[other]):
            card = rng.below(unseen)
            slot = 0
            while card >= deck[slot]:
                card -= deck[slot]
                slot += 1
            deck[slot] -= 1
            hands[other * kinds + slot] += 1
            unseen -= 1
