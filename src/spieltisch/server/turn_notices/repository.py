"""The SQL for subscriptions, and for the turns whose notice is due."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from spieltisch.core.i18n import LANGUAGES
from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import devices, holdings, people, seats, subscriptions, tables
from spieltisch.server.db.site_values import first_site_value, site_value
from spieltisch.server.errors import Forbidden
from spieltisch.server.people.messages import NOBODY
from spieltisch.server.turn_notices.schemas import Subscription

MOST_A_LOOK = 500
PRIVATE_KEY = "vapid-key"


class DueTurn(NamedTuple):
    """A turn whose notice is due. Its times are seconds of uptime."""

    table_id: str
    seat: int
    began: int
    notice_at: int
    deadline: int | None
    screens: int
    """The number of different tokens that the table's seats have."""


_SCREENS = sa.select(sa.func.count(seats.c.token_hash.distinct())).where(seats.c.table_id == tables.c.id)
_DUE = (
    sa.select(*tables.c["id", "turn_seat", "turn_began", "notice_at", "deadline"], _SCREENS.scalar_subquery())
    .where(tables.c.notice_at <= sa.bindparam("now"), tables.c.awaited == tables.c.turn_seat)
    .order_by(tables.c.notice_at, tables.c.id)
    .limit(MOST_A_LOOK)
)
_SAME_TURN = sa.and_(
    tables.c.id == sa.bindparam("table"),
    tables.c.turn_seat == sa.bindparam("seat"),
    tables.c.turn_began == sa.bindparam("began"),
    ~tables.c.turn_by_bot,
)
_ADVANCE = (
    tables.update()
    .where(_SAME_TURN, tables.c.notice_at == sa.bindparam("before"))
    .values(notice_at=sa.bindparam("after"))
)
_SUBSCRIPTIONS = sa.select(subscriptions, people.c.settings).select_from(
    subscriptions.join(devices).join(people)
)
_HOLDERS = (
    _SUBSCRIPTIONS.add_columns(seats.c.table_id, seats.c.number)
    .join(holdings, holdings.c.person_id == people.c.id)
    .join(seats, (seats.c.table_id == holdings.c.table_id) & (seats.c.token_hash == holdings.c.token_hash))
    .where(~holdings.c.host)
)


class TurnNoticeRepository:
    def __init__(self, database: Database) -> None:
        self._database = database

    # Turns.

    async def due(self, now: int) -> list[DueTurn]:
        return [DueTurn(*row) for row in await self._database.rows(_DUE, {"now": now})]

    async def skip(self, turns: Mapping[DueTurn, int | None]) -> None:
        """Give up these notices, in one statement. Each turn comes with the time of its next notice."""
        if values := [_advancing(turn, turns[turn]) for turn in _in_locking_order(turns)]:
            await self._database.run(lambda connection: connection.execute(_ADVANCE, values))

    async def claim(self, turn: DueTurn, next_notice: int | None) -> bool:
        """Take on a notice. This succeeds once over all processes, and only while the turn lasts."""
        values = _advancing(turn, next_notice)
        return await self._database.run(
            lambda connection: bool(connection.execute(_ADVANCE, values).rowcount)
        )

    async def lasts(self, turn: DueTurn) -> bool:
        return bool(await self._database.rows(sa.select(tables.c.id).where(_SAME_TURN), _naming(turn)))

    async def recipients(self, turns: Sequence[DueTurn]) -> dict[DueTurn, list[Subscription]]:
        """The subscribed devices of the people who hold the token of each turn's seat."""
        query = _HOLDERS.where(holdings.c.table_id.in_([turn.table_id for turn in turns]))
        found = defaultdict(list)
        for row in await self._database.rows(query) if turns else ():
            found[row.table_id, row.number].append(_subscription(row))
        return {turn: found[turn.table_id, turn.seat] for turn in turns}

    # Subscriptions.

    async def subscription(self, device_id: str) -> Subscription | None:
        rows = await self._database.rows(_SUBSCRIPTIONS.where(subscriptions.c.device_id == device_id))
        return _subscription(rows[0]) if rows else None

    async def subscribe(self, new: Subscription) -> None:
        """It replaces the device's subscription, and the same one from before the browser lost its cookie."""
        same = (subscriptions.c.endpoint == new.endpoint) & (subscriptions.c.auth == new.auth)

        def subscribe(connection: sa.Connection) -> None:
            if not connection.scalar(sa.select(devices.c.id).filter_by(id=new.device_id).with_for_update()):
                raise Forbidden(NOBODY())
            connection.execute(
                subscriptions.delete().where(same | (subscriptions.c.device_id == new.device_id))
            )
            connection.execute(subscriptions.insert(), new._asdict())

        await self._database.run(subscribe)

    async def unsubscribe(self, device_id: str, endpoint: str | None = None) -> None:
        """With an `endpoint`, a subscription at another one stays."""
        statement = subscriptions.delete().filter_by(device_id=device_id)
        if endpoint is not None:
            statement = statement.filter_by(endpoint=endpoint)
        await self._database.run(lambda connection: connection.execute(statement))

    # The site's key.

    async def private_key(self) -> str | None:
        return await self._database.read(lambda connection: site_value(connection, PRIVATE_KEY))

    async def first_private_key(self, key: str) -> str:
        return await self._database.run(lambda connection: first_site_value(connection, PRIVATE_KEY, key))


def _naming(turn: DueTurn) -> dict[str, Any]:
    return {"table": turn.table_id, "seat": turn.seat, "began": turn.began}


def _advancing(turn: DueTurn, next_notice: int | None) -> dict[str, Any]:
    return _naming(turn) | {"before": turn.notice_at, "after": next_notice}


def _in_locking_order(turns: Mapping[DueTurn, int | None]) -> list[DueTurn]:
    """Two processes that lock rows in the same order cannot deadlock."""
    return sorted(turns, key=lambda turn: turn.table_id)


def _subscription(row: Any) -> Subscription:
    """The language that the person has chosen counts before that of the page that subscribed."""
    chosen = json.loads(row.settings).get("language")
    language = chosen if chosen in LANGUAGES else row.language
    return Subscription(row.device_id, row.endpoint, row.p256dh, row.auth, language, row.origin)
