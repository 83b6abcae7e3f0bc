"""The HTTP API."""

import asyncio
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Body, Depends, Path, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from spieltisch.server.answers import Invitation, NewTable, Problem, TableSeen, table_seen
from spieltisch.server.bodies import AtVersion, Choice, HoldSetting, TableWanted, plainly
from spieltisch.server.hall import Hall
from spieltisch.server.seating import game_for, seated
from spieltisch.server.seats import hashed, new_token
from spieltisch.server.table import Table

bearer = HTTPBearer(auto_error=False, description="A seat's token. Without one you are a spectator.")


class Visit(NamedTuple):
    table: Table
    seats: tuple[int, ...]


async def _visit(
    request: Request,
    table_id: Annotated[str, Path(alias="id")],
    credentials: Annotated[HTTPAuthorizationCredentials | None, Depends(bearer)],
) -> Visit:
    hall: Hall = request.app.state.hall
    table = await hall.table(table_id)
    return Visit(table, table.seats_of(credentials.credentials if credentials else None))


async def _keep_out_of_caches(response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"


Visiting = Annotated[Visit, Depends(_visit)]

router = APIRouter(
    prefix="/api/tables",
    dependencies=[Depends(_keep_out_of_caches)],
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
    game = await asyncio.to_thread(game_for, wanted)
    seats, host_token = seated(wanted), new_token()
    table = await hall.new_table(game, [seat for seat, _ in seats], wanted.hold, hashed(host_token))
    link = f"{request.base_url}tables/{table.id}"
    invitations = [
        Invitation(name=seat.name or "", token=token, url=f"{link}#{token}")
        if token
        else Invitation(bot=seat.bot or "")
        for seat, token in seats
    ]
    return {"id": table.id, "host_token": host_token, "seats": invitations}


@router.get("/{id}")
async def see_table(visit: Visiting, since: Annotated[int | None, Query(ge=0)] = None) -> TableSeen:
    """The log holds the last 50 entries, or the 50 that follow the index `since`."""
    return table_seen(visit.table, visit.seats, since)


@router.post("/{id}/moves")
async def move(visit: Visiting, choice: Annotated[Choice, Body(), plainly(Choice)]) -> TableSeen:
    """Several `moves` are made all or not at all, and are one choice for undo."""
    await visit.table.play(visit.seats, choice.version, choice.texts)
    return table_seen(visit.table, visit.seats)


@router.post("/{id}/undo")
async def undo(visit: Visiting, at: Annotated[AtVersion, Body(), plainly(AtVersion)]) -> TableSeen:
    """Return to before your last choice."""
    await visit.table.undo(visit.seats, at.version)
    return table_seen(visit.table, visit.seats)


@router.post("/{id}/continue")
async def end_hold(visit: Visiting, at: Annotated[AtVersion, Body(), plainly(AtVersion)]) -> TableSeen:
    """End the hold after your turn."""
    await visit.table.end_hold(visit.seats, at.version)
    return table_seen(visit.table, visit.seats)


@router.post("/{id}/hold")
async def switch_hold(
    visit: Visiting, setting: Annotated[HoldSetting, Body(), plainly(HoldSetting)]
) -> TableSeen:
    """Switch the hold after each turn, and the bots' pace, on or off for the whole table."""
    await visit.table.switch_hold(visit.seats, setting.hold)
    return table_seen(visit.table, visit.seats)


@router.get("/{id}/record")
async def download_record(visit: Visiting, response: Response) -> dict[str, Any]:
    """The record so far. A game with secrets gives it only once it is over."""
    table = visit.table
    record = await table.record()
    response.headers["Content-Disposition"] = f'attachment; filename="{table.game.name}-{table.id[:8]}.json"'
    return record.as_json()
