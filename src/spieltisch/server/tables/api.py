"""The HTTP API."""

import asyncio
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Body, Depends, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from spieltisch.core.errors import quoted
from spieltisch.core.registry import box_named
from spieltisch.server.errors import BadRequest
from spieltisch.server.http.links import Links, client_of
from spieltisch.server.http.schemas import Problem, plainly
from spieltisch.server.packs.api import workshop_of
from spieltisch.server.packs.errors import NoSuchPack
from spieltisch.server.tables.creation import game_for, seated, with_bots, with_lesson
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
from spieltisch.server.tables.serialize import table_seen
from spieltisch.server.tables.service import Hall
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import hashed, new_token

bearer = HTTPBearer(
    auto_error=False, description="A seat's or the host's token. Without one you are a spectator."
)


class Visit(NamedTuple):
    table: Table
    token: str | None
    seats: tuple[int, ...]


async def _visit(
    request: Request,
    table_id: Annotated[str, Path(alias="id")],
    credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)],
) -> Visit:
    hall: Hall = request.app.state.hall
    table = await hall.table(table_id)
    token = credentials.credentials if credentials else None
    return Visit(table, token, table.seats_of(token))


def _seen(visit: Visit, since: int | None = None) -> Response:
    return Response(table_seen(visit.table, visit.seats, since), media_type="application/json")


def _page_of(request: Request, table: Table) -> str:
    links: Links = request.app.state.links
    return f"{links.base(request)}/tables/{table.id}"


async def _pack_for(request: Request, wanted: TableWanted) -> dict[str, Any] | None:
    if wanted.pack is None:
        return None
    box = await asyncio.to_thread(box_named, wanted.game)
    try:
        return await workshop_of(request).whole(wanted.pack, box)
    except NoSuchPack:
        raise BadRequest(
            f"`pack` is the id of an uploaded pack, and this server has no pack {quoted(wanted.pack)}. "
            "`GET /api/packs` lists them."
        ) from None


Visiting = Annotated[Visit, Depends(_visit)]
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
    request: Request, wanted: Annotated[TableWanted, Body(), plainly(TableWanted)]
) -> NewTable:
    """The tokens are shown only here. The server keeps their hashes."""
    hall: Hall = request.app.state.hall
    wanted, course = await asyncio.to_thread(lambda: with_lesson(with_bots(wanted, hall.roster)))
    game = await asyncio.to_thread(game_for, wanted, await _pack_for(request, wanted))
    seats, host_token = seated(wanted), new_token()
    table = await hall.new_table(
        game,
        [seat for seat, _ in seats],
        wanted.hold,
        hashed(host_token),
        client_of(request),
        opening=course.lesson.opening if course else (),
        hints=wanted.hints,
        course=course,
    )
    link = _page_of(request, table)
    invitations = [
        Invitation(name=seat.name or "", token=token, url=f"{link}#{token}")
        if token
        else Invitation(bot=seat.bot or "")
        for seat, token in seats
    ]
    return {"id": table.id, "host_token": host_token, "watch_url": link, "seats": invitations}


@router.get("/{id}", response_model=TableSeen)
async def see_table(visit: Visiting, since: Annotated[int | None, Query(ge=0)] = None) -> Response:
    """The log holds the last 50 entries, or the 50 that follow the index `since`."""
    return _seen(visit, since)


@router.post("/{id}/moves", response_model=TableSeen)
async def move(visit: Visiting, choice: Annotated[Choice, Body(), plainly(Choice)]) -> Response:
    """Several `moves` are made all or not at all, and are one choice for undo."""
    await visit.table.play(visit.token, choice.version, choice.texts)
    return _seen(visit)


@router.post("/{id}/undo", response_model=TableSeen)
async def undo(visit: Visiting, at: Annotated[AtVersion, Body(), plainly(AtVersion)]) -> Response:
    """Return to before your last choice."""
    await visit.table.undo(visit.token, at.version)
    return _seen(visit)


@router.post("/{id}/continue", response_model=TableSeen)
async def end_hold(visit: Visiting, at: Annotated[AtVersion, Body(), plainly(AtVersion)]) -> Response:
    """End the hold after your turn."""
    await visit.table.end_hold(visit.token, at.version)
    return _seen(visit)


@router.post("/{id}/hold", response_model=TableSeen)
async def switch_hold(
    visit: Visiting, setting: Annotated[HoldSetting, Body(), plainly(HoldSetting)]
) -> Response:
    """Switch the hold after each turn, and the bots' pace, on or off for the whole table."""
    await visit.table.switch_hold(visit.token, setting.hold)
    return _seen(visit)


@router.post("/{id}/hints")
async def hints(
    request: Request, visit: Visiting, at: Annotated[AtVersion, Body(), plainly(AtVersion)]
) -> Hints:
    """For the seat to move: up to three good turns, the best first. Asking again gives the same."""
    hall: Hall = request.app.state.hall
    found = await hall.hinter.hints(visit.table, visit.token, at.version, visit.table.api_names())
    given = [
        HintGiven(
            moves=each.moves, chance=each.chance, reason=each.reason, steps=[*each.steps], marks=[*each.marks]
        )
        for each in found
    ]
    return {"version": at.version, "hints": given}


@router.post("/{id}/leave-lesson", response_model=TableSeen)
async def leave_lesson(visit: Visiting) -> Response:
    """Play on freely from where the lesson stands."""
    await visit.table.leave_lesson(visit.token)
    return _seen(visit)


@router.post("/{id}/rematch")
async def rematch(request: Request, visit: Visiting) -> Rematch:
    """Once the game is over: one new table with the same seats and tokens, whoever asks."""
    hall: Hall = request.app.state.hall
    return {"id": (await hall.rematch(visit.table, visit.token, client_of(request))).id}


@router.post("/{id}/seats/{n}/link")
async def new_link(request: Request, visit: Visiting, number: SeatNumber) -> NewLink:
    """For the host: replace a seat's token, and take the seat back from a bot that has taken it over."""
    token = new_token()
    await visit.table.new_link(visit.token, number, hashed(token))
    return {"token": token, "url": f"{_page_of(request, visit.table)}#{token}"}


@router.post("/{id}/seats/{n}/bot", response_model=TableSeen)
async def hand_over(
    request: Request,
    visit: Visiting,
    number: SeatNumber,
    wanted: Annotated[HandOver, Body(), plainly(HandOver)],
) -> Response:
    """For the host: let a bot play a person's seat. The person's token then only watches."""
    hall: Hall = request.app.state.hall
    await hall.hand_over(visit.table, visit.token, number, wanted.bot)
    return _seen(visit)


@router.delete("/{id}", status_code=204)
async def delete_table(request: Request, visit: Visiting) -> None:
    """For the host: delete the table for good."""
    hall: Hall = request.app.state.hall
    await hall.delete(visit.table, visit.token)


@router.get("/{id}/record")
async def download_record(visit: Visiting, response: Response) -> dict[str, Any]:
    """The record so far. A game with secrets gives it only once it is over."""
    table = visit.table
    record = await table.record()
    response.headers["Content-Disposition"] = f'attachment; filename="{table.game.name}-{table.id[:8]}.json"'
    return record.as_json()
