"""The SQL for the owner. It replays no game, so a damaged table is listed like any other."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import (
    Id,
    devices,
    holdings,
    invitations,
    invited_seats,
    people,
    result_seats,
    results,
    seats,
    tables,
    uploaded_packs,
    uploads,
)
from spieltisch.server.owner.key import is_owner_key
from spieltisch.server.owner.schemas import (
    ROWS_A_PAGE,
    PackRow,
    PacksFound,
    PeopleFound,
    PersonAtTable,
    PersonNamed,
    PersonRow,
    RecordRow,
    RecordsFound,
    ResultRow,
    ResultsFound,
    SeatRow,
    Selection,
    Status,
    TableRow,
    TablesFound,
)
from spieltisch.server.owner.search import Search
from spieltisch.server.standings.history.repository import seats_of
from spieltisch.server.standings.removal import remove_result

_PERSON = (people.c.id.label("person_id"), people.c.name.label("person_name"))
_STATUS = sa.case(
    (tables.c.finished.is_not(None), "finished"), (tables.c.result.is_(None), "unknown"), else_="running"
)
_ALL_TABLES = sa.union_all(
    sa.select(tables.c.id, tables.c.game, _STATUS.label("status"), tables.c.changed),
    sa.select(invitations.c.id, invitations.c.game, sa.literal("open"), invitations.c.created),
).subquery()
_ALL_SEATS = sa.union_all(
    sa.select(seats.c.table_id, seats.c.number, seats.c.name, seats.c.bot),
    sa.select(*invited_seats.c["invitation_id", "number", "name", "bot"]),
).subquery()
# A host who also plays has two rows.
_PEOPLE_AT_TABLES = sa.union_all(
    sa.select(holdings.c.table_id, holdings.c.person_id, holdings.c.host),
    sa.select(invitations.c.id, invitations.c.host_id, sa.true()),
    sa.select(invited_seats.c.invitation_id, invited_seats.c.person_id, sa.false()),
).subquery()
# A score pad chooses its own id, which could be that of a table.
_RESULT_ID = sa.func.coalesce(results.c.table_id, sa.literal("pad-") + results.c.entry_id, type_=Id)


class OwnerRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def is_owner_key(self, key: str) -> bool:
        return await self._database.read(lambda connection: is_owner_key(connection, key))

    async def people(self, selection: Selection) -> PeopleFound:
        return await self._database.read(lambda connection: _people(connection, selection))

    async def tables(self, selection: Selection, status: Status | None) -> TablesFound:
        return await self._database.read(lambda connection: _tables(connection, selection, status))

    async def packs(self, selection: Selection) -> PacksFound:
        """They are few, and their names are inside JSON, so they are searched here."""
        query = sa.select(*uploaded_packs.c["id", "changed", "facts"], *_PERSON)
        query = query.outerjoin(people, people.c.id == uploaded_packs.c.person_id)
        search, found = Search(selection.search), []
        for row in await self._database.rows(query.order_by(sa.desc("changed"), sa.desc("number"))):
            facts = json.loads(row.facts)
            game, name = facts["game"], facts["name"]
            if search.finds([game, name, row.person_name or ""], [row.id, row.person_id or ""]):
                found.append(
                    PackRow(id=row.id, game=game, name=name, changed=row.changed, person=_named(row))
                )
        return {"total": len(found), "rows": found[selection.skipped :][:ROWS_A_PAGE]}

    async def records(self, selection: Selection) -> RecordsFound:
        query = sa.select(*uploads.c["id", "size", "added"], *_PERSON)
        query = query.outerjoin(people, people.c.id == uploads.c.person_id)
        if (search := Search(selection.search)).text:
            query = query.where(search.in_id(uploads.c.id) | _is_person(search))
        query = query.order_by(uploads.c.added.desc().nulls_last(), uploads.c.id)
        total, rows = await self._database.read(lambda connection: _page(connection, query, selection))
        listed = [RecordRow(id=row.id, bytes=row.size, added=row.added, person=_named(row)) for row in rows]
        return {"total": total, "rows": listed}

    async def results(self, selection: Selection) -> ResultsFound:
        return await self._database.read(lambda connection: _results(connection, selection))

    async def name_of(self, person_id: str) -> str | None:
        """None if there is no such person."""
        rows = await self._database.rows(sa.select(people.c.name).filter_by(id=person_id))
        return next((row.name for row in rows), None)

    async def running_seats(self, person_id: str) -> dict[str, str]:
        """By the id of each unfinished table, the hash of the seats' token that the person holds there."""
        held = sa.select(holdings.c.table_id, holdings.c.token_hash).filter_by(
            person_id=person_id, host=False
        )
        return dict(await self._database.rows(held.join(tables).where(tables.c.finished.is_(None))))

    async def rename_finished_seats(self, person_id: str, old: str, new: str) -> dict[str, int]:
        """Returns the new versions by the tables' ids. No game is replayed, and each keeps its date."""
        held = sa.and_(holdings.c.table_id == seats.c.table_id, holdings.c.token_hash == seats.c.token_hash)
        query = sa.select(*seats.c["table_id", "number", "name"])
        query = query.select_from(seats.join(tables).join(holdings, held))
        query = query.where(holdings.c.person_id == person_id, tables.c.finished.is_not(None))
        advance = tables.update().values(version=tables.c.version + 1).returning(tables.c.version)

        def rename(connection: sa.Connection) -> dict[str, int]:
            versions = {}
            for table_id, number, name in connection.execute(query.order_by(seats.c.table_id)).all():
                if (name or "").casefold() == old.casefold() and (
                    version := connection.scalar(advance.filter_by(id=table_id))
                ):
                    versions[table_id] = version
                    seat = seats.update().filter_by(table_id=table_id, number=number)
                    connection.execute(seat.values(name=new))
            return versions

        return await self._database.run(rename)

    async def rename(self, person_id: str, name: str) -> list[str]:
        """Their seats at invitations get the name too. Returns the ids of those invitations."""
        seated = sa.select(invited_seats.c.invitation_id).filter_by(person_id=person_id)
        # Whoever changes an invitation's seats locks it, and writes them all again.
        locked = sa.select(invitations.c.id).where(invitations.c.id.in_(seated)).with_for_update()

        def rename(connection: sa.Connection) -> list[str]:
            invited = list(connection.scalars(locked.order_by(invitations.c.id)))
            connection.execute(invited_seats.update().filter_by(person_id=person_id).values(name=name))
            connection.execute(people.update().filter_by(id=person_id).values(name=name))
            return invited

        return await self._database.run(rename)

    async def host_hash(self, table_id: str) -> str | None:
        rows = await self._database.rows(sa.select(tables.c.host_hash).filter_by(id=table_id))
        return next((row.host_hash for row in rows), None)

    async def delete_invitation(self, invitation_id: str) -> bool:
        return await self._delete(invitations, invitation_id)

    async def delete_pack(self, pack_id: str) -> bool:
        return await self._delete(uploaded_packs, pack_id)

    async def delete_record(self, upload_id: str) -> bool:
        return await self._delete(uploads, upload_id)

    async def delete_result(self, result_id: str) -> bool:
        which = _RESULT_ID.in_([result_id])
        return await self._database.run(lambda connection: remove_result(connection, which))

    async def _delete(self, things: sa.Table, row_id: str) -> bool:
        statement = things.delete().filter_by(id=row_id)
        return await self._database.run(lambda connection: bool(connection.execute(statement).rowcount))


