"""The HTTP API of the score pads."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Path, Query, Request

from spieltisch.core.registry import box_named
from spieltisch.core.score_pad import Tally
from spieltisch.server.http.schemas import REFUSALS, validated_as
from spieltisch.server.pages.responses import language_of
from spieltisch.server.people.api import Me
from spieltisch.server.score_pad.schemas import QuestionSeen, SheetEntered, TallySeen
from spieltisch.server.score_pad.service import ScorePadService
from spieltisch.server.standings.api import GameName, history_service
from spieltisch.server.standings.history.repository import CardboardSeat


async def _service(request: Request, game: GameName) -> ScorePadService:
    return ScorePadService(request.app.state.packs, box_named(game))


Pad = Annotated[ScorePadService, Depends(_service)]
Entered = Annotated[SheetEntered, Body(), validated_as(SheetEntered)]
EntryId = Annotated[
    str, Path(alias="id", pattern="^[0-9a-f]{16,64}$", description="Random hex digits of your own choice.")
]

router = APIRouter(prefix="/api/pad", responses=REFUSALS)


@router.get("/{game}")
async def see_questions(
    request: Request, pad: Pad, pack: Annotated[str | None, Query(description="An uploaded pack.")] = None
) -> list[QuestionSeen]:
    """What the pad asks for, in the order of the final scoring."""
    return [
        QuestionSeen(
            key=question.key,
            label=f"{step.title}: {question.label}",
            kind=question.kind,
            asked=question.asked,
            least=question.least,
            most=question.most,
            default=question.default,
            options=[option.key for option in question.options],
        )
        for step in await pad.steps(pack, language_of(request))
        for question in step.questions
    ]


@router.post("/{game}/score")
async def score_sheet(request: Request, pad: Pad, entered: Entered) -> TallySeen:
    """Score a sheet by the game's rules. Nothing is stored."""
    return _seen(await pad.tally(entered, language_of(request)))


@router.put("/{game}/results/{id}")
async def save_result(request: Request, pad: Pad, me: Me, entry_id: EntryId, entered: Entered) -> TallySeen:
    """Put the result into the history, as played on cardboard. Saving under the same id again replaces it."""
    tally = await pad.tally(entered, language_of(request))
    seats = [
        CardboardSeat(seat.name, place, score)
        for seat, place, score in zip(entered.seats, tally.places, tally.scores, strict=True)
    ]
    await history_service(request).save_cardboard(pad.box.name, entry_id, me.id, seats)
    return _seen(tally)


def _seen(tally: Tally) -> TallySeen:
    return TallySeen(
        rows=[{"source": row.source, "label": row.label, "points": row.points} for row in tally.rows],
        scores=tally.scores,
        places=tally.places,
        winners=tally.winners,
        doubts=[{"question": each.question, "seat": each.seat, "text": each.text} for each in tally.doubts],
    )
