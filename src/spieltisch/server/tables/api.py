"""The HTTP API of tables."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Body, Depends, Path, Query, Request, Response
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from spieltisch.core.errors import quoted
from spieltisch.core.registry import box_named
from spieltisch.server.errors import BadRequest
from spieltisch.server.http.links import Links, client_of
from spieltisch.server.http.schemas import Problem, validated_as
from spieltisch.server.packs.api import pack_service
from spieltisch.server.packs.errors import NoSuchPack
from spieltisch.server.people.api import Me
from spieltisch.server.tables import messages, seating
from spieltisch.server.tables.access import claim, keys_for, table_service
from spieltisch.server.tables.creation import game_for, seats_with_tokens, with_bots, with_lesson
from spieltisch.server.tables.schemas import (
    AtVersion,
    Choice,
    Claimed,
    ClaimWanted,
    HandOver,
    HintGiven,
    Hints,
    HoldSetting,
    Invitation,
    Leaving,
    NewLink,
    NewTable,
    Rematch,
    TableSeen,
    TableWanted,
)
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tables.serialize import serialize_table
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import Keys, hashed, keys_of, new_token

bearer = HTTPBearer(
    auto_error=False, description="A seat's or the host's token, or `me`. Without one you are a spectator."
)


class TableAccess(NamedTuple):
    """The table that a request names, the request's keys, and the seats that they play."""

    table: Table
    keys: Keys
    seats: tuple[int, ...]
    minimal: bool
    """Whether the answer is to hold only the table's version."""


async def _table_access(
    request: Request,
    table_id: Annotated[str, Path(alias="id")],
    credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)],
) -> TableAccess:
    tables = table_service(request)
    table = await tables.get(table_id)
    keys = await keys_for(request, table, credentials.credentials if credentials else None)
    minimal = request.method == "POST" and request.headers.get("prefer") == "return=minimal"
    return TableAccess(table, keys, table.seats_of(keys), minimal)


def _table_response(access: TableAccess, since: int | None = None, times: bool = False) -> Response:
    if access.minimal:
        return JSONResponse({"version": access.table.version})
    return Response(serialize_table(access.table, access.seats, since, times), media_type="application/json")


def _table_url(request: Request, table: Table) -> str:
    links: Links = request.app.state.links
    return f"{links.base(request)}/tables/{table.id}"


def new_table_answer(
    request: Request, table: Table, seats: Sequence[tuple[Seat, str | None]], host_token: str
) -> NewTable:
    link = _table_url(request, table)
    invitations = [
        Invitation(name=seat.name or "", token=token, url=f"{link}#{token}")
        if token
        else Invitation(bot=seat.bot)
        if seat.bot
        else Invitation(name=seat.name or "")
        for seat, token in seats
    ]
    return {"id": table.id, "host_token": host_token, "watch_url": link, "seats": invitations}


async def pack_for(request: Request, wanted: TableWanted) -> dict[str, Any] | None:
    if wanted.pack is None:
        return None
    box = await asyncio.to_thread(box_named, wanted.game)
    try:
        return await pack_service(request).whole(wanted.pack, box)
    except NoSuchPack:
        raise BadRequest(messages.PACK_GONE(pack=quoted(wanted.pack))) from None


Access = Annotated[TableAccess, Depends(_table_access)]
SeatNumber = Annotated[int, Path(alias="n", description="A seat, from 0.")]

router = APIRouter(
    prefix="/api/tables",
    responses={
        "4XX": {"model": Problem, "description": "Refused. Nothing has changed."},
        503: {"model": Problem, "description": "The table cannot be stored or opened. Nothing has changed."},
    },
)


@router.post("", status_code=201)
async def create_table(
    request: Request, wanted: Annotated[TableWanted, Body(), validated_as(TableWanted)]
) -> NewTable:
    """The tokens are shown only here. The server keeps their hashes."""
    tables = table_service(request)
    wanted, active_lesson = await asyncio.to_thread(lambda: with_lesson(with_bots(wanted, tables.roster)))
    game = await asyncio.to_thread(game_for, wanted, await pack_for(request, wanted))
    seats, host_token = seats_with_tokens(wanted), new_token()
    table = await tables.new_table(
        game,
        [seat for seat, _ in seats],
        wanted.hold,
        hashed(host_token),
        opening=active_lesson.lesson.opening if active_lesson else (),
        hints=wanted.hints,
        active_lesson=active_lesson,
        options=wanted.table_options,
    )
    return new_table_answer(request, table, seats, host_token)


@router.get("/{id}", response_model=TableSeen)
async def see_table(
    access: Access, since: Annotated[int | None, Query(ge=0)] = None, times: bool = False
) -> Response:
    """The log holds the last 50 entries, or the 50 after the index `since`. `times` adds their times."""
    return _table_response(access, since, times)


@router.post("/{id}/moves", response_model=TableSeen)
async def move(access: Access, choice: Annotated[Choice, Body(), validated_as(Choice)]) -> Response:
    """Several `moves` are made all or not at all, and are one choice for undo."""
    await access.table.play(access.keys, choice.version, choice.texts, choice.hold)
    return _table_response(access)


