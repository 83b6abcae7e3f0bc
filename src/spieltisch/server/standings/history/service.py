"""List finished games, and keep those that were played on cardboard."""

from collections.abc import Sequence

import sqlalchemy as sa

from spieltisch.server.db.database import Database
from spieltisch.server.standings.history import repository
from spieltisch.server.standings.history.repository import CardboardSeat
from spieltisch.server.standings.paging import paged
from spieltisch.server.standings.schemas import History
from spieltisch.server.standings.spans import Span

GAMES_A_PAGE = 25


class HistoryService:
    def __init__(self, database: Database) -> None:
        self._read = database.read
        self._run = database.run

    async def history(self, game: str, span: Span, page: int, me: str | None) -> History:
        def read(connection: sa.Connection) -> History:
            shown, pages, part = paged(repository.count_games(connection, game, span), page, GAMES_A_PAGE)
            games = repository.past_games(connection, game, span, part, me)
            return History(game=game, page=shown, pages=pages, games=games)

        return await self._read(read)

    async def save_cardboard(
        self, game: str, entry_id: str, person_id: str, seats: Sequence[CardboardSeat]
    ) -> None:
        """An earlier result with this id gets these seats, and keeps its day."""
        await self._run(
            lambda connection: repository.save_cardboard(connection, game, entry_id, person_id, seats)
        )

    async def remove_cardboard(self, game: str, entry_id: str, person_id: str) -> None:
        await self._run(lambda connection: repository.remove_cardboard(connection, game, entry_id, person_id))
