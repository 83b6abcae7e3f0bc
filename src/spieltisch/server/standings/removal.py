"""Remove a result, and rate again the later ones that depend on it."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from spieltisch.server.db.schema import result_seats, results, running_totals
from spieltisch.server.standings.outcomes import Outcome
from spieltisch.server.standings.ratings import Totals, totals_after
from spieltisch.server.standings.repository import lock_standings, totals_before

_totals, _seat = running_totals.c, result_seats.c
_IS_ROW = sa.and_(*(column == sa.bindparam(f"its_{column.name}") for column in running_totals.primary_key))
_TOTALS_OF_SEAT = sa.and_(
    _totals.person_id == _seat.person_id,
    _totals.game == results.c.game,
    _totals.finished == results.c.finished,
    _totals.result == results.c.number,
)


class RatedResult(NamedTuple):
    number: int
    finished: int
    outcomes: list[Outcome]
    totals: dict[str, Totals]
    """Those of its people after it."""


def remove_result(connection: sa.Connection, which: sa.ColumnElement[bool]) -> bool:
    """Remove the result that meets a condition, whoever entered it. Returns whether there was one."""
    query = results.select().where(which)
    if (row := connection.execute(query).first()) and row.rated:
        lock_standings(connection, row.game)
        # Another request may have removed it while this one waited.
        if row := connection.execute(query).first():
            _correct_totals(connection, row.game, row.number)
    return bool(row and connection.execute(results.delete().filter_by(number=row.number)).rowcount)


def _correct_totals(connection: sa.Connection, game: str, number: int) -> None:
    removed, *later = _results_from(connection, game, number)
    if own := [_key(game, removed, person_id) for person_id in removed.totals]:
        connection.execute(running_totals.delete().where(_IS_ROW), own)
    changed = [
        _key(game, result, person_id) | totals._asdict()
        for result in _rated_again(game, removed, later, totals_before(connection, game, number))
        for person_id, totals in result.totals.items()
    ]
    if changed:
        connection.execute(running_totals.update().where(_IS_ROW), changed)


def _rated_again(
    game: str, removed: RatedResult, later: Sequence[RatedResult], before: Mapping[str, Totals]
) -> Iterator[RatedResult]:
    """The later results of the removed one's people, of their opponents from then on, and so forth."""
    current, affected = dict(before), set(removed.totals)
    for result in later:
        if affected.isdisjoint(result.totals):
            current |= result.totals
        else:
            totals = totals_after(game, result.outcomes, current)
            current |= totals
            affected.update(totals)
            yield result._replace(totals=totals)


def _results_from(connection: sa.Connection, game: str, first: int) -> Iterator[RatedResult]:
    """In the order in which they were rated."""
    query = (
        sa.select(results.c.number, results.c.finished, *_seat[Outcome._fields], *_totals[Totals._fields])
        .select_from(results.join(result_seats).outerjoin(running_totals, _TOTALS_OF_SEAT))
        .where(results.c.game == game, results.c.rated, results.c.number >= first)
        .order_by(results.c.number, _seat.number)
    )
    end = 2 + len(Outcome._fields)
    for (number, finished), group in itertools.groupby(connection.execute(query).all(), lambda row: row[:2]):
        seats = [(Outcome(*row[2:end]), Totals(*row[end:])) for row in group]
        totals = {seat.person_id: after for seat, after in seats if seat.person_id}
        yield RatedResult(number, finished, [seat for seat, _ in seats], totals)


def _key(game: str, result: RatedResult, person_id: str) -> dict[str, Any]:
    return {
        "its_person_id": person_id,
        "its_game": game,
        "its_finished": result.finished,
        "its_result": result.number,
    }
