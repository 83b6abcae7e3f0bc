"""Build the web application from its features: tables, records, packs and editors."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI

from spieltisch.core.build import VERSION
from spieltisch.server.db.connecting import open_database
from spieltisch.server.editors import pages as editors_pages
from spieltisch.server.editors.service import EditorService
from spieltisch.server.http.compression import CompressionMiddleware
from spieltisch.server.http.error_handlers import add_error_handlers
from spieltisch.server.http.links import LOOPBACK, Links
from spieltisch.server.http.middleware import GuardMiddleware
from spieltisch.server.http.punctuation import PunctuationMiddleware
from spieltisch.server.limits import DEFAULT_LIMITS, Limits
from spieltisch.server.monitoring import health
from spieltisch.server.packs import api as packs_api
from spieltisch.server.packs import pages as packs_pages
from spieltisch.server.packs.service import PackService
from spieltisch.server.pages import routes as site_pages
from spieltisch.server.pages.assets import AssetsMiddleware
from spieltisch.server.records import api as records_api
from spieltisch.server.records import pages as records_pages
from spieltisch.server.records.service import RecordService
from spieltisch.server.roster import DEFAULT_ROSTER, Roster
from spieltisch.server.tables import api as tables_api
from spieltisch.server.tables import live
from spieltisch.server.tables import pages as tables_pages
from spieltisch.server.tables.service import TableService
from spieltisch.server.timing import DEFAULT_TIMING, Timing


def create_app(
    data: Path,
    timing: Timing = DEFAULT_TIMING,
    limits: Limits = DEFAULT_LIMITS,
    links: Links = LOOPBACK,
    roster: Roster = DEFAULT_ROSTER,
    *,
    database_url: str | None = None,
) -> FastAPI:
    """Open the PostgreSQL database at `database_url`, or else lock the data folder. Raises `CannotStart`.

    The app can run once, and closes the database when it stops.
    """
    database = open_database(data, database_url)
    tables = TableService(database, timing, limits, roster)
    records = RecordService(database, limits, tables)
    packs = PackService(database, limits)
    editors = EditorService(limits)

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as stack:
            for part in (database, tables, records, packs, editors):
                await stack.enter_async_context(part.lifespan())
            yield

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Spieltisch", version=VERSION, docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.database = database
    app.state.limits = limits
    app.state.roster = roster
    app.state.tables = tables
    app.state.records = records
    app.state.editors = editors
    app.state.packs = packs
    app.state.links = links
    app.add_middleware(AssetsMiddleware)
    app.add_middleware(CompressionMiddleware)
    app.add_middleware(PunctuationMiddleware)
    app.add_middleware(GuardMiddleware, links=links, limits=limits, table_rate=tables.rate_limiter)
    add_error_handlers(app)

    app.include_router(health.router)
    app.include_router(tables_api.router)
    app.include_router(live.router)
    app.include_router(records_api.router)
    app.include_router(records_pages.router)
    app.include_router(editors_pages.router)
    app.include_router(packs_api.router)
    app.include_router(packs_pages.router)
    app.include_router(tables_pages.router)
    site_pages.mount(app)
    return app
