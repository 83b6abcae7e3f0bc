"""The HTTP API of packs."""

from pathlib import PurePosixPath
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Path, Query, Request, Response

from spieltisch.core.errors import strip_controls
from spieltisch.core.i18n import LANGUAGES
from spieltisch.server.http.links import client_of
from spieltisch.server.http.parameters import Id, bearer_token
from spieltisch.server.http.schemas import Problem
from spieltisch.server.packs.schemas import NewPack, PackProblem, PackSeen, VersionSeen
from spieltisch.server.packs.service import PackService
from spieltisch.server.people.api import people_service

TOML = "application/toml"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LONGEST_FILE_NAME = 255
LARGEST_NUMBER = 2**31 - 1

PACK_BODY = {
    "requestBody": {
        "required": True,
        "description": "The file as it is: TOML, .xlsx or .ods, of up to 1 MB.",
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def pack_service(request: Request) -> PackService:
    service: PackService = request.app.state.packs
    return service


def as_file(content: str | bytes, file_name: str, media_type: str = TOML) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(file_name, safe='')}"
    charset = "; charset=utf-8" if isinstance(content, str) else ""
    return Response(content, headers={"Content-Disposition": disposition}, media_type=media_type + charset)


async def _file_name(
    name: Annotated[str, Query(max_length=LONGEST_FILE_NAME, description="The file's name.")] = "",
) -> str:
    """The uploaded file's name without any folder. It only labels the pack in messages and downloads."""
    return strip_controls(name.replace("\\", "/").rpartition("/")[2]).strip()


Token = Annotated[str | None, Depends(bearer_token("PackOwner", "The token of a pack, or `me`."))]
FileName = Annotated[str, Depends(_file_name)]
Version = Annotated[int | None, Query(ge=1, le=LARGEST_NUMBER, description="One of the pack's versions.")]
VersionInPath = Annotated[int, Path(ge=1, le=LARGEST_NUMBER)]

router = APIRouter(
    prefix="/api/packs",
    responses={
        "4XX": {"model": PackProblem, "description": "Refused. Nothing has changed."},
        503: {"model": Problem, "description": "The database cannot be used. Nothing has changed."},
    },
)


@router.post("", status_code=201, openapi_extra=PACK_BODY)
async def upload_pack(request: Request, name: FileName, token: Token) -> NewPack:
    """The body is the file, in any usual encoding. `token` replaces or deletes it, and is shown only here."""
    person_id = (await people_service(request).credential(request, token, make=True)).person_id
    seen, token = await pack_service(request).add(await request.body(), name, client_of(request), person_id)
    return NewPack(**seen, token=token)


@router.get("")
async def list_packs(request: Request) -> list[PackSeen]:
    """All uploaded packs, the most recently changed first."""
    return await pack_service(request).all()


@router.get("/{id}")
async def see_pack(request: Request, pack: Id) -> PackSeen:
    """`players` are the numbers of seats that it can play with."""
    return await pack_service(request).get(pack)


@router.get("/{id}/file", response_class=Response, responses={200: {"content": {TOML: {}}}})
async def download_pack(request: Request, pack: Id, version: Version = None) -> Response:
    """The uploaded text with its comments, in UTF-8."""
    service = pack_service(request)
    seen = await service.get(pack, version)
    return as_file(await service.text(pack, seen["version"]), seen["file_name"])


@router.get("/{id}/workbook", response_class=Response, responses={200: {"content": {XLSX: {}}}})
async def download_workbook(
    request: Request,
    pack: Id,
    version: Version = None,
    lang: Annotated[str, Query(description="With `de`: German headings and notation.")] = LANGUAGES[0],
) -> Response:
    """The whole pack as an .xlsx workbook, which can be filled in and uploaded."""
    service, language = pack_service(request), lang if lang in LANGUAGES else LANGUAGES[0]
    seen = await service.get(pack, version)
    whole = await service.whole_json(pack, seen["version"])
    workbook = await service.workbook(seen["game"], whole, language, client_of(request))
    return as_file(workbook, f"{PurePosixPath(seen['file_name']).stem}.xlsx", XLSX)


@router.get("/{id}/versions")
async def list_versions(request: Request, pack: Id) -> list[VersionSeen]:
    """The versions that are kept, the newest first."""
    return await pack_service(request).versions(pack)


@router.post("/{id}/versions/{version}/restore")
async def restore_version(request: Request, pack: Id, version: VersionInPath, token: Token) -> PackSeen:
    """For the uploader: store a copy of an earlier version as the next one."""
    return await pack_service(request).restore(
        pack, await people_service(request).credential(request, token), version
    )


@router.put("/{id}", openapi_extra=PACK_BODY)
async def replace_pack(
    request: Request, pack: Id, token: Token, name: FileName, version: Version = None
) -> PackSeen:
    """For the uploader: store another file for the same game as the next version. No table changes.

    With `version`, the one that the file started from, the answer is 409 if that is no longer the newest.
    """
    owner = await people_service(request).credential(request, token)
    return await pack_service(request).replace(
        pack, owner, await request.body(), name, client_of(request), version
    )


@router.delete("/{id}", status_code=204)
async def delete_pack(request: Request, pack: Id, token: Token) -> None:
    """For the uploader: delete the pack for good, with all its versions. Its tables play on."""
    await pack_service(request).delete(pack, await people_service(request).credential(request, token))
