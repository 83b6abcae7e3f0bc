"""A position of Havalandi and the course of a turn (V4 to V9, V12, V14, V15)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import NOBODY, Event
from spieltisch.core.state import CHANCE, OVER, State
from spieltisch.games.havalandi.pack.content import GRAVEL, TERRAIN_NAMES, Board, joined
from spieltisch.games.havalandi.pack.schema import CARDS
from spieltisch.games.havalandi.position import views
from spieltisch.games.havalandi.rules.end_cards import card_points
from spieltisch.games.havalandi.rules.fleets import fleet_points, is_fleet, points_by_side
from spieltisch.games.havalandi.rules.groups import (
    PAVILION_POINTS,
    balloons_beside,
    group_at,
    group_points,
    has_colour,
)
from spieltisch.games.havalandi.rules.moves import (
    BALLOON_NAMES,
    CARD,
    CARD_COUNT,
    DIE_FACES,
    DRIFT,
    LAUNCH,
    LAUNCH_ALL,
    LIFT,
    NEIGHBOUR,
    ON_HEX,
    PLACE,
    ROLL,
    SHARE,
    SPECIALS,
    STAY,
    WIND,
    on_hex,
    site_of,
    verb_of,
)
from spieltisch.games.havalandi.rules.phases import (
    DRAWING,
    ENDED,
    LIFTING,
    NEUTRAL,
    NOWHERE,
    PLACED,
    PLACING,
    ROLLING,
)

if TYPE_CHECKING:
    from spieltisch.core.game import Game

OPEN_CARDS: Final = 2


def balloons_each(players: int) -> int:
    return 17 if players == 4 else 20


def opening(game: Game, board: Board, cards: list[int]) -> HavalandiState:
    players = game.players
    holders = vec[i64]([0] * board.hexes)
    if players == 2:
        for flag in board.flags:
            holders[flag] = NEUTRAL
    state = HavalandiState(
        game,
        board,
        points=vec[i64]([0] * players),
        holders=holders,
        grounded=holders[:],
        left=vec[i64]([balloons_each(players)] * players),
        special_sites=vec[i64]([NOWHERE] * (players * SPECIALS)),
        cards=vec[i64](cards),
        lifted=vec[i64](),
    )
    state.phase = ROLLING if cards else DRAWING
    return state


@final
class HavalandiState(State):
    def __init__(
        self,
        game: Game,
        board: Board,
        points: vec[i64],
        holders: vec[i64],
        grounded: vec[i64],
        left: vec[i64],
        special_sites: vec[i64],
        cards: vec[i64],
        lifted: vec[i64],
    ) -> None:
        super().__init__(game, points)
        self.board: Final = board
        # By hex, one bit for each seat (and NEUTRAL): who has a balloon there, and whose is still grounded.
        self.holders: Final = holders
        self.grounded: Final = grounded
        # By seat: the ordinary balloons in hand, and where each special one lies.
        self.left: Final = left
        self.special_sites: Final = special_sites
        self.cards = cards
        # The balloons chosen to go up, starting with the one just placed. Empty until the first lift.
        self.lifted = lifted
        self.phase: i64 = DRAWING
        self.turn: i64 = 0
        self.airship: i64 = 0
        self.die: i64 = 0
        self.just_placed: i64 = NOWHERE
        # What `can_launch` said of the balloon just placed.
        self.launchable = False
        # Room for a walk over the board, so that listing moves allocates nothing.
        self.scratch: Final = Choices()

    def clone(self) -> HavalandiState:
        twin = HavalandiState(
            self.game,
            self.board,
            self.points[:],
            self.holders[:],
            self.grounded[:],
            self.left[:],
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
        twin.launchable = self.launchable
        return twin

    # The legal moves.

    def legal(self, choices: Choices) -> None:
        phase = self.phase
        if phase == ROLLING:
            for face in range(i64(DIE_FACES)):
                choices.add(ROLL + face)
        elif phase == PLACING:
            self.list_placements(choices)
            if choices.count == 0:
                choices.add(DRIFT)
            self.list_wind_and_share(choices)
        elif phase == PLACED:
            choices.add(STAY)
            self.list_neighbours(choices)
            if self.launchable:
                self.list_lifts(choices, vec[i64]([self.just_placed]))
        elif phase == LIFTING:
            self.list_lifts(choices, self.lifted)
        else:
            for card in range(i64(CARD_COUNT)):
                if card not in self.cards:
                    choices.add(CARD + card)

    def list_placements(self, choices: Choices) -> None:
        """V7: the free sites in sight, and those that extend from a balloon of yours in sight."""
        board, holders, own = self.board, self.holders, self.scratch
        mine: i64 = 1 << self.turn
        own.clear()
        for site in board.sight[self.airship]:
            choices.add_if(holders[site] == 0, on_hex(PLACE, site))
            own.add_if(holders[site] & mine != 0, site)
        extensions = choices.count
        at: i64 = 0
        while at < own.count:
            for near in board.touching_in_region[own.ids[at]]:
                if board.seen_from[near] >> self.airship & 1:
                    continue
                if holders[near] == 0:
                    choices.add_if(not choices.holds(on_hex(PLACE, near), extensions), on_hex(PLACE, near))
                elif holders[near] & mine:
                    own.add_if(not own.holds(near), near)
            at += 1

    def can_place(self) -> bool:
        for site in self.board.sight[self.airship]:
            if self.holders[site] == 0:
                return True
        extensions = Choices()
        self.list_placements(extensions)
        return extensions.count > 0

    def list_wind_and_share(self, choices: Choices) -> None:
        holders = self.holders
        if self.has_special(self.turn, WIND):
            for site in self.board.sites:
                choices.add_if(holders[site] == 0, on_hex(WIND, site))
        if self.has_special(self.turn, SHARE):
            for site in self.board.sight[self.airship]:
                held = holders[site]
                # One bit is one balloon, so there is no Share yet.
                if held and held != 1 << self.turn and not held & (held - 1):
                    choices.add(on_hex(SHARE, site))

    def list_neighbours(self, choices: Choices) -> None:
        if self.may_use_neighbour():
            for near in self.board.touching[self.just_placed]:
                if self.holders[near] == 0:
                    choices.add(on_hex(NEIGHBOUR, near))

    def may_use_neighbour(self) -> bool:
        """V9: it follows an ordinary balloon, and needs a free site beside it."""
        if (
            not self.has_special(self.turn, NEIGHBOUR)
            or self.balloon_on(self.turn, self.just_placed) != PLACE
        ):
            return False
        for near in self.board.touching[self.just_placed]:
            if self.holders[near] == 0:
                return True
        return False

    def list_lifts(self, choices: Choices, lifted: vec[i64]) -> None:
        choices.add(LAUNCH_ALL)
        if is_fleet(self.board, lifted):
            choices.add(LAUNCH)
        mine: i64 = 1 << self.turn
        for site in lifted:
            for near in self.board.touching[site]:
                if (
                    self.grounded[near] & mine
                    and near not in lifted
                    and not choices.holds(on_hex(LIFT, near))
                ):
                    choices.add(on_hex(LIFT, near))

    def whole_fleet(self) -> vec[i64]:
        """Every grounded balloon of the player that is joined to the one just placed."""
        return joined(self.board.touching, self.grounded, 1 << self.turn, self.just_placed)

    def can_launch(self) -> bool:
        """Whether the walk from the balloon just placed crosses between gravel and another region."""
        board, found = self.board, self.scratch
        on_gravel = board.terrain[self.just_placed] == GRAVEL
        found.clear()
        found.add(self.just_placed)
        at: i64 = 0
        while at < found.count:
            for near in board.touching[found.ids[at]]:
                if self.grounded[near] >> self.turn & 1 and not found.holds(near):
                    if (board.terrain[near] == GRAVEL) != on_gravel:
                        return True
                    found.add(near)
            at += 1
        return False

    def has_special(self, seat: i64, special: i64) -> bool:
        return self.special_sites[seat * SPECIALS + special] == NOWHERE

    def balloon_on(self, seat: i64, site: i64) -> i64:
        """Which balloon the seat has on a site: a special one, or `PLACE` for an ordinary one."""
        for special in range(i64(SPECIALS)):
            if self.special_sites[seat * SPECIALS + special] == site:
                return special
        return PLACE

    # Making a move.

    def step(self, action: i64) -> None:
        if action >= ON_HEX:
            if verb_of(action) == LIFT:
                self.lift(site_of(action))
            else:
                self.place(verb_of(action), site_of(action))
        elif action < CARD:
            self.roll(action - ROLL + 1)
        elif action < DRIFT:
            self.draw_card(action - CARD)
        elif action == DRIFT:
            self.drift()
        else:
            if action != STAY:
                self.launch(self.lifted if action == LAUNCH else self.whole_fleet())
            self.end_turn()

    def draw_card(self, card: i64) -> None:
        self.cards = append(self.cards, card)
        if self.telling():
            self.tell(Event("card", NOBODY, 0, {"card": CARDS[card]}))
        if len(self.cards) == OPEN_CARDS:
            self.phase = ROLLING

    def roll(self, die: i64) -> None:
        start = self.airship
        self.die = die
        self.airship = (start + die) % self.board.spaces
        self.phase = PLACING
        self.actor = self.turn
        if self.telling():
            self.tell(Event("roll", self.turn, 0, {"die": die, "from": start, "to": self.airship}))
        if not self.can_place():
            specials = Choices()
            self.list_wind_and_share(specials)
            if specials.count == 0:
                self.drift()

    def drift(self) -> None:
        """V8: on, a space at a time, until there is a site. Every site is in sight from some space."""
        start = self.airship
        while not self.can_place():
            self.airship = (self.airship + 1) % self.board.spaces
        if self.telling():
            spaces = (self.airship - start) % self.board.spaces
            self.tell(Event("drift", self.turn, 0, {"spaces": spaces, "from": start, "to": self.airship}))

    def place(self, balloon: i64, site: i64) -> None:
        seat = self.turn
        self.holders[site] |= 1 << seat
        self.grounded[site] |= 1 << seat
        if balloon == PLACE:
            self.left[seat] -= 1
        else:
            self.special_sites[seat * SPECIALS + balloon] = site
        self.just_placed = site
        if self.telling():
            terrain = TERRAIN_NAMES[self.board.terrain[site]]
            facts = {"site": self.board.names[site], "balloon": BALLOON_NAMES[balloon], "terrain": terrain}
            self.tell(Event("place", seat, 0, facts))
        self.score_group(site)
        self.score_pavilions(site)
        self.launchable = self.can_launch()
        if self.launchable or self.may_use_neighbour():
            self.phase = PLACED
        else:
            self.end_turn()

    def score_group(self, site: i64) -> None:
        group = group_at(self.board, self.holders, 1 << self.turn, site)
        points = group_points(len(group))
        self.points[self.turn] += points
        if points and self.telling():
            terrain = TERRAIN_NAMES[self.board.terrain[site]]
            self.tell(
                Event(
                    "group",
                    self.turn,
                    points,
                    {"sites": self.named(group), "terrain": terrain},
                )
            )

    def score_pavilions(self, site: i64) -> None:
        board, seat = self.board, self.turn
        colours: i64 = 0
        for pavilion in board.pavilions_beside[site]:
            if balloons_beside(board, self.holders, 1 << seat, pavilion) == 1:
                self.points[seat] += PAVILION_POINTS
                colours |= 1 << board.colour[pavilion]
                if self.telling():
                    self.tell(Event("pavilion", seat, PAVILION_POINTS, {"pavilion": board.names[pavilion]}))
        colour: i64 = 0
        while colours >> colour:
            if colours >> colour & 1 and has_colour(board, self.holders, 1 << seat, colour):
                self.points[seat] += board.pavilion_bonus
                if self.telling():
                    self.tell(Event("pavilion-bonus", seat, board.pavilion_bonus, {"colour": colour}))
            colour += 1

    def lift(self, site: i64) -> None:
        if self.phase == PLACED:
            self.lifted = vec[i64]([self.just_placed])
            self.phase = LIFTING
        self.lifted = append(self.lifted, site)

    def launch(self, fleet: vec[i64]) -> None:
        for site in fleet:
            self.grounded[site] &= ~(1 << self.turn)
        points = fleet_points(self.board, fleet)
        self.points[self.turn] += points
        if self.telling():
            facts = {"sites": self.named(fleet), "sides": points_by_side(self.board, fleet)}
            self.tell(Event("launch", self.turn, points, facts))

    def end_turn(self) -> None:
        """V15: the next player who has an ordinary balloon rolls. With none, the end cards score."""
        self.just_placed = NOWHERE
        if self.phase == LIFTING:
            self.lifted = vec[i64]()
        seats = len(self.left)
        seat = self.turn
        for _ in range(seats):
            seat = seat + 1 if seat + 1 < seats else 0
            if self.left[seat]:
                self.turn = seat
                self.phase = ROLLING
                self.actor = CHANCE
                return
        self.phase = ENDED
        self.actor = OVER
        launched = self.launched()
        for card in self.cards:
            for seat in range(seats):
                points = card_points(card, self.board, self.holders, launched, seat, seats)
                self.points[seat] += points
                if self.telling():
                    facts = {"card": CARDS[card], "source": f"card-{CARDS[card]}", "final": True}
                    self.tell(Event("end-card", seat, points, facts))

    # Reading a position.

    def launched(self) -> vec[i64]:
        """By hex, one bit for each seat whose balloon there has gone up."""
        launched = self.holders[:]
        for site in self.board.sites:
            launched[site] &= ~self.grounded[site]
        return launched

    def rank(self, seat: i64) -> i64:
        """V15: unused special balloons break a tie."""
        rank = self.points[seat] * (SPECIALS + 1)
        for special in range(i64(SPECIALS)):
            if self.has_special(seat, special):
                rank += 1
        return rank

    def named(self, sites: vec[i64]) -> list[str]:
        return [self.board.names[site] for site in sorted(sites)]

    def dump(self) -> dict[str, Any]:
        return views.dump(self)

    def seen(self, seat: i64) -> dict[str, Any]:
        return views.view(self)

    def pieces(self) -> dict[str, int]:
        return views.pieces(self)

    def objection(self, action: i64) -> str:
        return views.objection(self, action)
