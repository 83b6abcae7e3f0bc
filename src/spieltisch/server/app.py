"""Build the web application from its features."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI

from spieltisch.core.build import VERSION
from spieltisch.server.club import DEFAULT_CLUB, Club
from spieltisch.server.db.connecting import open_database
from spieltisch.server.db.news import News
from spieltisch.server.editors import pages as editors_pages
from spieltisch.server.editors.service import EditorService
from spieltisch.server.http.compression import CompressionMiddleware
from spieltisch.server.http.error_handlers import add_error_handlers
from spieltisch.server.http.links import LOOPBACK, Links
from spieltisch.server.http.middleware import GuardMiddleware
from spieltisch.server.http.punctuation import PunctuationMiddleware
from spieltisch.server.invitations import api as invitations_api
from spieltisch.server.invitations import pages as invitations_pages
from spieltisch.server.invitations.service import InvitationService
from spieltisch.server.limits import DEFAULT_LIMITS, Limits
from spieltisch.server.lobby import api as lobby_api
from spieltisch.server.lobby import pages as lobby_pages
from spieltisch.server.lobby.service import LobbyService
from spieltisch.server.lookup import pages as lookup_pages
from spieltisch.server.monitoring import health
from spieltisch.server.owner import api as owner_api
from spieltisch.server.owner import pages as owner_pages
from spieltisch.server.owner.password import require_password
from spieltisch.server.owner.service import OwnerService
from spieltisch.server.packs import api as packs_api
from spieltisch.server.packs import pages as packs_pages
from spieltisch.server.packs.balance import api as balance_api
from spieltisch.server.packs.balance import pages as balance_pages
from spieltisch.server.packs.balance.service import BalanceService
from spieltisch.server.packs.drafts import api as drafts_api
from spieltisch.server.packs.drafts.service import DraftService
from spieltisch.server.packs.service import PackService
from spieltisch.server.pages import routes as site_pages
from spieltisch.server.pages.assets import AssetsMiddleware
from spieltisch.server.people import api as people_api
from spieltisch.server.people import pages as people_pages
from spieltisch.server.people.middleware import PersonMiddleware
from spieltisch.server.people.service import PeopleService
from spieltisch.server.records import api as records_api
from spieltisch.server.records import pages as records_pages
from spieltisch.server.records.service import RecordService
from spieltisch.server.roster import DEFAULT_ROSTER, Roster
from spieltisch.server.score_pad import api as score_pad_api
from spieltisch.server.score_pad import pages as score_pad_pages
from spieltisch.server.standings import api as standings_api
from spieltisch.server.standings import pages as standings_pages
from spieltisch.server.standings.service import StandingsService
from spieltisch.server.tables import api as tables_api
from spieltisch.server.tables import live
from spieltisch.server.tables import pages as tables_pages
from spieltisch.server.tables.service import TableService
from spieltisch.server.timing import DEFAULT_TIMING, Timing
from spieltisch.server.turn_notices import api as turn_notices_api
from spieltisch.server.turn_notices import pages as turn_notices_pages
from spieltisch.server.turn_notices.service import TurnNoticeService
from spieltisch.server.turn_notices.settings import check_settings

ROUTERS = (
    health.router,
    tables_api.router,
    live.router,
    records_api.router,
    records_pages.router,
    editors_pages.router,
    # Before the packs, which would take `drafts` for an id.
    drafts_api.router,
    packs_api.router,
    balance_api.router,
    balance_pages.router,
    packs_pages.router,
    tables_pages.router,
    people_api.router,
    people_pages.router,
    lobby_api.router,
    lobby_pages.router,
    invitations_api.router,
    invitations_pages.router,
    standings_api.router,
    standings_pages.router,
    turn_notices_api.router,
    turn_notices_pages.router,
    owner_api.router,
    owner_pages.router,
    score_pad_api.router,
    score_pad_pages.router,
    lookup_pages.router,
    site_pages.router,
)


def create_app(
    data: Path,
    timing: Timing = DEFAULT_TIMING,
    limits: Limits = DEFAULT_LIMITS,
    links: Links = LOOPBACK,
    roster: Roster = DEFAULT_ROSTER,
    *,
    database_url: str | None = None,
    club: Club = DEFAULT_CLUB,
) -> FastAPI:
    """Open the PostgreSQL database at `database_url`, or else lock the data folder. Raises `CannotStart`.

    The app can run once, and closes the database when it stops.
    """
    check_settings(club)
    database = open_database(data, database_url)
    news = News(database)
    people = PeopleService(database, limits, news)
    tables = TableService(database, timing, limits, roster, news)
    records = RecordService(database, limits, tables)
    packs = PackService(database, limits)
    balance = BalanceService(database, limits, packs)
    editors = EditorService(limits)
    lobby = LobbyService(database, tables)
    turn_notices = TurnNoticeService(database, tables, links, club)

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:
            for part in (database, tables, records, packs, balance, editors, turn_notices):
                await stack.enter_async_context(part.lifespan())
            yield

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Spieltisch", version=VERSION, docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.database = database
    app.state.limits = limits
    app.state.roster = roster
    app.state.news = news
    app.state.people = people
    app.state.tables = tables
    app.state.records = records
    app.state.editors = editors
    app.state.packs = packs
    app.state.drafts = DraftService(database, limits)
    app.state.balance = balance
    app.state.lobby = lobby
    app.state.invitations = InvitationService(database, limits, tables)
    app.state.standings = StandingsService(database, tables)
    app.state.turn_notices = turn_notices
    app.state.owner = OwnerService(database, tables, lobby)
    app.state.links = links
    app.add_middleware(PersonMiddleware, people=people)
    require_password(app, database, club, limits)
    app.add_middleware(AssetsMiddleware)
    app.add_middleware(CompressionMiddleware)
    app.add_middleware(PunctuationMiddleware)
    app.add_middleware(GuardMiddleware, links=links, limits=limits, table_rate=tables.rate_limiter)
    add_error_handlers(app)

    # `include_router` would build every route's models a second time, which delays the first request.
    app.router.routes += [route for router in ROUTERS for route in router.routes]
    site_pages.configure(app)
    return app
