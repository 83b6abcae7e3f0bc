"""The HTTP API for uploading records, reviewing games and playing on from their positions."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Query, Request, Response
from fastapi.responses import PlainTextResponse

from spieltisch.core.errors import quoted, strip_controls
from spieltisch.core.records import Record
from spieltisch.core.schema import checked
from spieltisch.core.seat_names import stored_placeholder
from spieltisch.server.errors import Forbidden, MalformedRequest
from spieltisch.server.http.links import client_of
from spieltisch.server.http.names import LONGEST_NAME
from spieltisch.server.http.parameters import Id, bearer_token
from spieltisch.server.http.schemas import REFUSALS, validated_as
from spieltisch.server.packs.api import pack_service
from spieltisch.server.people.api import MaybeMe, people_service
from spieltisch.server.records import messages
from spieltisch.server.records.repository import GameSource
from spieltisch.server.records.schemas import NewUpload, PlayOn, ReviewSeen, UploadListed
from spieltisch.server.records.service import RecordService
from spieltisch.server.tables.access import table_service
from spieltisch.server.tables.api import new_table_answer
from spieltisch.server.tables.schemas import NewTable, SeatWanted
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tokens import hashed, new_token

RECORD_BODY = {
    "requestBody": {
        "required": True,
        "description": "The file as it is, of up to 4 MB: a record, or a list of moves.",
        "content": {
            "application/json": {"schema": {"type": "object"}},
            "text/plain": {"schema": {"type": "string"}},
        },
    }
}


def record_service(request: Request) -> RecordService:
    records: RecordService = request.app.state.records
    return records


Token = Annotated[str | None, Depends(bearer_token("Uploader", "The token of an upload, or `me`."))]
SoFar = Annotated[bool, Query(description="Also take an unfinished upload, if its game has no secrets.")]
ListPack = Annotated[
    str | None, Query(description="The id of the pack with which a list of moves was played.")
]

router = APIRouter(prefix="/api", responses=REFUSALS)


@router.post("/records", status_code=201, openapi_extra=RECORD_BODY)
async def upload_record(request: Request, token: Token, pack: ListPack = None) -> NewUpload:
    """The body is the file, in any usual encoding. `token` deletes it again, and is shown only here."""
    person_id = (await people_service(request).credential(request, token, make=True)).person_id
    pack_json = await pack_service(request).whole_json(pack) if pack else None
    source, token, record = await record_service(request).upload(
        await request.body(), client_of(request), person_id, pack_json
    )
    url = request.app.state.links.base(request) + source.page
    return NewUpload(
        id=source.id, token=token, url=url, game=record.game, over=record.over, moves=record.moves
    )


@router.get("/me/records")
async def my_uploads(request: Request, me: MaybeMe) -> list[UploadListed]:
    """Your uploads, the latest first."""
    return await record_service(request).uploads_of(me.id) if me else []


@router.get("/records/{id}")
async def download_upload(request: Request, response: Response, upload: Id, token: Token) -> dict[str, Any]:
    """An unfinished game with secrets is given only to its uploader."""
    record = await _downloaded(request, GameSource("records", upload), token)
    response.headers.update(_attachment(record, upload, "json"))
    return await record_service(request).run_in_thread(record.as_json)


async def _downloaded(request: Request, source: GameSource, token: str | None) -> Record:
    records = record_service(request)
    replay = await records.replay(source)
    if replay.hides_secrets and not await records.is_uploader(
        source.id, await people_service(request).credential(request, token)
    ):
        raise Forbidden(messages.SECRET_RECORD())
    return replay.record


def _attachment(record: Record, game_id: str, ending: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{record.game}-{game_id[:8]}.{ending}"'}


@router.delete("/records/{id}", status_code=204)
async def delete_upload(request: Request, upload: Id, token: Token) -> None:
    """For the uploader: delete the record and its review for good."""
    await record_service(request).delete(upload, await people_service(request).credential(request, token))


def _add_routes(kind: Literal["tables", "records"]) -> None:
    """Add the routes that a finished table and an uploaded record have in common."""

    @router.get(f"/{kind}/{{id}}/move-list", response_class=PlainTextResponse)
    async def download_move_list(request: Request, game: Id, token: Token) -> Response:
        """The game as plain text. An unfinished game with secrets is given only to its uploader."""
        record = await _downloaded(request, GameSource(kind, game), token)
        text = await record_service(request).run_in_thread(record.as_move_list)
        return PlainTextResponse(text, headers=_attachment(record, game, "txt"))

    @router.post(f"/{kind}/{{id}}/review", status_code=202)
    async def start_review(request: Request, game: Id, so_far: SoFar = False) -> ReviewSeen:
        """Have a game reviewed in the background. Asking again repeats only a failed review."""
        await record_service(request).reviewable(GameSource(kind, game), so_far)
        return await record_service(request).reviews.start(GameSource(kind, game))

    @router.get(f"/{kind}/{{id}}/review")
    async def see_review(request: Request, game: Id, so_far: SoFar = False) -> ReviewSeen:
        """How far the review is and, once it is `done`, what it has found."""
        await record_service(request).reviewable(GameSource(kind, game), so_far)
        return await record_service(request).reviews.status(GameSource(kind, game))

    @router.post(f"/{kind}/{{id}}/play-on", status_code=201)
    async def play_on(
        request: Request,
        game: Id,
        wanted: Annotated[PlayOn, Body(), validated_as(PlayOn)],
        so_far: SoFar = False,
    ) -> NewTable:
        """Open a new table against bots, with hints, from a position of a game."""
        return await _play_on(request, GameSource(kind, game), wanted, so_far)


_add_routes("tables")
_add_routes("records")


async def _play_on(request: Request, source: GameSource, wanted: PlayOn, so_far: bool) -> NewTable:
    replay = await record_service(request).reviewable(source, so_far)
    tables = table_service(request)
    players, bot = replay.game.players, tables.roster.resolve(wanted.bot, replay.game.name)
    last = replay.length - replay.over
    if wanted.at > last:
        ending = "the game is over" if replay.over else "the record stops"
        raise MalformedRequest(
            f"`at` is {quoted(wanted.at)}, but {ending} after {replay.length} moves. Use 0 to {last}."
        )
    if wanted.seat >= players:
        raise MalformedRequest(f"There is no seat {quoted(wanted.seat)}. Use 0 to {players - 1}.")
    name = wanted.name
    if name is None:
        # A record's names are less strict than a table's.
        recorded = strip_controls(replay.record.seats[wanted.seat].name or "")
        name = recorded.strip()[:LONGEST_NAME] or stored_placeholder(wanted.seat)
    name = checked(SeatWanted, {"name": name}, MalformedRequest, "The request").name or ""
    if source.kind == "records":
        await pack_service(request).check_recorded_pack(replay.game, client_of(request))
    token, host_token = new_token(), new_token()
    seats = [Seat(bot=bot)] * players
    seats[wanted.seat] = Seat(name=name, token_hash=hashed(token))
    opening = replay.record.moves[: wanted.at]
    table = await tables.new_table(
        replay.game,
        seats,
        wanted.hold,
        hashed(host_token),
        opening=opening,
        hints=True,
        options=replace(wanted.table_options, origin="played-on"),
    )
    return new_table_answer(request, table, [(seat, seat.token_hash and token) for seat in seats], host_token)
