"""The addresses of the pages, their fragments and their files."""

import asyncio
import mimetypes
from typing import Annotated

from fastapi import APIRouter, FastAPI, Request, Response
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from spieltisch.core.seat_names import bot_labels, seat_names
from spieltisch.server.errors import NoSuchTable, Refusal
from spieltisch.server.packs.api import workshop_of
from spieltisch.server.packs.schemas import is_builtin, pack_in_play
from spieltisch.server.pages.catalogue import FIRST_OPPONENT, Offer, offer, offers
from spieltisch.server.pages.reference import calls, shapes
from spieltisch.server.pages.responses import HEADERS, PACKAGE, fragment, page, static_file, words_for
from spieltisch.server.tables.rendering.drawing import Screen, drawing, summary
from spieltisch.server.tables.rendering.players import seats_or_none, sheet
from spieltisch.server.tables.rendering.setup import builtin_form, form_for
from spieltisch.server.tables.seats import plays_alone
from spieltisch.server.tables.table import Table

MOST_LINKS = 32

router = APIRouter(include_in_schema=False)


class Keys(BaseModel):
    """What a host's browser holds. It travels in a body, which no log or Referer repeats."""

    host_token: str | None = None
    tokens: Annotated[list[str], Field(max_length=MOST_LINKS)] = []


def mount(app: FastAPI) -> None:
    # The Windows registry may call scripts plain text, and browsers refuse such modules.
    mimetypes.add_type("text/javascript", ".js")
    app.include_router(router)
    app.add_exception_handler(404, _not_found)


@router.get("/")
async def start_page(request: Request) -> Response:
    return page(request, "start.html", offers=offers(words_for(request).language))


@router.get("/docs")
async def reference_page(request: Request) -> Response:
    api = request.app.openapi()
    return page(
        request, "reference.html", version=api["info"]["version"], calls=calls(api), shapes=shapes(api)
    )


@router.get("/games/{name}/new")
async def setup_page(request: Request, name: str, pack: str = "") -> Response:
    game, workshop = _offer(request, name), workshop_of(request)
    packs = [each for each in await workshop.all() if each["game"] == name]
    chosen = next((each for each in packs if each["id"] == pack), None)
    if chosen:
        form = await asyncio.to_thread(form_for, game, chosen, await workshop.whole(pack, game.box))
    elif pack:
        return page(request, "missing.html", status=404, missing="pack")
    else:
        form = builtin_form(game)
    return page(
        request,
        "setup.html",
        offer=game,
        form=form,
        packs=packs,
        pack=chosen,
        bots=bot_labels(game.language, request.app.state.hall.roster.guests(name)),
        first_opponent=FIRST_OPPONENT,
    )


@router.get("/games/{name}/rules")
async def rules_page(request: Request, name: str) -> Response:
    game = _offer(request, name)
    return page(request, "rules.html", offer=game, rules=game.scene.rules(game.language), pack=None)


@router.get("/tables/{table_id}/rules")
async def table_rules(request: Request, table_id: str) -> Response:
    """With the components of the table's own pack."""
    try:
        table, game = await _table(request, table_id)
    except NoSuchTable:
        return page(request, "missing.html", status=404, missing="table")
    rules = await asyncio.to_thread(game.scene.rules_for, table.game, game.language)
    return page(request, "rules.html", offer=game, rules=rules, pack=pack_in_play(table.game))


@router.get("/tables/{table_id}")
async def table_page(request: Request, table_id: str) -> Response:
    try:
        table, game = await _table(request, table_id)
    except NoSuchTable:
        return page(request, "missing.html", status=404, missing="table")
    except Refusal as refusal:
        return page(request, "missing.html", status=refusal.status, missing="readable", cause=str(refusal))
    art = await asyncio.to_thread(game.scene.art, table.game, game.language)
    shared_hints = table.hints and not plays_alone(table.seats)
    return page(
        request,
        "table.html",
        offer=game,
        table=table,
        art=art,
        shared_hints=shared_hints,
        pack=pack_in_play(table.game),
        builtin=is_builtin(table.game),
    )


@router.get("/tables/{table_id}/drawing")
async def table_drawing(
    request: Request,
    table_id: str,
    pick: str = "",
    picked_at: int | None = None,
    present: int | None = None,
    whole_log: bool = False,
    step: int = 0,
    hinted_at: int | None = None,
) -> Response:
    """A pick and hints belong to the version at which they were asked for, and lapse with it."""
    table, game = await _table(request, table_id)
    _, hints = words_for(request), None
    if hinted_at == table.version:
        names = seat_names(table.game, table.seats, _.language)
        hints = await request.app.state.hall.hinter.found(table, names, _.language)
    pick = pick if picked_at in (None, table.version) else ""
    token = _token(request)
    seats, host = seats_or_none(table, token), table.is_host(token)
    handed_over = bool(token) and seats == () and not host
    screen = Screen(seats or (), present, pick, whole_log, host, handed_over, step)
    return fragment(drawing(table, game.scene, screen, _, hints or ()))


@router.get("/tables/{table_id}/summary")
async def table_summary(request: Request, table_id: str) -> Response:
    """A browser may remember tables of another data folder, so a missing one is no error."""
    try:
        table, _ = await _table(request, table_id)
    except NoSuchTable:
        return Response(status_code=204, headers=HEADERS)
    return fragment(summary(table, _seats(request, table), words_for(request)))


@router.post("/tables/{table_id}/company")
async def table_company(request: Request, table_id: str, keys: Keys) -> Response:
    table, _ = await _table(request, table_id)
    host = table.is_host(keys.host_token)
    base = request.app.state.links.base(request)
    mine, guests = _seats(request, table), request.app.state.hall.roster.guests(table.game.name)
    html = sheet(table, mine, keys.tokens, base, words_for(request), host=host, guests=guests)
    return fragment({"html": html})


@router.get("/static/{path:path}")
async def page_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/games/{name}/static/{path:path}")
async def scene_file(request: Request, name: str, path: str) -> Response:
    return await static_file(request, _offer(request, name).scene.package, path)


@router.get("/favicon.ico")
async def favicon(request: Request) -> Response:
    return await static_file(request, PACKAGE, "favicon.svg")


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


def _token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _seats(request: Request, table: Table) -> tuple[int, ...]:
    """A token that this table does not know leaves its holder watching."""
    return seats_or_none(table, _token(request)) or ()
