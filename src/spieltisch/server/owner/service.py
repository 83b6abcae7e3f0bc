"""What the owner of a server can do: list everything, remove it, rename a person and name a table's host."""

import contextlib
from dataclasses import replace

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
    ResultsFound,
    Selection,
    Status,
    TablesFound,
)
from spieltisch.server.tables.changes import TableChange
from spieltisch.server.tables.errors import DamagedTable, NoSuchTable
from spieltisch.server.tables.holdings import Holding
from spieltisch.server.tables.seats import Seat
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

    async def results(self, selection: Selection) -> ResultsFound:
        return await self._repository.results(selection)

    async def rename_person(self, person_id: str, name: str) -> None:
        """Also at invitations, and at tables where their seat has the old name."""
        if (old := await self._repository.name_of(person_id)) is None:
            raise _gone("person", person_id)
        # The tables first, so that another try after a failure still knows the old name.
        running = await self._repository.running_seats(person_id)
        for table_id, token_hash in running.items():
            with contextlib.suppress(NoSuchTable, DamagedTable):
                await self._rename_seat(table_id, token_hash, old, name)
        await self._tables.adopt_versions(await self._repository.rename_finished_seats(person_id, old, name))
        invited = await self._repository.rename(person_id, name)
        self._tables.news.tell(person_id, LISTED)
        for table_id in [*running, *invited]:
            self._tables.news.tell(table_id)

    async def _rename_seat(self, table_id: str, token_hash: str, old: str, new: str) -> None:
        def is_theirs(seat: Seat) -> bool:
            return seat.token_hash == token_hash and (seat.name or "").casefold() == old.casefold()

        def edit(change: TableChange) -> None:
            change.seats = [replace(seat, name=new) if is_theirs(seat) else seat for seat in change.seats]
            change.seats_changed = True

        table = await self._tables.get(table_id)
        if any(map(is_theirs, table.seats)):
            await table.change(edit)

    async def remove_person(self, person_id: str) -> None:
        if not await self._lobby.delete_person(person_id):
            raise _gone("person", person_id)

    async def remove_table(self, table_id: str) -> None:
        # The invitation first, since it may become a table in between.
        if await self._repository.delete_invitation(table_id):
            self._tables.news.tell(table_id, LISTED)
            return
        if await self._repository.host_hash(table_id) is None or not await self._tables.remove(table_id):
            raise _gone("table", table_id)

    async def remove_pack(self, pack_id: str) -> None:
        if not await self._repository.delete_pack(pack_id):
            raise _gone("pack", pack_id)

    async def remove_record(self, upload_id: str) -> None:
        if not await self._repository.delete_record(upload_id):
            raise _gone("record", upload_id)

    async def remove_result(self, result_id: str) -> None:
        if not await self._repository.delete_result(result_id):
            raise _gone("result", result_id)

    async def add_host(self, table_id: str, person_id: str) -> None:
        """The person hosts the table and its rematches. Whoever did so before still can."""
        host_hash = await self._repository.host_hash(table_id)
        if host_hash is None:
            raise _gone("table", table_id)
        if await self._repository.name_of(person_id) is None:
            raise _gone("person", person_id)
        await self._tables.holdings.add(table_id, Holding(person_id, host_hash, host=True))
        self._tables.news.tell(person_id)


def _gone(kind: str, missing_id: str) -> NotFound:
    return NotFound(messages.GONE(kind=kind, id=quoted(missing_id)))
