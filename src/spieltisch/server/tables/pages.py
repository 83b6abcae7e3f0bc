"""The pages that set up and show a table, and the fragments that their scripts fetch."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body, Header, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from pydantic import BaseModel, Field

from spieltisch.core.errors import Error
from spieltisch.core.handicap.even import even_points
from spieltisch.core.handicap.option import MOST_POINTS, offers_handicap
from spieltisch.core.schema import checked
from spieltisch.core.seat_names import bot_labels
from spieltisch.server.errors import MalformedRequest, Refusal
from spieltisch.server.http.error_handlers import encodable
from spieltisch.server.packs.api import pack_service
from spieltisch.server.packs.origins import has_usual_rules, is_builtin, pack_in_play
from spieltisch.server.pages.assets import FOR_GOOD
from spieltisch.server.pages.catalogue import FIRST_OPPONENT, CatalogueEntry, catalogue_entry
from spieltisch.server.pages.responses import (
    HEADERS,
    fragment,
    language_of,
    page,
    person_on_page,
    translator_for,
)
from spieltisch.server.pages.routes import requested_game
from spieltisch.server.tables import messages
from spieltisch.server.tables.access import keys_for, table_service
from spieltisch.server.tables.api import pack_for
from spieltisch.server.tables.creation import game_for, with_bots
from spieltisch.server.tables.errors import NoSuchTable
from spieltisch.server.tables.rendering.art import art_of
from spieltisch.server.tables.rendering.drawing import people_names, table_story
from spieltisch.server.tables.rendering.look_back import past_drawing
from spieltisch.server.tables.rendering.players import players_dialog, seats_or_none
from spieltisch.server.tables.rendering.rules import rules_text
from spieltisch.server.tables.rendering.setup import (
    builtin_form,
    duration_in_words,
    form_for,
    level_notes,
    turn_limits,
)
from spieltisch.server.tables.rendering.sight import sight_of
from spieltisch.server.tables.schemas import ScreenWanted, TableWanted
from spieltisch.server.tables.screens import PACKAGE, drawing_for
from spieltisch.server.tables.seats import plays_alone
from spieltisch.server.tables.table import Table
from spieltisch.server.tokens import Keys

MOST_LINKS = 32

router = APIRouter(include_in_schema=False)


class BrowserTokens(BaseModel):
    """The tokens that the host's browser has stored.

    They are sent in a body, so that no log or Referer shows them.
    """

    host_token: str | None = None
    tokens: Annotated[list[str], Field(max_length=MOST_LINKS)] = []


@router.get("/games/{name}/new")
async def setup_page(request: Request, name: str, pack: str = "") -> Response:
    game, service = requested_game(request, name), pack_service(request)
    packs = [each for each in await service.all() if each["game"] == name]
    chosen = next((each for each in packs if each["id"] == pack), None)
    if chosen:
        form = await asyncio.to_thread(form_for, game, chosen, await service.whole(pack, game.box))
    elif pack:
        return page(request, "missing.html", status=404, missing="pack")
    else:
        form = builtin_form(game)
    agents = request.app.state.roster.agent_names(name)
    return page(
        request,
        "setup.html",
        package=PACKAGE,
        entry=game,
        form=form,
        packs=packs,
        pack=chosen,
        bots=bot_labels(game.language, agents),
        # An agent that was trained on an older revision needs that one's moves and observations.
        revisions=range(game.box.revision, 0, -1) if agents else (),
        first_opponent=FIRST_OPPONENT,
        levels=level_notes(game),
        most_handicap=MOST_POINTS,
        turn_limits=turn_limits(game.language),
    )


@router.post("/games/{name}/check")
async def check_setup(request: Request, name: str, form: Annotated[dict[str, Any], Body()]) -> Response:
    """Why `POST /api/tables` would refuse this set-up, in the page's language. It creates nothing.

    If it would not, `even` has the points that an even handicap gives in this game.
    """
    language = requested_game(request, name).language
    try:
        wanted = checked(TableWanted, form, MalformedRequest, "The request")
        wanted = with_bots(wanted, request.app.state.roster)
        game = await asyncio.to_thread(game_for, wanted, await pack_for(request, wanted))
    except Error as refusal:
        return fragment({"objection": encodable(refusal.said_in(language))})
    return fragment(
        {
            "objection": None,
            "even": even_points(game.box, game.options) if offers_handicap(game.box) else None,
        }
    )


@router.get("/tables/{table_id}/rules")
async def table_rules(request: Request, table_id: str) -> Response:
    """The rules page for the table's own revision of the rules, with the components of its pack."""
    try:
        table, game = await _table(request, table_id)
    except NoSuchTable:
        return page(request, "missing.html", status=404, missing="table")
    rules = await asyncio.to_thread(game.scene.rules_for, table.game, game.language)
    return page(request, "rules.html", entry=game, rules=rules, pack=pack_in_play(table.game))


