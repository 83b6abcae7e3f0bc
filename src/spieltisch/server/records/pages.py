"""The routes of the pages for records and replays, with their fragments and static files."""

import contextlib
from typing import Literal

from fastapi import APIRouter, Request, Response

from spieltisch.core.errors import Error
from spieltisch.core.records import LARGEST_RECORD
from spieltisch.core.seat_names import bot_labels
from spieltisch.core.util.files import MEGABYTE
from spieltisch.lab.analysis.findings import Mistake
from spieltisch.server.packs.api import pack_service
from spieltisch.server.pages.assets import static_file
from spieltisch.server.pages.catalogue import catalogue_entry, scene_of
from spieltisch.server.pages.responses import (
    HEADERS,
    fragment,
    language_of,
    page,
    translator_for,
)
from spieltisch.server.records import messages
from spieltisch.server.records.api import record_service
from spieltisch.server.records.errors import NoSuchUpload, NotOver
from spieltisch.server.records.example import example_list, move_guides
from spieltisch.server.records.positions import ACTOR, ReplayView, position
from spieltisch.server.records.report import report
from spieltisch.server.records.repository import GameSource
from spieltisch.server.tables.access import table_service
from spieltisch.server.tables.errors import NoSuchTable
from spieltisch.server.tables.rendering.rules import rules_text

PACKAGE = "spieltisch.server.records"

router = APIRouter(include_in_schema=False)


@router.get("/study/static/{path:path}")
async def records_file(request: Request, path: str) -> Response:
    return await static_file(request, PACKAGE, path)


@router.get("/records")
async def records_page(request: Request) -> Response:
    packs = await pack_service(request).all()
    return page(
        request,
        "records.html",
        package=PACKAGE,
        largest=LARGEST_RECORD,
        megabyte=MEGABYTE,
        packs=packs,
        example=example_list(),
        guides=move_guides(language_of(request)),
    )


@router.get("/records/{upload}/summary")
async def upload_summary(request: Request, upload: str) -> Response:
    """An upload's entry in the browser's list.

    An unknown id gets 204, since it may be from another data folder.
    """
    source = GameSource("records", upload)
    with contextlib.suppress(NoSuchUpload, NoSuchTable):
        view = await _replay_view(request, source)
        replay, names, _ = view.replay, view.names, view.translator
        return fragment(
            {"html": _.render("upload.html", source=source, replay=replay, names=names, status=view.result)}
        )
    return Response(status_code=204, headers=HEADERS)


def _add_pages(kind: Literal["tables", "records"]) -> None:
    address = GameSource(kind, "{game}").page

    @router.get(address)
    async def replay_page(request: Request, game: str) -> Response:
        source = GameSource(kind, game)
        try:
            view = await _replay_view(request, source)
        except NoSuchTable:
            return page(request, "missing.html", status=404, missing="table")
        except (NoSuchUpload, NotOver) as refusal:
            return page(request, "unavailable.html", refusal.status, PACKAGE, source=source, cause=None)
        except Error as failure:
            return page(
                request,
                "unavailable.html",
                503,
                PACKAGE,
                source=source,
                cause=failure.said_in(language_of(request)),
            )
        replay, language = view.replay, view.translator.language
        return page(
            request,
            "replay.html",
            package=PACKAGE,
            source=source,
            replay=replay,
            names=view.names,
            colours=(await table_service(request).get(game)).colours if kind == "tables" else (),
            entry=catalogue_entry(replay.game.name, language),
            art=await record_service(request).run_in_thread(view.scene.art, replay.game, language),
            bots=bot_labels(language, request.app.state.roster.agent_names(replay.game.name)),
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
        source = GameSource(kind, game)
        view = await _replay_view(request, source)
        chosen = None if mistake is None else await _mistake(request, source, mistake)
        return fragment(
            await record_service(request).run_in_thread(position, view, at, eyes, pick, whole_log, chosen)
        )

    @router.get(f"{address}/rules-text")
    async def replay_rules_text(request: Request, game: str) -> Response:
        view, records = await _replay_view(request, GameSource(kind, game)), record_service(request)
        html = await records.run_in_thread(rules_text, view.scene, view.replay.game, view.translator)
        return fragment({"html": html})

    @router.get(f"{address}/report")
    async def review_report(request: Request, game: str) -> Response:
        source, records = GameSource(kind, game), record_service(request)
        view, seen = await _replay_view(request, source), await records.reviews.status(source)
        html = await records.run_in_thread(report, view, seen.review) if seen.review else None
        return fragment(seen.model_dump(exclude={"review"}) | {"html": html})


_add_pages("tables")
_add_pages("records")


async def _replay_view(request: Request, source: GameSource) -> ReplayView:
    replay = await record_service(request).replay(source)
    scene = scene_of(replay.game.box)
    if scene is None:
        raise NoSuchTable(messages.NO_SCENE(game=replay.game.box.title))
    return ReplayView(replay, scene, translator_for(request, PACKAGE))


async def _mistake(request: Request, source: GameSource, at: int) -> Mistake | None:
    """The review's mistake at a position.

    Links name the position, which stays valid if the review is redone.
    """
    review = (await record_service(request).reviews.status(source)).review
    return next((each for each in review.mistakes if each.at == at), None) if review else None
