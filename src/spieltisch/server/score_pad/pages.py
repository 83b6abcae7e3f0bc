"""The pages of the score pads. A pad's HTML holds its form for any number of players."""

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from spieltisch.server.errors import BadRequest
from spieltisch.server.packs.errors import NoSuchPack
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.catalogue import catalogue
from spieltisch.server.pages.responses import language_of, page
from spieltisch.server.pages.routes import requested_game
from spieltisch.server.score_pad.service import ScorePadService

PACKAGE = "spieltisch.server.score_pad"

router = APIRouter(prefix="/pad", include_in_schema=False)


@router.get("/static/{path:path}")
async def pad_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("")
async def pads_page(request: Request) -> Response:
    entries = [entry for entry in catalogue(language_of(request)) if entry.box.score_pad()]
    return page(request, "pads.html", package=PACKAGE, entries=entries)


@router.get("/{game}")
async def pad_page(request: Request, game: str, pack: str = "") -> Response:
    """If the pack cannot be used, the page says why and shows the pad without one."""
    entry, problem = requested_game(request, game), ""
    if entry.box.score_pad() is None:
        raise HTTPException(404)
    service = ScorePadService(request.app.state.packs, entry.box)
    try:
        steps = await service.steps(pack, entry.language)
    except (BadRequest, NoSuchPack) as refusal:
        pack, problem = "", refusal.said_in(entry.language)
        steps = await service.steps(None, entry.language)
    packs = await request.app.state.packs.all() if service.pad.reads_packs else []
    return page(
        request,
        "pad.html",
        package=PACKAGE,
        entry=entry,
        steps=steps,
        opponents=await service.opponents(),
        packs=[each for each in packs if each["game"] == game],
        pack=pack,
        problem=problem,
    )
