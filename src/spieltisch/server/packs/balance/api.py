"""The HTTP API of balance reports."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from spieltisch.server.http.parameters import Id
from spieltisch.server.http.schemas import REFUSALS
from spieltisch.server.packs.api import Token, Version, as_file
from spieltisch.server.packs.balance.schemas import BalanceSeen
from spieltisch.server.packs.balance.service import BalanceService
from spieltisch.server.pages.responses import language_of
from spieltisch.server.people.api import people_service

USUAL_GAMES = 300
HTML = "text/html"

router = APIRouter(prefix="/api/packs/{id}/balance", responses=REFUSALS)


def balance_service(request: Request) -> BalanceService:
    service: BalanceService = request.app.state.balance
    return service


@router.post("", status_code=202)
async def start_balance(
    request: Request, pack: Id, version: Version = None, games: Annotated[int | None, Query(ge=1)] = None
) -> BalanceSeen:
    """Queue a report, unless one is waiting or running, or the stored one has that many games."""
    games = games or min(USUAL_GAMES, request.app.state.limits.balance_games)
    return await balance_service(request).start(pack, version, games)


@router.get("")
async def see_balance(request: Request, pack: Id, version: Version = None) -> BalanceSeen:
    """`progress` goes from 0 to 1, and `ahead` counts the reports before a waiting one."""
    return await balance_service(request).status(pack, version)


@router.delete("")
async def cancel_balance(request: Request, pack: Id, token: Token, version: Version = None) -> BalanceSeen:
    """For the uploader: end a report that is waiting or running. A stored one stays."""
    owner = await people_service(request).credential(request, token)
    return await balance_service(request).cancel(pack, version, owner)


@router.get("/file", response_class=Response, responses={200: {"content": {HTML: {}}}})
async def download_balance(request: Request, pack: Id, version: Version = None) -> Response:
    """The report as one HTML file, in the language that a page would have: `lang=de` asks for German."""
    html = await balance_service(request).html(pack, version, language_of(request))
    return as_file(html, "balance.html", HTML)
