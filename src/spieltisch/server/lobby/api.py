"""The HTTP API for a person's tables and the listed ones, and the socket that says when they change."""

import asyncio
import contextlib
from typing import Annotated

from fastapi import APIRouter, Body, Query, Request, WebSocket
from starlette.requests import HTTPConnection

from spieltisch.server.db.news import LISTED
from spieltisch.server.errors import Forbidden
from spieltisch.server.http.parameters import Id
from spieltisch.server.http.schemas import REFUSALS, validated_as
from spieltisch.server.lobby.schemas import Adopted, Belongings, MyTables, NewsWanted, TableListed
from spieltisch.server.lobby.service import LobbyService
from spieltisch.server.people.api import KnownMe, MaybeMe, Me, people_service
from spieltisch.server.people.cookie import ME
from spieltisch.server.tables.access import claim, table_service
from spieltisch.server.tables.errors import DamagedTable, NoSuchTable
from spieltisch.server.tables.sockets import answer, greeting

# A burst of moves makes one message.
PAUSE_SECONDS = 1.0

Page = Annotated[int, Query(ge=0, le=100_000, description="Of the finished tables, from 0.")]

router = APIRouter(prefix="/api", responses=REFUSALS)


def lobby_service(request: HTTPConnection) -> LobbyService:
    service: LobbyService = request.app.state.lobby
    return service


@router.get("/me/tables")
async def my_tables(request: Request, me: MaybeMe, page: Page = 0) -> MyTables:
    """The tables at which you have a seat or are the host."""
    return await lobby_service(request).my_tables(me.id if me else None, page)


@router.get("/me/waiting")
async def waiting_for_me(request: Request, me: MaybeMe) -> list[TableListed]:
    """The tables at which you are to move: by their deadlines, and then those that have waited longest."""
    return (await lobby_service(request).running(me.id))[0] if me else []


@router.delete("/me/tables/{id}", status_code=204)
async def hide_table(request: Request, me: KnownMe, table: Id) -> None:
    """Take a table off your lists, until you open its page again."""
    await lobby_service(request).hide(me.id, table)


@router.get("/listed")
async def listed_tables(request: Request, me: MaybeMe) -> list[TableListed]:
    """The latest invitations and running tables that are listed for everyone."""
    return await lobby_service(request).listed(me.id if me else None)


@router.post("/me/adopt")
async def adopt(
    request: Request, me: Me, belongings: Annotated[Belongings, Body(), validated_as(Belongings)]
) -> Adopted:
    """Hold many tokens at once. One that is wrong, or is for a second seat at a table, is passed over."""
    held = await lobby_service(request).adopt_uploads(me.id, belongings)
    for each in belongings.tables:
        for token in each.tokens:
            with contextlib.suppress(NoSuchTable, DamagedTable, Forbidden):
                table = await table_service(request).get(each.id)
                if await claim(request, me, table, token, sure=False) == "yours":
                    held.append(token)
    return {"tokens": held}


@router.delete("/me", status_code=204)
async def delete_me(request: Request, me: KnownMe) -> None:
    """For good, with your devices, packs, uploads and tables that are yours alone. Elsewhere you resign."""
    await lobby_service(request).delete_person(me.id)


@router.websocket("/me/live")
async def live_lists(socket: WebSocket) -> None:
    await answer(socket, lambda: _send_news(socket))


async def _send_news(socket: WebSocket) -> None:
    wanted, changed = await greeting(socket, NewsWanted), asyncio.Event()
    leaving = asyncio.create_task(_until_closed(socket))
    leaving.add_done_callback(lambda _: changed.set())
    try:
        while not leaving.done():
            changed.clear()
            with socket.app.state.news.watching(await _subjects(socket, wanted), changed.set):
                with contextlib.suppress(RuntimeError):
                    await socket.send_json({"changed": True})
                await changed.wait()
            await asyncio.wait([leaving], timeout=PAUSE_SECONDS)
    finally:
        leaving.cancel()


async def _subjects(socket: WebSocket, wanted: NewsWanted) -> set[str]:
    subjects = {wanted.watch or LISTED}
    if wanted.token == ME and not wanted.watch and (me := await people_service(socket).find(socket)):
        waiting, others = await lobby_service(socket).running(me.id)
        subjects |= {me.id, *(table["id"] for table in (*waiting, *others))}
    return subjects


async def _until_closed(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
