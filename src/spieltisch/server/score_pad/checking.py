"""Check a sheet against the questions of its pad."""

from collections.abc import Mapping, Sequence
from typing import Any

from spieltisch.core.errors import quoted
from spieltisch.core.score_pad import Answers, Question, Sheet, Step
from spieltisch.server.errors import BadRequest
from spieltisch.server.score_pad import messages
from spieltisch.server.score_pad.schemas import SheetEntered

LONGEST_LIST = 100


def checked_sheet(entered: SheetEntered, steps: Sequence[Step], seats: int) -> Sheet:
    if len(entered.seats) != seats:
        raise BadRequest(messages.SEAT_COUNT(count=seats))
    asked = [(step, question) for step in steps for question in step.questions]
    table = _answers(entered.table, [each for each in asked if each[1].asked == "table"], "")
    by_seat = [
        _answers(
            seat.entries,
            [each for each in asked if number in each[1].seats(entered.players, seats)],
            f"{seat.name}: ",
        )
        for number, seat in enumerate(entered.seats)
    ]
    return Sheet(table, by_seat)


def _answers(entries: Mapping[str, Any], asked: Sequence[tuple[Step, Question]], who: str) -> Answers:
    by_key = {question.key: (step, question) for step, question in asked}
    for key, entry in entries.items():
        if key not in by_key:
            raise BadRequest(messages.NOT_ASKED(key=quoted(key)))
        step, question = by_key[key]
        _check(entry, question, {"who": who, "step": step.title, "question": question.label})
    return Answers(entries)


def _check(entry: Any, question: Question, place: Mapping[str, str]) -> None:
    many = question.kind in ("numbers", "cards")
    if many and not (isinstance(entry, list) and len(entry) <= LONGEST_LIST):
        raise BadRequest(messages.NO_LIST(**place, most=LONGEST_LIST))
    least, most = question.least, question.most
    for each in entry if many else [entry]:
        if question.kind == "cards":
            if all(each != option.key for option in question.options):
                raise BadRequest(messages.BAD_CARD(**place, entry=quoted(each)))
        elif type(each) is not int or not least <= each <= most:
            raise BadRequest(messages.BAD_NUMBER(**place, entry=quoted(each), least=least, most=most))