@router.get("/tables/{table_id}/rules-text")
async def table_rules_text(request: Request, table_id: str) -> Response:
    table, game = await _table(request, table_id)
    _ = translator_for(request, PACKAGE)
    return fragment({"html": await asyncio.to_thread(rules_text, game.scene, table.game, _)})


@router.get("/tables/{table_id}")
async def table_page(request: Request, table_id: str) -> Response:
    try:
        table, game = await _table(request, table_id)
    except NoSuchTable:
        # The browser takes a seat's token along, and that works at the rematch too.
        if rematch := await table_service(request).rematch_of(table_id):
            return RedirectResponse(f"/tables/{rematch}", 302, HEADERS)
        return page(request, "missing.html", status=404, missing="table")
    except Refusal as refusal:
        cause = refusal.said_in(language_of(request))
        return page(request, "missing.html", status=refusal.status, missing="readable", cause=cause)
    art = await asyncio.to_thread(art_of, game.scene, table.game, game.language)
    me = person_on_page(request)
    keys = await table_service(request).holdings.keys(me["id"], table.id, visit=True) if me else Keys()
    shared_hints = table.hints and not plays_alone(table.seats)
    return page(
        request,
        "table.html",
        package=PACKAGE,
        entry=game,
        table=table,
        art_digest=art.digest,
        shared_hints=shared_hints,
        turn_limit=(limit := table.options.turn_seconds) and duration_in_words(limit, game.language),
        seated=bool(table.seats_held(keys)),
        hosting=table.is_host(keys),
        names=people_names(table, game.language),
        pack=pack_in_play(table.game),
        builtin=is_builtin(table.game),
        usual_rules=has_usual_rules(table.game),
    )


@router.get("/art/{digest}")
async def table_art(request: Request, digest: str, spieltisch_table: Annotated[str, Header()]) -> Response:
    """The art of the table that the header names. Tables with the same art share its address.

    A page from before an upgrade gets 410.
    """
    table, game = await _table(request, spieltisch_table)
    art = await asyncio.to_thread(art_of, game.scene, table.game, game.language)
    if art.digest != digest:
        return Response(status_code=410)
    return PlainTextResponse(art.html, headers={"Cache-Control": f"private, {FOR_GOOD}"})


@router.get("/tables/{table_id}/drawing")
async def table_drawing(
    request: Request,
    table_id: str,
    pick: str = "",
    picked_at: int | None = None,
    present: int | None = None,
    covered: bool = False,
    whole_log: bool = False,
    step: int = 0,
    hinted_at: int | None = None,
    followed: int = 0,
) -> Response:
    """The parts of the page that change, for a page whose socket is down."""
    table, game = await _table(request, table_id)
    wanted = ScreenWanted(
        lang=game.language,
        pick=pick,
        picked_at=picked_at,
        present=present,
        covered=covered,
        whole_log=whole_log,
        step=step,
        hinted_at=hinted_at,
        followed=followed,
    )
    drawn = await drawing_for(table, await _keys(request, table), wanted, table_service(request).hint_service)
    drawn["html"] = "".join(drawn.pop("parts"))
    return fragment(drawn)


@router.get("/tables/{table_id}/past")
async def table_past(
    request: Request, table_id: str, since: str, line: str, present: int | None = None
) -> Response:
    """The position after the log's line with the key `line`, as one of the steps from the line `since` on.

    A line that the viewer's log does not have, such as one that was just undone, gets 204.
    """
    table, game = await _table(request, table_id)
    history, _ = await table.history(), translator_for(request, PACKAGE)
    seats = seats_or_none(table, await _keys(request, table)) or ()
    viewer = sight_of(table, game.scene, seats, present, covered=False).viewer
    story = table_story(table, game.scene, history.moves, _)
    past = past_drawing(history, story, game.scene, viewer, since, line)
    return fragment(past) if past else Response(status_code=204, headers=HEADERS)


@router.post("/tables/{table_id}/company")
async def table_players(request: Request, table_id: str, stored: BrowserTokens) -> Response:
    table, _ = await _table(request, table_id)
    host = table.is_host(await keys_for(request, table, stored.host_token))
    base = request.app.state.links.base(request)
    mine, agent_names = (
        table.seats_held(await _keys(request, table)),
        request.app.state.roster.agent_names(table.game.name),
    )
    html = players_dialog(
        table, mine, stored.tokens, base, translator_for(request, PACKAGE), host=host, agent_names=agent_names
    )
    return fragment({"html": html})


async def _table(request: Request, table_id: str) -> tuple[Table, CatalogueEntry]:
    table: Table = await table_service(request).get(table_id)
    game = catalogue_entry(table.game.name, language_of(request))
    if game is None:
        raise NoSuchTable(messages.NO_SCENE(game=table.game.box.title))
    return table, game


async def _keys(request: Request, table: Table) -> Keys:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return await keys_for(request, table, token.strip() if scheme.lower() == "bearer" else None)
