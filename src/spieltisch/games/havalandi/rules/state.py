"""A position of Havalandi. The moves that change it are in `turns`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.state import State
from spieltisch.core.util.bits import has_bit, with_bit, without_bits
from spieltisch.games.havalandi.pack.codes import NEUTRAL, NOWHERE
from spieltisch.games.havalandi.pack.content import Board
from spieltisch.games.havalandi.rules.moves import (
    BALLOON_NAMES,
    ORDINARY,
    SPECIAL_COUNT,
)
from spieltisch.games.havalandi.rules.phases import DRAWING
from spieltisch.games.havalandi.rules.revisions import Revision
from spieltisch.games.havalandi.rules.turns import list_moves, make_move

if TYPE_CHECKING:
    from spieltisch.core.game import Game


@final
class HavalandiState(State):
    def __init__(
        self,
        game: Game,
        board: Board,
        rules: Revision,
        points: vec[i64],
        holders: vec[i64],
        grounded: vec[i64],
        balloons_left: vec[i64],
        special_sites: vec[i64],
        cards: vec[i64],
        lifted: vec[i64],
    ) -> None:
        super().__init__(game, points)
        self.board: Final = board
        self.rules: Final = rules
        self.players: Final[i64] = len(balloons_left)
        # By hex, a bit set of seats (and NEUTRAL): who has a balloon there, and whose is still grounded.
        self.holders: Final = holders
        self.grounded: Final = grounded
        # By seat: the ordinary balloons in hand, and where each special one lies.
        self.balloons_left: Final = balloons_left
        self.special_sites: Final = special_sites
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
        # A buffer for searches of the board, so that they allocate nothing. It is no part of the position.
        self.search_queue: Final = Choices()

    def clone(self) -> HavalandiState:
        twin = HavalandiState(
            self.game,
            self.board,
            self.rules,
            self.points[:],
            self.holders[:],
            self.grounded[:],
            self.balloons_left[:],
            self.special_sites[:],
            self.cards[:],
            self.lifted[:],
        )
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

    def put_balloon(self, seat: i64, balloon: i64, site: i64) -> None:
        """Take a balloon of this kind from the seat's supply, and lay it grounded on a site."""
        self.holders[site] = with_bit(self.holders[site], seat)
        self.grounded[site] = with_bit(self.grounded[site], seat)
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

    def launched(self) -> vec[i64]:
        """By hex, the bit set of seats whose balloon there has gone up."""
        launched = self.holders[:]
        for site in self.board.sites:
            launched[site] = without_bits(launched[site], self.grounded[site])
        return launched

    def rank(self, seat: i64) -> i64:
        """V15: unused special balloons break a tie."""
        rank = self.points[seat] * (SPECIAL_COUNT + 1)
        for special in range(i64(SPECIAL_COUNT)):
            if self.has_special(seat, special):
                rank += 1
        return rank

    def pieces(self) -> dict[str, int]:
        count = {"neutral": sum(has_bit(held, NEUTRAL) for held in list(self.holders))}
        for seat in range(self.players):
            balloons: list[int] = [ORDINARY] * self.balloons_left[seat]
            for special in range(i64(SPECIAL_COUNT)):
                if self.has_special(seat, special):
                    balloons.append(special)
            for site in self.board.sites:
                if has_bit(self.holders[site], seat):
                    balloons.append(self.balloon_on(seat, site))
            for balloon, name in BALLOON_NAMES.items():
                count[f"{name} {seat}"] = balloons.count(balloon)
        return count
