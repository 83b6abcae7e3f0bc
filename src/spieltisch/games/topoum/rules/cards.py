"""Playing a card (T7): choosing it, aiming its effects one by one, or using it for the farmer (T20)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import Event
from spieltisch.core.util.hex_sets import (
    is_empty,
    no_hexes,
    only,
    size_of,
    without,
)
from spieltisch.games.topoum.pack.codes import NEUTRAL, NONE, Do, Phase
from spieltisch.games.topoum.pack.content import CompiledCardType, CompiledEffect
from spieltisch.games.topoum.pack.moves import Move
from spieltisch.games.topoum.rules.deck import add_to_hand, copies_in_hand
from spieltisch.games.topoum.rules.field import free_hexes, is_base, set_ice
from spieltisch.games.topoum.rules.operations import carry_out, carry_out_unaimed
from spieltisch.games.topoum.rules.scoring import count_played
from spieltisch.games.topoum.rules.targets import target_hexes

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def card_type(state: TopoumState, slot: i64) -> CompiledCardType:
    return state.content.types[state.types[slot]]


def offer_cards(state: TopoumState, choices: Choices) -> None:
    content, row = state.content, state.row
    for slot in range(content.deck_types):
        if copies_in_hand(state, state.turn, slot):
            state.offer(choices, Move.PLAY, state.types[slot])
    points, first_take = state.points[state.turn], content.moves.first[Move.TAKE]
    for place in range(len(row)):
        choices.add_if(row[place] != NONE and points + content.row[place] >= 0, first_take + place)


def play_from_hand(state: TopoumState, slot: i64) -> None:
    add_to_hand(state, state.turn, slot, -1)
    if state.telling():
        state.tell(
            Event("play", state.turn, 0, {"card": card_type(state, slot).key}, reveals=True, own_secret=True)
        )
    start_card(state, slot)


def take_from_row(state: TopoumState, place: i64) -> None:
    slot, price = state.row[place], state.content.row[place]
    state.row[place] = NONE
    state.points[state.turn] += price
    if state.telling():
        state.report("take", {"card": card_type(state, slot).key, "place": place + 1}, price)
    start_card(state, slot)


def start_card(state: TopoumState, slot: i64) -> None:
    """Add a card to the player's played cards, and go on to its first effect."""
    count_played(state, state.turn, slot, 1)
    state.has_played = True
    state.card, state.effect, state.last_target, state.copied = slot, 0, NONE, False
    state.enter_phase(Phase.TARGET)


def copy_from_row(state: TopoumState, place: i64) -> None:
    state.card, state.copied = state.row[place], True
    if state.telling():
        state.report("copy", {"card": card_type(state, state.card).key, "place": place + 1})


def current_effect(state: TopoumState) -> CompiledEffect:
    return card_type(state, state.card).effects[state.effect]


def offer_uses(state: TopoumState, choices: Choices) -> None:
    """Offer each way to carry out the current effect that lets the rest of the card be finished."""
    effect = current_effect(state)
    if effect.operation == Do.DISPATCH:
        for place in range(len(state.row)):
            slot = state.row[place]
            if slot != NONE and card_type(state, slot).effects[0].operation != Do.DISPATCH:
                state.offer(choices, Move.COPY, place)
    elif effect.aimed:
        for at in target_hexes(state, effect):
            if can_finish(state, at):
                state.offer(choices, Move.AT, at)
    elif has_unaimed_use(state, effect):
        state.offer(choices, Move.USE, 0)


def can_finish(state: TopoumState, at: i64) -> bool:
    """Whether the card's compulsory effects can all be carried out after aiming the current one here."""
    effects = card_type(state, state.card).effects
    if state.effect + 1 == len(effects) or effects[state.effect + 1].may:
        return True
    after = state.clone()
    use(after, at)
    return has_use(after)


def has_use(state: TopoumState) -> bool:
    """Whether the current effect has a use that lets the card be finished.

    It stops at the first one, since listing them all would try every triple of hexes for three effects.
    """
    effect = current_effect(state)
    if not effect.aimed:
        return has_unaimed_use(state, effect)
    for at in target_hexes(state, effect):
        if can_finish(state, at):
            return True
    return False


def has_unaimed_use(state: TopoumState, effect: CompiledEffect) -> bool:
    return (effect.operation == Do.PERISCOPE or len(target_hexes(state, effect)) > 0) and can_finish(
        state, NONE
    )


def use(state: TopoumState, at: i64) -> None:
    """Carry out the current effect on a hex. `at` is NONE for an effect that is not aimed."""
    if at == NONE:
        carry_out_unaimed(state, current_effect(state))
    else:
        carry_out(state, current_effect(state), at)
    state.effect += 1


def offer_targets(state: TopoumState, choices: Choices) -> None:
    """Offer the uses of the current effect, the farmer and skipping. A card with no use left offers none."""
    if state.effect == len(card_type(state, state.card).effects):
        return
    offer_uses(state, choices)
    if state.effect == 0 and not state.copied:
        offer_ice(state, choices)
    if choices.count and (state.effect == 0 or current_effect(state).may):
        state.offer(choices, Move.SKIP, 0)


def offer_ice(state: TopoumState, choices: Choices) -> None:
    tokens = len(state.content.ice)
    if tokens == 0 or is_empty(free_hexes(state)):
        return
    state.offer_hexes(choices, Move.ICE, state.frozen)
    if size_of(state.frozen) < tokens:
        state.offer(choices, Move.SPARE_ICE, 0)


def pick_up_ice(state: TopoumState, at: i64) -> None:
    """Pick up the ice of a hex, or a spare token if `at` is NONE."""
    if at != NONE:
        set_ice(state, at, False)
    state.last_target = at
    state.enter_phase(Phase.ICE)


def offer_freezing(state: TopoumState, choices: Choices) -> None:
    thawed = no_hexes() if state.last_target == NONE else only(state.last_target)
    state.offer_hexes(choices, Move.AT, without(free_hexes(state), thawed))


def freeze(state: TopoumState, at: i64) -> None:
    if state.telling():
        start = None if state.last_target == NONE else state.hex_name(state.last_target)
        owner = int(state.colour[at]) if is_base(state, at) else None
        state.report("ice", {"from": start, "to": state.hex_name(at), "owner": owner})
    set_ice(state, at, True)
    state.colour[at] = NEUTRAL
