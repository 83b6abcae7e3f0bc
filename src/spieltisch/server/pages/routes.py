"""The site-wide pages: start, rules, API reference and 404, and the shared static files."""

import mimetypes

from fastapi import APIRouter, FastAPI, Request, Response
from starlette.exceptions import HTTPException

from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.catalogue import CatalogueEntry, catalogue, catalogue_entry
from spieltisch.server.pages.reference import calls, shapes
from spieltisch.server.pages.responses import PACKAGE, language_of, page

router = APIRouter(include_in_schema=False)


def configure(app: FastAPI) -> None:
    # The Windows registry may call scripts plain text, and browsers refuse such modules.
    mimetypes.add_type("text/javascript", ".js")
    app.add_exception_handler(404, _not_found)


@router.get("/")
async def start_page(request: Request) -> Response:
    return page(request, "start.html", catalogue=catalogue(language_of(request)))


@router.get("/docs")
async def reference_page(request: Request) -> Response:
    api = request.app.openapi()
    return page(
        request, "reference.html", version=api["info"]["version"], calls=calls(api), shapes=shapes(api)
    )


@router.get("/games/{name}/rules")
async def rules_page(request: Request, name: str) -> Response:
    game = requested_game(request, name)
    return page(request, "rules.html", entry=game, rules=game.scene.rules(game.language), pack=None)


@router.get("/static/{path:path}")
async def page_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/games/{name}/static/{path:path}")
async def scene_file(request: Request, name: str, path: str) -> Response:
    return await static_file(request, requested_game(request, name).scene.package, path)


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return await static_file(request, PACKAGE, "favicon.svg")


async def _not_found(request: Request, error: Exception) -> Response:
    if "text/html" in request.headers.get("accept", "") and not request.url.path.startswith("/api/"):
        return page(request, "missing.html", status=404, missing="page")
    usual_answer: Response = await request.app.exception_handlers[HTTPException](request, error)
    return usual_answer


def requested_game(request: Request, name: str) -> CatalogueEntry:
    """The game that a URL names. Answers 404 if there is none with a scene."""
    found = catalogue_entry(name, language_of(request))
    if found is None:
        raise HTTPException(404)
    return found
