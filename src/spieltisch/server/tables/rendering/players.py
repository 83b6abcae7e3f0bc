"""Who sits at a table, and the links that invite them."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from spieltisch.core.i18n import Translator
from spieltisch.core.seat_names import bot_labels, seat_names
from spieltisch.core.state import OVER
from spieltisch.server.errors import Forbidden
from spieltisch.server.pages.sharing import Link, is_loopback
from spieltisch.server.tables.rematches import match_at
from spieltisch.server.tables.seats import Seat, forfeits
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.turns import STAND_IN
from spieltisch.server.tokens import Keys, keys_of


@dataclass(frozen=True)
class SeatRow:
    number: int
    name: str
    bot: bool
    mine: bool
    personal: bool
    """Whether the seat began as a person's, so that it can have a link."""
    departure: str | None
    may_forfeit: bool
    """Whether staying away until the end would lose the game."""
    link: Link | None = None
    shares_with: str | None = None
    """An earlier seat at the same screen, whose link is this seat's too."""


def seats_or_none(table: Table, keys: Keys) -> tuple[int, ...] | None:
    """The seats that these keys play, or None if they are not valid for this table."""
    try:
        return table.seats_of(keys)
    except Forbidden:
        return None


def _seat_rows(
    table: Table, names: Sequence[str], mine: Sequence[int], tokens: Sequence[str], address: str
) -> list[SeatRow]:
    links: dict[int, Link] = {}
    shared: dict[int, str] = {}
    for token in tokens:
        if seats := seats_or_none(table, keys_of(token)):
            links[seats[0]] = Link(f"{address}#{token}")
            shared |= dict.fromkeys(seats[1:], names[seats[0]])
    return [
        SeatRow(
            number,
            names[number],
            bool(seat.bot),
            number in mine,
            seat.token_hash is not None,
            seat.departure,
            number in forfeits([*table.seats[:number], Seat(departure="left"), *table.seats[number + 1 :]]),
            links.get(number),
            shared.get(number),
        )
        for number, seat in enumerate(table.seats)
    ]


def players_dialog(
    table: Table,
    mine: Sequence[int],
    tokens: Sequence[str],
    base: str,
    _: Translator,
    *,
    host: bool,
    agent_names: Sequence[str] = (),
) -> Markup:
    """The dialog of seats and links. The server stores no tokens, so the browser sends those of friends."""
    address = f"{base.rstrip('/')}/tables/{table.id}"
    return _.render(
        "players.html",
        places=_seat_rows(
            table, seat_names(table.game, table.seats, _.language), mine, tokens if host else (), address
        ),
        watch=Link(address),
        host=host,
        match=match_at(table),
        over=table.state.actor == OVER,
        loopback=is_loopback(address),
        bots=bot_labels(_.language, agent_names),
        default_bot=STAND_IN,
    )
