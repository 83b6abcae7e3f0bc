"""The web application: the API, the live socket and the pages, on one hall of tables."""

from pathlib import Path

from fastapi import FastAPI

from spieltisch.core.build import VERSION
from spieltisch.server import api, live, pages
from spieltisch.server.hall import Hall
from spieltisch.server.problems import explain_problems
from spieltisch.server.store import Store
from spieltisch.server.timing import USUAL, Timing


def create_app(data: Path, timing: Timing = USUAL) -> FastAPI:
    """Claim the data folder, or raise `CannotStart`. The app runs once, and then frees the folder."""
    hall = Hall(Store(data), timing)
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title="Spieltisch", version=VERSION, docs_url=None, redoc_url=None, lifespan=lambda _: hall.opened()
    )
    app.state.hall = hall
    explain_problems(app)
    app.include_router(api.router)
    app.include_router(live.router)
    pages.mount(app)
    return app
