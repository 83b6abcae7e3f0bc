"""What one browser may see and undo. Where several people share it, that depends on who is present."""

from typing import NamedTuple

from spieltisch.core.scene import Scene
from spieltisch.core.state import OVER
from spieltisch.server.tables.table import Table


class Sight(NamedTuple):
    viewer: int | None
    """The seat whose secrets are drawn, if any."""
    curtain: int | None = None
    """The seat whose player must confirm that they are at the screen before the game goes on."""
    covered: int | None = None
    """The seat whose player may uncover their secrets with a button."""
    acts_covered: bool = False
    """Whether that seat is to move, and can decide without uncovering them."""
    may_cover: bool = False
    undo_seat: int | None = None
    """The seat whose choice this screen may undo."""


def sight_of(table: Table, scene: Scene, seats: tuple[int, ...], present: int | None, covered: bool) -> Sight:
    """`present` is the seat whose player has said who they are, and `covered` whether they hide secrets."""
    actor, undo_seat = table.state.actor, table.undo_seat if table.may_undo(seats) else None
    if table.real:
        return Sight(table.viewer(seats), undo_seat=seats[0] if table.may_undo(seats) else None)
    if not table.game.box.secrets or len(seats) < 2 or actor == OVER:
        return Sight(table.viewer(seats), undo_seat=undo_seat)
    # Once the turn has passed to another seat of this screen, nobody has said who they are.
    if present not in seats or (actor in seats and actor != present):
        present = None
    if present not in (None, undo_seat):
        undo_seat = None
    if present is not None and not covered:
        return Sight(present, may_cover=True, undo_seat=undo_seat)
    if actor not in seats or table.held:
        return Sight(None, covered=present, undo_seat=undo_seat)
    acts_covered = not scene.needs_secrets(table.state)
    if present is None and not (scene.starts_covered and acts_covered):
        return Sight(None, curtain=actor, undo_seat=undo_seat)
    return Sight(None, covered=actor, acts_covered=acts_covered, undo_seat=undo_seat)
