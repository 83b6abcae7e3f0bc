"""Time as the limit of a turn counts it: without the spells in which no server ran.

While any turn has a limit, the servers note the time in the database every few seconds. A gap between two
notes is downtime. So is a computer's sleep, and a time in which the database was away.
"""

import time

import sqlalchemy as sa

from spieltisch.server import clock
from spieltisch.server.db.database import Database
from spieltisch.server.db.schema import site_values, tables
from spieltisch.server.db.site_values import set_site_value, site_value
from spieltisch.server.db.statements import insert_if_new, lock_until_commit

BEAT_SECONDS = 5.0
LONGEST_GAP = 12
LAST_BEAT, DOWNTIME = "last-beat", "downtime"

_ANY_DEADLINE = sa.exists().where(tables.c.deadline.is_not(None))


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.downtime = 0
        """All downtime so far, in seconds."""
        self._last_beat = 0.0

    def now(self) -> int:
        return clock.now() - self.downtime

    async def beat(self) -> None:
        """Note that a server runs, and learn of any downtime. An idle site is not written to."""

        def look(connection: sa.Connection) -> tuple[bool, int]:
            needed = connection.scalar(sa.select(_ANY_DEADLINE)) or site_value(connection, LAST_BEAT)
            return bool(needed), int(site_value(connection, DOWNTIME) or 0)

        began = time.time()
        needed, downtime = await self._database.read(look)
        self.downtime = await self._database.run(_beat) if needed else downtime
        self._last_beat = began

    async def catch_up(self) -> None:
        """Call it before acting on `now`, which is too far ahead between a downtime and the next beat."""
        if time.time() - self._last_beat > LONGEST_GAP:
            await self.beat()


def start_beating(connection: sa.Connection) -> None:
    """Call it with each deadline that is stored, in case the server stops before its next beat."""
    insert_if_new(connection, site_values, name=LAST_BEAT, value=str(int(time.time())))


def _beat(connection: sa.Connection) -> int:
    lock_until_commit(connection, "uptime")
    now, downtime = int(time.time()), int(site_value(connection, DOWNTIME) or 0)
    gap = now - int(site_value(connection, LAST_BEAT) or now)
    if gap > LONGEST_GAP:
        downtime += gap
        set_site_value(connection, DOWNTIME, str(downtime))
    if connection.scalar(sa.select(_ANY_DEADLINE)):
        set_site_value(connection, LAST_BEAT, str(now))
    else:
        connection.execute(site_values.delete().filter_by(name=LAST_BEAT))
    return downtime
