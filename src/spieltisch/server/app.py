"""The web application: the API, the live socket and the pages, on one hall of tables."""

from pathlib import Path

from fastapi import FastAPI

from spieltisch.core.build import VERSION
from spieltisch.server import api, live, pages
from spieltisch.server.answers import Health
from spieltisch.server.gate import Gate
from spieltisch.server.hall import Hall
from spieltisch.server.limits import GENEROUS, Limits
from spieltisch.server.links import LOOPBACK, Links
from spieltisch.server.problems import explain_problems
from spieltisch.server.store import Store
from spieltisch.server.timing import USUAL, Timing


def create_app(
    data: Path, timing: Timing = USUAL, limits: Limits = GENEROUS, links: Links = LOOPBACK
) -> FastAPI:
    """Claim the data folder, or raise `CannotStart`. The app runs once, and then frees the folder."""
    store = Store(data)
    hall = Hall(store, timing, limits)
    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(
        title="Spieltisch", version=VERSION, docs_url=None, redoc_url=None, lifespan=lambda _: hall.opened()
    )
    app.state.hall = hall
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
    pages.mount(app)
    return app