@router.post("/{id}/undo", response_model=TableSeen)
async def undo(access: Access, at: Annotated[AtVersion, Body(), validated_as(AtVersion)]) -> Response:
    """Return to before your last choice."""
    await access.table.undo(access.keys, at.version)
    return _table_response(access)


@router.post("/{id}/continue", response_model=TableSeen)
async def end_hold(access: Access, at: Annotated[AtVersion, Body(), validated_as(AtVersion)]) -> Response:
    """End the hold after your turn."""
    await access.table.end_hold(access.keys, at.version)
    return _table_response(access)


@router.post("/{id}/hold", response_model=TableSeen)
async def switch_hold(
    access: Access, setting: Annotated[HoldSetting, Body(), validated_as(HoldSetting)]
) -> Response:
    """Switch the hold after each turn, and the bots' pace, for the whole table or for your own seats."""
    await access.table.switch_hold(access.keys, setting.hold, setting.own)
    return _table_response(access)


@router.post("/{id}/hints")
async def hints(
    request: Request, access: Access, at: Annotated[AtVersion, Body(), validated_as(AtVersion)]
) -> Hints:
    """For the seat to move: up to three good turns, the best first. Asking again gives the same."""
    tables = table_service(request)
    found = await tables.hint_service.hints(access.table, access.keys, at.version, access.table.api_names())
    given = [
        HintGiven(
            moves=each.moves,
            chance=each.chance,
            reason=each.explanation.reason,
            steps=[*each.explanation.steps],
            marks=[*each.explanation.marks],
        )
        for each in found
    ]
    return {"version": at.version, "hints": given}


@router.post("/{id}/leave-lesson", response_model=TableSeen)
async def leave_lesson(access: Access) -> Response:
    """Play on freely from where the lesson stands."""
    await access.table.leave_lesson(access.keys)
    return _table_response(access)


@router.post("/{id}/rematch")
async def rematch(request: Request, access: Access, rotate: bool = False) -> Rematch:
    """Once the game is over: one new table with the same tokens, whoever asks. `rotate` shifts the seats."""
    tables = table_service(request)
    return {"id": (await tables.rematch(access.table, access.keys, client_of(request), rotate)).id}


@router.post("/{id}/claim")
async def claim_token(
    request: Request,
    me: Me,
    access: Access,
    wanted: Annotated[ClaimWanted, Body(), validated_as(ClaimWanted)],
) -> Claimed:
    """Let your person hold a seat's or the host's token, so that `me` acts with it on all your devices."""
    outcome = await claim(request, me, access.table, wanted.token, wanted.sure)
    return {"outcome": outcome, "seats": list(access.table.seats_held(keys_of(wanted.token)))}


@router.post("/{id}/seats/{n}/link")
async def new_link(request: Request, access: Access, number: SeatNumber, rematches: bool = False) -> NewLink:
    """For the host: replace a seat's token, and take the seat back from a bot that has taken it over."""
    token = new_token()
    await table_service(request).new_link(access.table, access.keys, number, hashed(token), rematches)
    return {"token": token, "url": f"{_table_url(request, access.table)}#{token}"}


@router.post("/{id}/seats/{n}/leave", response_model=TableSeen)
async def leave_seat(
    request: Request,
    access: Access,
    number: SeatNumber,
    wanted: Annotated[Leaving, Body(), validated_as(Leaving)],
) -> Response:
    """Hand your own seat to a bot, or resign. The others play on."""
    bot = table_service(request).roster.resolve(wanted.bot, access.table.game.name)
    await seating.leave(access.table, access.keys, number, bot, wanted.resign)
    return _table_response(access._replace(seats=access.table.seats_of(access.keys)))


@router.post("/{id}/seats/{n}/return", response_model=TableSeen)
async def return_to_seat(access: Access, number: SeatNumber) -> Response:
    """Take back a seat that you have left without resigning."""
    await seating.come_back(access.table, access.keys, number)
    return _table_response(access._replace(seats=access.table.seats_of(access.keys)))


@router.post("/{id}/seats/{n}/bot", response_model=TableSeen)
async def hand_over(
    request: Request,
    access: Access,
    number: SeatNumber,
    wanted: Annotated[HandOver, Body(), validated_as(HandOver)],
) -> Response:
    """For the host: let a bot play a person's seat. The person's token then only watches."""
    tables = table_service(request)
    await tables.hand_over(access.table, access.keys, number, wanted.bot)
    return _table_response(access._replace(seats=access.table.seats_of(access.keys)))


@router.delete("/{id}", status_code=204)
async def delete_table(request: Request, access: Access) -> None:
    """For the host: delete the table for good."""
    tables = table_service(request)
    await tables.delete(access.table, access.keys)


@router.get("/{id}/record")
async def download_record(access: Access, response: Response, history: bool = False) -> dict[str, Any]:
    """The record so far; with secrets, only once the game is over. `history` adds who played, and when."""
    table = access.table
    record = await table.record(history)
    response.headers["Content-Disposition"] = f'attachment; filename="{table.game.name}-{table.id[:8]}.json"'
    return record.as_json()
