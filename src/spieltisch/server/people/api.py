"""The HTTP API of the person behind a request."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request, Response
from starlette.requests import HTTPConnection

from spieltisch.server.errors import Forbidden
from spieltisch.server.http.parameters import Id, bearer_token
from spieltisch.server.http.schemas import REFUSALS, validated_as
from spieltisch.server.people import cookie, messages
from spieltisch.server.people.schemas import (
    DeviceWanted,
    LinkGiven,
    LinkSeen,
    Person,
    PersonalLink,
    PersonChange,
    PersonSeen,
)
from spieltisch.server.people.service import PeopleService
from spieltisch.server.tokens import new_token

Token = Annotated[str | None, Depends(bearer_token("Person", "The word `me`, with the device's cookie."))]


def people_service(request: HTTPConnection) -> PeopleService:
    service: PeopleService = request.app.state.people
    return service


async def _require_me(token: Token) -> None:
    if token != cookie.ME:
        raise Forbidden(messages.NO_COOKIE())


async def _if_any(request: Request, token: Token) -> Person | None:
    return await people_service(request).find(request) if token == cookie.ME else None


async def _known(request: Request, token: Token) -> Person:
    await _require_me(token)
    if (person := await people_service(request).find(request)) is None:
        raise Forbidden(messages.NOBODY())
    return person


async def _made(request: Request, token: Token) -> Person:
    await _require_me(token)
    return await people_service(request).find_or_make(request)


MaybeMe = Annotated[Person | None, Depends(_if_any)]
KnownMe = Annotated[Person, Depends(_known)]
Me = Annotated[Person, Depends(_made)]
"""The request's person. A browser that is nobody yet becomes one."""

router = APIRouter(prefix="/api/me", responses=REFUSALS)


async def personal_link(request: Request, person_id: str) -> PersonalLink:
    key, until = await people_service(request).new_link(person_id)
    return {"key": key, "url": f"{request.app.state.links.base(request)}/me#{key}", "until": until}


@router.post("", dependencies=[Depends(_require_me)])
async def become_a_person(request: Request, response: Response) -> PersonSeen:
    """Sets the cookie if the request has none, and makes a person for it if there is none."""
    people, key = people_service(request), cookie.key_in(request) or new_token()
    cookie.set_key(request, response, key)
    return await people.seen(await people.find_or_make(request, key))


@router.get("")
async def see_me(request: Request, me: KnownMe) -> PersonSeen:
    """Your name, settings and devices."""
    return await people_service(request).seen(me)


@router.patch("")
async def change_me(
    request: Request, me: Me, change: Annotated[PersonChange, Body(), validated_as(PersonChange)]
) -> PersonSeen:
    """Tables keep the name under which you sat down."""
    people = people_service(request)
    await people.change(me, change.name, change.settings)
    return await people.seen(await people.find_or_make(request))


@router.post("/link")
async def new_personal_link(request: Request, me: Me) -> PersonalLink:
    """A link that adds devices for a week. It ends the one before."""
    return await personal_link(request, me.id)


@router.post("/link/check")
async def check_personal_link(
    request: Request, link: Annotated[LinkGiven, Body(), validated_as(LinkGiven)]
) -> LinkSeen:
    """Whose link this is. It changes nothing."""
    return await people_service(request).person_of_link(link.key)


@router.post("/devices", dependencies=[Depends(_require_me)])
async def add_device(
    request: Request, response: Response, wanted: Annotated[DeviceWanted, Body(), validated_as(DeviceWanted)]
) -> PersonSeen:
    """Become a device of the link's person. The answer sets a new cookie."""
    people = people_service(request)
    person, key = await people.add_device(request, wanted.key, wanted.bring)
    cookie.set_key(request, response, key)
    return await people.seen(person)


@router.delete("/devices/{id}", status_code=204)
async def remove_device(request: Request, me: KnownMe, device: Id) -> None:
    """That browser is nobody again, and your personal link ends."""
    await people_service(request).remove_device(me, device)
