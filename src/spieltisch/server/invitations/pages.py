"""The page at which guests gather until the host starts."""

import contextlib

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from spieltisch.core.seat_names import bot_labels, is_placeholder, page_names
from spieltisch.server.errors import NotFound, Refusal
from spieltisch.server.http.names import LONGEST_NAME
from spieltisch.server.invitations.api import invitation_seen, invitation_service
from spieltisch.server.packs.api import pack_service
from spieltisch.server.packs.errors import NoSuchPack
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.responses import HEADERS, fragment, page, translator_for
from spieltisch.server.pages.routes import requested_game
from spieltisch.server.pages.sharing import Link, is_loopback
from spieltisch.server.people.api import MaybeMe
from spieltisch.server.tables.access import table_service
from spieltisch.server.tables.errors import NoSuchTable
from spieltisch.server.tables.rendering.setup import duration_in_words
from spieltisch.server.tables.seats import COLOURS
from spieltisch.server.tables.turns import STAND_IN

PACKAGE = "spieltisch.server.invitations"

router = APIRouter(include_in_schema=False)


@router.get("/join/static/{path:path}")
async def invitation_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/join/{invitation_id}")
async def invitation_page(request: Request, invitation_id: str) -> Response:
    try:
        invitation = await invitation_service(request).get(invitation_id)
    except NotFound:
        if not invitation_id.isalnum():
            return page(request, "missing.html", status=404, missing="table")
        if not await _has_started(request, invitation_id):
            return page(request, "cancelled.html", status=404, package=PACKAGE)
        return RedirectResponse(f"/tables/{invitation_id}", 302, HEADERS)
    seen, pack = invitation_seen(request, invitation, None), None
    game = requested_game(request, seen["game"])
    with contextlib.suppress(NoSuchPack):
        pack = await pack_service(request).get(seen["pack"]) if seen["pack"] else None
    return page(
        request,
        "invitation.html",
        package=PACKAGE,
        entry=game,
        invitation=seen,
        pack=pack,
        real=invitation.request.get("chance") == "entered",
        turn_limit=seen["turn_seconds"] and duration_in_words(seen["turn_seconds"], game.language),
        link=Link(seen["url"]),
        loopback=is_loopback(seen["url"]),
        colours=COLOURS,
        longest_name=LONGEST_NAME,
        bots=bot_labels(game.language, request.app.state.roster.agent_names(seen["game"])),
        usual_bot=STAND_IN,
    )


@router.get("/join/{invitation_id}/seats")
async def invited_seats(request: Request, me: MaybeMe, invitation_id: str) -> Response:
    """The seats as HTML, beside the API's answer. 204 once the table has started or is cancelled."""
    try:
        invitation = await invitation_service(request).get(invitation_id)
    except NotFound:
        return Response(status_code=204, headers=HEADERS)
    seen, _ = invitation_seen(request, invitation, me), translator_for(request, PACKAGE)
    html = _.render("seats.html", invitation=seen, names=page_names(invitation.seats, _.language))
    taken = [seat.colour for seat in invitation.seats if seat.colour and not (me and seat.person_id == me.id)]
    own = next((seat["name"] for seat in seen["seats"] if seat["you"]), None)
    name = None if own is None or is_placeholder(own) else own
    return fragment({**seen, "html": html, "taken": taken, "name": name})


async def _has_started(request: Request, invitation_id: str) -> bool:
    """A table takes its invitation's id. If it cannot be opened, its own page says why."""
    tables = table_service(request)
    try:
        await tables.get(invitation_id)
    except NoSuchTable:
        return await tables.rematch_of(invitation_id) is not None
    except Refusal:
        return True
    return True
