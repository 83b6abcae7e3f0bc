"""The HTTP API with which a device switches its turn notices on and off."""

from typing import Annotated

from fastapi import APIRouter, Body, Request

from spieltisch.server.http.schemas import REFUSALS, validated_as
from spieltisch.server.pages.responses import language_of
from spieltisch.server.people.api import KnownMe, MaybeMe, Me
from spieltisch.server.turn_notices.schemas import PushSeen, PushWanted, TrialSeen
from spieltisch.server.turn_notices.service import TurnNoticeService

router = APIRouter(prefix="/api/me/push", responses=REFUSALS)


def _service(request: Request) -> TurnNoticeService:
    service: TurnNoticeService = request.app.state.turn_notices
    return service


@router.get("")
async def see_push(request: Request, me: MaybeMe) -> PushSeen:
    """The server's public key for Web Push, and the endpoint at which this device gets notices, if any."""
    return await _service(request).seen(me)


@router.put("", status_code=204)
async def switch_push_on(
    request: Request, me: Me, wanted: Annotated[PushWanted, Body(), validated_as(PushWanted)]
) -> None:
    """Send this device's turn notices to a subscription, in place of any earlier one."""
    await _service(request).subscribe(me, wanted, language_of(request), request.app.state.links.base(request))


@router.delete("", status_code=204)
async def switch_push_off(request: Request, me: KnownMe) -> None:
    """This device gets no more notices."""
    await _service(request).unsubscribe(me)


@router.post("/test")
async def send_test_notice(request: Request, me: KnownMe) -> TrialSeen:
    """Send a notice to this device. With `gone`, its push service has ended the subscription."""
    return {"outcome": await _service(request).send_trial(me)}
