"""The routes of the workshop's page, its list of packs and its static files."""

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.util.files import MEGABYTE
from spieltisch.server.packs.api import as_file, pack_service
from spieltisch.server.packs.origins import builtin_origins
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.catalogue import CatalogueEntry, catalogue, catalogue_entry
from spieltisch.server.pages.responses import fragment, language_of, page, translator_for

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
        **await _list_values(request),
    )


@router.get("/workshop/shelves")
async def pack_list(request: Request) -> Response:
    return fragment(
        {"html": translator_for(request, PACKAGE).render("list.html", **await _list_values(request))}
    )


@router.get("/workshop/{game}/builtin.toml")
async def builtin_file(request: Request, game: str) -> Response:
    found = catalogue_entry(game, language_of(request))
    if found is None:
        raise HTTPException(404)
    return as_file(found.box.builtin_pack(), f"{game}.toml")


async def _list_values(request: Request) -> dict[str, Any]:
    games = catalogue(language_of(request))
    return await asyncio.to_thread(_builtin, games) | {
        "catalogue": games,
        "packs": await pack_service(request).all(),
    }


def _builtin(games: list[CatalogueEntry]) -> dict[str, Any]:
    """What the list shows about the built-in packs.

    The first call imports the games, so run it in a thread.
    """
    return {
        "builtin": {game.box.name: builtin_origins(game.box) for game in games},
        "editable": {game.box.name for game in games if game.box.editor()},
    }
