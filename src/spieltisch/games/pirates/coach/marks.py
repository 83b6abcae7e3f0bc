"""Finds the elements to highlight for a suggested turn, in the drawing of the position before it."""

from spieltisch.core.i18n import translator
from spieltisch.core.scene import SeatView
from spieltisch.games.pirates.coach.turn import PlayedDecision, PlayedTurn
from spieltisch.games.pirates.pack.codes import NONE, ON_TRACK
from spieltisch.games.pirates.scene import PiratesScene
from spieltisch.games.pirates.scene.context import draw_context
from spieltisch.games.pirates.scene.decisions import offer_for
from spieltisch.games.pirates.scene.targets import piece_id

ALWAYS_DRAWN = {
    **dict.fromkeys(("sail", "buy", "build", "at", "trigger"), "place"),
    **dict.fromkeys(("treasure", "cube"), "island"),
    **dict.fromkeys(("pay", "swap"), "player"),
    "upgrade": "slot",
    "market": "tile",
}
"""By verb, the kind of piece that the move names. These pieces are in every drawing."""


def marked_elements(turn: PlayedTurn) -> tuple[str, ...]:
    """The ids of the elements that the turn uses. Those of forced moves come last, because the first real
    choice is what tells two suggested turns apart.
    """
    chosen_first = sorted(turn.decisions, key=lambda decision: decision.forced)
    found = [_piece_element(turn, decision) for decision in chosen_first]
    found.insert(len(found) if turn.decisions[0].forced else 0, _tray_element(turn))
    return tuple(dict.fromkeys(piece for piece in found if piece))


def _tray_element(turn: PlayedTurn) -> str:
    """The id of the tray's tile for the first move, or of the tray for a re-roll. Empty without one."""
    first, language = turn.decisions[0], turn.translator.language
    view = SeatView(first.state, turn.seat, True, tuple(turn.names), (), "", language)
    tray = offer_for(draw_context(view, translator(PiratesScene.package, language)), turn.seat).tray
    if tray and first.move == "reroll":
        return piece_id("tray", first.step["step"])
    keys = [tile.key for tile in tray.tiles if tile.moves == (first.move,)] if tray else []
    return piece_id("choice", f"{first.step['step']}-{keys[0]}") if keys else ""


def _piece_element(turn: PlayedTurn, decision: PlayedDecision) -> str:
    before, me, (verb, _, key) = turn.before, turn.pirate(turn.before), decision.move.partition(" ")
    if decision.move == "buy rum":
        return ""
    if verb in ALWAYS_DRAWN:
        return piece_id(ALWAYS_DRAWN[verb], key.removesuffix(" with rum"))
    match verb:
        case "explore" | "follow" | "back" | "visit":
            return _space_element(turn, int(key))
        case "attack":
            site = before.fort_sites[turn.index("forts", key)]
            return _space_element(turn, site - ON_TRACK) if site >= ON_TRACK else piece_id("fort", key)
        case "fetch" if key.startswith("loose "):
            return piece_id("loose", key.removeprefix("loose "))
        case "stow" | "fetch" if me.hideout >> turn.index("hideout", key) & 1:
            return piece_id("hideout", key)
        case "bury" if me.burial >> turn.index("burial", key) & 1:
            return piece_id("burial", key)
        case "figurehead" if before.figurehead_market >> turn.index("figureheads", key) & 1:
            return piece_id("figurehead", key)
        case "activate" if before.boards_shown and me.back != NONE:
            return piece_id("scroll", key)
        case "quest" | "play":
            return piece_id("quest", key)
        case "blind":
            return piece_id("deck", "quests")
    return ""


def _space_element(turn: PlayedTurn, space: int) -> str:
    """The id of a track space. While a fort on it can be attacked, it has the fort's id."""
    first = turn.decisions[0]
    for verb, _, key in (move.partition(" ") for move in first.legal):
        if verb == "attack" and first.state.fort_sites[turn.index("forts", key)] == ON_TRACK + space:
            return piece_id("fort", key)
    return piece_id("space", space)
