"""The web application: the API, the live socket and the pages, on one hall of tables."""

import contextlib
from collections.abc import AsyncIterator
from pathlib import Path

from fastapi import FastAPI

from spieltisch.core.build import VERSION
from spieltisch.server import api, live, pages
from spieltisch.server.answers import Health
from spieltisch.server.editors import routes as editors
from spieltisch.server.editors.desk import Desk
from spieltisch.server.gate import Gate
from spieltisch.server.hall import Hall
from spieltisch.server.limits import GENEROUS, Limits
from spieltisch.server.links import LOOPBACK, Links
from spieltisch.server.problems import explain_problems
from spieltisch.server.roster import ONLY_LEVELS, Roster
from spieltisch.server.store import Store
from spieltisch.server.study import api as study_api
from spieltisch.server.study import routes as study_pages
from spieltisch.server.study.room import Study
from spieltisch.server.timing import USUAL, Timing
from spieltisch.server.workshop import api as workshop_api
from spieltisch.server.workshop import routes as workshop_pages
from spieltisch.server.workshop.room import Workshop


def create_app(
    data: Path,
    timing: Timing = USUAL,
    limits: Limits = GENEROUS,
    links: Links = LOOPBACK,
    roster: Roster = ONLY_LEVELS,
) -> FastAPI:
    """Claim the data folder, or raise `CannotStart`. The app runs once, and then frees the folder."""
    store = Store(data)
    hall = Hall(store, timing, limits, roster)
    study = Study(hall)
    workshop = Workshop(hall)
    desk = Desk(limits)

    @contextlib.asynccontextmanager
    async def opened(app: FastAPI) -> AsyncIterator[None]:
        async with hall.opened(), study.opened(), workshop.opened(), desk.opened():
            yield

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Spieltisch", version=VERSION, docs_url=None, redoc_url=None, lifespan=opened)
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
        await store.has("")
        return {"status": "ok", "version": VERSION}

    app.include_router(api.router)
    app.include_router(live.router)
    app.include_router(study_api.router)
    app.include_router(study_pages.router)
    app.include_router(editors.router)
    app.include_router(workshop_api.router)
    app.include_router(workshop_pages.router)
    pages.mount(app)
    return app
