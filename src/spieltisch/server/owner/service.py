"""What the owner of a server can do: list everything, remove it, and give a table another host."""

from spieltisch.core.errors import quoted
from spieltisch.server.db.database import Database
from spieltisch.server.db.news import LISTED
from spieltisch.server.errors import Forbidden, NotFound
from spieltisch.server.lobby.service import LobbyService
from spieltisch.server.owner import messages
from spieltisch.server.owner.repository import OwnerRepository
from spieltisch.server.owner.schemas import (
    PacksFound,
    PeopleFound,
    RecordsFound,
    Selection,
    Status,
    TablesFound,
)
from spieltisch.server.tables.holdings import Holding
from spieltisch.server.tables.service import TableService


class OwnerService:
    def __init__(self, database: Database, tables: TableService, lobby: LobbyService) -> None:
        self._repository = OwnerRepository(database)
        self._tables = tables
        self._lobby = lobby

    async def check_key(self, key: str | None) -> None:
        if not key or not await self._repository.is_owner_key(key):
            raise Forbidden(messages.BAD_KEY())

    async def people(self, selection: Selection) -> PeopleFound:
        return await self._repository.people(selection)

    async def tables(self, selection: Selection, status: Status | None) -> TablesFound:
        return await self._repository.tables(selection, status)

    async def packs(self, selection: Selection) -> PacksFound:
        return await self._repository.packs(selection)

    async def records(self, selection: Selection) -> RecordsFound:
        return await self._repository.records(selection)

    async def remove_person(self, person_id: str) -> None:
        if not await self._lobby.delete_person(person_id):
            raise _gone("person", person_id)

    async def remove_table(self, table_id: str) -> None:
        # The invitation first, since it may become a table in between.
        if await self._repository.delete_invitation(table_id):
            self._tables.news.tell(table_id, LISTED)
            return
        people = await self._tables.holdings.people_at(table_id)
        if await self._repository.host_hash(table_id) is None or not await self._tables.remove(table_id):
            raise _gone("table", table_id)
        self._tables.news.tell(LISTED, *people)

    async def remove_pack(self, pack_id: str) -> None:
        if not await self._repository.delete_pack(pack_id):
            raise _gone("pack", pack_id)

    async def remove_record(self, upload_id: str) -> None:
        if not await self._repository.delete_record(upload_id):
            raise _gone("record", upload_id)

    async def add_host(self, table_id: str, person_id: str) -> None:
        """The person hosts the table and its rematches. Whoever did so before still can."""
        host_hash = await self._repository.host_hash(table_id)
        if host_hash is None:
            raise _gone("table", table_id)
        if not await self._repository.has_person(person_id):
            raise _gone("person", person_id)
        await self._tables.holdings.add(table_id, Holding(person_id, host_hash, host=True))
        self._tables.news.tell(person_id)


def _gone(kind: str, missing_id: str) -> NotFound:
    return NotFound(messages.GONE(kind=kind, id=quoted(missing_id)))
