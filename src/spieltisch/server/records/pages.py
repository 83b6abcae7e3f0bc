"""The addresses of the study's pages, their fragments and their files."""

import contextlib
from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from spieltisch.core.errors import BadRecord, Error
from spieltisch.core.i18n import Translator
from spieltisch.core.records import LARGEST_RECORD, IllegalRecord, NewerRecord, NoRecord
from spieltisch.core.seat_names import bot_labels
from spieltisch.core.util.files import MEGABYTE
from spieltisch.lab.analysis.findings import Mistake
from spieltisch.server.errors import NoRoom, NoSuchTable, Refusal, TooMuch
from spieltisch.server.http.error_handlers import encodable
from spieltisch.server.pages.catalogue import offer, scene_of
from spieltisch.server.pages.responses import HEADERS, fragment, page, static_file, words_for
from spieltisch.server.records.api import study_of, upload_record
from spieltisch.server.records.errors import HeavyRecord, NoSuchUpload, NotOver
from spieltisch.server.records.positions import ACTOR, Reading, position
from spieltisch.server.records.report import report
from spieltisch.server.records.repository import Source
from spieltisch.server.tables.rendering.ending import verdict

PACKAGE = "spieltisch.server.records"

router = APIRouter(include_in_schema=False)


@router.get("/study/static/{path:path}")
async def study_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/records")
async def records_page(request: Request) -> Response:
    return page(request, "records.html", package=PACKAGE, largest=LARGEST_RECORD, megabyte=MEGABYTE)


@router.post("/records")
async def upload_from_page(request: Request) -> Response:
    """As the API's upload, but a refusal also has its `cause` in the page's language."""
    try:
        return fragment(dict(await upload_record(request)))
    except (BadRecord, TooMuch) as failure:
        detail = encodable(str(failure))
        refusal = {"detail": detail, "cause": _cause(failure, words_for(request, PACKAGE))}
        return JSONResponse(refusal, failure.status if isinstance(failure, Refusal) else 422, HEADERS)


@router.get("/records/{upload}/summary")
async def upload_summary(request: Request, upload: str) -> Response:
    """A browser may remember uploads of another data folder, so a missing one is no error."""
    source = Source("records", upload)
    with contextlib.suppress(NoSuchUpload, NoSuchTable):
        reading = await _reading(request, source)
        replay, names, _ = reading.replay, reading.names, reading.words
        status = verdict(replay.end.winners, names, _) if replay.over else _("Unfinished")
        return fragment(
            {"html": _.render("upload.html", source=source, replay=replay, names=names, status=status)}
        )
    return Response(status_code=204, headers=HEADERS)


def _add_pages(kind: Literal["tables", "records"]) -> None:
    address = Source(kind, "{game}").page

    @router.get(address)
    async def replay_page(request: Request, game: str) -> Response:
        source = Source(kind, game)
        try:
            reading = await _reading(request, source)
        except NoSuchTable:
            return page(request, "missing.html", status=404, missing="table")
        except (NoSuchUpload, NotOver) as refusal:
            return page(request, "unavailable.html", refusal.status, PACKAGE, source=source, cause=None)
        except Error as failure:
            return page(request, "unavailable.html", 503, PACKAGE, source=source, cause=str(failure))
        replay, language = reading.replay, reading.words.language
        return page(
            request,
            "replay.html",
            package=PACKAGE,
            source=source,
            replay=replay,
            names=reading.names,
            offer=offer(replay.game.name, language),
            art=await study_of(request).aside(reading.scene.art, replay.game, language),
            bots=bot_labels(language, request.app.state.roster.guests(replay.game.name)),
        )

    @router.get(f"{address}/position")
    async def replay_position(
        request: Request,
        game: str,
        at: int = 0,
        eyes: str = ACTOR,
        pick: str = "",
        whole_log: bool = False,
        mistake: int | None = None,
    ) -> Response:
        source = Source(kind, game)
        reading = await _reading(request, source)
        chosen = None if mistake is None else await _mistake(request, source, mistake)
        return fragment(await study_of(request).aside(position, reading, at, eyes, pick, whole_log, chosen))

    @router.get(f"{address}/report")
    async def review_report(request: Request, game: str) -> Response:
        source, study = Source(kind, game), study_of(request)
        reading, seen = await _reading(request, source), await study.reviews.seen(source)
        html = await study.aside(report, reading, seen.review) if seen.review else None
        return fragment(seen.model_dump(exclude={"review"}) | {"html": html})


_add_pages("tables")
_add_pages("records")


async def _reading(request: Request, source: Source) -> Reading:
    replay = await study_of(request).replay(source)
    scene = scene_of(replay.game.box)
    if scene is None:
        raise NoSuchTable(f"{replay.game.box.title} cannot be shown in the browser. Use the API.")
    return Reading(replay, scene, words_for(request, PACKAGE))


async def _mistake(request: Request, source: Source, at: int) -> Mistake | None:
    """A link names a mistake by its position, so it shows no other if the review is made again."""
    review = (await study_of(request).reviews.seen(source)).review
    return next((each for each in review.mistakes if each.at == at), None) if review else None


def _cause(failure: Error, _: Translator) -> str:
    match failure:
        case NoRecord():
            return _("This file is not a Spieltisch record, or only a part of one.")
        case NewerRecord():
            return _("This record comes from a newer release. Update Spieltisch to open it.")
        case IllegalRecord():
            return _("Move %(number)d of this record is against the rules.", number=failure.number)
        case HeavyRecord():
            return _("This record is too long or too elaborate for this server.")
        case NoRoom():
            return _("The server has no room for more uploads. Delete some of the earlier ones.")
        case TooMuch():
            return _("That was too many uploads at once. Wait a minute, then try again.")
    return _("This record is damaged, or its game is not installed here.")
