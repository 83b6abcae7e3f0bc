"""Why a move is illegal, as a clause for the error message."""

from spieltisch.games.havalandi.pack.codes import PAVILION
from spieltisch.games.havalandi.rules import moves
from spieltisch.games.havalandi.rules.phases import LIFTING, PLACED, PLACING
from spieltisch.games.havalandi.rules.state import HavalandiState


def objection(state: HavalandiState, action: int) -> str:
    if action == moves.leave_neighbour_move(state.board):
        return "that must come right after a Neighbour, and needs a fleet that does without it"
    if not moves.is_hex_move(state.board, action):
        lifting = action == moves.LAUNCH and state.phase in (PLACED, LIFTING)
        return "the lifted balloons need one on gravel and one off it" if lifting else ""
    verb, site = moves.verb_of(action), moves.site_of(action)
    if state.board.terrain[site] == PAVILION:
        return "that hex is a pavilion"
    if verb in moves.SPECIAL_BALLOONS and not state.has_special(state.turn, verb):
        return "that special balloon is already used"
    if not state.is_free(site) and verb in (moves.PLACE, moves.WIND, moves.NEIGHBOUR):
        return "that site is taken"
    if state.phase == PLACING and verb == moves.PLACE:
        return "that site is not in sight, and extends from no balloon of yours in sight"
    if state.phase == PLACING and verb == moves.SHARE:
        return "Share needs a site in sight with a rival balloon and no Share"
    return ""
