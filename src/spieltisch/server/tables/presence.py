"""Who is connected to a table. This is not stored, and does not change the table's version."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from typing_extensions import TypedDict

from spieltisch.server.db.database import POLL_SECONDS, RECONNECTED, Database
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tokens import new_id

# The topics of notifications.
SOCKETS, FORGET = "sockets", "forget-sockets"


class PresenceStatus(TypedDict):
    seats: list[bool]
    watchers: int


class Presence:
    """A table's sockets. Its length counts those of this process."""

    def __init__(self) -> None:
        self._sockets: dict[Callable[[], None], str] = {}
        self.hidden: set[Callable[[], None]] = set()
        """The sockets of pages that are out of sight."""
        self._elsewhere: dict[str, Counter[str]] = {}

    def __len__(self) -> int:
        return len(self._sockets)

    @property
    def here(self) -> Counter[str]:
        """This process's sockets, by the hash of their token. Those without one count under ""."""
        return Counter(self._sockets.values())

    def enter(self, notify: Callable[[], None], token_hash: str | None) -> None:
        """Add a socket. Its `notify` is called whenever any socket comes or goes."""
        self._sockets[notify] = token_hash or ""
        self._notify_all()

    def leave(self, notify: Callable[[], None]) -> None:
        del self._sockets[notify]
        self.hidden.discard(notify)
        if not self._sockets:
            self._elsewhere.clear()
        self._notify_all()

    def in_sight(self, token_hash: str | None) -> bool:
        return any(each == token_hash and notify not in self.hidden for notify, each in self._sockets.items())

    def set_elsewhere(self, process: str, sockets: Mapping[str, int]) -> None:
        if self._elsewhere.pop(process, None) or sockets:
            self._notify_all()
        if sockets:
            self._elsewhere[process] = Counter(sockets)

    def at(self, seats: Sequence[Seat]) -> PresenceStatus:
        """Which of these seats have a player connected to any process, and how many spectators there are."""
        sockets = sum(self._elsewhere.values(), self.here)
        playing = {seat.token_hash for seat in seats if not seat.bot}
        return {
            "seats": [not seat.bot and seat.token_hash in sockets for seat in seats],
            "watchers": sum(count for token_hash, count in sockets.items() if token_hash not in playing),
        }

    def _notify_all(self) -> None:
        for notify in self._sockets:
            notify()


class SharedPresence:
    """Tells the other processes who is connected here, and hears who is connected there.

    Each process claims its own name while it runs. So the others can tell when it has died.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._name = new_id()
        self._tables: dict[str, Presence] = {}
        """Those with a socket in this process."""
        self._heard_at: dict[str, float] = {}
        database.subscribe(SOCKETS, self._hear)
        database.subscribe(FORGET, self._forget)
        database.subscribe(RECONNECTED, self._start_afresh)

    async def run(self) -> None:
        while self._database.shared:
            async with self._database.claim(self._name) as claim:
                if claim.held:
                    await self._database.keep_checking(self._forget_the_dead)
            await asyncio.sleep(POLL_SECONDS)

    @contextlib.contextmanager
    def connected(
        self, table_id: str, presence: Presence, notify: Callable[[], None], token_hash: str | None
    ) -> Iterator[None]:
        """Count a socket during the `with` block."""
        presence.enter(notify, token_hash)
        self._tables[table_id] = presence
        self._tell(table_id, presence, ask=len(presence) == 1)
        try:
            yield
        finally:
            presence.leave(notify)
            if not presence:
                self._tables.pop(table_id, None)
            self._tell(table_id, presence, ask=False)

    def _tell(self, table_id: str, presence: Presence, ask: bool) -> None:
        """With `ask`, the other processes answer with their own sockets at this table."""
        self._database.notify(SOCKETS, self._name, table_id, presence.here, ask)

    def _hear(self, process: str, table_id: str, sockets: dict[str, int], asks: bool) -> None:
        if presence := self._tables.get(table_id):
            self._heard_at[process] = time.monotonic()
            presence.set_elsewhere(process, sockets)
            if asks:
                self._tell(table_id, presence, ask=False)

    def _forget(self, process: str) -> None:
        self._heard_at.pop(process, None)
        for presence in self._tables.values():
            presence.set_elsewhere(process, {})

    def _start_afresh(self) -> None:
        for process in list(self._heard_at):
            self._forget(process)
        self._database.notify(FORGET, self._name)
        for table_id, presence in self._tables.items():
            self._tell(table_id, presence, ask=True)

    async def _forget_the_dead(self) -> None:
        began = time.monotonic()
        for process in await self._database.unclaimed(list(self._heard_at)):
            if self._heard_at.get(process, began) < began:
                self._forget(process)
