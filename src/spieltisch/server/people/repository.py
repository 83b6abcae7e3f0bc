"""The SQL for people and their devices."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import (
    devices,
    drafts,
    holdings,
    invitations,
    invited_seats,
    people,
    results,
    uploaded_packs,
    uploads,
)
from spieltisch.server.db.statements import lock_until_commit
from spieltisch.server.errors import BadRequest, Conflict, Forbidden, MalformedRequest, StorageFull
from spieltisch.server.people import messages
from spieltisch.server.people.schemas import Person
from spieltisch.server.tokens import new_id

SETTINGS_BYTES = 32_000
HOUR = 3600

_BY_KEY = (
    sa.select(people.c.id, people.c.name, people.c.settings, devices.c.id.label("device_id"), devices.c.seen)
    .join(devices)
    .where(devices.c.key_hash == sa.bindparam("key_hash"))
)


class PeopleRepository:
    def __init__(self, database: Database) -> None:
        self._run = database.run
        self._rows = database.rows

    async def by_key(self, key_hash: str) -> Person | None:
        for row in await self._rows(_BY_KEY, {"key_hash": key_hash}):
            return Person(**row._asdict() | {"settings": json.loads(row.settings)})
        return None

    async def add(self, key_hash: str, label: str, most_people: int) -> None:
        """Make a person with this device, unless another request has just done so."""

        def add(connection: sa.Connection) -> None:
            lock_until_commit(connection, "people")
            if connection.execute(_BY_KEY, {"key_hash": key_hash}).first():
                return
            if (connection.scalar(sa.select(sa.func.count()).select_from(people)) or 0) >= most_people:
                raise StorageFull(messages.MANY_PEOPLE(most=most_people), HOUR)
            row = {"id": new_id(), "name": "", "settings": "{}", "created": clock.now()}
            connection.execute(people.insert(), row)
            _set_device(connection, str(row["id"]), key_hash, label)

        await self._run(add)

    async def change(self, person_id: str, name: str | None, settings: Mapping[str, Any]) -> None:
        def change(connection: sa.Connection) -> None:
            stored = connection.scalar(sa.select(people.c.settings).filter_by(id=person_id).with_for_update())
            merged = json.loads(stored or "{}") | dict(settings)
            try:
                text = json.dumps(
                    {k: value for k, value in merged.items() if value is not None}, allow_nan=False
                )
            except ValueError:
                raise MalformedRequest("A setting cannot be NaN or infinite.") from None
            if len(text) > SETTINGS_BYTES:
                raise BadRequest(messages.LARGE_SETTINGS(most=SETTINGS_BYTES))
            named = {} if name is None else {"name": name}
            connection.execute(people.update().filter_by(id=person_id), {"settings": text, **named})

        await self._run(change)

    async def note_visit(self, device_id: str) -> None:
        statement = devices.update().filter_by(id=device_id).values(seen=clock.now())
        await self._run(lambda connection: connection.execute(statement))

    async def devices(self, person_id: str) -> Sequence[Any]:
        return await self._rows(devices.select().filter_by(person_id=person_id).order_by("created", "id"))

    async def pack_ids(self, person_id: str) -> list[str]:
        rows = await self._rows(sa.select(uploaded_packs.c.id).filter_by(person_id=person_id))
        return [row.id for row in rows]

    async def remove_device(self, person_id: str, device_id: str) -> bool:
        """The personal link ends too, or the device could come back through it."""

        def remove(connection: sa.Connection) -> bool:
            removed = connection.execute(
                devices.delete().filter_by(id=device_id, person_id=person_id)
            ).rowcount
            if removed:
                connection.execute(people.update().filter_by(id=person_id), {"link_hash": None})
            return bool(removed)

        return await self._run(remove)

    async def set_link(self, person_id: str, link_hash: str, until: int) -> bool:
        statement = people.update().filter_by(id=person_id).values(link_hash=link_hash, link_until=until)
        return await self._run(lambda connection: bool(connection.execute(statement).rowcount))

    async def by_link(self, link_hash: str) -> Any:
        for row in await self._rows(_by_link(link_hash)):
            return row
        raise Forbidden(messages.BAD_LINK())

    async def add_device(
        self, link_hash: str, key_hash: str, label: str, most: int, before: Person | None, bring: bool
    ) -> None:
        """Give the link's person a device. One that the browser was `before` keeps its turn notices."""

        def add(connection: sa.Connection) -> None:
            person_id = connection.scalar(_by_link(link_hash).with_for_update())
            if person_id is None:
                raise Forbidden(messages.BAD_LINK())
            _set_device(connection, person_id, key_hash, label, before.device_id if before else None)
            if _count_devices(connection, person_id) > most:
                raise Conflict(messages.MANY_DEVICES(most=most))
            if before and bring and before.id != person_id:
                _move_belongings(connection, before.id, person_id)

        await self._run(add)


def _by_link(link_hash: str) -> sa.Select[Any]:
    valid = sa.and_(people.c.link_hash == link_hash, people.c.link_until > clock.now())
    return sa.select(people.c.id, people.c.name).where(valid)


def _set_device(
    connection: sa.Connection, person_id: str, key_hash: str, label: str, device_id: str | None = None
) -> None:
    """Give the person the device with this id, or a new one if there is none."""
    times = dict.fromkeys(("created", "seen"), clock.now())
    row = {"person_id": person_id, "key_hash": key_hash, "label": label, **times}
    if not (device_id and connection.execute(devices.update().filter_by(id=device_id), row).rowcount):
        connection.execute(devices.insert(), row | {"id": new_id()})


def _count_devices(connection: sa.Connection, person_id: str) -> int:
    return connection.scalar(sa.select(sa.func.count()).where(devices.c.person_id == person_id)) or 0


def _move_belongings(connection: sa.Connection, giver: str, taker: str) -> None:
    """Where both have a seat at one table, each keeps their own."""
    own = holdings.alias()
    taken = sa.exists().where(
        own.c.person_id == taker, own.c.table_id == holdings.c.table_id, own.c.host == holdings.c.host
    )
    connection.execute(holdings.update().where(holdings.c.person_id == giver, ~taken).values(person_id=taker))
    for things in (uploaded_packs, uploads, drafts, results):
        connection.execute(things.update().where(things.c.person_id == giver).values(person_id=taker))
    _move_invitations(connection, giver, taker)


def _move_invitations(connection: sa.Connection, giver: str, taker: str) -> None:
    seated = sa.select(invited_seats.c.invitation_id)
    concerned = invitations.c.id.in_(seated.filter_by(person_id=giver)) | (invitations.c.host_id == giver)
    # Whoever changes an invitation's seats locks it, and writes them all again.
    connection.execute(sa.select(invitations.c.id).where(concerned).order_by("id").with_for_update())
    taken = connection.scalars(seated.filter_by(person_id=taker)).all()
    seats = invited_seats.update().filter_by(person_id=giver)
    connection.execute(seats.where(invited_seats.c.invitation_id.not_in(taken)).values(person_id=taker))
    connection.execute(invitations.update().filter_by(host_id=giver).values(host_id=taker))
