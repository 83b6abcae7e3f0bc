"""A stored report as a page of the site, whose content security policy allows no inline style."""

import re

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from spieltisch.server.http.parameters import Id
from spieltisch.server.packs.api import VersionInPath
from spieltisch.server.packs.balance.api import balance_service
from spieltisch.server.pages.responses import HEADERS, language_of, translator_for

PACKAGE = "spieltisch.server.packs"
# Users' text cannot match these, since its angle brackets are escaped.
STYLE = re.compile(r"<style>(.*?)</style>", re.DOTALL)
OWN_POLICY = re.compile(r'<meta http-equiv="Content-Security-Policy"[^>]*>')

router = APIRouter(prefix="/workshop/packs/{id}/versions/{version}", include_in_schema=False)


@router.get("/balance")
async def report_page(request: Request, pack: Id, version: VersionInPath) -> Response:
    html = OWN_POLICY.sub("", await balance_service(request).html(pack, version, language_of(request)))
    links = '<link rel="stylesheet" href="balance.css"><link rel="icon" href="/static/favicon.svg">'
    ways = translator_for(request, PACKAGE).render("report_links.html", pack=pack, version=version)
    return HTMLResponse(STYLE.sub(links, html).replace("<main>", f"<main>{ways}", 1), headers=HEADERS)


@router.get("/balance.css")
async def report_style(request: Request, pack: Id, version: VersionInPath) -> Response:
    html = await balance_service(request).html(pack, version, language_of(request))
    return Response("".join(STYLE.findall(html)), headers=HEADERS, media_type="text/css")
