"""The HTTP API of the standings."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from spieltisch.core.errors import UnknownGame
from spieltisch.core.i18n import LANGUAGES
from spieltisch.core.registry import box_named
from spieltisch.server.errors import NotFound
from spieltisch.server.http.parameters import Id
from spieltisch.server.http.schemas import REFUSALS
from spieltisch.server.people.api import KnownMe, MaybeMe
from spieltisch.server.standings.history.service import HistoryService
from spieltisch.server.standings.schemas import HeadToHead, History, Standings
from spieltisch.server.standings.service import StandingsService
from spieltisch.server.standings.spans import Span, span_between
from spieltisch.server.standings.spreadsheet import as_csv

FirstDay = Annotated[str, Query(alias="from", description="The first day that counts, such as `2026-01-01`.")]
LastDay = Annotated[str, Query(alias="to", description="The last day that counts.")]
Page = Annotated[int, Query(ge=0, description="Counted from 0.")]


def standings_service(request: Request) -> StandingsService:
    service: StandingsService = request.app.state.standings
    return service


def history_service(request: Request) -> HistoryService:
    return HistoryService(request.app.state.database)


async def _game(game: Annotated[str, Path(description="A game's name.")]) -> str:
    try:
        return box_named(game).name
    except UnknownGame as unknown:
        raise NotFound(*unknown.args) from None


async def _span(first: FirstDay = "", last: LastDay = "") -> Span:
    return span_between(first, last)


GameName = Annotated[str, Depends(_game)]
Days = Annotated[Span, Depends(_span)]

router = APIRouter(prefix="/api/standings", responses=REFUSALS)


@router.get("/{game}")
async def see_standings(
    request: Request, game: GameName, span: Days, me: MaybeMe, page: Page = 0
) -> Standings:
    """Ratings, wins and mean scores. With `Bearer me`, it also says where you stand."""
    return await standings_service(request).standings(game, span, page, me.id if me else None)


@router.get("/{game}/csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def download_standings(
    request: Request,
    game: GameName,
    span: Days,
    lang: Annotated[str, Query(description="With `de`: German, semicolons and decimal commas.")] = LANGUAGES[
        0
    ],
) -> Response:
    """All rows of the standings, for a spreadsheet."""
    rows = await standings_service(request).all_rows(game, span)
    days = [f"{word}-{day}" for word, day in (("from", span.first), ("to", span.last)) if day]
    return Response(
        as_csv(rows, lang if lang in LANGUAGES else LANGUAGES[0]),
        headers={"Content-Disposition": f'attachment; filename="{"-".join([game, "standings", *days])}.csv"'},
        media_type="text/csv; charset=utf-8",
    )


@router.get("/{game}/people/{id}")
async def see_head_to_head(
    request: Request, game: GameName, span: Days, person: Id, page: Page = 0
) -> HeadToHead:
    """A person's record against each opponent, and against each level of the bots."""
    return await standings_service(request).head_to_head(game, span, page, person)


@router.get("/{game}/history")
async def see_history(request: Request, game: GameName, span: Days, me: MaybeMe, page: Page = 0) -> History:
    """The games that count, and those played on cardboard."""
    return await history_service(request).history(game, span, page, me.id if me else None)


@router.delete("/{game}/history/{id}", status_code=204)
async def remove_result(request: Request, game: GameName, me: KnownMe, entry_id: Id) -> None:
    """Remove a result that you have entered from a score pad."""
    await history_service(request).remove_cardboard(game, entry_id, me.id)
