"""Who sits at a table, and the links that invite them."""

import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from spieltisch.core.i18n import Translator
from spieltisch.core.seat_names import bot_labels, seat_names
from spieltisch.core.state import OVER
from spieltisch.server.errors import Forbidden
from spieltisch.server.tables.table import Table

DEFAULT_HAND_OVER_BOT = "medium"


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def qr(self) -> Markup:
        # Scanners need dark on light, whatever the page's colours are.
        code = segno.make_qr(self.url, error="l")
        return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


@dataclass(frozen=True)
class SeatRow:
    number: int
    name: str
    bot: bool
    mine: bool
    personal: bool
    """Whether the seat began as a person's, so that it can have a link."""
    link: Link | None = None
    shares_with: str | None = None
    """An earlier seat at the same screen, whose link is this seat's too."""


def seats_or_none(table: Table, token: str | None) -> tuple[int, ...] | None:
    """The seats that a token plays, or None if the token is not valid for this table."""
    try:
        return table.seats_of(token)
    except Forbidden:
        return None


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def _seat_rows(
    table: Table, names: Sequence[str], mine: Sequence[int], tokens: Sequence[str], address: str
) -> list[SeatRow]:
    links: dict[int, Link] = {}
    shared: dict[int, str] = {}
    for token in tokens:
        if seats := seats_or_none(table, token):
            links[seats[0]] = Link(f"{address}#{token}")
            shared |= dict.fromkeys(seats[1:], names[seats[0]])
    return [
        SeatRow(
            number,
            names[number],
            bool(seat.bot),
            number in mine,
            seat.token_hash is not None,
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
    """The dialog of seats and links. The server stores no tokens, so the host's browser has to send them."""
    address = f"{base.rstrip('/')}/tables/{table.id}"
    return _.render(
        "players.html",
        places=_seat_rows(
            table, seat_names(table.game, table.seats, _.language), mine, tokens if host else (), address
        ),
        watch=Link(address),
        host=host,
        over=table.state.actor == OVER,
        loopback=is_loopback(address),
        bots=bot_labels(_.language, agent_names),
        default_bot=DEFAULT_HAND_OVER_BOT,
    )
