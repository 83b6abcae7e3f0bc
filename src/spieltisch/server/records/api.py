"""The HTTP API for uploading records, reviewing games and playing on from their positions."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, Request, Response

from spieltisch.core.errors import quoted, strip_controls
from spieltisch.core.schema import checked
from spieltisch.core.seat_names import stored_placeholder
from spieltisch.server.errors import Forbidden, MalformedRequest
from spieltisch.server.http.links import client_of
from spieltisch.server.http.parameters import Id, bearer_token
from spieltisch.server.http.schemas import Problem, validated_as
from spieltisch.server.packs.api import pack_service
from spieltisch.server.records import messages
from spieltisch.server.records.repository import GameSource
from spieltisch.server.records.schemas import NewUpload, PlayOn, ReviewSeen
from spieltisch.server.records.service import RecordService
from spieltisch.server.tables.api import table_service
from spieltisch.server.tables.schemas import LONGEST_NAME, Invitation, NewTable, SeatWanted
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tokens import hashed, new_token

RECORD_BODY = {
    "requestBody": {
        "required": True,
        "description": "The file as it is, of up to 4 MB.",
        "content": {"application/json": {"schema": {"type": "object"}}},
    }
}


def record_service(request: Request) -> RecordService:
    records: RecordService = request.app.state.records
    return records


Token = Annotated[str | None, Depends(bearer_token("Uploader", "The token of an upload."))]

router = APIRouter(
    prefix="/api",
    responses={
        "4XX": {"model": Problem, "description": "Refused. Nothing has changed."},
        503: {"model": Problem, "description": "The database cannot be used. Nothing has changed."},
    },
)


@router.post("/records", status_code=201, openapi_extra=RECORD_BODY)
async def upload_record(request: Request) -> NewUpload:
    """The body is the file, in any usual encoding. `token` deletes it again, and is shown only here."""
    source, token, record = await record_service(request).upload(await request.body(), client_of(request))
    url = request.app.state.links.base(request) + source.page
    return NewUpload(
        id=source.id, token=token, url=url, game=record.game, over=record.over, moves=record.moves
    )


@router.get("/records/{id}")
async def download_upload(request: Request, response: Response, upload: Id, token: Token) -> dict[str, Any]:
    """An unfinished game with secrets is given only to its uploader."""
    records = record_service(request)
    replay = await records.replay(GameSource("records", upload))
    if replay.game.box.secrets and not replay.over and not await records.is_uploader(upload, token):
        raise Forbidden(messages.SECRET_RECORD())
    response.headers["Content-Disposition"] = f'attachment; filename="{replay.game.name}-{upload[:8]}.json"'
    return await records.run_in_thread(replay.record.as_json)


@router.delete("/records/{id}", status_code=204)
async def delete_upload(request: Request, upload: Id, token: Token) -> None:
    """For the uploader: delete the record and its review for good."""
    await record_service(request).delete(upload, token)


def _add_routes(kind: Literal["tables", "records"]) -> None:
    """Add the routes that a finished table and an uploaded record have in common."""

    @router.post(f"/{kind}/{{id}}/review", status_code=202)
    async def start_review(request: Request, game: Id) -> ReviewSeen:
        """Have a finished game reviewed in the background. Asking again repeats only a failed review."""
        await record_service(request).finished(GameSource(kind, game))
        return await record_service(request).reviews.start(GameSource(kind, game))

    @router.get(f"/{kind}/{{id}}/review")
    async def see_review(request: Request, game: Id) -> ReviewSeen:
        """How far the review is and, once it is `done`, what it has found."""
        await record_service(request).finished(GameSource(kind, game))
        return await record_service(request).reviews.status(GameSource(kind, game))

    @router.post(f"/{kind}/{{id}}/play-on", status_code=201)
    async def play_on(
        request: Request, game: Id, wanted: Annotated[PlayOn, Body(), validated_as(PlayOn)]
    ) -> NewTable:
        """Open a new table against bots, with hints, from a position of a finished game."""
        return await _play_on(request, GameSource(kind, game), wanted)


_add_routes("tables")
_add_routes("records")


async def _play_on(request: Request, source: GameSource, wanted: PlayOn) -> NewTable:
    replay = await record_service(request).finished(source)
    tables = table_service(request)
    players, bot = replay.game.players, tables.roster.resolve(wanted.bot, replay.game.name)
    if wanted.at >= replay.length:
        raise MalformedRequest(
            f"`at` is {quoted(wanted.at)}, but the game is over after {replay.length} moves. "
            f"Use 0 to {replay.length - 1}."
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
        options=wanted.table_options,
    )
    link = f"{request.app.state.links.base(request)}/tables/{table.id}"
    invitations = [Invitation(bot=bot)] * players
    invitations[wanted.seat] = Invitation(name=name, token=token, url=f"{link}#{token}")
    return {"id": table.id, "host_token": host_token, "watch_url": link, "seats": invitations}
