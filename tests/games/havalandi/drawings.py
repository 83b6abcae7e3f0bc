"""What the tests of the scene and of the coach share: drawing a position, and reading what it offers."""

import re

from spieltisch.core.scene import Drawing, seat_view
from spieltisch.games.havalandi.scene import HavalandiScene

SCENE = HavalandiScene()
NAMES = ("Ada", "Ben", "Clara", "Deniz")
# Hex names, unfilled values and element ids, none of which a player should ever read.
NOTATION = re.compile(r"\b[A-T]\d{1,2}\b|%\(|hv-")


def draw(state, pick="", names=NAMES, **how) -> Drawing:
    return SCENE.draw(seat_view(state, state.turn, names[: state.game.players], pick=pick, **how))


def moves_and_picks(drawing: Drawing) -> tuple[list[tuple[str, ...]], list[str]]:
    """The move lists of a drawing's targets and buttons, and the picks of its targets."""
    targets = drawing.targets.values()
    moves = [each.moves for each in (*targets, *drawing.buttons) if each.moves]
    return moves, [target.pick for target in targets if not target.moves]
