"""The routes of the editors: their pages, their static files, and the requests that their scripts make."""

import asyncio
import functools
import json
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from spieltisch.core.box import Box
from spieltisch.core.editor import ComponentEditor, Editor, OwnEditor
from spieltisch.core.forms import form_model
from spieltisch.core.notation import Notation, notation_of
from spieltisch.core.registry import box_named, game_names
from spieltisch.server.editors import jobs, lines, messages
from spieltisch.server.errors import BadRequest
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
    return page(
        request,
        "components.html",
        package=PACKAGE,
        box=box,
        art=editor.art(),
        model=model,
        longest_line=lines.LONGEST_LINE,
    )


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


@router.post("/workshop/{game}/draft/set-ups")
async def try_set_ups(request: Request, game: str) -> Response:
    return await _run_job(request, game, jobs.try_set_ups, language_of(request))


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


@router.post("/workshop/{game}/differences")
async def compare_packs(request: Request, game: str) -> Response:
    """A game without an editor has versions to compare too."""
    if game not in game_names():
        raise HTTPException(404)
    return await _run_job_on(request, box_named(game), jobs.compare_packs, language_of(request))


@router.post("/workshop/{game}/draft/line")
async def read_line(request: Request, game: str) -> Response:
    box, editor, notation = await _with_notation(game)
    line = await _line_of(request, notation)
    return await _run_at_once(request, lines.read_line, box, editor, notation, line)


@router.post("/workshop/{game}/draft/written")
async def write_line(request: Request, game: str) -> Response:
    *_, notation = await _with_notation(game)
    return await _run_at_once(request, lines.write_line, notation, await _line_of(request, notation))


@router.get("/workshop/{game}/draft/words")
async def list_words(request: Request, game: str, section: str) -> Response:
    *_, notation = await _with_notation(game)
    if section not in notation.sections:
        raise HTTPException(404)
    return await _run_at_once(request, lines.list_words, notation, section)


async def _with_notation(game: str) -> tuple[Box, ComponentEditor, Notation]:
    box, editor = _box_and_editor(game)
    notation = await asyncio.to_thread(notation_of, box)
    if notation is None or not isinstance(editor, ComponentEditor):
        raise HTTPException(404)
    return box, editor, notation


async def _line_of(request: Request, notation: Notation) -> lines.Line:
    body = await request.body()
    if len(body) > lines.LARGEST_REQUEST:
        raise BadRequest(messages.BAD_LINE(longest=lines.LONGEST_LINE))
    try:
        line = lines.Line.model_validate_json(body)
        notation.section_of(line.place)
    except (ValidationError, LookupError):
        raise BadRequest(messages.BAD_LINE(longest=lines.LONGEST_LINE)) from None
    return line


async def _run_at_once(request: Request, job: Callable[..., dict[str, Any]], *values: object) -> Response:
    service = request.app.state.editors
    return fragment(await service.run_at_once(client_of(request), job, *values, language_of(request)))


async def _run_job(
    request: Request, game: str, job: Callable[..., dict[str, Any]], *values: object
) -> Response:
    return await _run_job_on(request, _box_and_editor(game)[0], job, *values)


async def _run_job_on(
    request: Request, box: Box, job: Callable[..., dict[str, Any]], *values: object
) -> Response:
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
    model = form_model(box.pack_schema().model_json_schema(), editor, language)
    pictures = editor.effect_pictures(box.checked_pack(box.builtin_data()))
    return json.dumps(model | {"effectPictures": pictures}, ensure_ascii=False)
