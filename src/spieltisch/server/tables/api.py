"""The HTTP API of tables."""

import asyncio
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
from spieltisch.server.tables import messages
from spieltisch.server.tables.creation import game_for, seats_with_tokens, with_bots, with_lesson
from spieltisch.server.tables.schemas import (
    AtVersion,
    Choice,
    HandOver,
    HintGiven,
    Hints,
    HoldSetting,
    Invitation,
    NewLink,
    NewTable,
    Rematch,
    TableSeen,
    TableWanted,
)
from spieltisch.server.tables.serialize import serialize_table
from spieltisch.server.tables.service import TableService
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import hashed, new_token

bearer = HTTPBearer(
    auto_error=False, description="A seat's or the host's token. Without one you are a spectator."
)


def table_service(request: Request) -> TableService:
    service: TableService = request.app.state.tables
    return service


class TableAccess(NamedTuple):
    """The table that a request names, the request's token, and the seats that the token plays."""

    table: Table
    token: str | None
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
    token = credentials.credentials if credentials else None
    minimal = request.method == "POST" and request.headers.get("prefer") == "return=minimal"
    return TableAccess(table, token, table.seats_of(token), minimal)


def _table_response(access: TableAccess, since: int | None = None) -> Response:
    if access.minimal:
        return JSONResponse({"version": access.table.version})
    return Response(serialize_table(access.table, access.seats, since), media_type="application/json")


def _table_url(request: Request, table: Table) -> str:
    links: Links = request.app.state.links
    return f"{links.base(request)}/tables/{table.id}"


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
    link = _table_url(request, table)
    invitations = [
        Invitation(name=seat.name or "", token=token, url=f"{link}#{token}")
        if token
        else Invitation(bot=seat.bot or "")
        for seat, token in seats
    ]
    return {"id": table.id, "host_token": host_token, "watch_url": link, "seats": invitations}


@router.get("/{id}", response_model=TableSeen)
async def see_table(access: Access, since: Annotated[int | None, Query(ge=0)] = None) -> Response:
    """The log holds the last 50 entries, or the 50 that follow the index `since`."""
    return _table_response(access, since)


@router.post("/{id}/moves", response_model=TableSeen)
async def move(access: Access, choice: Annotated[Choice, Body(), validated_as(Choice)]) -> Response:
    """Several `moves` are made all or not at all, and are one choice for undo."""
    await access.table.play(access.token, choice.version, choice.texts, choice.hold)
    return _table_response(access)


@router.post("/{id}/undo", response_model=TableSeen)
async def undo(access: Access, at: Annotated[AtVersion, Body(), validated_as(AtVersion)]) -> Response:
    """Return to before your last choice."""
    await access.table.undo(access.token, at.version)
    return _table_response(access)


@router.post("/{id}/continue", response_model=TableSeen)
async def end_hold(access: Access, at: Annotated[AtVersion, Body(), validated_as(AtVersion)]) -> Response:
    """End the hold after your turn."""
    await access.table.end_hold(access.token, at.version)
    return _table_response(access)


@router.post("/{id}/hold", response_model=TableSeen)
async def switch_hold(
    access: Access, setting: Annotated[HoldSetting, Body(), validated_as(HoldSetting)]
) -> Response:
    """Switch the hold after each turn, and the bots' pace, for the whole table or for your own seats."""
    await access.table.switch_hold(access.token, setting.hold, setting.own)
    return _table_response(access)


@router.post("/{id}/hints")
async def hints(
    request: Request, access: Access, at: Annotated[AtVersion, Body(), validated_as(AtVersion)]
) -> Hints:
    """For the seat to move: up to three good turns, the best first. Asking again gives the same."""
    tables = table_service(request)
    found = await tables.hint_service.hints(access.table, access.token, at.version, access.table.api_names())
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
    await access.table.leave_lesson(access.token)
    return _table_response(access)


@router.post("/{id}/rematch")
async def rematch(request: Request, access: Access) -> Rematch:
    """Once the game is over: one new table with the same seats and tokens, whoever asks."""
    tables = table_service(request)
    return {"id": (await tables.rematch(access.table, access.token, client_of(request))).id}


@router.post("/{id}/seats/{n}/link")
async def new_link(request: Request, access: Access, number: SeatNumber) -> NewLink:
    """For the host: replace a seat's token, and take the seat back from a bot that has taken it over."""
    token = new_token()
    await access.table.new_link(access.token, number, hashed(token))
    return {"token": token, "url": f"{_table_url(request, access.table)}#{token}"}


@router.post("/{id}/seats/{n}/bot", response_model=TableSeen)
async def hand_over(
    request: Request,
    access: Access,
    number: SeatNumber,
    wanted: Annotated[HandOver, Body(), validated_as(HandOver)],
) -> Response:
    """For the host: let a bot play a person's seat. The person's token then only watches."""
    tables = table_service(request)
    await tables.hand_over(access.table, access.token, number, wanted.bot)
    return _table_response(access)


@router.delete("/{id}", status_code=204)
async def delete_table(request: Request, access: Access) -> None:
    """For the host: delete the table for good."""
    tables = table_service(request)
    await tables.delete(access.table, access.token)


@router.get("/{id}/record")
async def download_record(access: Access, response: Response) -> dict[str, Any]:
    """The record so far. A game with secrets gives it only once it is over."""
    table = access.table
    record = await table.record()
    response.headers["Content-Disposition"] = f'attachment; filename="{table.game.name}-{table.id[:8]}.json"'
    return record.as_json()
