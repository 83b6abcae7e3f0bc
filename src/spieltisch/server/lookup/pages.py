"""The look-up's pages. Each holds all that it can show, so that it searches without the server."""

import asyncio
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from spieltisch.core.errors import BadPack
from spieltisch.server.lookup.index import index_of
from spieltisch.server.packs.api import pack_service
from spieltisch.server.packs.jobs import game_for_players
from spieltisch.server.packs.schemas import PackSeen
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.catalogue import CatalogueEntry, catalogue
from spieltisch.server.pages.responses import language_of, page
from spieltisch.server.pages.routes import requested_game
from spieltisch.server.tables import messages

PACKAGE = "spieltisch.server.lookup"

router = APIRouter(include_in_schema=False)


@router.get("/lookup/static/{path:path}")
async def lookup_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/lookup")
async def games_page(request: Request) -> Response:
    return await asyncio.to_thread(_games_page, request, await pack_service(request).all())


@router.get("/lookup/{name}")
async def game_page(request: Request, name: str, pack: str = "") -> Response:
    entry, service = requested_game(request, name), pack_service(request)
    packs = [each for each in await service.all() if each["game"] == entry.box.name]
    chosen = next((each for each in packs if each["id"] == pack), None)
    if pack and chosen is None:
        return page(request, "missing.html", status=404, missing="pack")
    whole = await service.whole(pack, entry.box) if chosen else None
    return await asyncio.to_thread(_game_page, request, entry, packs, chosen, whole)


def _games_page(request: Request, packs: list[PackSeen]) -> Response:
    language = language_of(request)
    games = [
        (each, index_of(each.box.load({}), language)) for each in catalogue(language) if each.box.lookup()
    ]
    return page(request, "games.html", package=PACKAGE, games=games, packs=packs)


def _game_page(
    request: Request,
    entry: CatalogueEntry,
    packs: list[PackSeen],
    chosen: PackSeen | None,
    whole: dict[str, Any] | None,
) -> Response:
    if entry.box.lookup() is None:
        raise HTTPException(404)
    game = (
        game_for_players(entry.box, whole, chosen["players"][0]) if chosen and whole else entry.box.load({})
    )
    if game is None:
        raise BadPack(messages.UNPLAYABLE_PACK())
    return page(
        request,
        "game.html",
        package=PACKAGE,
        entry=entry,
        index=index_of(game, entry.language),
        rules=entry.scene.rules_for(game, entry.language),
        packs=packs,
        pack=chosen,
    )
