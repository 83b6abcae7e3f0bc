"""A position as numbers. Hexes and card types are in the order of the move ids."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from spieltisch.core.ai.observer import UNBOUNDED, SparseObserver, Values, rotated
from spieltisch.core.state import State
from spieltisch.core.util.bits import has_bit
from spieltisch.core.util.hex_sets import first, is_empty, without_first
from spieltisch.games.topoum.pack.codes import (
    BROWN,
    CATEGORIES,
    NEUTRAL,
    NOBODY,
    NONE,
    PHASE_NAMES,
    UNUSED_COLOUR,
    WHITE,
)
from spieltisch.games.topoum.rules.deck import cards_left, copies_in_hand, hand_size
from spieltisch.games.topoum.rules.field import TALLEST, tile_owner
from spieltisch.games.topoum.rules.prisoners import (
    captives_held,
)
from spieltisch.games.topoum.rules.scoring import card_points, played_in
from spieltisch.games.topoum.rules.state import TopoumState

if TYPE_CHECKING:
    from spieltisch.core.game import Game

# The divisors that bring points, levels of tile and played cards to about 1.
POINTS: Final = 100.0
LEVELS: Final = 4.0
CARDS: Final = 10.0
MARKS: Final = 3
MOST_EFFECTS: Final = 3
# A tower's owners are digits: four seats and the unused colours. A float32 tells ten of them apart.
OWNERS: Final = 5
DIGITS: Final = 10


@final
class TopoumObserver(SparseObserver):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        content = cast(TopoumState, game.start()).content
        seats: int = game.players
        hexes: int = content.grid.size
        types, field, tallest = len(content.types), self.field, TALLEST / LEVELS
        self.hexes: Final[i64] = hexes
        self.kinds: Final[i64] = types
        self.whole_deck: Final[i64] = content.deck_types * content.copies + 2

        self.neutral: Final = field("neutral", (hexes,), "The hex shows a neutral tile.")
        self.base: Final = field("base", (seats, hexes), "It shows a seat's base.")
        self.height: Final = field("height", (hexes,), "Its tiles ÷ 4.", 0.0, tallest)
        self.tiles: Final = field("tiles", (seats, hexes), "A seat's tiles among them ÷ 4.", 0.0, tallest)
        self.tower: Final = field(
            "tower",
            (TALLEST // DIGITS, hexes),
            "Their owners from the top, ten to a number, as the digits of a fraction in base 5. "
            "The digit 4 is an unused colour.",
        )
        self.ice: Final = field("ice", (hexes,), "Ice lies there.")
        self.moles: Final = field("moles", (seats, hexes), "A seat's mole.")
        self.visitors: Final = field("visitors", (2, hexes), "The brown or the white mole.")
        self.marks: Final = field(
            "marks", (MARKS, hexes), "In this turn the mole has moved, stepped, or used a periscope."
        )
        self.active: Final = field("active", (hexes,), "The mole that the card at hand acts through.")
        self.last_target: Final = field("last_target", (hexes,), "That card's last target.")

        self.types: Final = field("types", (types,), "The card type is in this game's deck.")
        self.type_order: Final = field("type_order", (types,), "Its place there, from 1, ÷ the deck's types.")
        self.hand: Final = field("hand", (types,), "Your cards of the type ÷ a full hand.")
        self.unseen: Final = field("unseen", (types,), "Those in the deck and in others' hands ÷ the copies.")
        self.discarded: Final = field("discarded", (types,), "Those discarded ÷ the copies.")
        self.played: Final = field("played", (seats, types), "Those that a seat has played ÷ the copies.")
        self.row: Final = field("row", (len(content.row), types), "The type at each place of the row.")
        self.card: Final = field("card", (types,), "The type of the card at hand.")
        self.effect: Final = field("effect", (MOST_EFFECTS + 1,), "How many of its effects are done, from 0.")
        self.deck: Final = field("deck", (1,), "The cards left ÷ all cards, with Peace and the Truce.")

        self.seat: Final = field("seat", (seats,), "Your seat, not rotated.")
        self.turn: Final = field("turn", (seats,), "Whose turn it is.")
        phases = [PHASE_NAMES[phase] for phase in range(len(PHASE_NAMES))]
        self.phase: Final = field("phase", (len(phases),), f"One of: {', '.join(phases)}.")
        self.flags: Final = field(
            "flags",
            (5,),
            "The Truce is in the deck; Peace is drawn; in this turn a mole entered; a card was played; "
            "the card at hand is a copy.",
        )
        self.founded: Final = field("founded", (1,), "Founding bases laid ÷ two a seat.", 0.0, UNBOUNDED)
        self.spare_ice: Final = field("spare_ice", (1,), "Ice that is not on the field ÷ 4.")
        self.scores: Final = field("scores", (seats,), "Points ÷ 100.", 0.0, UNBOUNDED)
        self.card_points: Final = field(
            "card_points", (seats,), "Points for majorities and sets, as they stand, ÷ 100.", 0.0, UNBOUNDED
        )
        self.categories: Final = field(
            "categories",
            (seats, CATEGORIES),
            "Played cards of combat, movement, expansion and special ÷ 10.",
            0.0,
            UNBOUNDED,
        )
        self.hand_sizes: Final = field("hand_sizes", (seats,), "Cards in hand ÷ a full hand.")
        self.supply: Final = field("supply", (seats,), "Tiles in supply ÷ a seat's tiles.")
        self.bases: Final = field("bases", (seats,), "Bases on the field ÷ a seat's tiles.")
        self.reserve: Final = field("reserve", (seats,), "Moles in reserve ÷ a seat's moles.")
        self.captives: Final = field(
            "captives", (seats, seats), "Prisoners, by captor and owner, ÷ a seat's moles."
        )

    def write_changing(self, state: State, seat: i64, values: Values) -> None:
        position = cast(TopoumState, state)
        tiled = position.tiled
        while not is_empty(tiled):
            at, tiled = first(tiled), without_first(tiled)
            self.write_hex(position, at, seat, values)
            self.write_tower(position, at, seat, values)
        self.write_cards(position, seat, values)
        self.write_turn(position, seat, values)
        for other in range(self.players):
            self.write_seat(position, other, seat, values)

    def write_hex(self, state: TopoumState, at: i64, seat: i64, values: Values) -> None:
        colour, mole, hexes = state.colour[at], state.mole[at], self.hexes
        if colour == NEUTRAL:
            values[self.neutral + at] = 1.0
        else:
            row = rotated(colour, seat, self.players)
            values[self.base + row * hexes + at] = 1.0
            values[self.bases + row] += 1.0
        if state.ice[at]:
            values[self.ice + at] = float(state.ice[at])
        if mole == BROWN:
            values[self.visitors + at] = 1.0
        elif mole == WHITE:
            values[self.visitors + hexes + at] = 1.0
        elif mole != NOBODY:
            values[self.moles + rotated(mole, seat, self.players) * hexes + at] = 1.0
        if marks := state.marks[at]:
            for mark in range(i64(MARKS)):
                values[self.marks + mark * hexes + at] = float(i64(has_bit(marks, mark)))

    def write_tower(self, state: TopoumState, at: i64, seat: i64, values: Values) -> None:
        values[self.height + at] = float(state.height[at]) / LEVELS
        worth = 1.0
        for level in range(state.height[at]):
            owner = tile_owner(state, at, level)
            if owner != UNUSED_COLOUR:
                owner = rotated(owner, seat, self.players)
                values[self.tiles + owner * self.hexes + at] += 1.0 / LEVELS
            worth = (worth if level % DIGITS else 1.0) / OWNERS
            values[self.tower + level // DIGITS * self.hexes + at] += float(owner) * worth

    def write_cards(self, state: TopoumState, seat: i64, values: Values) -> None:
        content = state.content
        slots, copies = content.deck_types, float(content.copies)
        for slot in range(len(state.types)):
            each, unseen = state.types[slot], state.deck[slot]
            for other in range(self.players):
                row = rotated(other, seat, self.players)
                values[self.played + row * self.kinds + each] = (
                    float(state.played[other * slots + slot]) / copies
                )
                if other != seat:
                    unseen += copies_in_hand(state, other, slot)
            values[self.types + each] = 1.0
            values[self.type_order + each] = float(slot + 1) / float(slots)
            values[self.hand + each] = share_of_full_hand(state, copies_in_hand(state, seat, slot))
            values[self.unseen + each] = float(unseen) / copies
            values[self.discarded + each] = float(state.discarded[slot]) / copies
        for place in range(len(state.row)):
            if state.row[place] != NONE:
                values[self.row + place * self.kinds + state.types[state.row[place]]] = 1.0
        values[self.deck] = float(cards_left(state)) / float(self.whole_deck)

    def write_turn(self, state: TopoumState, seat: i64, values: Values) -> None:
        values[self.seat + seat] = 1.0
        values[self.turn + rotated(state.turn, seat, self.players)] = 1.0
        values[self.phase + state.phase] = 1.0
        if state.active != NONE:
            values[self.active + state.active] = 1.0
        if state.last_target != NONE:
            values[self.last_target + state.last_target] = 1.0
        if state.card != NONE:
            values[self.card + state.types[state.card]] = 1.0
        values[self.effect + min(state.effect, i64(MOST_EFFECTS))] = 1.0
        values[self.flags] = 1.0 if state.truce_in_deck else 0.0
        values[self.flags + 1] = 1.0 if state.peace else 0.0
        values[self.flags + 2] = 1.0 if state.entered else 0.0
        values[self.flags + 3] = 1.0 if state.has_played else 0.0
        values[self.flags + 4] = 1.0 if state.copied else 0.0
        values[self.founded] = float(state.founded) / float(2 * self.players)
        spare: i64 = len(state.content.ice)
        for ice in state.ice:
            spare -= ice
        values[self.spare_ice] = float(spare) / 4.0

    def write_seat(self, state: TopoumState, other: i64, seat: i64, values: Values) -> None:
        seats, row = self.players, rotated(other, seat, self.players)
        tiles, moles = float(state.content.tiles), float(state.content.moles)
        values[self.scores + row] = float(state.points[other]) / POINTS
        values[self.card_points + row] = float(card_points(state, other)) / POINTS
        for category in range(i64(CATEGORIES)):
            played = played_in(state, other, category)
            values[self.categories + row * CATEGORIES + category] = float(played) / CARDS
        values[self.hand_sizes + row] = share_of_full_hand(state, hand_size(state, other))
        values[self.supply + row] = float(state.supply[other]) / tiles
        # `write_hex` has counted them.
        values[self.bases + row] /= tiles
        values[self.reserve + row] = float(state.reserve[other]) / moles
        for owner in range(seats):
            held = captives_held(state, other, owner)
            values[self.captives + row * seats + rotated(owner, seat, seats)] = float(held) / moles


def share_of_full_hand(state: TopoumState, cards: i64) -> float:
    """`cards` divided by the size of a full hand. It is 0 for a pack whose hands hold no cards."""
    return float(cards) / float(state.content.hand) if state.content.hand else 0.0
