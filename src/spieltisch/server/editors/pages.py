"""The routes of the editors: their pages, their static files, and the requests that their scripts make."""

import asyncio
import functools
import json
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.exceptions import HTTPException

from spieltisch.core.box import Box
from spieltisch.core.editor import ComponentEditor, Editor, OwnEditor
from spieltisch.core.forms import form_model
from spieltisch.core.registry import box_named, game_names
from spieltisch.server.editors import jobs
from spieltisch.server.http.links import client_of
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.responses import HEADERS, fragment, language_of, page

PACKAGE = "spieltisch.server.editors"

router = APIRouter(include_in_schema=False)


@router.get("/editors/static/{path:path}")
async def editors_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/workshop/{game}/static/{path:path}")
async def own_editors_file(request: Request, game: str, path: str) -> Response:
    _, editor = _box_and_editor(game)
    if not isinstance(editor, OwnEditor):
        raise HTTPException(404)
    return await static_file(request, editor.package, path)


@router.get("/workshop/{game}/edit")
async def editor_page(request: Request, game: str) -> Response:
    box, editor = _box_and_editor(game)
    language = language_of(request)
    if isinstance(editor, OwnEditor):
        return page(request, "own.html", package=PACKAGE, box=box, markup=editor.markup(language))
    assert isinstance(editor, ComponentEditor)
    model = await asyncio.to_thread(_form_model, box, editor, language)
    return page(request, "components.html", package=PACKAGE, box=box, art=editor.art(), model=model)


@router.get("/workshop/{game}/draft/builtin")
async def builtin_pack(game: str) -> Response:
    return fragment(_box_and_editor(game)[0].builtin_data())


@router.post("/workshop/{game}/draft/open")
async def open_file(request: Request, game: str) -> Response:
    return await _run_job(request, game, jobs.read_file)


@router.post("/workshop/{game}/draft/comments")
async def find_comments(request: Request, game: str) -> Response:
    return await _run_job(request, game, jobs.has_comments)


@router.post("/workshop/{game}/draft/check")
async def check_draft(request: Request, game: str) -> Response:
    return await _run_job(request, game, jobs.check_draft, language_of(request))


@router.post("/workshop/{game}/draft/faces")
async def draw_draft(request: Request, game: str, only: str | None = None) -> Response:
    if not isinstance(_box_and_editor(game)[1], ComponentEditor):
        raise HTTPException(404)
    return await _run_job(request, game, jobs.draw_faces, language_of(request), only)


@router.post("/workshop/{game}/draft/file")
async def write_draft(request: Request, game: str) -> Response:
    return await _run_job(request, game, jobs.write_file)


@router.post("/workshop/{game}/draft/unchecked-file")
async def write_unchecked_draft(request: Request, game: str) -> Response:
    return await _run_job(request, game, jobs.write_unchecked_file)


async def _run_job(
    request: Request, game: str, job: Callable[..., dict[str, Any]], *values: object
) -> Response:
    box, _ = _box_and_editor(game)
    answer = await request.app.state.editors.run_job(
        client_of(request), job, box, await request.body(), *values
    )
    # In ASCII, since a draft may hold half a surrogate pair.
    return Response(json.dumps(answer), headers=HEADERS, media_type="application/json")


def _box_and_editor(game: str) -> tuple[Box, Editor]:
    if game in game_names() and (editor := _editor_of(box_named(game))):
        return box_named(game), editor
    raise HTTPException(404)


@functools.cache
def _editor_of(box: Box) -> Editor | None:
    return box.editor()


@functools.cache
def _form_model(box: Box, editor: ComponentEditor, language: str) -> str:
    return json.dumps(form_model(box.pack_schema().model_json_schema(), editor, language), ensure_ascii=False)