def _people(connection: sa.Connection, selection: Selection) -> PeopleFound:
    seen = sa.select(sa.func.max(devices.c.seen)).filter_by(person_id=people.c.id).label("seen")
    query = sa.select(people.c.id, people.c.name, seen).order_by(seen.desc().nulls_last(), "name", "id")
    if (search := Search(selection.search)).text:
        query = query.where(_is_person(search))
    total, rows = _page(connection, query, selection)
    labels = _grouped(connection, devices.select().order_by("created", "id"), devices.c.person_id, rows)
    counted = sa.select(holdings.c.person_id, sa.func.count(holdings.c.table_id.distinct()).label("tables"))
    counts = _grouped(connection, counted.group_by(holdings.c.person_id), holdings.c.person_id, rows)
    listed = [
        PersonRow(
            id=row.id,
            name=row.name,
            devices=[device.label for device in labels[row.id]],
            seen=row.seen,
            tables=sum(each.tables for each in counts[row.id]),
        )
        for row in rows
    ]
    return {"total": total, "rows": listed}


def _tables(connection: sa.Connection, selection: Selection, status: Status | None) -> TablesFound:
    table, seat, at = _ALL_TABLES.c, _ALL_SEATS.c, _PEOPLE_AT_TABLES.c
    query = sa.select(_ALL_TABLES).order_by(table.changed.desc(), table.id)
    if status:
        query = query.where(table.status == status)
    if (search := Search(selection.search)).text:
        by_seat = sa.select(seat.table_id).where(search.in_text(seat.name))
        by_person = sa.select(at.table_id).where(
            at.person_id.in_(sa.select(people.c.id).where(_is_person(search)))
        )
        by_name = table.id.in_(by_seat) | table.id.in_(by_person)
        query = query.where(search.in_id(table.id) | search.in_text(table.game) | by_name)
    total, rows = _page(connection, query, selection)
    seated = _grouped(connection, sa.select(_ALL_SEATS).order_by(seat.number), seat.table_id, rows)
    named = sa.select(at.table_id, at.host, *_PERSON).join(people, people.c.id == at.person_id)
    present = _grouped(connection, named.order_by(people.c.name, people.c.id), at.table_id, rows)
    listed = [
        TableRow(
            id=row.id,
            game=row.game,
            status=row.status,
            changed=row.changed,
            seats=[SeatRow(name=each.name, bot=each.bot) for each in seated[row.id]],
            people=_each_once(present[row.id]),
        )
        for row in rows
    ]
    return {"total": total, "rows": listed}


