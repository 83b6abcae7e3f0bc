"""The HTTP API for the club's password, and for the owner."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Path, Query, Request, Response

from spieltisch.server.http.parameters import Id, bearer_token
from spieltisch.server.http.schemas import REFUSALS, validated_as
from spieltisch.server.owner.password import LOGIN
from spieltisch.server.owner.schemas import (
    HostWanted,
    Login,
    NameWanted,
    PacksFound,
    PeopleFound,
    RecordsFound,
    ResultsFound,
    Selection,
    Status,
    TablesFound,
)
from spieltisch.server.owner.service import OwnerService
from spieltisch.server.people.api import personal_link
from spieltisch.server.people.schemas import PersonalLink

Key = Annotated[str | None, Depends(bearer_token("Owner", "The part of the owner's link after the #."))]


async def _checked_service(request: Request, key: Key) -> OwnerService:
    service: OwnerService = request.app.state.owner
    await service.check_key(key)
    return service


async def _selection(
    search: Annotated[str, Query(max_length=200, description="A part of a name, an id, or a link.")] = "",
    page: Annotated[int, Query(ge=0, le=100_000, description="Each has 25 rows.")] = 0,
) -> Selection:
    return Selection(search, page)


Owner = Annotated[OwnerService, Depends(_checked_service)]
"""The service, for a request with the owner's key. Any other request is refused."""
Selected = Annotated[Selection, Depends(_selection)]

router = APIRouter(responses=REFUSALS)


@router.post(LOGIN, status_code=204)
async def log_in(
    request: Request, response: Response, login: Annotated[Login, Body(), validated_as(Login)]
) -> None:
    """Sets the cookie that a server with a password asks for. A server without one takes any."""
    if password := request.app.state.password:
        await password.log_in(request, response, login.password)


@router.get(LOGIN, status_code=204)
async def check_login() -> None:
    """204 if this request is let in, and 401 if it needs the password."""


@router.get("/api/owner/people")
async def list_all_people(owner: Owner, selection: Selected) -> PeopleFound:
    """The latest seen come first."""
    return await owner.people(selection)


@router.patch("/api/owner/people/{id}", status_code=204)
async def rename_person(
    owner: Owner, person: Id, wanted: Annotated[NameWanted, Body(), validated_as(NameWanted)]
) -> None:
    """Also at invitations, and at tables where their seat has the old name."""
    await owner.rename_person(person, wanted.name)


@router.post("/api/owner/people/{id}/link")
async def give_personal_link(request: Request, owner: Owner, person: Id) -> PersonalLink:
    """A new personal link for someone who has lost their devices. It ends the one before."""
    return await personal_link(request, person)


@router.delete("/api/owner/people/{id}", status_code=204)
async def remove_person(owner: Owner, person: Id) -> None:
    """As if they had deleted themselves."""
    await owner.remove_person(person)


@router.get("/api/owner/tables")
async def list_all_tables(owner: Owner, selection: Selected, status: Status | None = None) -> TablesFound:
    """With the invitations. The latest changed come first."""
    return await owner.tables(selection, status)


@router.post("/api/owner/tables/{id}/host", status_code=204)
async def add_host(
    owner: Owner, table: Id, wanted: Annotated[HostWanted, Body(), validated_as(HostWanted)]
) -> None:
    """Make a person a host of a table that has begun. An earlier host stays one."""
    await owner.add_host(table, wanted.person)


@router.delete("/api/owner/tables/{id}", status_code=204)
async def remove_table(owner: Owner, table: Id) -> None:
    """Also an invitation, or a table that cannot be opened."""
    await owner.remove_table(table)


@router.get("/api/owner/packs")
async def list_all_packs(owner: Owner, selection: Selected) -> PacksFound:
    """The latest changed come first."""
    return await owner.packs(selection)


@router.delete("/api/owner/packs/{id}", status_code=204)
async def remove_pack(owner: Owner, pack: Id) -> None:
    """Tables that have begun keep their own copy."""
    await owner.remove_pack(pack)


@router.get("/api/owner/records")
async def list_all_records(owner: Owner, selection: Selected) -> RecordsFound:
    """The uploaded records, the latest first."""
    return await owner.records(selection)


@router.delete("/api/owner/records/{id}", status_code=204)
async def remove_record(owner: Owner, record: Id) -> None:
    """With its review."""
    await owner.remove_record(record)


@router.get("/api/owner/results")
async def list_all_results(owner: Owner, selection: Selected) -> ResultsFound:
    """The games that count in the standings, and those played on cardboard. The latest come first."""
    return await owner.results(selection)


@router.delete("/api/owner/results/{id}", status_code=204)
async def remove_any_result(owner: Owner, result: Annotated[str, Path(alias="id")]) -> None:
    """Later ratings are worked out again without it. Its table stays."""
    await owner.remove_result(result)
