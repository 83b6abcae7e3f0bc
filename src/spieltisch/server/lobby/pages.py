"""The start page's lists, and the way from one waiting game to the next."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from spieltisch.server.lobby.api import Page, lobby_service
from spieltisch.server.lobby.entries import entries
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.responses import HEADERS, fragment, person_on_page, translator_for
from spieltisch.server.people.api import MaybeMe

PACKAGE = "spieltisch.server.lobby"

router = APIRouter(include_in_schema=False)


@router.get("/lobby/static/{path:path}")
async def lobby_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/lobby/tables")
async def lists(request: Request, me: MaybeMe, page: Page = 0) -> Response:
    lobby, _, person_id = lobby_service(request), translator_for(request, PACKAGE), me.id if me else None
    mine = await lobby.my_tables(person_id, page)
    own, waiting = mine["waiting"] + mine["running"], len(mine["waiting"])
    own_ids = {table["id"] for table in own}
    listed = [table for table in await lobby.listed(person_id) if table["id"] not in own_ids]
    current = _.render("current.html", mine=entries(own, _), listed=entries(listed, _), waiting=waiting)
    past = _.render("past.html", finished=entries(mine["finished"], _), page=page, more=mine["more"])
    return fragment({"current": current, "past": past, "waiting": waiting})


@router.get("/next")
async def next_game(request: Request, after: str = "") -> Response:
    """Go to the waiting table that follows `after`, so that one can be passed over. Or to the start page."""
    me = person_on_page(request)
    waiting = [table["id"] for table in (await lobby_service(request).running(me["id"]))[0]] if me else []
    if after in waiting:
        at = waiting.index(after)
        waiting = waiting[at + 1 :] + waiting[:at]
    return RedirectResponse(f"/tables/{waiting[0]}" if waiting else "/", 303, HEADERS)
