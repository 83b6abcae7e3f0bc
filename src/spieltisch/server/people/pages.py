"""The page on which a person keeps their name and devices, and which a personal link opens."""

from fastapi import APIRouter, Request, Response

from spieltisch.server.http.names import LONGEST_NAME
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.responses import fragment, page, translator_for
from spieltisch.server.pages.sharing import Link, is_loopback
from spieltisch.server.people.api import Me, people_service, personal_link

PACKAGE = "spieltisch.server.people"

router = APIRouter(include_in_schema=False)


@router.get("/me/static/{path:path}")
async def person_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/me")
async def person_page(request: Request) -> Response:
    people = people_service(request)
    person = await people.find(request)
    devices = (await people.seen(person))["devices"] if person else []
    return page(request, "me.html", package=PACKAGE, devices=devices, longest_name=LONGEST_NAME)


@router.post("/me/link")
async def personal_link_part(request: Request, me: Me) -> Response:
    link = await personal_link(request, me.id)
    values = {"link": Link(link["url"]), "until": link["until"], "loopback": is_loopback(link["url"])}
    return fragment({"html": translator_for(request, PACKAGE).render("link.html", **values)})
