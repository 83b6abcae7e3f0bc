"""A position as an observation for learning agents. A plane has a number for each hex, row by row."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, cast, final

from mypy_extensions import i64

from spieltisch.core.ai.observer import UNBOUNDED, SparseObserver, Values, rotated
from spieltisch.core.state import State
from spieltisch.core.util.hex_sets import HexSet, differences, first, is_empty, without_first
from spieltisch.games.havalandi.pack.codes import CARD_COUNT, NOWHERE, TERRAIN_NAMES
from spieltisch.games.havalandi.rules.end_cards import OPEN_CARDS
from spieltisch.games.havalandi.rules.moves import DIE_FACES, SPECIAL_COUNT
from spieltisch.games.havalandi.rules.phases import PHASE_NAMES
from spieltisch.games.havalandi.rules.state import HavalandiState

if TYPE_CHECKING:
    from spieltisch.core.game import Game

POINTS_SCALE: Final = 100.0
BALLOONS_SCALE: Final = 20.0
# The 20 ordinary balloons and the three special ones.
LARGEST_FLEET: Final = 23.0


@final
class HavalandiObserver(SparseObserver):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        start = cast(HavalandiState, game.start())
        board = start.board
        seats: int = game.players
        hexes: int = board.hexes
        self.terrain: Final = self.field(
            "terrain", (len(TERRAIN_NAMES), hexes), "Gravel, meadow, tulips, sand or a pavilion."
        )
        self.neutral: Final = self.field("neutral", (hexes,), "A neutral balloon.")
        self.grounded: Final = self.field("grounded", (seats, hexes), "A seat's balloon on the ground.")
        self.launched: Final = self.field("launched", (seats, hexes), "A seat's balloon in the air.")
        self.specials: Final = self.field(
            "specials", (seats, SPECIAL_COUNT, hexes), "That balloon is the seat's Wind, Share or Neighbour."
        )
        self.sight: Final = self.field("sight", (hexes,), "The airship sees the site.")
        self.just_placed: Final = self.field("just_placed", (hexes,), "The balloon just placed.")
        self.lifted: Final = self.field("lifted", (hexes,), "A balloon chosen to go up.")
        self.lift_order: Final = self.field("lift_order", (hexes,), "Its place among those, from 1, ÷ 23.")
        self.airship: Final = self.field("airship", (board.spaces,), "The airship's space.")
        self.die: Final = self.field("die", (DIE_FACES,), "The last roll.")
        self.phase: Final = self.field(
            "phase", (len(PHASE_NAMES),), "Drawing cards, rolling, placing, placed, lifting, or over."
        )
        self.cards: Final = self.field(
            "cards",
            (OPEN_CARDS, CARD_COUNT),
            "Each end card: edge, bridge, pavilions, fleet, gravel, majority or solitude.",
        )
        self.seat: Final = self.field("seat", (seats,), "Your seat, not rotated.")
        self.turn: Final = self.field("turn", (seats,), "Whose turn it is.")
        self.scores: Final = self.field("scores", (seats,), "Points ÷ 100.", 0.0, UNBOUNDED)
        self.left: Final = self.field("left", (seats,), "Ordinary balloons in hand ÷ 20.")
        self.specials_left: Final = self.field(
            "specials_left", (seats, SPECIAL_COUNT), "Wind, Share and Neighbour, if still in hand."
        )
        self.placed_first: i64 = NOWHERE
        if start.rules.fleet_may_leave_neighbour:
            self.placed_first = self.field(
                "placed_first", (hexes,), "The balloon before this turn's Neighbour. Not in revision 1."
            )

    def write_lasting(self, state: State, values: Values) -> None:
        position = cast(HavalandiState, state)
        board = position.board
        for site in range(board.hexes):
            values[self.terrain + board.terrain[site] * board.hexes + site] = 1.0
        mark_sites(values, self.neutral, position.neutral)

    def same_lasting(self, one: State, other: State) -> bool:
        return is_empty(differences(cast(HavalandiState, one).neutral, cast(HavalandiState, other).neutral))

    def write_changing(self, state: State, seat: i64, values: Values) -> None:
        position = cast(HavalandiState, state)
        self.write_turn(position, values)
        for other in range(self.players):
            self.write_seat(position, other, rotated(other, seat, self.players), values)
        values[self.airship + position.airship] = 1.0
        if position.die:
            values[self.die + position.die - 1] = 1.0
        values[self.phase + position.phase] = 1.0
        for at in range(len(position.cards)):
            values[self.cards + at * CARD_COUNT + position.cards[at]] = 1.0
        values[self.seat + seat] = 1.0
        values[self.turn + rotated(position.turn, seat, self.players)] = 1.0

    def write_turn(self, state: HavalandiState, values: Values) -> None:
        for site in state.board.sight[state.airship]:
            values[self.sight + site] = 1.0
        if state.just_placed != NOWHERE:
            values[self.just_placed + state.just_placed] = 1.0
        if state.placed_first != NOWHERE:
            values[self.placed_first + state.placed_first] = 1.0
        for at in range(len(state.lifted)):
            values[self.lifted + state.lifted[at]] = 1.0
            values[self.lift_order + state.lifted[at]] = float(at + 1) / LARGEST_FLEET

    def write_seat(self, state: HavalandiState, seat: i64, row: i64, values: Values) -> None:
        hexes = state.board.hexes
        mark_sites(values, self.grounded + row * hexes, state.grounded(seat))
        mark_sites(values, self.launched + row * hexes, state.launched(seat))
        for special in range(i64(SPECIAL_COUNT)):
            site = state.special_site(seat, special)
            if site == NOWHERE:
                values[self.specials_left + row * SPECIAL_COUNT + special] = 1.0
            else:
                values[self.specials + (row * SPECIAL_COUNT + special) * hexes + site] = 1.0
        values[self.scores + row] = float(state.points[seat]) / POINTS_SCALE
        values[self.left + row] = float(state.balloons_left[seat]) / BALLOONS_SCALE


def mark_sites(values: Values, plane: i64, sites: HexSet) -> None:
    while not is_empty(sites):
        values[plane + first(sites)] = 1.0
        sites = without_first(sites)
