"""The SQL for results and standings. Its functions take a connection, so that callers share a transaction."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from spieltisch.server.db.schema import holdings, people, result_seats, results, running_totals
from spieltisch.server.db.statements import lock_until_commit
from spieltisch.server.standings.outcomes import Holder, Outcome
from spieltisch.server.standings.ratings import Totals, totals_after
from spieltisch.server.standings.schemas import Figures, Opponent
from spieltisch.server.standings.spans import Span

_totals = running_totals.c
_OF_GAME = _totals.game == sa.bindparam("game")
_IN_SPAN = sa.and_(_totals.finished >= sa.bindparam("since"), _totals.finished < sa.bindparam("until"))
_BEFORE_SPAN = _totals.finished < sa.bindparam("since")
_LATEST_FIRST = (_totals.finished.desc(), _totals.result.desc())


def _latest(column: str, when: sa.ColumnElement[bool]) -> sa.ScalarSelect[Any]:
    """A column of a person's latest totals in some time. It costs one lookup in the primary key."""
    own = sa.select(_totals[column]).where(_totals.person_id == people.c.id, _OF_GAME, when)
    return own.order_by(*_LATEST_FIRST).limit(1).scalar_subquery()


def _opponents_query() -> sa.Executable:
    own, other = result_seats.alias(), result_seats.alias()
    tallies = {
        "ahead": own.c.place < other.c.place,
        "tied": own.c.place == other.c.place,
        "behind": own.c.place > other.c.place,
    }
    name = sa.select(people.c.name).where(people.c.id == other.c.person_id).scalar_subquery()
    return (
        sa.select(other.c.person_id.label("id"), name.label("name"), other.c.level)
        .add_columns(*(sa.func.count().filter(held).label(label) for label, held in tallies.items()))
        .select_from(running_totals)
        .join(own, sa.and_(own.c.result == _totals.result, own.c.person_id == _totals.person_id))
        .join(other, sa.and_(other.c.result == own.c.result, other.c.number != own.c.number))
        .where(_totals.person_id == sa.bindparam("person"), _OF_GAME, _IN_SPAN)
        .where(sa.func.coalesce(other.c.person_id, other.c.level).is_not(None))
        .group_by(other.c.person_id, other.c.level)
    )


# Built once, since building a statement costs more than running it.
_HOLDERS = (
    sa.select(people.c.id, people.c.name, holdings.c.token_hash)
    .join(holdings)
    .where(holdings.c.table_id == sa.bindparam("table"), ~holdings.c.host)
    .order_by(holdings.c.since, people.c.created, people.c.id)
    # None of them can be deleted before the result that refers to them is stored.
    .with_for_update(read=True, key_share=True, of=people)
)
_CURRENT = (
    sa.select(_totals.finished, *_totals[Totals._fields])
    .where(_totals.person_id == sa.bindparam("person"), _OF_GAME)
    .order_by(*_LATEST_FIRST)
    .limit(1)
)
_RATINGS = sa.select(people.c.id, _latest("rating", _IN_SPAN))
_FIGURES = sa.select(
    people.c.id,
    people.c.name,
    *(_latest(name, _IN_SPAN).label(name) for name in ("rating", "uncertainty")),
    *(
        (_latest(name, _IN_SPAN) - sa.func.coalesce(_latest(name, _BEFORE_SPAN), 0)).label(name)
        for name in ("games", "wins", "points")
    ),
).where(people.c.id.in_(sa.bindparam("people", expanding=True)))
_OPPONENTS = _opponents_query()


def holders_at(connection: sa.Connection, table_id: str) -> list[Holder]:
    """The earliest come first."""
    return [Holder(*row) for row in connection.execute(_HOLDERS, {"table": table_id})]


def lock_standings(connection: sa.Connection, game: str) -> None:
    """Make other writers of this game's totals wait, so that results are rated in the order of numbers."""
    lock_until_commit(connection, f"standings {game}")


def add_rated_result(
    connection: sa.Connection, game: str, table_id: str, finished: int, outcomes: Sequence[Outcome]
) -> None:
    """Store a result in which at least one person has taken part, and their new totals."""
    lock_standings(connection, game)
    before = {}
    for person_id in (seat.person_id for seat in outcomes if seat.person_id):
        if row := connection.execute(_CURRENT, {"person": person_id, "game": game}).first():
            before[person_id] = Totals(*row[1:])
            # Totals must stay in order, even if a server's clock is behind.
            finished = max(finished, row.finished)
    shared = {"game": game, "finished": finished}
    added = results.insert().returning(results.c.number)
    number = connection.scalar(added, shared | {"table_id": table_id, "rated": True})
    connection.execute(
        result_seats.insert(),
        [{"result": number, "number": at, **seat._asdict()} for at, seat in enumerate(outcomes)],
    )
    connection.execute(
        running_totals.insert(),
        [
            {"person_id": person_id, "result": number, **shared, **totals._asdict()}
            for person_id, totals in totals_after(game, outcomes, before).items()
        ],
    )


def totals_before(connection: sa.Connection, game: str, number: int) -> dict[str, Totals]:
    """Of each person who has a result before the one with this number."""
    query = sa.select(people.c.id, *(_latest(name, _totals.result < number) for name in Totals._fields))
    rows = connection.execute(query, {"game": game})
    return {person_id: Totals(games, *others) for person_id, games, *others in rows if games}


def latest_game(connection: sa.Connection) -> str | None:
    rated = sa.select(results.c.game).where(results.c.rated)
    game: str | None = connection.scalar(rated.order_by(results.c.number.desc()).limit(1))
    return game


def name_of(connection: sa.Connection, person_id: str) -> str | None:
    name: str | None = connection.scalar(sa.select(people.c.name).filter_by(id=person_id))
    return name


def ratings(connection: sa.Connection, game: str, span: Span) -> dict[str, float]:
    """Of each person who has finished a game in the span."""
    rows = connection.execute(_RATINGS, _values(game, span)).all()
    return {person_id: rating for person_id, rating in rows if rating is not None}


def figures(
    connection: sa.Connection, game: str, span: Span, person_ids: Sequence[str]
) -> dict[str, Figures]:
    """Of those of the people who have finished a game in the span."""
    return {
        row.id: Figures(
            id=row.id,
            name=row.name,
            rating=round(row.rating),
            uncertainty=round(row.uncertainty),
            games=row.games,
            wins=row.wins,
            mean_score=row.points / row.games,
        )
        for row in connection.execute(_FIGURES, _values(game, span) | {"people": person_ids}).all()
        if row.games
    }


def opponents(connection: sa.Connection, game: str, span: Span, person_id: str) -> list[Opponent]:
    """It reads only this person's games."""
    rows = connection.execute(_OPPONENTS, _values(game, span) | {"person": person_id}).all()
    return [
        Opponent(id=other, name=name, level=level, ahead=ahead, tied=tied, behind=behind)
        for other, name, level, ahead, tied, behind in rows
    ]


def _values(game: str, span: Span) -> dict[str, object]:
    return {"game": game, "since": span.since, "until": span.until}
