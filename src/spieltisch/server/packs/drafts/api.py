"""The HTTP API of a person's drafts."""

import json
from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from spieltisch.server.http.links import client_of
from spieltisch.server.http.schemas import REFUSALS
from spieltisch.server.packs.api import LARGEST_NUMBER, Version
from spieltisch.server.packs.drafts.schemas import DraftKept, DraftListed, DraftSeen, Precondition
from spieltisch.server.packs.drafts.service import DraftService
from spieltisch.server.people.api import KnownMe, MaybeMe, Me

HEX = "^[0-9a-f]{1,32}$"
DRAFT_BODY = {
    "requestBody": {
        "required": True,
        "description": "The whole pack, of up to 1 MB. It may have mistakes.",
        "content": {"application/json": {"schema": {"type": "object"}}},
    }
}


def draft_service(request: Request) -> DraftService:
    service: DraftService = request.app.state.drafts
    return service


async def _precondition(
    revision: Annotated[
        int, Query(ge=0, le=LARGEST_NUMBER, description="The latest that you know, or 0 for a new draft.")
    ] = 0,
    writer: Annotated[
        str | None, Query(pattern=HEX, description="Any name for this device. It may follow its own change.")
    ] = None,
) -> Precondition:
    return Precondition(revision, writer)


DraftId = Annotated[str, Path(alias="id", pattern=HEX)]
Known = Annotated[Precondition, Depends(_precondition)]

router = APIRouter(prefix="/api/packs/drafts", responses=REFUSALS)


@router.get("")
async def list_drafts(request: Request, person: MaybeMe) -> list[DraftListed]:
    """Your drafts, the most recently changed first."""
    return await draft_service(request).all(person.id) if person else []


@router.get("/{id}", response_model=DraftSeen)
async def see_draft(request: Request, draft: DraftId, person: KnownMe) -> Response:
    """`content` is the pack as it was sent."""
    # In ASCII, since a draft may hold half a surrogate pair.
    return Response(
        json.dumps(await draft_service(request).get(person.id, draft)), media_type="application/json"
    )


@router.put("/{id}", openapi_extra=DRAFT_BODY)
async def keep_draft(
    request: Request,
    draft: DraftId,
    person: Me,
    known: Known,
    game: str,
    pack: Annotated[str | None, Query(pattern=HEX)] = None,
    version: Version = None,
) -> DraftKept:
    """Keep a draft under an id of your choice. 409 if another device has changed or deleted it."""
    kept = await draft_service(request).keep(
        person.id,
        draft,
        known,
        await request.body(),
        client_of(request),
        game=game,
        pack=pack,
        version=version,
    )
    return DraftKept(**kept, person=person.id)


@router.delete("/{id}", status_code=204)
async def delete_draft(request: Request, draft: DraftId, person: KnownMe, known: Known) -> None:
    """409 if another device has changed it."""
    await draft_service(request).delete(person.id, draft, known)
