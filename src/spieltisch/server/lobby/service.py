"""A person's tables as a whole: their lists, taking over a browser's tokens, and deleting the person."""

import contextlib
import math
from collections import defaultdict

from spieltisch.core.errors import quoted
from spieltisch.server.db.database import Database
from spieltisch.server.db.news import LISTED
from spieltisch.server.errors import NotFound
from spieltisch.server.lobby.repository import LobbyRepository
from spieltisch.server.lobby.schemas import Belongings, MyTables, TableListed
from spieltisch.server.tables import messages, seating
from spieltisch.server.tables.errors import DamagedTable, NoSuchTable
from spieltisch.server.tables.service import TableService
from spieltisch.server.tokens import Keys

FINISHED_A_PAGE = 12


class LobbyService:
    def __init__(self, database: Database, tables: TableService) -> None:
        self._repository = LobbyRepository(database)
        self._tables = tables

    async def my_tables(self, person_id: str | None, page: int = 0) -> MyTables:
        if person_id is None:
            return {"waiting": [], "running": [], "finished": [], "more": 0}
        waiting, others = await self.running(person_id)
        skip = page * FINISHED_A_PAGE
        finished, count = await self._repository.finished(person_id, skip, FINISHED_A_PAGE)
        return {
            "waiting": waiting,
            "running": others,
            "finished": finished,
            "more": max(0, count - skip - len(finished)),
        }

    async def running(self, person_id: str) -> tuple[list[TableListed], list[TableListed]]:
        """The tables that wait for the person, the most urgent first, and the others, with all lessons."""
        running = self._with_deadlines(await self._repository.running(person_id))
        waiting = [
            table for table in running if table["awaited"] in table["you"] and table["origin"] != "lesson"
        ]
        waiting.sort(key=lambda table: (table["deadline"] or math.inf, table["changed"]))
        return waiting, [table for table in running if table not in waiting]

    async def listed(self, person_id: str | None) -> list[TableListed]:
        return self._with_deadlines(await self._repository.listed(person_id))

    async def hide(self, person_id: str, table_id: str) -> None:
        if not await self._repository.hide(person_id, table_id):
            raise NotFound(messages.NO_TABLE(table=quoted(table_id)))
        self._tables.news.tell(person_id)

    async def adopt_uploads(self, person_id: str, belongings: Belongings) -> list[str]:
        return await self._repository.adopt(person_id, belongings.packs, belongings.records)

    async def delete_person(self, person_id: str) -> bool:
        """Returns whether there was one. Tables with nobody else go too, and at the others they resign."""
        if not person_id.isalnum():
            return False
        held: defaultdict[str, set[str]] = defaultdict(set)
        for row in await self._repository.holdings_of(person_id):
            if not row.shared:
                held[row.table_id].add(row.token_hash)
        invited = [table["id"] for table in await self._repository.running(person_id)]
        for table_id, keys in held.items():
            with contextlib.suppress(NoSuchTable, DamagedTable):
                await self._withdraw(table_id, Keys(keys))
        deleted = await self._repository.delete_person(person_id)
        self._tables.news.tell(person_id, LISTED)
        for table_id in invited:
            self._tables.news.tell(table_id)
        return deleted

    async def _withdraw(self, table_id: str, keys: Keys) -> None:
        table = await self._tables.get(table_id)
        if table.is_host(keys) and all(seat.token_hash in (None, *keys) for seat in table.seats):
            await self._tables.delete(table, keys)
        else:
            await seating.withdraw(table, keys)

    def _with_deadlines(self, found: list[TableListed]) -> list[TableListed]:
        """They are stored in seconds of uptime."""
        for table in found:
            if table["deadline"] is not None:
                table["deadline"] += self._tables.uptime.downtime
        return found
