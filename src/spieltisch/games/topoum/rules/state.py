"""A position of Topoum. It hands each phase and each move to the module that has its rule."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import Event
from spieltisch.core.state import CHANCE, OVER, MoveCachingState
from spieltisch.core.util.hex_sets import (
    HexSet,
    empty_sets,
    no_hexes,
)
from spieltisch.core.util.rng import Rng
from spieltisch.games.topoum.pack.codes import (
    BARE,
    CATEGORIES,
    DIRECTIONS,
    MOLE_KINDS,
    NEUTRAL,
    NOBODY,
    NONE,
    UNUSED_COLOUR,
    Phase,
    is_mid_turn_phase,
)
from spieltisch.games.topoum.pack.content import Content
from spieltisch.games.topoum.pack.moves import Move
from spieltisch.games.topoum.rules import cards, deck, prisoners, turns
from spieltisch.games.topoum.rules.field import lay_tile, set_ice, stack_tile, turn_tile
from spieltisch.games.topoum.rules.pieces import count_pieces
from spieltisch.games.topoum.rules.scoring import base_count, card_points
from spieltisch.games.topoum.rules.sight import sight_points

if TYPE_CHECKING:
    from spieltisch.core.game import Game


def filled(value: int, size: int) -> vec[i64]:
    return vec[i64]([value] * size)


def empty_state(game: Game, content: Content) -> TopoumState:
    hexes, seats, kinds = content.grid.size, content.players, content.deck_types
    return TopoumState(
        game,
        content,
        points=filled(content.points, seats),
        owners=filled(0, hexes),
        height=filled(0, hexes),
        colour=filled(BARE, hexes),
        mole=filled(NOBODY, hexes),
        mole_sets=empty_sets(MOLE_KINDS),
        marks=filled(0, hexes),
        ice=filled(0, hexes),
        supply=filled(content.tiles, seats),
        reserve=filled(content.moles, seats),
        captives=filled(0, seats * seats),
        types=vec[i64](),
        deck=filled(0, kinds),
        row=filled(NONE, len(content.row)),
        hands=filled(0, seats * kinds),
        hand_sizes=filled(0, seats),
        played=filled(0, seats * kinds),
        categories=filled(0, seats * CATEGORIES),
        discarded=filled(0, kinds),
    )


def opening_state(game: Game, content: Content, types: list[int]) -> TopoumState:
    state = empty_state(game, content)
    lay_tile(state, content.grid.centre, True)
    for token in range(len(content.ice)):
        # T20: with four players each gives a tile, and otherwise the unused colours do.
        at = content.ice[token]
        stack_tile(state, at, token if content.players == 4 else UNUSED_COLOUR)
        if content.players == 4:
            state.supply[token] -= 1
        state.colour[at] = NEUTRAL
        set_ice(state, at, True)
    for each in types:
        deck.add_type(state, each)
    state.truce_in_deck = content.truce
    state.enter_phase(Phase.FOUND if types else Phase.TYPES)
    return state


@final
class TopoumState(MoveCachingState):
    def __init__(
        self,
        game: Game,
        content: Content,
        points: vec[i64],
        owners: vec[i64],
        height: vec[i64],
        colour: vec[i64],
        mole: vec[i64],
        mole_sets: vec[i64],
        marks: vec[i64],
        ice: vec[i64],
        supply: vec[i64],
        reserve: vec[i64],
        captives: vec[i64],
        types: vec[i64],
        deck: vec[i64],
        row: vec[i64],
        hands: vec[i64],
        hand_sizes: vec[i64],
        played: vec[i64],
        categories: vec[i64],
        discarded: vec[i64],
    ) -> None:
        super().__init__(game, points)
        self.content: Final = content
        # By hex: the tiles' packed owners, their number, the colour on top, the mole, its marks, and ice.
        self.owners: Final = owners
        self.height: Final = height
        self.colour: Final = colour
        self.mole: Final = mole
        self.marks = marks
        self.ice = ice
        # The same as sets, which `field` keeps in step: the hexes with a tile, beside a tile, with a mole
        # and with ice, and a table with the hexes of each seat's moles and of the brown and the white one.
        self.tiled = no_hexes()
        self.beside_tiles = no_hexes()
        self.occupied = no_hexes()
        self.frozen = no_hexes()
        self.mole_sets: Final = mole_sets
        # By seat: tiles and moles off the field. Captives are counted by captor and owner.
        self.supply: Final = supply
        self.reserve: Final = reserve
        self.captives = captives
        # The deck's types. Clones share them, `ice`, `captives` and `discarded`, so those are replaced.
        self.types = types
        # Counts by slot; for hands and played cards, by seat and slot. The row holds slots.
        self.deck: Final = deck
        self.row: Final = row
        self.hands: Final = hands
        self.hand_sizes: Final = hand_sizes
        self.played: Final = played
        self.discarded = discarded
        # The played cards again, by seat and category, because the bots ask for them all the time.
        self.categories: Final = categories
        self.truce_in_deck = False
        self.peace = False

        self.phase: i64 = Phase.TYPES
        self.turn: i64 = 0
        self.founded: i64 = 0
        # This turn: whether a mole entered, and whether a card was played.
        self.entered = False
        self.has_played = False
        # The card being played: the hex of the mole that it acts through, its slot, its next effect, its
        # last target (for the farmer, the hex whose ice was picked up), and whether a Dispatch copied it.
        self.active: i64 = NONE
        self.card: i64 = NONE
        self.effect: i64 = 0
        self.last_target: i64 = NONE
        self.copied = False

    def clone(self) -> TopoumState:
        copy = TopoumState(
            self.game,
            self.content,
            self.points[:],
            self.owners[:],
            self.height[:],
            self.colour[:],
            self.mole[:],
            self.mole_sets[:],
            self.marks[:],
            self.ice,
            self.supply[:],
            self.reserve[:],
            self.captives,
            self.types,
            self.deck[:],
            self.row[:],
            self.hands[:],
            self.hand_sizes[:],
            self.played[:],
            self.categories[:],
            self.discarded,
        )
        copy.actor = self.actor
        copy.tiled = self.tiled
        copy.beside_tiles = self.beside_tiles
        copy.occupied = self.occupied
        copy.frozen = self.frozen
        copy.truce_in_deck = self.truce_in_deck
        copy.peace = self.peace
        copy.phase = self.phase
        copy.turn = self.turn
        copy.founded = self.founded
        copy.entered = self.entered
        copy.has_played = self.has_played
        copy.active = self.active
        copy.card = self.card
        copy.effect = self.effect
        copy.last_target = self.last_target
        copy.copied = self.copied
        return copy

    def legal(self, choices: Choices) -> None:
        phase = self.phase
        if phase == Phase.TARGET:
            cards.offer_targets(self, choices)
        elif phase in (Phase.ENTERED, Phase.STEPPED):
            cards.offer_cards(self, choices)
            if phase == Phase.STEPPED:
                self.offer(choices, Move.TURN, 0)
        elif phase == Phase.MORE:
            turns.offer_steps(self, choices)
            if choices.count:
                self.offer(choices, Move.END, 0)
        elif phase == Phase.START:
            turns.offer_start(self, choices)
        elif phase == Phase.DRAW:
            deck.offer_draws(self, choices)
        elif phase == Phase.ICE:
            cards.offer_freezing(self, choices)
        elif phase == Phase.RELEASE:
            prisoners.offer_captors(self, choices, Move.RELEASE)
        elif phase == Phase.FOUND:
            turns.offer_bare_hexes(self, choices, Move.BASE)
        else:
            deck.offer_types(self, choices)

    def random_action(self, rng: Rng, choices: Choices) -> i64:
        if self.phase == Phase.DRAW:
            return deck.random_draw(self, rng)
        return super().random_action(rng, choices)

    def step(self, action: i64) -> None:
        move = self.content.moves.verb[action]
        self.make_move(move, action - self.content.moves.first[move])
        # A card, a mole's action or a turn that has nothing left to offer ends by itself.
        self.offered.clear()
        while is_mid_turn_phase(self.phase):
            self.legal(self.offered)
            if self.offered.count:
                return
            if self.phase == Phase.MORE:
                turns.end_turn(self)
            else:
                turns.finish_mole(self)

    def make_move(self, move: i64, which: i64) -> None:
        if move == Move.STEP:
            turns.step(self, which // DIRECTIONS, which % DIRECTIONS)
        elif move == Move.ENTER:
            turns.enter(self, which)
        elif move == Move.PLAY:
            cards.play_from_hand(self, deck.slot_of(self, which))
        elif move == Move.TAKE:
            cards.take_from_row(self, which)
        elif move == Move.AT and self.phase == Phase.ICE:
            cards.freeze(self, which)
            turns.finish_mole(self)
        elif move in (Move.AT, Move.USE):
            cards.use(self, which if move == Move.AT else i64(NONE))
        elif move == Move.COPY:
            cards.copy_from_row(self, which)
        elif move in (Move.ICE, Move.SPARE_ICE):
            cards.pick_up_ice(self, which if move == Move.ICE else i64(NONE))
        elif move in (Move.TURN, Move.SKIP):
            if move == Move.TURN:
                turn_tile(self, self.active)
            turns.finish_mole(self)
        elif move in (Move.END, Move.PASS):
            if move == Move.PASS and self.telling():
                self.report("pass", {})
            turns.end_turn(self)
        elif move in (Move.RELEASE, Move.RANSOM):
            prisoners.buy_back(self, which, self.content.ransom if move == Move.RANSOM else i64(0))
        elif move == Move.BASE:
            turns.lay_founding_base(self, which)
        else:
            self.make_chance_move(move, which)

    def make_chance_move(self, move: i64, which: i64) -> None:
        if move == Move.TYPE:
            deck.add_type(self, which)
            if len(self.types) == self.content.deck_types:
                self.enter_phase(Phase.FOUND)
            return
        if move == Move.DRAW:
            deck.draw(self, which)
        elif move == Move.DRAW_TRUCE:
            deck.draw_truce(self)
        else:
            deck.draw_peace(self)
        turns.refill(self)

    def enter_phase(self, phase: i64) -> None:
        self.phase = phase
        if phase == Phase.OVER:
            self.actor = OVER
        elif phase in (Phase.TYPES, Phase.DRAW):
            self.actor = CHANCE
        else:
            self.actor = self.turn

    def offer(self, choices: Choices, move: i64, which: i64) -> None:
        choices.add(self.content.moves.first[move] + which)

    def offer_hexes(self, choices: Choices, move: i64, hexes: HexSet) -> None:
        choices.add_hexes(hexes, self.content.moves.first[move], 1)

    def hex_name(self, at: i64) -> str:
        return self.content.grid.names[at]

    def report(self, kind: str, facts: dict[str, Any], points: int = 0) -> None:
        """Report an event about the player whose turn it is."""
        self.tell(Event(kind, self.turn, points, facts))

    def is_mid_turn(self, seat: i64) -> bool:
        return self.turn == seat and is_mid_turn_phase(self.phase)

    def redeal(self, seat: i64, rng: Rng) -> None:
        deck.redeal_hands(self, seat, rng)
        self.offered.clear()

    def rank(self, seat: i64) -> i64:
        """T12: bases on the field break a tie."""
        return self.points[seat] * (len(self.colour) + 1) + base_count(self, seat)

    def standing(self, seat: i64) -> i64:
        """The seat's points, plus this turn's sight lines so far, plus the final count as it stands."""
        if self.phase == Phase.OVER:
            return self.points[seat]
        return (
            self.points[seat]
            + card_points(self, seat)
            + (sight_points(self) if self.is_mid_turn(seat) else i64(0))
        )

    def choices_are_secret(self) -> bool:
        return self.phase == Phase.ENTERED and deck.hand_size(self, self.turn) > 1

    def pieces(self) -> dict[str, int]:
        return count_pieces(self)
