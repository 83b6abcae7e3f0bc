"""The SQL for invitations and their seats."""

import json
from collections.abc import Callable

import sqlalchemy as sa

from spieltisch.core.errors import quoted
from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import invitations, invited_seats
from spieltisch.server.db.statements import lock_until_commit
from spieltisch.server.errors import Conflict, NotFound, StorageFull
from spieltisch.server.invitations import messages
from spieltisch.server.invitations.schemas import InvitedSeat, StoredInvitation
from spieltisch.server.limits import Limits

_COUNT = sa.select(sa.func.count()).select_from(invitations)


class InvitationRepository:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database = database
        self._limits = limits

    async def add(self, new: StoredInvitation) -> None:
        def add(connection: sa.Connection) -> None:
            lock_until_commit(connection, "invitations")
            if (connection.scalar(_COUNT.filter_by(host_id=new.host_id)) or 0) >= self._limits.open_tables:
                raise StorageFull(messages.MANY_OWN(most=self._limits.open_tables))
            if (connection.scalar(_COUNT) or 0) >= self._limits.all_open_tables:
                raise StorageFull(messages.MANY())
            row = {
                "id": new.id,
                "host_id": new.host_id,
                "request": json.dumps(new.request),
                "created": clock.now(),
            }
            connection.execute(
                invitations.insert(), row | {key: new.request[key] for key in ("game", "listed")}
            )
            _add_seats(connection, new)

        await self._database.run(add)

    async def get(self, invitation_id: str) -> StoredInvitation:
        return await self._database.read(lambda connection: _read(connection, invitation_id))

    async def change_seats(
        self, invitation_id: str, edit: Callable[[StoredInvitation], None]
    ) -> StoredInvitation:
        """`edit` changes the list of seats while nobody else can."""

        def change(connection: sa.Connection) -> StoredInvitation:
            stored = _read(connection, invitation_id, lock=True)
            edit(stored)
            connection.execute(invited_seats.delete().filter_by(invitation_id=invitation_id))
            _add_seats(connection, stored)
            return stored

        return await self._database.run(change)

    async def delete(self, invitation_id: str) -> None:
        statement = invitations.delete().filter_by(id=invitation_id)
        await self._database.run(lambda connection: connection.execute(statement))


def delete_if_unchanged(connection: sa.Connection, seen: StoredInvitation) -> None:
    if _read(connection, seen.id, lock=True) != seen:
        raise Conflict(messages.SEATS_CHANGED())
    connection.execute(invitations.delete().filter_by(id=seen.id))


def _read(connection: sa.Connection, invitation_id: str, lock: bool = False) -> StoredInvitation:
    query = invitations.select().filter_by(id=invitation_id)
    row = connection.execute(query.with_for_update() if lock else query).first()
    if row is None:
        raise NotFound(messages.NO_INVITATION(id=quoted(invitation_id)))
    columns = sa.select(*invited_seats.c[InvitedSeat._fields]).filter_by(invitation_id=row.id)
    seats = [InvitedSeat(*seat) for seat in connection.execute(columns.order_by(invited_seats.c.number))]
    return StoredInvitation(row.id, row.host_id, json.loads(row.request), seats)


def _add_seats(connection: sa.Connection, stored: StoredInvitation) -> None:
    rows = [
        {"invitation_id": stored.id, "number": at, **seat._asdict()} for at, seat in enumerate(stored.seats)
    ]
    connection.execute(invited_seats.insert(), rows)