def _results(connection: sa.Connection, selection: Selection) -> ResultsFound:
    result, seat = results.c, result_seats.c
    query = sa.select(_RESULT_ID.label("id"), *result["number", "game", "finished", "entry_id"], *_PERSON)
    query = query.select_from(results.outerjoin(people, people.c.id == result.person_id))
    if (search := Search(selection.search)).text:
        found = sa.select(people.c.id).where(_is_person(search)).correlate(None)
        by_seat = sa.select(seat.result).where(search.in_text(seat.name) | seat.person_id.in_(found))
        by_name = result.number.in_(by_seat) | _is_person(search)
        by_id = search.in_id(result.table_id) | search.in_id(result.entry_id)
        query = query.where(by_id | search.in_text(result.game) | by_name)
    total, rows = _page(connection, query.order_by(result.finished.desc(), result.number.desc()), selection)
    seated = seats_of(connection, [row.number for row in rows])
    listed = [
        ResultRow(
            id=row.id,
            game=row.game,
            finished=row.finished,
            cardboard=row.entry_id is not None,
            person=_named(row),
            seats=seated[row.number],
        )
        for row in rows
    ]
    return {"total": total, "rows": listed}


def _is_person(search: Search) -> sa.ColumnElement[bool]:
    return search.in_text(people.c.name) | search.in_id(people.c.id)


def _page(connection: sa.Connection, query: Any, selection: Selection) -> tuple[int, Sequence[Any]]:
    """The number of all rows, and those of the selected page."""
    total = connection.scalar(sa.select(sa.func.count()).select_from(query.order_by(None).subquery()))
    return total or 0, connection.execute(query.offset(selection.skipped).limit(ROWS_A_PAGE)).all()


def _grouped(
    connection: sa.Connection, query: Any, key: sa.ColumnElement[str], rows: Sequence[Any]
) -> dict[str, list[Any]]:
    """For the id of each of `rows`, the results of the query that have it as their `key`."""
    groups = defaultdict(list)
    for result in connection.execute(query.where(key.in_([row.id for row in rows]))):
        groups[result._mapping[key]].append(result)
    return groups


def _named(row: Any) -> PersonNamed | None:
    return {"id": row.person_id, "name": row.person_name} if row.person_id else None


def _each_once(rows: Sequence[Any]) -> list[PersonAtTable]:
    hosts = {row.person_id for row in rows if row.host}
    names = {row.person_id: row.person_name for row in rows}
    return [{"id": person, "name": name, "host": person in hosts} for person, name in names.items()]
