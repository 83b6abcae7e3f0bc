"""The routes of the owner's page, its fragments and its static files. Only the fragments need the key."""

import math
from typing import Any, Literal

from fastapi import APIRouter, Request, Response

from spieltisch.core.seat_names import bot_labels
from spieltisch.server.http.names import LONGEST_NAME
from spieltisch.server.http.parameters import Id
from spieltisch.server.owner.api import Owner, Selected
from spieltisch.server.owner.password import PACKAGE
from spieltisch.server.owner.schemas import ROWS_A_PAGE, Selection, Status
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.catalogue import catalogue
from spieltisch.server.pages.responses import fragment, language_of, page, translator_for
from spieltisch.server.pages.sharing import Link, is_loopback
from spieltisch.server.people.api import personal_link

Kind = Literal["people", "tables", "results", "packs", "records"]

router = APIRouter(prefix="/owner", include_in_schema=False)


@router.get("/static/{path:path}")
async def owner_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("")
async def owner_page(request: Request) -> Response:
    return page(request, "owner.html", package=PACKAGE)


@router.get("/lists/{kind}")
async def owner_list(
    request: Request, owner: Owner, kind: Kind, selection: Selected, status: Status | None = None
) -> Response:
    """A page beyond the last, as after removing its only row, gives the last."""

    async def find(selection: Selection) -> Any:
        if kind == "tables":
            return await owner.tables(selection, status)
        lists = {
            "people": owner.people,
            "results": owner.results,
            "packs": owner.packs,
            "records": owner.records,
        }
        return await lists[kind](selection)

    found = await find(selection)
    pages = max(1, math.ceil(found["total"] / ROWS_A_PAGE))
    if selection.page >= pages:
        found = await find(selection := selection._replace(page=pages - 1))
    titles = {entry.box.name: entry.box.title for entry in catalogue(language_of(request))}
    html = translator_for(request, PACKAGE).render(
        "owner_list.html",
        kind=kind,
        page=selection.page,
        pages=pages,
        titles=titles,
        bots=bot_labels(language_of(request)),
        longest_name=LONGEST_NAME,
        **found,
    )
    return fragment({"html": html, "page": selection.page})


@router.post("/people/{id}/link")
async def link_to_share(request: Request, owner: Owner, person: Id) -> Response:
    url = (await personal_link(request, person))["url"]
    _ = translator_for(request, PACKAGE)
    return fragment({"html": _.render("owner_link.html", link=Link(url), loopback=is_loopback(url))})
