"""The addresses of the pages, their fragments and their files."""

import mimetypes

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from spieltisch.server.errors import Forbidden, NoSuchTable, Refusal
from spieltisch.server.pages.drawing import Screen, drawing, summary
from spieltisch.server.pages.names import bot_names
from spieltisch.server.pages.offers import FIRST_OPPONENT, Offer, offer, offers
from spieltisch.server.pages.responses import HEADERS, PACKAGE, fragment, page, words_for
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
    try:
        table, game = await _table(request, table_id)
    except NoSuchTable:
        return page(request, "missing.html", status=404, missing="table")
    except Refusal as refusal:
        return page(request, "missing.html", status=refusal.status, missing="readable", cause=str(refusal))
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
    table, game = await _table(request, table_id)
    pick = pick if picked_at in (None, table.version) else ""
    screen = Screen(_seats(request, table), present, pick, whole_log)
    return fragment(drawing(table, game.scene, screen, words_for(request)))


@router.get("/tables/{table_id}/summary")
async def table_summary(request: Request, table_id: str) -> Response:
    """A browser may remember tables of another data folder, so a missing one is no error."""
    try:
        table, game = await _table(request, table_id)
    except NoSuchTable:
        return Response(status_code=204, headers=HEADERS)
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
    response = await _folders[package].get_response(path, request.scope)
    # Revalidated each time, so that an upgrade never mixes old scripts with new pages.
    response.headers.update(HEADERS | {"Cache-Control": "no-cache"})
    return response


async def _not_found(request: Request, error: Exception) -> Response:
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
        return page(request, "missing.html", status=404, missing="page")
    usual_answer: Response = await request.app.exception_handlers[HTTPException](request, error)
    return usual_answer


def _offer(request: Request, name: str) -> Offer:
    found = offer(name, words_for(request).language)
    if found is None:
        raise HTTPException(404)
    return found


async def _table(request: Request, table_id: str) -> tuple[Table, Offer]:
    table: Table = await request.app.state.hall.table(table_id)
    game = offer(table.game.name, words_for(request).language)
    if game is None:
        raise NoSuchTable(f"{table.game.box.title} cannot be played in the browser. Use the API.")
    return table, game


def _seats(request: Request, table: Table) -> tuple[int, ...]:
    """A token that this table does not know leaves its holder watching."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    try:
        return table.seats_of(token.strip()) if scheme.lower() == "bearer" else ()
    except Forbidden:
        return ()
