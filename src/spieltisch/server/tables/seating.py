"""Changes to who plays a seat: by the host, by the seat's person, or because their time is up."""

import contextlib
from dataclasses import replace

from spieltisch.core.errors import quoted
from spieltisch.core.state import OVER
from spieltisch.server import clock
from spieltisch.server.errors import Conflict, Forbidden
from spieltisch.server.tables import messages, notices
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.errors import NoSuchSeat
from spieltisch.server.tables.seats import DELETED_PERSON, Seat
from spieltisch.server.tables.table import Table
from spieltisch.server.tables.turns import STAND_IN
from spieltisch.server.tokens import Keys


class _InTime(Exception):
    """The turn has been made before its deadline was enforced."""


async def new_link(table: Table, keys: Keys, number: int, token_hash: str) -> None:
    def edit(change: TableChange) -> None:
        table.require_host(keys)
        seat = persons_seat(table, number)
        # A finished game's result stands.
        if table.state.actor == OVER and seat.departure:
            _replace_token(change, number, token_hash)
        else:
            change.reseat(number, None, token_hash)

    await table.change(edit)


async def hand_over(table: Table, keys: Keys, number: int, bot: str) -> None:
    def edit(change: TableChange) -> None:
        table.require_host(keys)
        seat = persons_seat(table, number)
        _require_running(table)
        # Otherwise a host could keep a lost game out of the standings.
        if number in table.seats_held(keys) and not seat.departure:
            change.reseat(number, bot, seat.token_hash, notices.LEFT, "left")
        else:
            change.reseat(number, bot, seat.token_hash, departure=seat.departure)

    await table.change(edit)


async def leave(table: Table, keys: Keys, number: int, bot: str, resign: bool) -> None:
    """Give one's own seat to a bot. Only after resigning is there no way back."""

    def edit(change: TableChange) -> None:
        seat = _own_seat(table, keys, number)
        if seat.departure == "resigned" or (seat.bot and not resign):
            raise Conflict(messages.BOT_PLAYS_ALREADY())
        kind = notices.RESIGNED if resign else notices.LEFT
        change.reseat(number, bot, seat.token_hash, kind, "resigned" if resign else "left")

    await table.change(edit)


async def withdraw(table: Table, keys: Keys) -> None:
    """For a person who is being deleted: resign while the game runs, and give up the seats' token."""

    def edit(change: TableChange) -> None:
        for number in table.seats_held(keys):
            seat = change.seats[number]
            if change.state.actor == OVER or seat.departure == "resigned":
                _replace_token(change, number, DELETED_PERSON)
            else:
                change.reseat(number, seat.bot or STAND_IN, DELETED_PERSON, notices.RESIGNED, "resigned")

    if table.seats_held(keys):
        await table.change(edit)


async def come_back(table: Table, keys: Keys, number: int) -> None:
    def edit(change: TableChange) -> None:
        seat = _own_seat(table, keys, number)
        if seat.departure != "left":
            raise Conflict(messages.NO_WAY_BACK())
        change.reseat(number, None, seat.token_hash, notices.RETURNED)

    await table.change(edit)


async def note_opening(table: Table, keys: Keys) -> None:
    """Tell everyone that the host or a player now has these seats too."""

    def edit(change: TableChange) -> None:
        for number in table.seats_held(keys):
            change.add_notice(number, None, notices.OPENED)

    if table.state.actor != OVER:
        await table.change(edit)


async def enforce_deadline(table: Table) -> None:
    def edit(change: TableChange) -> None:
        if table.held or table.deadline is None or table.deadline > clock.now():
            raise _InTime
        change.let_bot_finish_turn()

    with contextlib.suppress(_InTime):
        await table.change(edit)


def persons_seat(table: Table, number: int) -> Seat:
    if not 0 <= number < len(table.seats):
        raise NoSuchSeat(messages.NO_SEAT(seat=quoted(number), last=len(table.seats) - 1))
    if table.seats[number].token_hash is None:
        raise Conflict(messages.BOTS_SEAT(seat=number))
    return table.seats[number]


def _replace_token(change: TableChange, number: int, token_hash: str) -> None:
    seat = replace(change.seats[number], token_hash=token_hash)
    change.seats = [*change.seats[:number], seat, *change.seats[number + 1 :]]
    change.seats_changed = True


def _own_seat(table: Table, keys: Keys, number: int) -> Seat:
    if number not in table.seats_held(keys):
        raise Forbidden(messages.NOT_YOUR_SEAT(seat=quoted(number)))
    _require_running(table)
    return table.seats[number]


def _require_running(table: Table) -> None:
    if table.state.actor == OVER:
        raise Conflict(messages.HAND_OVER_AFTER_END())
