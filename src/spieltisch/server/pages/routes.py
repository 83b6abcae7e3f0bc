"""The addresses of the pages, their fragments and their files."""

from __future__ import annotations

import mimetypes
from typing import TYPE_CHECKING

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exception_handlers import http_exception_handler
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from spieltisch.server.errors import NoSuchTable
from spieltisch.server.pages.drawing import Screen, drawing, summary
from spieltisch.server.pages.names import bot_names
from spieltisch.server.pages.offers import FIRST_OPPONENT, Offer, offer, offers
from spieltisch.server.pages.responses import HEADERS, PACKAGE, fragment, page, words_for

if TYPE_CHECKING:
    from spieltisch.server.table import Table

router = APIRouter(include_in_schema=False)

_folders: dict[str, StaticFiles] = {}


def mount(app: FastAPI) -> None:
    # The Windows registry may call scripts plain text, and browsers refuse such modules.
    mimetypes.add_type("text/javascript", ".js")
    app.include_router(router)
    app.add_exception_handler(404, _not_found)


@router.get("/")
async def start_page(request: Request) -> Response:
    return page(request, "start.html", offers=offers(words_for(request).language))


@router.get("/games/{name}/new")
async def setup_page(request: Request, name: str) -> Response:
    game = _offer(request, name)
    return page(
        request,
        "setup.html",
        offer=game,
        settings=game.scene.settings(game.language),
        bots=bot_names(words_for(request)),
        first_opponent=FIRST_OPPONENT,
    )


@router.get("/games/{name}/rules")
async def rules_page(request: Request, name: str) -> Response:
    game = _offer(request, name)
    return page(request, "rules.html", offer=game, rules=game.scene.rules(game.language))


@router.get("/tables/{table_id}")
async def table_page(request: Request, table_id: str) -> Response:
    found = await _table(request, table_id)
    if found is None:
        return page(request, "missing.html", status=404, table_missing=True)
    table, game = found
    return page(request, "table.html", offer=game, table=table, art=game.scene.art(table.game, game.language))


@router.get("/tables/{table_id}/drawing")
async def table_drawing(
    request: Request,
    table_id: str,
    pick: str = "",
    picked_at: int | None = None,
    present: int | None = None,
    whole_log: bool = False,
) -> Response:
    """A pick belongs to the version at which it was made, and lapses with it."""
    found = await _table(request, table_id)
    if found is None:
        raise HTTPException(404)
    table, game = found
    pick = pick if picked_at in (None, table.version) else ""
    screen = Screen(_seats(request, table), present, pick, whole_log)
    return fragment(drawing(table, game.scene, screen, words_for(request)))


@router.get("/tables/{table_id}/summary")
async def table_summary(request: Request, table_id: str) -> Response:
    """A browser may remember tables of another data folder, so a missing one is no error."""
    found = await _table(request, table_id)
    if found is None:
        return Response(status_code=204, headers=HEADERS)
    table, game = found
    return fragment(summary(table, game.scene, _seats(request, table), words_for(request)))


@router.get("/static/{path:path}")
async def page_file(request: Request, path: str) -> Response:
    return await _file(request, PACKAGE, path)


@router.get("/games/{name}/static/{path:path}")
async def scene_file(request: Request, name: str, path: str) -> Response:
    return await _file(request, _offer(request, name).scene.package, path)


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return await _file(request, PACKAGE, "favicon.svg")


async def _file(request: Request, package: str, path: str) -> Response:
    if package not in _folders:
        _folders[package] = StaticFiles(packages=[(package, "static")])
    folder = _folders[package]
    response = await folder.get_response(folder.get_path(request.scope | {"path": path}), request.scope)
    # Revalidated each time, so that an upgrade never mixes old scripts with new pages.
    response.headers.update(HEADERS | {"Cache-Control": "no-cache"})
    return response


async def _not_found(request: Request, error: Exception) -> Response:
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
        return page(request, "missing.html", status=404, table_missing=False)
    return await http_exception_handler(
        request, error if isinstance(error, HTTPException) else HTTPException(404)
    )


def _offer(request: Request, name: str) -> Offer:
    found = offer(name, words_for(request).language)
    if found is None:
        raise HTTPException(404)
    return found


async def _table(request: Request, table_id: str) -> tuple[Table, Offer] | None:
    try:
        table: Table = await request.app.state.hall.table(table_id)
    except NoSuchTable:
        return None
    game = offer(table.game.name, words_for(request).language)
    return None if game is None else (table, game)


def _seats(request: Request, table: Table) -> tuple[int, ...]:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return table.seats_of(token.strip()) if scheme.lower() == "bearer" else ()
