"""The HTTP API of invitations."""

import asyncio
from typing import Annotated, cast

from fastapi import APIRouter, Body, Request

from spieltisch.core.game import Game
from spieltisch.server.http.parameters import Id
from spieltisch.server.http.schemas import REFUSALS, validated_as
from spieltisch.server.invitations.schemas import (
    InvitationSeen,
    InvitationWanted,
    InvitedSeat,
    Joining,
    Starting,
    StoredInvitation,
)
from spieltisch.server.invitations.service import InvitationService, colours_at, draft_of, table_request
from spieltisch.server.people.api import KnownMe, MaybeMe, Me, people_service
from spieltisch.server.people.schemas import Person
from spieltisch.server.tables.access import table_service
from spieltisch.server.tables.api import SeatNumber, new_table_answer, pack_for
from spieltisch.server.tables.creation import game_for, with_bots
from spieltisch.server.tables.schemas import NewTable, TableWanted

SHOWN = ("game", "options", "pack", "turn_seconds", "hints", "match", "listed", "shuffle")

router = APIRouter(prefix="/api/invitations", responses=REFUSALS)


def invitation_service(request: Request) -> InvitationService:
    service: InvitationService = request.app.state.invitations
    return service


def invitation_seen(request: Request, invitation: StoredInvitation, me: Person | None) -> InvitationSeen:
    seats = [
        {
            "name": seat.name,
            "bot": seat.bot,
            "colour": colour,
            "you": me is not None and seat.person_id == me.id,
            "guest": seat.person_id not in (None, invitation.host_id),
        }
        for seat, colour in zip(invitation.seats, colours_at(invitation), strict=False)
    ]
    seen = {
        "id": invitation.id,
        "url": f"{request.app.state.links.base(request)}/join/{invitation.id}",
        "host": me is not None and me.id == invitation.host_id,
        "seats": seats,
    }
    return cast(InvitationSeen, seen | {key: invitation.request[key] for key in SHOWN})


async def _with_game(request: Request, wanted: TableWanted) -> tuple[TableWanted, Game]:
    wanted = await asyncio.to_thread(with_bots, wanted, table_service(request).roster)
    return wanted, await asyncio.to_thread(game_for, wanted, await pack_for(request, wanted))


@router.post("", status_code=201)
async def create_invitation(
    request: Request, me: Me, wanted: Annotated[InvitationWanted, Body(), validated_as(InvitationWanted)]
) -> InvitationSeen:
    """As a new table, but it waits until you start it. Whoever has its `url` can take an open seat."""
    invitation, full = await asyncio.to_thread(draft_of, wanted, me.id)
    full, _ = await _with_game(request, full)
    invitation.seats[:] = [
        seat._replace(bot=each.bot) for seat, each in zip(invitation.seats, full.seats, strict=True)
    ]
    await invitation_service(request).add(invitation)
    return invitation_seen(request, invitation, me)


@router.get("/{id}")
async def see_invitation(request: Request, me: MaybeMe, invitation: Id) -> InvitationSeen:
    """404 once it is cancelled or started. `/api/tables/{id}` then says which."""
    return invitation_seen(request, await invitation_service(request).get(invitation), me)


@router.post("/{id}/seats")
async def take_seat(
    request: Request, me: Me, invitation: Id, wanted: Annotated[Joining, Body(), validated_as(Joining)]
) -> InvitationSeen:
    """Take an open seat, or change the name and colour of yours. Your first name becomes your own."""
    joined = await invitation_service(request).join(invitation, me.id, wanted.name or me.name, wanted.colour)
    if not me.name:
        await people_service(request).change(me, wanted.name, {})
    return invitation_seen(request, joined, me)


@router.delete("/{id}/seats/{n}")
async def free_seat(request: Request, me: KnownMe, invitation: Id, number: SeatNumber) -> InvitationSeen:
    """Stand up. The host can also open a guest's seat again."""
    return invitation_seen(
        request, await invitation_service(request).free_seat(invitation, me.id, number), me
    )


@router.post("/{id}/start", status_code=201)
async def start_table(
    request: Request, me: KnownMe, invitation: Id, how: Annotated[Starting, Body(), validated_as(Starting)]
) -> NewTable:
    """For the host. Only seats with a private link get a token, since people hold the others."""
    invitations = invitation_service(request)
    stored = await invitations.hosted(invitation, me.id)
    wanted = table_request(stored, None if how.bot is None else InvitedSeat(bot=how.bot))
    wanted, game = await _with_game(request, wanted)
    return new_table_answer(request, *await invitations.start(stored, wanted, game))


@router.delete("/{id}", status_code=204)
async def cancel_invitation(request: Request, me: KnownMe, invitation: Id) -> None:
    """For the host."""
    invitations = invitation_service(request)
    await invitations.cancel(await invitations.hosted(invitation, me.id))
