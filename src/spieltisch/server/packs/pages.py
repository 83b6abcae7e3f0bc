"""The addresses of the workshop's page, its list and its files."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.util.files import MEGABYTE
from spieltisch.server.packs.api import as_file, workshop_of
from spieltisch.server.packs.origins import builtin_counted
from spieltisch.server.pages.catalogue import Offer, offer, offers
from spieltisch.server.pages.responses import fragment, language_of, page, static_file, words_for

PACKAGE = "spieltisch.server.packs"

router = APIRouter(include_in_schema=False)


@router.get("/workshop/static/{path:path}")
async def workshop_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/workshop")
async def workshop_page(request: Request) -> Response:
    limits = request.app.state.limits
    return page(
        request,
        "workshop.html",
        package=PACKAGE,
        largest=LARGEST_PACK,
        megabyte=MEGABYTE,
        limits=limits,
        **await _shelves(request),
    )


@router.get("/workshop/shelves")
async def workshop_shelves(request: Request) -> Response:
    return fragment({"html": words_for(request, PACKAGE).render("list.html", **await _shelves(request))})


@router.get("/workshop/{game}/builtin.toml")
async def builtin_file(request: Request, game: str) -> Response:
    found = offer(game, language_of(request))
    if found is None:
        raise HTTPException(404)
    return as_file(found.box.builtin_pack(), f"{game}.toml")


async def _shelves(request: Request) -> dict[str, Any]:
    games = offers(language_of(request))
    return await asyncio.to_thread(_builtin, games) | {
        "offers": games,
        "packs": await workshop_of(request).all(),
    }


def _builtin(games: list[Offer]) -> dict[str, Any]:
    """The first time, this imports the games."""
    return {
        "builtin": {game.box.name: builtin_counted(game.box) for game in games},
        "editable": {game.box.name for game in games if game.box.editor()},
    }
