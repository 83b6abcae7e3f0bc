"""A table as one screen sees it now: the parts of the table page that change."""

from dataclasses import dataclass
from typing import Any

from spieltisch.core.scene import Scene, glance, moves_json
from spieltisch.core.state import OVER
from spieltisch.core.words import Words
from spieltisch.server.pages.ending import ending, verdict
from spieltisch.server.pages.log import last_round, log_of
from spieltisch.server.pages.names import seat_names
from spieltisch.server.table import Table

LOG_LINES = 60


@dataclass(frozen=True)
class Screen:
    """What a browser says about itself."""

    seats: tuple[int, ...]
    present: int | None = None
    """The seat whose player has said "I am …" at a shared screen."""
    pick: str = ""
    whole_log: bool = False


def viewer_and_curtain(table: Table, screen: Screen) -> tuple[int | None, int | None]:
    """Whose view to draw, and for whom a curtain waits. Until they confirm, it is the spectator's."""
    if not table.game.box.secrets or len(screen.seats) < 2:
        return table.viewer(screen.seats), None
    actor = table.state.actor
    if actor in screen.seats and actor != screen.present:
        return None, actor
    return (screen.present if screen.present in screen.seats and actor != OVER else None), None


def drawing(table: Table, scene: Scene, screen: Screen, _: Words) -> dict[str, Any]:
    game, state = table.game, table.state
    viewer, curtain = viewer_and_curtain(table, screen)
    names = seat_names(table, scene, _)
    seen = table.log(viewer)
    drawn = scene.draw(
        glance(
            state,
            viewer,
            names,
            events=last_round(seen, len(names)),
            may_act=not table.held,
            pick=screen.pick,
            language=_.language,
        )
    )
    log = log_of(
        seen,
        lambda event: scene.tell(game, event, names, _.language),
        len(seen) if screen.whole_log else LOG_LINES,
    )
    over, my_turn = state.actor == OVER, state.actor in screen.seats
    undo = table.may_undo(screen.seats)
    html = _.render(
        "drawing.html",
        drawn=drawn,
        log=log,
        names=names,
        actor=state.actor if state.actor >= 0 else None,
        my_turn=my_turn,
        over=over,
        curtain=curtain,
        undo=undo,
        holding=table.held and undo,
        version=table.version,
        moves_json=moves_json,
    )
    title = game.box.title
    return {
        "version": table.version,
        "html": html,
        "title": _("Your turn – %(game)s", game=title) if my_turn else title,
        "seated": bool(screen.seats),
        "curtain": curtain is not None,
        "hold": table.hold,
        "ending": ending(table, scene, screen.seats, names, _) if over else None,
    }


def summary(table: Table, scene: Scene, seats: tuple[int, ...], _: Words) -> dict[str, Any]:
    """A table's entry on the start page."""
    state, names = table.state, seat_names(table, scene, _)
    over, waiting = state.actor == OVER, state.actor in seats
    if over:
        status = verdict(state.winners, names, _)
    elif waiting and len(seats) == 1:
        status = _("Your turn")
    elif state.actor >= 0:
        status = _("Next to play: %(name)s", name=names[state.actor])
    else:
        status = _("Under way")
    html = _.render(
        "summary.html", table=table, names=names, scores=state.scores, status=status, waiting=waiting
    )
    return {"html": html, "over": over, "waiting": waiting}
