"""Check the data of `state.dump()` and build the position."""

from __future__ import annotations

from collections.abc import Sized
from typing import Annotated, Literal

from pydantic import Field

from spieltisch.core.errors import BadPosition
from spieltisch.core.game import Game
from spieltisch.core.positions import index_of, require
from spieltisch.core.schema import Schema, checked
from spieltisch.core.state import OVER
from spieltisch.core.util.bits import with_bit
from spieltisch.games.topoum.pack import codes
from spieltisch.games.topoum.pack.codes import NONE, Phase
from spieltisch.games.topoum.pack.content import Content
from spieltisch.games.topoum.rules.deck import add_to_hand, add_type, next_drawer
from spieltisch.games.topoum.rules.field import TALLEST, put_mole, set_ice, stack_tile
from spieltisch.games.topoum.rules.prisoners import (
    add_captives,
)
from spieltisch.games.topoum.rules.scoring import count_played
from spieltisch.games.topoum.rules.state import TopoumState, empty_state
from spieltisch.games.topoum.rules.turns import founder

MARKS = {name: mark for mark, name in codes.MARK_NAMES.items()}
PHASES = {name: phase for phase, name in codes.PHASE_NAMES.items()}

Count = Annotated[int, Field(ge=0, le=10**6)]


class Hex(Schema):
    tiles: Annotated[list[Count | None], Field(min_length=1, max_length=TALLEST)]
    neutral: bool = False
    ice: bool = False
    mole: Count | Literal["brown", "white"] | None = None
    marks: tuple[Literal["moved", "stepped", "periscope"], ...] = ()


class Position(Schema):
    game: Literal["topoum"]
    phase: str
    turn: Count
    scores: list[Annotated[int, Field(ge=0, le=10**9)]]
    types: list[str]
    field: dict[str, Hex]
    supply: list[Count]
    reserve: list[Count]
    captives: list[list[Count]]
    row: list[str | None]
    hands: list[list[str]]
    played: list[dict[str, Count]]
    discarded: dict[str, Count]
    truce_in_deck: bool
    peace: bool
    founded: Count
    entered: bool
    has_played: bool
    active: str | None
    card: str | None
    effect: Count
    copied: bool
    last_target: str | None


def read_position(game: Game, content: Content, data: object) -> TopoumState:
    """Build the state of a dump. A seat may have fewer tiles and moles than a full game gives it."""
    position = checked(Position, data, BadPosition, "The position")
    state, seats = empty_state(game, content), game.players
    by_seat: list[Sized] = [
        position.scores,
        position.supply,
        position.reserve,
        position.hands,
        position.played,
    ]
    by_seat += [position.captives, *position.captives]
    require(all(len(entries) == seats for entries in by_seat), f"each list by seat needs {seats} entries")
    for seat in range(seats):
        state.points[seat] = position.scores[seat]
        state.supply[seat], state.reserve[seat] = position.supply[seat], position.reserve[seat]
        require(not position.captives[seat][seat], "nobody holds a mole of their own captive")
        for owner, count in enumerate(position.captives[seat]):
            add_captives(state, seat, owner, count)
    _read_field(state, position)
    _read_cards(state, position)
    _read_turn(state, position)
    whole = game.start().pieces()
    for kind, count in state.pieces().items():
        require(count <= whole[kind], f"there are more {kind} than the game has")
    require(state.actor == OVER or state.actions(), f"there is no move in the phase {position.phase!r}")
    return state


def _read_field(state: TopoumState, position: Position) -> None:
    seats = range(state.content.players)
    for name, data in position.field.items():
        at = index_of(name, state.content.grid.names, "hexes")
        for owner in data.tiles:
            stack_tile(state, at, codes.UNUSED_COLOUR if owner is None else index_of(owner, seats, "seats"))
        if data.neutral or data.ice or data.tiles[-1] is None:
            state.colour[at] = codes.NEUTRAL
        require(not (data.ice and data.mole is not None), f"no mole can stand on the ice of {name}")
        set_ice(state, at, data.ice)
        if data.mole is not None:
            visitors = {"brown": codes.BROWN, "white": codes.WHITE}
            mole = visitors[data.mole] if isinstance(data.mole, str) else index_of(data.mole, seats, "seats")
            put_mole(state, at, mole)
            for mark in data.marks:
                state.marks[at] = with_bit(state.marks[at], MARKS[mark])


def _read_cards(state: TopoumState, position: Position) -> None:
    content, types = state.content, position.types
    require(
        len(set(types)) == len(types) <= content.deck_types,
        f"a deck has {content.deck_types} different types",
    )
    require((len(types) < content.deck_types) == (position.phase == "types"), "the types are settled first")
    for key in types:
        add_type(state, index_of(key, [card.key for card in content.types], "card types"))

    def take_from_deck(key: str, count: int = 1) -> int:
        slot = index_of(key, types, "deck's types")
        state.deck[slot] -= count
        require(state.deck[slot] >= 0, f"there are only {content.copies} copies of {key}")
        return slot

    require(len(position.row) == len(content.row), f"the row has {len(content.row)} places")
    for place, card in enumerate(position.row):
        state.row[place] = NONE if card is None else take_from_deck(card)
    for key, count in position.discarded.items():
        state.discarded[take_from_deck(key, count)] = count
    for seat, (hand, played) in enumerate(zip(position.hands, position.played, strict=True)):
        require(len(hand) <= content.hand, f"a hand has {content.hand} cards")
        for key in hand:
            add_to_hand(state, seat, take_from_deck(key), 1)
        for key, count in played.items():
            count_played(state, seat, take_from_deck(key, count), count)
    require(content.truce or not position.truce_in_deck, "this game is played without the Truce")
    state.truce_in_deck, state.peace = position.truce_in_deck, position.peace


def _read_turn(state: TopoumState, position: Position) -> None:
    content, names = state.content, state.content.grid.names
    state.turn = index_of(position.turn, range(content.players), "seats")
    phases = list(PHASES)
    state.enter_phase(PHASES[phases[index_of(position.phase, phases, "phases")]])
    state.founded, state.has_played, state.copied = position.founded, position.has_played, position.copied
    state.active = NONE if position.active is None else index_of(position.active, names, "hexes")
    state.last_target = (
        NONE if position.last_target is None else index_of(position.last_target, names, "hexes")
    )
    state.card = NONE if position.card is None else index_of(position.card, position.types, "deck's types")
    state.effect, state.entered = position.effect, position.entered
    setting_up = state.phase in (Phase.TYPES, Phase.FOUND)
    require((state.founded < 2 * content.players) == setting_up, "the bases are founded first")
    if setting_up:
        seat = founder(content.players, state.founded)
        require(state.turn == seat, f"seat {seat} lays the next founding base")
        ready = min(state.supply) >= 2 and min(state.reserve) >= 1 and state.height[content.grid.centre]
        require(
            ready and len(position.field) <= state.founded + 5, "the founding needs a fresh field and pieces"
        )
    if state.phase == Phase.DRAW:
        require(next_drawer(state) != NONE, "nobody is short of a card")
    if state.phase in (Phase.ENTERED, Phase.STEPPED, Phase.TARGET, Phase.ICE):
        require(
            state.active != NONE and state.mole[state.active] == state.turn, "the actor needs an active mole"
        )
    require(state.phase != Phase.OVER or state.peace, "the game is not over before Peace")
    if state.phase in (Phase.TARGET, Phase.ICE):
        known = state.card != NONE and state.effect < len(content.types[state.types[state.card]].effects)
        require(known, "a target needs a card and one of its effects")
