"""A position of Havalandi. The moves that change it are in `turns`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.state import State
from spieltisch.core.util.hex_sets import (
    HexSet,
    add_hex,
    holds,
    members,
    no_hexes,
    only,
    put_set,
    set_at,
    size_of,
    union,
    without,
)
from spieltisch.core.util.rng import Rng
from spieltisch.games.havalandi.pack.codes import NOWHERE
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.rules.moves import (
    BALLOON_NAMES,
    DIE_FACES,
    ORDINARY,
    SPECIAL_COUNT,
    roll_move,
)
from spieltisch.games.havalandi.rules.phases import DRAWING, PLACING, ROLLING
from spieltisch.games.havalandi.rules.revisions import Revision
from spieltisch.games.havalandi.rules.sites import random_placing_move
from spieltisch.games.havalandi.rules.turns import list_moves, make_move

if TYPE_CHECKING:
    from spieltisch.core.game import Game

SETS_PER_SEAT: Final = 2


@final
class HavalandiState(State):
    def __init__(
        self,
        game: Game,
        board: Board,
        rules: Revision,
        points: vec[i64],
        seat_sets: vec[i64],
        balloons_left: vec[i64],
        special_sites: vec[i64],
        cards: vec[i64],
        lifted: vec[i64],
    ) -> None:
        super().__init__(game, points)
        self.board: Final = board
        self.rules: Final = rules
        self.players: Final[i64] = len(balloons_left)
        # A table with two sets for each seat: the sites of its balloons, and of those still grounded.
        self.seat_sets: Final = seat_sets
        # The sites without a balloon, with a neutral one, and with two.
        self.free = board.all_sites
        self.neutral = no_hexes()
        self.shared = no_hexes()
        # By seat: the ordinary balloons in hand, and where each special one lies.
        self.balloons_left: Final = balloons_left
        self.special_sites: Final = special_sites
        # Clones share `cards` and `lifted`, so they are replaced and never changed.
        self.cards = cards
        # The balloons chosen to go up, starting with the one just placed. Empty until the first lift.
        self.lifted = lifted
        self.phase: i64 = DRAWING
        self.turn: i64 = 0
        self.airship: i64 = 0
        self.die: i64 = 0
        # The balloon that a fleet starts from: the last one placed, until the player leaves the Neighbour.
        self.just_placed: i64 = NOWHERE
        # This turn's ordinary balloon, once a Neighbour has followed it that a fleet may leave behind.
        self.placed_first: i64 = NOWHERE
        # The cached result of `fleets.can_launch` for the balloon just placed.
        self.launchable = False

    def clone(self) -> HavalandiState:
        twin = HavalandiState(
            self.game,
            self.board,
            self.rules,
            self.points[:],
            self.seat_sets[:],
            self.balloons_left[:],
            self.special_sites[:],
            self.cards,
            self.lifted,
        )
        twin.free = self.free
        twin.neutral = self.neutral
        twin.shared = self.shared
        twin.actor = self.actor
        twin.phase = self.phase
        twin.turn = self.turn
        twin.airship = self.airship
        twin.die = self.die
        twin.just_placed = self.just_placed
        twin.placed_first = self.placed_first
        twin.launchable = self.launchable
        return twin

    def legal(self, choices: Choices) -> None:
        list_moves(self, choices)

    def step(self, action: i64) -> None:
        make_move(self, action)

    def random_action(self, rng: Rng, choices: Choices) -> i64:
        if self.phase == ROLLING:
            return roll_move(1 + rng.below(DIE_FACES))
        choices.clear()
        if self.phase == PLACING:
            return random_placing_move(self, rng, choices)
        list_moves(self, choices)
        return choices.ids[rng.below(choices.count)]

    def balloons(self, seat: i64) -> HexSet:
        """The sites of the seat's balloons, on the ground or in the air."""
        return set_at(self.seat_sets, SETS_PER_SEAT * seat)

    def grounded(self, seat: i64) -> HexSet:
        return set_at(self.seat_sets, SETS_PER_SEAT * seat + 1)

    def launched(self, seat: i64) -> HexSet:
        return without(self.balloons(seat), self.grounded(seat))

    def rival_balloons(self, seat: i64) -> HexSet:
        """The sites of all balloons that are not the seat's, neutral ones included."""
        return union(without(self.board.all_sites, union(self.free, self.balloons(seat))), self.shared)

    def is_free(self, site: i64) -> bool:
        return holds(self.free, site)

    def lay_out_neutral(self, sites: HexSet) -> None:
        """Put neutral balloons on just these sites of a board that has no others yet."""
        self.neutral = sites
        self.free = without(self.board.all_sites, sites)

    def send_up(self, seat: i64, sites: HexSet) -> None:
        put_set(self.seat_sets, SETS_PER_SEAT * seat + 1, without(self.grounded(seat), sites))

    def put_balloon(self, seat: i64, balloon: i64, site: i64) -> None:
        """Take a balloon of this kind from the seat's supply, and lay it grounded on a site."""
        new = only(site)
        add_hex(self.seat_sets, SETS_PER_SEAT * seat, site)
        add_hex(self.seat_sets, SETS_PER_SEAT * seat + 1, site)
        self.shared = union(self.shared, without(new, self.free))
        self.free = without(self.free, new)
        if balloon == ORDINARY:
            self.balloons_left[seat] -= 1
        else:
            self.special_sites[seat * SPECIAL_COUNT + balloon] = site

    def special_site(self, seat: i64, special: i64) -> i64:
        """Where a special balloon lies, or `NOWHERE` while it is unused."""
        return self.special_sites[seat * SPECIAL_COUNT + special]

    def has_special(self, seat: i64, special: i64) -> bool:
        return self.special_site(seat, special) == NOWHERE

    def balloon_on(self, seat: i64, site: i64) -> i64:
        """The kind of the balloon that the seat has on a site."""
        for special in range(i64(SPECIAL_COUNT)):
            if self.special_site(seat, special) == site:
                return special
        return ORDINARY

    def rank(self, seat: i64) -> i64:
        """V15: unused special balloons break a tie."""
        rank = self.points[seat] * (SPECIAL_COUNT + 1)
        for special in range(i64(SPECIAL_COUNT)):
            if self.has_special(seat, special):
                rank += 1
        return rank

    def pieces(self) -> dict[str, int]:
        count: dict[str, int] = {"neutral": size_of(self.neutral)}
        for seat in range(self.players):
            balloons: list[int] = [ORDINARY] * self.balloons_left[seat]
            for special in range(i64(SPECIAL_COUNT)):
                if self.has_special(seat, special):
                    balloons.append(special)
            for site in members(self.balloons(seat)):
                balloons.append(self.balloon_on(seat, site))
            for balloon, name in BALLOON_NAMES.items():
                count[f"{name} {seat}"] = balloons.count(balloon)
        return count
