"""The deck (T2, T4), refilling (T10), Peace (T11) and the Christmas Truce (T22).

A *slot* is a type's position among the deck's types. The deck is a count for type_index, with no order.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import NOBODY, Event
from spieltisch.core.util.bits import bit, has_bit, with_bit
from spieltisch.core.util.rng import Rng
from spieltisch.core.util.vecs import plus, replaced
from spieltisch.games.topoum.pack.codes import CATEGORIES, NONE
from spieltisch.games.topoum.pack.moves import Move
from spieltisch.games.topoum.rules.prisoners import (
    prisoners_of,
)

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState

# What `next_drawer` returns, in place of a seat, if the next card goes to the row.
THE_ROW: Final = -2


def offer_types(state: TopoumState, choices: Choices) -> None:
    """Offer every unchosen type, until the draws that are left are needed for the missing categories."""
    content = state.content
    present: i64 = 0
    missing: i64 = CATEGORIES
    for chosen in state.types:
        if not has_bit(present, content.types[chosen].category):
            present = with_bit(present, content.types[chosen].category)
            missing -= 1
    any_will_do = content.deck_types - len(state.types) > missing
    for type_index in content.pool:
        if type_index not in state.types and (
            any_will_do or not has_bit(present, content.types[type_index].category)
        ):
            state.offer(choices, Move.TYPE, type_index)


def add_type(state: TopoumState, type_index: i64) -> None:
    state.deck[len(state.types)] = state.content.copies
    state.types = plus(state.types, type_index)


def slot_of(state: TopoumState, type_index: i64) -> i64:
    slot: i64 = 0
    while state.types[slot] != type_index:
        slot += 1
    return slot


def copies_in_hand(state: TopoumState, seat: i64, slot: i64) -> i64:
    return state.hands[seat * state.content.deck_types + slot]


def add_to_hand(state: TopoumState, seat: i64, slot: i64, copies: i64) -> None:
    state.hands[seat * state.content.deck_types + slot] += copies
    state.hand_sizes[seat] += copies


def hand_of(state: TopoumState, seat: i64) -> list[int]:
    """The slot of each card in a seat's hand."""
    slots = range(int(state.content.deck_types))
    return [slot for slot in slots for _ in range(int(copies_in_hand(state, seat, slot)))]


def hand_size(state: TopoumState, seat: i64) -> i64:
    return state.hand_sizes[seat]


def cards_left(state: TopoumState) -> i64:
    """How many cards the deck holds, counting Peace and the Truce."""
    left = i64(not state.peace) + i64(state.truce_in_deck)
    for copies in state.deck:
        left += copies
    return left


def slide_row(state: TopoumState) -> None:
    """Close the row's gaps towards its cheap end. After a turn without a card, discard the cheapest first."""
    row = state.row
    if not state.has_played and row[0] != NONE:
        state.discarded = replaced(state.discarded, row[0], state.discarded[row[0]] + 1)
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
    """Who gets the next card: THE_ROW first, then the seats. NONE if all are full or the deck is empty."""
    if state.peace and cards_left(state) == 0:
        return NONE
    if NONE in state.row:
        return THE_ROW
    for seat in range(state.content.players):
        if hand_size(state, seat) < state.content.hand:
            return seat
    return NONE


def offer_draws(state: TopoumState, choices: Choices) -> None:
    for slot in range(len(state.types)):
        for _copy in range(state.deck[slot]):
            state.offer(choices, Move.DRAW, state.types[slot])
    if state.truce_in_deck:
        state.offer(choices, Move.DRAW_TRUCE, 0)
    if may_draw_peace(state, cards_left(state)):
        state.offer(choices, Move.DRAW_PEACE, 0)


def may_draw_peace(state: TopoumState, left: i64) -> bool:
    """Each of the last places is as likely as another, so among those Peace is a card like any other."""
    return not state.peace and left <= state.content.peace_among


def random_draw(state: TopoumState, rng: Rng) -> i64:
    """The move that `rng` would draw from `offer_draws`, found by counting and not by listing."""
    first, left = state.content.moves.first, cards_left(state)
    without_peace = left - i64(not state.peace)
    card = rng.below(without_peace + i64(may_draw_peace(state, left)))
    if card < without_peace - i64(state.truce_in_deck):
        return first[Move.DRAW] + state.types[slot_of_nth_card(state.deck, card)]
    return first[Move.DRAW_TRUCE] if card < without_peace else first[Move.DRAW_PEACE]


def draw(state: TopoumState, type_index: i64) -> None:
    drawer, slot = next_drawer(state), slot_of(state, type_index)
    state.deck[slot] -= 1
    if drawer == THE_ROW:
        place: i64 = 0
        while state.row[place] != NONE:
            place += 1
        state.row[place] = slot
        if state.telling():
            state.tell(
                Event("refill", NOBODY, 0, {"card": state.content.types[type_index].key, "place": place + 1})
            )
        return
    add_to_hand(state, drawer, slot, 1)
    if state.telling():
        state.tell(Event("draw", drawer))
        state.tell(Event("drawn", drawer, 0, {"card": state.content.types[type_index].key}, bit(drawer)))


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
        prisoners = prisoners_of(state, seat)
        points = content.truce_per_reserve * state.reserve[seat] + content.truce_per_prisoner * prisoners
        state.points[seat] += points
        if state.telling():
            state.tell(Event("truce", seat, points, {"reserve": state.reserve[seat], "prisoners": prisoners}))


def redeal_hands(state: TopoumState, seat: i64, rng: Rng) -> None:
    """Shuffle the hands of all but `seat` into the deck, and deal each as many cards as it had."""
    content, deck = state.content, state.deck
    owed = vec[i64](capacity=content.players)
    for other in range(content.players):
        owed = append(owed, 0 if other == seat else return_hand(state, other))
    unseen: i64 = 0
    for copies in deck:
        unseen += copies
    for other in range(content.players):
        for _card in range(owed[other]):
            slot = slot_of_nth_card(deck, rng.below(unseen))
            deck[slot] -= 1
            add_to_hand(state, other, slot, 1)
            unseen -= 1


def return_hand(state: TopoumState, seat: i64) -> i64:
    """Put a seat's hand back into the deck, and return how many cards it had."""
    size: i64 = 0
    for slot in range(state.content.deck_types):
        copies = copies_in_hand(state, seat, slot)
        add_to_hand(state, seat, slot, -copies)
        state.deck[slot] += copies
        size += copies
    return size


def slot_of_nth_card(deck: vec[i64], card: i64) -> i64:
    """The slot of a card, if the deck's cards are numbered from 0, slot by slot."""
    slot: i64 = 0
    while card >= deck[slot]:
        card -= deck[slot]
        slot += 1
    return slot
