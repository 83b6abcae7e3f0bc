"""The health checks."""

from fastapi import APIRouter, Request

from spieltisch.core.build import VERSION
from spieltisch.server.http.schemas import Health, Problem

router = APIRouter()


@router.get("/health/live")
async def alive() -> Health:
    """200 while the process answers. Only if this fails does a restart help."""
    return {"status": "ok", "version": VERSION}


@router.get("/health", responses={503: {"model": Problem, "description": "The database cannot be read."}})
async def health(request: Request) -> Health:
    """200 while the server is ready: it runs and can read its database."""
    await request.app.state.database.check_readable()
    return await alive()


@router.get("/health/ready", responses={503: {"model": Problem, "description": "As for `/health`."}})
async def ready(request: Request) -> Health:
    """The same as `/health`."""
    return await health(request)
