"""Build the web application from its features: tables, records, packs and editors."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI

from spieltisch.core.build import VERSION
from spieltisch.server.db.database import Database
from spieltisch.server.editors import pages as editors_pages
from spieltisch.server.editors.service import EditorService
from spieltisch.server.http.compression import CompressionMiddleware
from spieltisch.server.http.error_handlers import add_error_handlers
from spieltisch.server.http.links import LOOPBACK, Links
from spieltisch.server.http.middleware import GuardMiddleware
from spieltisch.server.http.punctuation import PunctuationMiddleware
from spieltisch.server.http.schemas import Health
from spieltisch.server.limits import DEFAULT_LIMITS, Limits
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
) -> FastAPI:
    """Lock the data folder, or raise `CannotStart`.

    The app can run once, and unlocks the folder when it stops.
    """
    database = Database(data)
    tables = TableService(database, timing, limits, roster)
    records = RecordService(database, limits, tables)
    packs = PackService(database, limits)
    editors = EditorService(limits)

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        try:
            async with tables.lifespan(), records.lifespan(), packs.lifespan(), editors.lifespan():
                yield
        finally:
            await asyncio.to_thread(database.close)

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

    @app.get("/health")
    async def health() -> Health:
        """200 while the server runs and can read its database."""
        await database.check_readable()
        return {"status": "ok", "version": VERSION}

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
