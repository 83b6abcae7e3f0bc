"""A table's entry in a list, in the reader's language."""

from collections.abc import Iterable
from typing import NamedTuple

from spieltisch.core.i18n import Translator
from spieltisch.core.seat_names import page_names
from spieltisch.server.lobby.schemas import TableListed
from spieltisch.server.pages.catalogue import catalogue_entry
from spieltisch.server.tables.rendering.ending import verdict
from spieltisch.server.tables.seats import Seat


class Entry(NamedTuple):
    table: TableListed
    title: str
    names: list[str]
    status: str
    waiting: bool


def entries(tables: Iterable[TableListed], _: Translator) -> list[Entry]:
    """Those of a game that this server cannot draw are left out."""
    titled = ((table, catalogue_entry(table["game"], _.language)) for table in tables)
    return [_entry(table, game.box.title, _) for table, game in titled if game]


def _entry(table: TableListed, title: str, _: Translator) -> Entry:
    seats = [Seat(seat["name"], seat["bot"]) for seat in table["seats"]]
    named = page_names(seats, _.language, table["opponents"])
    open_seats = [at for at, seat in enumerate(seats) if not (seat.name or seat.bot)]
    names = [_("Open seat") if at in open_seats else name for at, name in enumerate(named)]
    awaited = table["awaited"]
    if table["status"] == "open":
        status = _.ngettext("%(num)d seat is open", "%(num)d seats are open", len(open_seats))
        status = status if open_seats else _("Ready to start")
    elif table["status"] == "finished":
        status = verdict(table["winners"], names, _)
    elif table["you"] == [awaited]:
        status = _("Your turn")
    else:
        status = _("Under way") if awaited is None else _("Next to play: %(name)s", name=names[awaited])
    return Entry(table, title, names, status, awaited in table["you"])
