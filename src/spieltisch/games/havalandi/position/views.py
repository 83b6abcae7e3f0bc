"""A position as JSON data. Havalandi has no secrets, so every seat gets the same view."""

from typing import Any

from spieltisch.core.util.hex_sets import (
    holds,
    members,
)
from spieltisch.games.havalandi.pack.codes import CARD_NAMES, NOWHERE
from spieltisch.games.havalandi.rules import end_cards, moves
from spieltisch.games.havalandi.rules.pavilions import has_reached
from spieltisch.games.havalandi.rules.phases import PHASE_NAMES
from spieltisch.games.havalandi.rules.state import HavalandiState


def dump(state: HavalandiState) -> dict[str, Any]:
    board, seats = state.board, range(state.players)
    balloons = sorted((site, seat) for seat in seats for site in members(state.balloons(seat)))
    position: dict[str, Any] = {
        "game": state.game.name,
        "phase": PHASE_NAMES[state.phase],
        "turn": state.turn,
        "airship": state.airship,
        "die": state.die or None,
        "cards": [CARD_NAMES[card] for card in state.cards],
        "scores": state.scores,
        "left": list(state.balloons_left),
        "balloons": [
            {
                "site": board.names[site],
                "seat": seat,
                "kind": moves.BALLOON_NAMES[state.balloon_on(seat, site)],
                "launched": not holds(state.grounded(seat), site),
            }
            for site, seat in balloons
        ],
        "neutral": board.sorted_names(state.neutral),
        "just_placed": None if state.just_placed == NOWHERE else board.names[state.just_placed],
        "lifted": [board.names[site] for site in state.lifted],
    }
    if state.rules.fleet_may_leave_neighbour:
        position["placed_first"] = None if state.placed_first == NOWHERE else board.names[state.placed_first]
    return position


def view(state: HavalandiState) -> dict[str, Any]:
    board, seats = state.board, range(state.players)
    return dump(state) | {
        "sight": [board.names[site] for site in board.sight[state.airship]],
        "specials": [
            [moves.BALLOON_NAMES[each] for each in moves.SPECIAL_BALLOONS if state.has_special(seat, each)]
            for seat in seats
        ],
        "pavilions": [
            [board.names[each] for each in board.pavilions if has_reached(board, state.balloons(seat), each)]
            for seat in seats
        ],
        "standings": {
            CARD_NAMES[card]: [
                {
                    "points": end_cards.card_points(state, card, seat),
                    "sites": state.board.sorted_names(end_cards.counted_balloons(state, card, seat)),
                }
                for seat in seats
            ]
            for card in state.cards
        },
    }
