"""The pages of the standings, a person's head-to-head and the history. They are plain links and forms."""

import functools
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Annotated, Any
from urllib.parse import urlencode

from babel.dates import format_date
from babel.numbers import format_decimal
from fastapi import APIRouter, Depends, Query, Request, Response
from starlette.exceptions import HTTPException

from spieltisch.core.i18n import LOCALES
from spieltisch.core.seat_names import bot_labels
from spieltisch.server import clock
from spieltisch.server.errors import BadRequest, NotFound
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.catalogue import CatalogueEntry, catalogue
from spieltisch.server.pages.responses import language_of, page, person_on_page
from spieltisch.server.pages.routes import requested_game
from spieltisch.server.standings.api import FirstDay, LastDay, history_service, standings_service
from spieltisch.server.standings.schemas import LevelMark, Standing, Standings
from spieltisch.server.standings.service import ROWS_A_PAGE
from spieltisch.server.standings.spans import Span, span_between

PACKAGE = "spieltisch.server.standings"

router = APIRouter(prefix="/standings", include_in_schema=False)


@dataclass(frozen=True)
class Choice:
    """What a page's address asks for. If its dates are refused, the page says why and shows all time."""

    span: Span
    page: int
    problem: str = ""


async def _choice(
    request: Request,
    first: FirstDay = "",
    last: LastDay = "",
    number: Annotated[str, Query(alias="page")] = "",
) -> Choice:
    try:
        return Choice(span_between(first, last), int(number[:9]) if number.isdecimal() else 0)
    except BadRequest as refusal:
        return Choice(Span(), 0, refusal.said_in(language_of(request)))


Chosen = Annotated[Choice, Depends(_choice)]


@router.get("/static/{path:path}")
async def standings_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("")
async def latest_standings_page(request: Request, choice: Chosen) -> Response:
    """The standings of the game that was finished last."""
    names = [entry.box.name for entry in catalogue(language_of(request))]
    if not names:
        raise HTTPException(404)
    latest = await standings_service(request).latest_game()
    return await standings_page(request, latest if latest in names else names[0], choice)


@router.get("/{game}")
async def standings_page(request: Request, game: str, choice: Chosen) -> Response:
    entry, me = requested_game(request, game), person_on_page(request)
    found = await standings_service(request).standings(
        game, choice.span, choice.page, me["id"] if me else None
    )
    path = f"/standings/{game}"
    return _page(request, "standings.html", entry, choice, path=path, found=found, rows=_with_marks(found))


@router.get("/{game}/people/{person}")
async def head_to_head_page(request: Request, game: str, person: str, choice: Chosen) -> Response:
    entry = requested_game(request, game)
    try:
        found = await standings_service(request).head_to_head(game, choice.span, choice.page, person)
    except NotFound:
        raise HTTPException(404) from None
    path = f"/standings/{game}/people/{person}"
    return _page(request, "head_to_head.html", entry, choice, path=path, found=found)


@router.get("/{game}/history")
async def history_page(request: Request, game: str, choice: Chosen) -> Response:
    entry, me = requested_game(request, game), person_on_page(request)
    found = await history_service(request).history(game, choice.span, choice.page, me["id"] if me else None)

    def day(seconds: int) -> str:
        return format_date(date.fromtimestamp(seconds), "long", LOCALES[entry.language])

    path = f"/standings/{game}/history"
    return _page(request, "history.html", entry, choice, path=path, found=found, day=day)


def _page(request: Request, template: str, entry: CatalogueEntry, choice: Choice, **values: Any) -> Response:
    today = date.fromtimestamp(clock.now())
    return page(
        request,
        template,
        status=BadRequest.status if choice.problem else 200,
        package=PACKAGE,
        entry=entry,
        catalogue=catalogue(entry.language),
        choice=choice,
        query=functools.partial(_query, span=choice.span),
        all_time=Span(),
        this_year=Span(today.replace(month=1, day=1)),
        last_30_days=Span(today - timedelta(days=29)),
        bots=bot_labels(entry.language),
        decimal=functools.partial(format_decimal, format="0.0", locale=entry.language),
        **values,
    )


def _query(span: Span, **more: object) -> str:
    """The part of an address from its question mark on, or nothing."""
    values = {"from": span.first, "to": span.last, **more}
    text = urlencode({name: value for name, value in values.items() if value})
    return f"?{text}" if text else ""


def _with_marks(found: Standings) -> list[Standing | LevelMark]:
    """The page's rows, with the bots' levels between them. Each level is on one page only."""
    last_page = found["pages"] - 1
    marks = [mark for mark in found["marks"] if min(mark["above"] // ROWS_A_PAGE, last_page) == found["page"]]
    rows: list[Standing | LevelMark] = [*found["rows"], *marks]
    return sorted(rows, key=lambda row: -row["rating"])
