"""A position as JSON data: whole in a dump, and from an allow-list in a seat's view."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from spieltisch.core.util.bits import has_bit
from spieltisch.games.topoum.pack import codes
from spieltisch.games.topoum.pack.codes import NOBODY, NONE
from spieltisch.games.topoum.pack.schema import CATEGORIES
from spieltisch.games.topoum.rules import scoring
from spieltisch.games.topoum.rules.deck import cards_left, hand_of
from spieltisch.games.topoum.rules.field import owners_at
from spieltisch.games.topoum.rules.prisoners import (
    captives_held,
)

if TYPE_CHECKING:
    from spieltisch.games.topoum.rules.state import TopoumState


def _keys(state: TopoumState, types: Iterable[int]) -> list[str]:
    return [state.content.types[each].key for each in types]


def _counts_by_key(state: TopoumState, counts: Iterable[int]) -> dict[str, int]:
    return {key: count for key, count in zip(_keys(state, state.types), counts, strict=False) if count}


def _hex(state: TopoumState, at: int) -> dict[str, Any]:
    return {
        "tiles": [None if owner == codes.UNUSED_COLOUR else owner for owner in owners_at(state, at)],
        "neutral": state.colour[at] == codes.NEUTRAL,
        "ice": state.ice[at] == 1,
        "mole": None if state.mole[at] == NOBODY else codes.mole_name(state.mole[at]),
        "marks": [name for mark, name in codes.MARK_NAMES.items() if has_bit(state.marks[at], mark)],
    }


def _public(state: TopoumState) -> dict[str, Any]:
    content = state.content
    names, seats, kinds = content.grid.names, range(content.players), content.deck_types

    def hex_name(at: int) -> str | None:
        return None if at == NONE else names[at]

    def card(slot: int) -> str | None:
        return None if slot == NONE else content.types[state.types[slot]].key

    return {
        "game": state.game.name,
        "phase": codes.PHASE_NAMES[state.phase],
        "turn": state.turn,
        "scores": state.scores,
        "types": _keys(state, state.types),
        "field": {name: _hex(state, at) for at, name in enumerate(names) if state.height[at]},
        "supply": list(state.supply),
        "reserve": list(state.reserve),
        "captives": [[captives_held(state, captor, owner) for owner in seats] for captor in seats],
        "row": [card(slot) for slot in state.row],
        "played": [_counts_by_key(state, state.played[seat * kinds : (seat + 1) * kinds]) for seat in seats],
        "discarded": _counts_by_key(state, state.discarded),
        "truce_in_deck": state.truce_in_deck,
        "peace": state.peace,
        "founded": state.founded,
        "entered": state.entered,
        "has_played": state.has_played,
        "active": hex_name(state.active),
        "card": card(state.card),
        "effect": state.effect,
        "copied": state.copied,
        "last_target": hex_name(state.last_target),
    }


def _hand(state: TopoumState, seat: int) -> list[str]:
    return _keys(state, (state.types[slot] for slot in hand_of(state, seat)))


def dump(state: TopoumState) -> dict[str, Any]:
    """The whole position. The deck is left out, since it is all the cards that are nowhere else."""
    return _public(state) | {"hands": [_hand(state, seat) for seat in range(state.content.players)]}


def view(state: TopoumState, seat: int) -> dict[str, Any]:
    seats = range(state.content.players)
    return _public(state) | {
        "hand": _hand(state, seat) if seat >= 0 else None,
        "hand_sizes": [len(hand_of(state, each)) for each in seats],
        "deck": cards_left(state),
        "prices": list(state.content.row),
        "spare_ice": len(state.content.ice) - sum(state.ice),
        "categories": [
            {name: scoring.played_in(state, each, at) for at, name in enumerate(CATEGORIES)} for each in seats
        ],
        "card_points": [scoring.card_points(state, each) for each in seats],
        "bases": [scoring.base_count(state, each) for each in seats],
    }
