"""The pages that set up and show a table, and the fragments that their scripts fetch."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from spieltisch.core.seat_names import bot_labels, seat_names
from spieltisch.server.errors import NoSuchTable, Refusal
from spieltisch.server.packs.api import workshop_of
from spieltisch.server.packs.origins import has_usual_rules, is_builtin, pack_in_play
from spieltisch.server.pages.catalogue import FIRST_OPPONENT, Offer, offer
from spieltisch.server.pages.responses import HEADERS, fragment, language_of, page, words_for
from spieltisch.server.pages.routes import requested_game
from spieltisch.server.tables.rendering.drawing import Screen, drawing, summary
from spieltisch.server.tables.rendering.players import seats_or_none, sheet
from spieltisch.server.tables.rendering.setup import builtin_form, form_for
from spieltisch.server.tables.seats import plays_alone
from spieltisch.server.tables.table import Table

PACKAGE = "spieltisch.server.tables"
MOST_LINKS = 32

router = APIRouter(include_in_schema=False)


class Keys(BaseModel):
    """What a host's browser holds. It travels in a body, which no log or Referer repeats."""

    host_token: str | None = None
    tokens: Annotated[list[str], Field(max_length=MOST_LINKS)] = []


@router.get("/games/{name}/new")
async def setup_page(request: Request, name: str, pack: str = "") -> Response:
    game, workshop = requested_game(request, name), workshop_of(request)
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
        package=PACKAGE,
        offer=game,
        form=form,
        packs=packs,
        pack=chosen,
        bots=bot_labels(game.language, request.app.state.roster.guests(name)),
        first_opponent=FIRST_OPPONENT,
    )


@router.get("/tables/{table_id}/rules")
async def table_rules(request: Request, table_id: str) -> Response:
    """Under the table's own revision of the rules, and with the components of its pack."""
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
        package=PACKAGE,
        offer=game,
        table=table,
        art=art,
        shared_hints=shared_hints,
        pack=pack_in_play(table.game),
        builtin=is_builtin(table.game),
        usual_rules=has_usual_rules(table.game),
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
    _, hints = words_for(request, PACKAGE), None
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
    return fragment(summary(table, _seats(request, table), words_for(request, PACKAGE)))


@router.post("/tables/{table_id}/company")
async def table_company(request: Request, table_id: str, keys: Keys) -> Response:
    table, _ = await _table(request, table_id)
    host = table.is_host(keys.host_token)
    base = request.app.state.links.base(request)
    mine, guests = _seats(request, table), request.app.state.roster.guests(table.game.name)
    html = sheet(table, mine, keys.tokens, base, words_for(request, PACKAGE), host=host, guests=guests)
    return fragment({"html": html})


async def _table(request: Request, table_id: str) -> tuple[Table, Offer]:
    table: Table = await request.app.state.hall.table(table_id)
    game = offer(table.game.name, language_of(request))
    if game is None:
        raise NoSuchTable(f"{table.game.box.title} cannot be played in the browser. Use the API.")
    return table, game


def _token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _seats(request: Request, table: Table) -> tuple[int, ...]:
    """A token that this table does not know leaves its holder watching."""
    return seats_or_none(table, _token(request)) or ()
