"""Playing a card (T7): choosing it, aiming its effects one by one, or using it for the farmer (T20)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import Event
from spieltisch.games.topoum.pack.codes import NEUTRAL, NONE, Do, Phase
from spieltisch.games.topoum.pack.content import CardType, Effect
from spieltisch.games.topoum.pack.moves import Move
from spieltisch.games.topoum.rules.field import is_base, is_free
from spieltisch.games.topoum.rules.operations import carry_out, carry_out_unaimed
from spieltisch.games.topoum.rules.scoring import count_played
from spieltisch.games.topoum.rules.targets import targets

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def card_type(state: TopoumState, slot: i64) -> CardType:
    return state.content.types[state.types[slot]]


def offer_cards(state: TopoumState, choices: Choices) -> None:
    content = state.content
    for slot in range(content.deck_types):
        if state.hands[state.turn * content.deck_types + slot]:
            state.offer(choices, Move.PLAY, state.types[slot])
    for place in range(len(state.row)):
        if state.row[place] != NONE and state.points[state.turn] + content.row[place] >= 0:
            state.offer(choices, Move.TAKE, place)


def play_from_hand(state: TopoumState, slot: i64) -> None:
    state.hands[state.turn * state.content.deck_types + slot] -= 1
    if state.telling():
        state.tell(
            Event("play", state.turn, 0, {"card": card_type(state, slot).key}, reveals=True, own_secret=True)
        )
    keep(state, slot)


def take_from_row(state: TopoumState, place: i64) -> None:
    slot, price = state.row[place], state.content.row[place]
    state.row[place] = NONE
    state.points[state.turn] += price
    if state.telling():
        state.say("take", {"card": card_type(state, slot).key, "place": place + 1}, price)
    keep(state, slot)


def keep(state: TopoumState, slot: i64) -> None:
    count_played(state, state.turn, slot, 1)
    state.has_played = True
    state.card, state.effect, state.last_target, state.copied = slot, 0, NONE, False
    state.enter_phase(Phase.TARGET)


def copy_from_row(state: TopoumState, place: i64) -> None:
    state.card, state.copied = state.row[place], True
    if state.telling():
        state.say("copy", {"card": card_type(state, state.card).key, "place": place + 1})


def current_effect(state: TopoumState) -> Effect:
    return card_type(state, state.card).effects[state.effect]


def offer_uses(state: TopoumState, choices: Choices) -> None:
    """The ways to carry out the effect at hand, each of which lets the rest of the card be finished."""
    effect = current_effect(state)
    if effect.operation == Do.DISPATCH:
        for place in range(len(state.row)):
            slot = state.row[place]
            if slot != NONE and card_type(state, slot).effects[0].operation != Do.DISPATCH:
                state.offer(choices, Move.COPY, place)
    elif effect.operation < Do.SCORE:
        for at in targets(state, effect):
            if can_finish(state, at):
                state.offer(choices, Move.AT, at)
    elif has_unaimed_use(state, effect):
        state.offer(choices, Move.USE, 0)


def can_finish(state: TopoumState, at: i64) -> bool:
    effects = card_type(state, state.card).effects
    if state.effect + 1 == len(effects) or effects[state.effect + 1].may:
        return True
    after = state.clone()
    use(after, at)
    return has_use(after)


def has_use(state: TopoumState) -> bool:
    """Stops at the first way it finds: listing them all would try every triple of hexes for three effects."""
    effect = current_effect(state)
    if effect.operation >= Do.SCORE:
        return has_unaimed_use(state, effect)
    for at in targets(state, effect):
        if can_finish(state, at):
            return True
    return False


def has_unaimed_use(state: TopoumState, effect: Effect) -> bool:
    return (effect.operation == Do.PERISCOPE or len(targets(state, effect)) > 0) and can_finish(state, NONE)


def use(state: TopoumState, at: i64) -> None:
    if at == NONE:
        carry_out_unaimed(state, current_effect(state))
    else:
        carry_out(state, current_effect(state), at)
    state.effect += 1


def offer_targets(state: TopoumState, choices: Choices) -> None:
    """Nothing, if the card can do nothing more."""
    if state.effect == len(card_type(state, state.card).effects):
        return
    offer_uses(state, choices)
    if state.effect == 0 and not state.copied:
        offer_ice(state, choices)
    if choices.count and (state.effect == 0 or current_effect(state).may):
        state.offer(choices, Move.SKIP, 0)


def offer_ice(state: TopoumState, choices: Choices) -> None:
    spare = len(state.content.ice)
    if spare == 0 or not any_free(state):
        return
    for at in range(len(state.ice)):
        if state.ice[at]:
            state.offer(choices, Move.ICE, at)
            spare -= 1
    if spare > 0:
        state.offer(choices, Move.SPARE_ICE, 0)


def any_free(state: TopoumState) -> bool:
    for at in range(len(state.ice)):
        if is_free(state, at):
            return True
    return False


def pick_up_ice(state: TopoumState, at: i64) -> None:
    """From a hex, or with NONE from beside the board."""
    if at != NONE:
        state.ice[at] = 0
    state.last_target = at
    state.enter_phase(Phase.ICE)


def offer_freezing(state: TopoumState, choices: Choices) -> None:
    for at in range(len(state.ice)):
        if is_free(state, at) and at != state.last_target:
            state.offer(choices, Move.AT, at)


def freeze(state: TopoumState, at: i64) -> None:
    if state.telling():
        start = None if state.last_target == NONE else state.name(state.last_target)
        owner = int(state.colour[at]) if is_base(state, at) else None
        state.say("ice", {"from": start, "to": state.name(at), "owner": owner})
    state.ice[at] = 1
    state.colour[at] = NEUTRAL
