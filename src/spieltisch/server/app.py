"""The web application: the API, the live socket and the pages, on one hall of tables."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI

from spieltisch.core.build import VERSION
from spieltisch.server.db.database import Database
from spieltisch.server.editors import pages as editors
from spieltisch.server.editors.service import Desk
from spieltisch.server.http.error_handlers import explain_problems
from spieltisch.server.http.links import LOOPBACK, Links
from spieltisch.server.http.middleware import Gate
from spieltisch.server.http.schemas import Health
from spieltisch.server.limits import GENEROUS, Limits
from spieltisch.server.packs import api as workshop_api
from spieltisch.server.packs import pages as workshop_pages
from spieltisch.server.packs.service import Workshop
from spieltisch.server.pages import routes as site_pages
from spieltisch.server.records import api as study_api
from spieltisch.server.records import pages as study_pages
from spieltisch.server.records.service import Study
from spieltisch.server.roster import ONLY_LEVELS, Roster
from spieltisch.server.tables import api, live
from spieltisch.server.tables import pages as table_pages
from spieltisch.server.tables.service import Hall
from spieltisch.server.timing import USUAL, Timing


def create_app(
    data: Path,
    timing: Timing = USUAL,
    limits: Limits = GENEROUS,
    links: Links = LOOPBACK,
    roster: Roster = ONLY_LEVELS,
) -> FastAPI:
    """Claim the data folder, or raise `CannotStart`. The app runs once, and then frees the folder."""
    database = Database(data)
    hall = Hall(database, timing, limits, roster)
    study = Study(database, limits, hall)
    workshop = Workshop(database, limits)
    desk = Desk(limits)

    @contextlib.asynccontextmanager
    async def opened(app: FastAPI) -> AsyncIterator[None]:
        try:
            async with hall.opened(), study.opened(), workshop.opened(), desk.opened():
                yield
        finally:
            await asyncio.to_thread(database.close)

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Spieltisch", version=VERSION, docs_url=None, redoc_url=None, lifespan=opened)
    app.state.database = database
    app.state.limits = limits
    app.state.roster = roster
    app.state.hall = hall
    app.state.study = study
    app.state.desk = desk
    app.state.workshop = workshop
    app.state.links = links
    app.add_middleware(Gate, links=links, limits=limits)
    explain_problems(app)

    @app.get("/health")
    async def health() -> Health:
        """200 while the server runs and can read its database."""
        await database.check_readable()
        return {"status": "ok", "version": VERSION}

    app.include_router(api.router)
    app.include_router(live.router)
    app.include_router(study_api.router)
    app.include_router(study_pages.router)
    app.include_router(editors.router)
    app.include_router(workshop_api.router)
    app.include_router(workshop_pages.router)
    app.include_router(table_pages.router)
    site_pages.mount(app)
    return app
