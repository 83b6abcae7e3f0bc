"""The routes of the workshop's page, its list of packs, each pack's page and their static files."""

import asyncio
import math
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from spieltisch.core.editor import ComponentEditor
from spieltisch.core.packs.model import LARGEST_PACK
from spieltisch.core.util.files import MEGABYTE
from spieltisch.server.http.links import client_of
from spieltisch.server.http.parameters import Id
from spieltisch.server.limits import MINUTE
from spieltisch.server.packs.api import XLSX, VersionInPath, as_file, pack_service
from spieltisch.server.packs.balance.api import USUAL_GAMES
from spieltisch.server.packs.drafts.api import draft_service
from spieltisch.server.packs.errors import NoSuchPack
from spieltisch.server.packs.origins import builtin_origins
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.catalogue import CatalogueEntry, catalogue, catalogue_entry
from spieltisch.server.pages.responses import HEADERS, fragment, language_of, page, translator_for
from spieltisch.server.people.api import people_service

PACKAGE = "spieltisch.server.packs"
QUICK_GAMES = 60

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


@router.get("/workshop/packs/{id}")
async def pack_page(request: Request, pack: Id) -> Response:
    try:
        versions = await pack_service(request).versions(pack)
    except NoSuchPack:
        return page(request, "gone.html", status=404, package=PACKAGE)
    game, limits = versions[0]["game"], request.app.state.limits
    entry, most = catalogue_entry(game, language_of(request)), limits.balance_games
    return page(
        request,
        "pack.html",
        package=PACKAGE,
        pack=versions[0],
        versions=versions,
        most_versions=limits.pack_versions,
        title=entry.box.title if entry else game,
        link=f"{request.app.state.links.base(request)}/workshop/packs/{pack}",
        sizes=sorted({min(size, most) for size in (QUICK_GAMES, USUAL_GAMES, most)}),
        usual_size=min(USUAL_GAMES, most),
        minutes=math.ceil(limits.balance_seconds / MINUTE),
        **await asyncio.to_thread(_editors, [entry] if entry else []),
    )


@router.get("/workshop/packs/{id}/versions/{version}/whole")
async def whole_version(request: Request, pack: Id, version: VersionInPath) -> Response:
    whole = await pack_service(request).whole_json(pack, version)
    return Response(whole, headers=HEADERS, media_type="application/json")


@router.get("/workshop/{game}/builtin.toml")
async def builtin_file(request: Request, game: str) -> Response:
    found = catalogue_entry(game, language_of(request))
    if found is None:
        raise HTTPException(404)
    return as_file(found.box.builtin_pack(), f"{game}.toml")


@router.get("/workshop/{game}/builtin.xlsx")
async def builtin_workbook(request: Request, game: str) -> Response:
    language = language_of(request)
    if catalogue_entry(game, language) is None:
        raise HTTPException(404)
    workbook = await pack_service(request).workbook(game, None, language, client_of(request))
    return as_file(workbook, f"{game}.xlsx", XLSX)


async def _list_values(request: Request) -> dict[str, Any]:
    games, person = catalogue(language_of(request)), await people_service(request).find(request)
    return await asyncio.to_thread(_builtin, games) | {
        "catalogue": games,
        "titles": {game.box.name: game.box.title for game in games},
        "drafts": await draft_service(request).all(person.id) if person else [],
        "packs": await pack_service(request).all(),
    }


def _builtin(games: list[CatalogueEntry]) -> dict[str, Any]:
    """What the list shows about the built-in packs.

    The first call imports the games, so run it in a thread.
    """
    return {"builtin": {game.box.name: builtin_origins(game.box) for game in games}, **_editors(games)}


def _editors(games: list[CatalogueEntry]) -> dict[str, Any]:
    """The games that have an editor, and those whose box can be entered component by component."""
    editors = {game.box.name: game.box.editor() for game in games}
    return {
        "editable": {name for name, editor in editors.items() if editor},
        "enterable": {name for name, editor in editors.items() if isinstance(editor, ComponentEditor)},
    }
