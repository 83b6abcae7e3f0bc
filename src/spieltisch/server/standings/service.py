"""Keep the result of each game that counts, and rank people by them."""

import bisect
from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from spieltisch.bots import LEVELS
from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.errors import NotFound
from spieltisch.server.people.messages import NO_PERSON
from spieltisch.server.standings import repository
from spieltisch.server.standings.outcomes import counts, outcomes_of
from spieltisch.server.standings.paging import paged
from spieltisch.server.standings.ratings import level_ratings
from spieltisch.server.standings.schemas import (
    Figures,
    HeadToHead,
    LevelMark,
    Opponent,
    OwnPlace,
    Standing,
    Standings,
)
from spieltisch.server.standings.spans import Span
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.service import TableService

ROWS_A_PAGE = 25
# A statement takes only so many values.
ROWS_A_QUERY = 5000


class Ranking:
    """People in the order of their ratings. Ranks go by the rounded ratings, which are the ones shown."""

    def __init__(self, ratings: Mapping[str, float]) -> None:
        self._ratings = ratings
        self.ids = sorted(sorted(ratings), key=ratings.__getitem__, reverse=True)

    def at_least(self, rating: int) -> int:
        """How many people have this rating or a higher one."""
        return bisect.bisect_right(self.ids, -rating, key=lambda person_id: -round(self._ratings[person_id]))

    def rank(self, person_id: str) -> int:
        return 1 + self.at_least(round(self._ratings[person_id]) + 1)

    def own_place(self, person_id: str | None) -> OwnPlace | None:
        if person_id is None or person_id not in self._ratings:
            return None
        return {
            "id": person_id,
            "rank": self.rank(person_id),
            "page": self.ids.index(person_id) // ROWS_A_PAGE,
        }

    def rows(self, person_ids: Sequence[str], figures: Mapping[str, Figures]) -> list[Standing]:
        return [{"rank": self.rank(person_id), **figures[person_id]} for person_id in person_ids]


class StandingsService:
    """A page past the last one gives the last."""

    def __init__(self, database: Database, tables: TableService) -> None:
        self._read = database.read
        tables.on_game_end.append(_keep_result)

    async def latest_game(self) -> str | None:
        """The name of the game that has the latest result."""
        return await self._read(repository.latest_game)

    async def standings(self, game: str, span: Span, page: int, me: str | None) -> Standings:
        def read(connection: sa.Connection) -> Standings:
            ranking = Ranking(repository.ratings(connection, game, span))
            shown, pages, part = paged(len(ranking.ids), page, ROWS_A_PAGE)
            return Standings(
                game=game,
                people=len(ranking.ids),
                page=shown,
                pages=pages,
                rows=ranking.rows(
                    ranking.ids[part], repository.figures(connection, game, span, ranking.ids[part])
                ),
                marks=[
                    LevelMark(level=level, rating=rating, above=ranking.at_least(rating))
                    for level, rating in level_ratings(game).items()
                ],
                you=ranking.own_place(me),
            )

        return await self._read(read)

    async def all_rows(self, game: str, span: Span) -> list[Standing]:
        def read(connection: sa.Connection) -> list[Standing]:
            ranking = Ranking(repository.ratings(connection, game, span))
            figures: dict[str, Figures] = {}
            for start in range(0, len(ranking.ids), ROWS_A_QUERY):
                figures |= repository.figures(
                    connection, game, span, ranking.ids[start : start + ROWS_A_QUERY]
                )
            return ranking.rows(ranking.ids, figures)

        return await self._read(read)

    async def head_to_head(self, game: str, span: Span, page: int, person_id: str) -> HeadToHead:
        def read(connection: sa.Connection) -> HeadToHead | None:
            if (name := repository.name_of(connection, person_id)) is None:
                return None
            opponents = sorted(repository.opponents(connection, game, span, person_id), key=_opponent_order)
            shown, pages, part = paged(len(opponents), page, ROWS_A_PAGE)
            return HeadToHead(
                game=game,
                id=person_id,
                name=name,
                figures=repository.figures(connection, game, span, [person_id]).get(person_id),
                page=shown,
                pages=pages,
                opponents=opponents[part],
            )

        if (found := await self._read(read)) is None:
            raise NotFound(NO_PERSON())
        return found


def _keep_result(connection: sa.Connection, table_id: str, ending: TableChange) -> None:
    if counts(ending):
        outcomes = outcomes_of(ending.state, ending.seats, repository.holders_at(connection, table_id))
        if any(seat.person_id for seat in outcomes):
            repository.add_rated_result(
                connection, ending.state.game.box.name, table_id, clock.now(), outcomes
            )


def _opponent_order(opponent: Opponent) -> tuple[int, int, str, str]:
    level = list(LEVELS).index(opponent["level"]) if opponent["level"] else len(LEVELS)
    meetings = opponent["ahead"] + opponent["tied"] + opponent["behind"]
    return level, -meetings, (opponent["name"] or "").casefold(), opponent["id"] or ""
