"""A position as JSON data and in words. Havalandi has no secrets, so every seat gets the same view."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any

from spieltisch.games.havalandi.pack.content import PAVILION
from spieltisch.games.havalandi.pack.schema import CARDS
from spieltisch.games.havalandi.rules import end_cards, moves
from spieltisch.games.havalandi.rules.groups import balloons_beside
from spieltisch.games.havalandi.rules.phases import LIFTING, NEUTRAL, NOWHERE, PHASE_NAMES, PLACED, PLACING

if TYPE_CHECKING:
    from spieltisch.games.havalandi.rules.state import HavalandiState


def dump(state: HavalandiState) -> dict[str, Any]:
    board, seats = state.board, range(len(state.left))
    return {
        "game": state.game.name,
        "phase": PHASE_NAMES[state.phase],
        "turn": state.turn,
        "airship": state.airship,
        "die": state.die or None,
        "cards": [CARDS[card] for card in state.cards],
        "scores": state.scores,
        "left": list(state.left),
        "balloons": [
            {
                "site": board.names[site],
                "seat": seat,
                "kind": moves.BALLOON_NAMES[state.balloon_on(seat, site)],
                "launched": not state.grounded[site] >> seat & 1,
            }
            for site in board.sites
            for seat in seats
            if state.holders[site] >> seat & 1
        ],
        "neutral": [board.names[site] for site in board.sites if state.holders[site] & NEUTRAL],
        "just_placed": None if state.just_placed == NOWHERE else board.names[state.just_placed],
        "lifted": [board.names[site] for site in state.lifted],
    }


def view(state: HavalandiState) -> dict[str, Any]:
    board, holders, seats = state.board, state.holders, range(len(state.left))
    launched = state.launched()
    return dump(state) | {
        "sight": state.named(board.sight[state.airship]),
        "specials": [
            [moves.BALLOON_NAMES[each] for each in range(moves.SPECIALS) if state.has_special(seat, each)]
            for seat in seats
        ],
        "pavilions": [
            [
                board.names[each]
                for each in board.pavilions
                if balloons_beside(board, holders, 1 << seat, each)
            ]
            for seat in seats
        ],
        "standings": {
            CARDS[card]: [
                {
                    "points": end_cards.card_points(card, board, holders, launched, seat, len(seats)),
                    "sites": state.named(end_cards.counted(card, board, holders, launched, 1 << seat)),
                }
                for seat in seats
            ]
            for card in state.cards
        },
    }


def pieces(state: HavalandiState) -> dict[str, int]:
    seen = view(state)
    count = Counter(f"{balloon['kind']} {balloon['seat']}" for balloon in seen["balloons"])
    for seat, specials in enumerate(seen["specials"]):
        count[f"ordinary {seat}"] += seen["left"][seat]
        count.update(f"{special} {seat}" for special in specials)
    return {**count, "neutral": len(seen["neutral"])}


def objection(state: HavalandiState, action: int) -> str:
    if action < moves.ON_HEX:
        lifting = action == moves.LAUNCH and state.phase in (PLACED, LIFTING)
        return "the lifted balloons need one on gravel and one off it" if lifting else ""
    verb, site = moves.verb_of(action), moves.site_of(action)
    if state.board.terrain[site] == PAVILION:
        return "that hex is a pavilion"
    if verb < moves.SPECIALS and not state.has_special(state.turn, verb):
        return "that special balloon is already used"
    if state.holders[site] and verb in (moves.PLACE, moves.WIND, moves.NEIGHBOUR):
        return "that site is taken"
    if state.phase == PLACING and verb == moves.PLACE:
        return "that site is not in sight, and extends from no balloon of yours in sight"
    if state.phase == PLACING and verb == moves.SHARE:
        return "Share needs a site in sight with a rival balloon and no Share"
    return ""
