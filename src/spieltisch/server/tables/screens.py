"""The drawing that a page asks for, by a fetch or on its socket."""

from typing import Any

from spieltisch.core.i18n import translator
from spieltisch.core.seat_names import seat_names
from spieltisch.server.pages.catalogue import scene_of
from spieltisch.server.pages.responses import PACKAGE as LAYOUT_PACKAGE
from spieltisch.server.tables import messages
from spieltisch.server.tables.errors import NoSuchTable
from spieltisch.server.tables.hints import HintService
from spieltisch.server.tables.rendering.drawing import Screen, drawing
from spieltisch.server.tables.rendering.players import seats_or_none
from spieltisch.server.tables.schemas import ScreenWanted
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import Keys

PACKAGE = "spieltisch.server.tables"


async def drawing_for(
    table: Table, keys: Keys, wanted: ScreenWanted, hint_service: HintService
) -> dict[str, Any]:
    """The parts of the page that change. An unknown token gets a spectator's."""
    scene = scene_of(table.game.box)
    if scene is None:
        raise NoSuchTable(messages.NO_SCENE(game=table.game.box.title))
    _, hints = translator(PACKAGE, wanted.lang, LAYOUT_PACKAGE), None
    if wanted.hinted_at is not None:
        names = seat_names(table.game, table.seats, _.language)
        hints = await hint_service.found_at(table, wanted.hinted_at, names, _.language)
    seats, host = seats_or_none(table, keys), table.is_host(keys)
    screen = Screen(
        seats or (),
        present=wanted.present,
        pick=wanted.pick if wanted.picked_at in (None, table.version) else "",
        whole_log=wanted.whole_log,
        host=host,
        given_up=tuple(seat for seat in table.seats_held(keys) if table.seats[seat].bot),
        step=wanted.step,
        covered=wanted.covered,
        followed=wanted.followed,
    )
    return drawing(table, scene, screen, _, hints)
