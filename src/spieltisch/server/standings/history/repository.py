"""The SQL for the history."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from spieltisch.server import clock
from spieltisch.server.db.schema import people, result_seats, results
from spieltisch.server.db.statements import lock_until_commit
from spieltisch.server.errors import Conflict, Forbidden, NotFound
from spieltisch.server.standings import messages
from spieltisch.server.standings.schemas import PastGame, PastSeat
from spieltisch.server.standings.spans import Span

CARDBOARD_RESULTS_A_PERSON = 2000

_WITH_ENTERER = results.outerjoin(people, people.c.id == results.c.person_id)


class CardboardSeat(NamedTuple):
    name: str
    place: int
    score: int


def count_games(connection: sa.Connection, game: str, span: Span) -> int:
    return (
        connection.scalar(sa.select(sa.func.count()).select_from(_WITH_ENTERER).where(_listed(game, span)))
        or 0
    )


def past_games(
    connection: sa.Connection, game: str, span: Span, part: slice, me: str | None
) -> list[PastGame]:
    query = sa.select(results, people.c.name).select_from(_WITH_ENTERER).where(_listed(game, span))
    newest_first = query.order_by(results.c.finished.desc(), results.c.number.desc())
    rows = connection.execute(newest_first.slice(part.start, part.stop)).all()
    seats = seats_of(connection, [row.number for row in rows])
    return [
        PastGame(
            finished=row.finished,
            cardboard=row.entry_id is not None,
            entered_by=row.name,
            id=row.entry_id if row.person_id == me else None,
            seats=seats[row.number],
        )
        for row in rows
    ]


def save_cardboard(
    connection: sa.Connection, game: str, entry_id: str, person_id: str, seats: Sequence[CardboardSeat]
) -> None:
    number = _own_result(connection, game, entry_id, person_id)
    if number is None:
        number = _add_result(connection, game, entry_id, person_id)
    connection.execute(result_seats.delete().filter_by(result=number))
    connection.execute(
        result_seats.insert(),
        [
            {"result": number, "number": at, "won": seat.place == 1, **seat._asdict()}
            for at, seat in enumerate(seats)
        ],
    )


def remove_cardboard(connection: sa.Connection, game: str, entry_id: str, person_id: str) -> None:
    if (number := _own_result(connection, game, entry_id, person_id)) is None:
        raise NotFound(messages.NO_RESULT())
    connection.execute(results.delete().filter_by(number=number))


def _listed(game: str, span: Span) -> sa.ColumnElement[bool]:
    """What a deleted person has entered is left out."""
    return sa.and_(
        results.c.game == game,
        results.c.finished >= span.since,
        results.c.finished < span.until,
        results.c.entry_id.is_(None) | people.c.id.is_not(None),
    )


def _own_result(connection: sa.Connection, game: str, entry_id: str, person_id: str) -> int | None:
    """The number of the result with this id, if there is one. Other writers of such results now wait."""
    lock_until_commit(connection, "cardboard results")
    row = connection.execute(results.select().filter_by(entry_id=entry_id)).first()
    if row is None:
        return None
    if row.person_id != person_id:
        raise Forbidden(messages.OTHERS_RESULT())
    if row.game != game:
        raise Conflict(messages.RESULT_OF_OTHER_GAME())
    return int(row.number)


def _add_result(connection: sa.Connection, game: str, entry_id: str, person_id: str) -> int:
    entered = connection.scalar(sa.select(sa.func.count()).where(results.c.person_id == person_id)) or 0
    if entered >= CARDBOARD_RESULTS_A_PERSON:
        raise Conflict(messages.MANY_RESULTS(most=CARDBOARD_RESULTS_A_PERSON))
    row = {"game": game, "finished": clock.now(), "entry_id": entry_id, "person_id": person_id}
    added = results.insert().values(rated=False, **row).returning(results.c.number)
    return int(connection.execute(added).scalar_one())


def seats_of(connection: sa.Connection, numbers: Sequence[int]) -> dict[int, list[PastSeat]]:
    """The seats of the results with these numbers, the first place first."""
    seat = result_seats.c
    query = (
        sa.select(result_seats, people.c.name.label("own_name"))
        .select_from(result_seats.outerjoin(people))
        .where(seat.result.in_(numbers))
        .order_by(seat.place, seat.number)
    )
    seats: dict[int, list[PastSeat]] = {number: [] for number in numbers}
    for row in connection.execute(query):
        seats[row.result].append(
            PastSeat(
                id=row.person_id,
                name=row.name or row.own_name,
                level=row.level,
                place=row.place,
                score=row.score,
                won=row.won,
            )
        )
    return seats
