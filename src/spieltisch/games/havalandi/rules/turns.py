"""The course of a game: the legal moves of each phase, and what they do (V4, V6, V8, V15)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from librt.vecs import vec
from mypy_extensions import i64

from spieltisch.core.choices import Choices
from spieltisch.core.events import NOBODY, Event
from spieltisch.core.state import CHANCE, OVER
from spieltisch.core.util.vecs import plus
from spieltisch.games.havalandi.pack.codes import CARD_COUNT, CARD_NAMES, NOWHERE, TERRAIN_NAMES
from spieltisch.games.havalandi.rules.end_cards import OPEN_CARDS, card_points
from spieltisch.games.havalandi.rules.fleets import (
    can_launch,
    can_leave_neighbour,
    launch,
    leave_neighbour,
    lift,
    liftable_fleet,
    lifted_balloons,
    list_first_launch_moves,
    list_launch_moves,
)
from spieltisch.games.havalandi.rules.groups import score_group
from spieltisch.games.havalandi.rules.moves import (
    BALLOON_NAMES,
    DIE_FACES,
    DRIFT,
    LAUNCH,
    LAUNCH_ALL,
    LIFT,
    NEIGHBOUR,
    STAY,
    card_move,
    card_of,
    die_of,
    is_hex_move,
    is_roll,
    leave_neighbour_move,
    roll_move,
    site_of,
    verb_of,
)
from spieltisch.games.havalandi.rules.pavilions import score_pavilions
from spieltisch.games.havalandi.rules.phases import ENDED, LIFTING, PLACED, PLACING, ROLLING
from spieltisch.games.havalandi.rules.sites import (
    can_place,
    can_use_wind_or_share,
    list_neighbours,
    list_placing_moves,
    may_use_neighbour,
)

if TYPE_CHECKING:
    from spieltisch.games.havalandi.rules.state import HavalandiState


def list_moves(state: HavalandiState, choices: Choices) -> None:
    phase = state.phase
    if phase == ROLLING:
        for die in range(1, i64(DIE_FACES + 1)):
            choices.add(roll_move(die))
    elif phase == PLACING:
        list_placing_moves(state, choices)
    elif phase == PLACED:
        choices.add(STAY)
        list_neighbours(state, choices)
        if state.launchable:
            list_first_launch_moves(state, choices)
            if can_leave_neighbour(state):
                choices.add(leave_neighbour_move(state.board))
    elif phase == LIFTING:
        list_launch_moves(state, choices)
    else:
        for card in range(i64(CARD_COUNT)):
            if card not in state.cards:
                choices.add(card_move(card))


def make_move(state: HavalandiState, action: i64) -> None:
    if is_hex_move(state.board, action):
        if verb_of(action) == LIFT:
            lift(state, site_of(action))
        else:
            place(state, verb_of(action), site_of(action))
    elif is_roll(action):
        roll(state, die_of(action))
    elif action == DRIFT:
        drift(state)
    elif action == STAY:
        end_turn(state)
    elif action in (LAUNCH, LAUNCH_ALL):
        launch(state, lifted_balloons(state) if action == LAUNCH else liftable_fleet(state))
        end_turn(state)
    elif action == leave_neighbour_move(state.board):
        leave_neighbour(state)
    else:
        draw_card(state, card_of(action))


def draw_card(state: HavalandiState, card: i64) -> None:
    state.cards = plus(state.cards, card)
    if state.telling():
        state.tell(Event("card", NOBODY, 0, {"card": CARD_NAMES[card]}))
    if len(state.cards) == OPEN_CARDS:
        state.phase = ROLLING


def roll(state: HavalandiState, die: i64) -> None:
    start = state.airship
    state.die = die
    state.airship = (start + die) % state.board.spaces
    state.phase = PLACING
    state.actor = state.turn
    if state.telling():
        state.tell(Event("roll", state.turn, 0, {"die": die, "from": start, "to": state.airship}))
    if not can_place(state) and not can_use_wind_or_share(state):
        drift(state)


def drift(state: HavalandiState) -> None:
    """V8: the airship moves on until the player has a site. Every site is in sight from some space."""
    start = state.airship
    while not can_place(state):
        state.airship = (state.airship + 1) % state.board.spaces
    if state.telling():
        spaces = (state.airship - start) % state.board.spaces
        state.tell(Event("drift", state.turn, 0, {"spaces": spaces, "from": start, "to": state.airship}))


def place(state: HavalandiState, balloon: i64, site: i64) -> None:
    board, seat = state.board, state.turn
    state.put_balloon(seat, balloon, site)
    if balloon == NEIGHBOUR and state.rules.fleet_may_leave_neighbour:
        state.placed_first = state.just_placed
    state.just_placed = site
    if state.telling():
        terrain = TERRAIN_NAMES[board.terrain[site]]
        facts = {"site": board.names[site], "balloon": BALLOON_NAMES[balloon], "terrain": terrain}
        state.tell(Event("place", seat, 0, facts))
    score_group(state, site)
    score_pavilions(state, site)
    state.launchable = can_launch(state)
    if state.launchable or may_use_neighbour(state):
        state.phase = PLACED
    else:
        end_turn(state)


def end_turn(state: HavalandiState) -> None:
    """V15: the next player who has an ordinary balloon rolls. If there is none, the game ends."""
    state.just_placed = state.placed_first = NOWHERE
    if state.phase == LIFTING:
        state.lifted = vec[i64]()
    seat = state.turn
    for _tried in range(state.players):
        seat = seat + 1 if seat + 1 < state.players else i64(0)
        if state.balloons_left[seat]:
            state.turn = seat
            state.phase = ROLLING
            state.actor = CHANCE
            return
    end_game(state)


def end_game(state: HavalandiState) -> None:
    """V15: both end cards score for every player."""
    state.phase = ENDED
    state.actor = OVER
    for card in state.cards:
        for seat in range(state.players):
            points = card_points(state, card, seat)
            state.points[seat] += points
            if state.telling():
                facts = {"card": CARD_NAMES[card], "source": f"card-{CARD_NAMES[card]}", "final": True}
                state.tell(Event("end-card", seat, points, facts))
