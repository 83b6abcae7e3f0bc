"""The two connections that stay open: one listens, and one sends notifications and holds the claims.

Each has a thread of its own, and reconnects by itself.
"""

import contextlib
import json
import logging
import queue
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

import psycopg

from spieltisch.server.db.database import RECONNECTED, Claim
from spieltisch.server.db.postgres.engine import Address, Connection, cause_of
from spieltisch.server.db.statements import lock_key

CHANNEL = "spieltisch"
RECONNECT_SECONDS = 0.5
HEARTBEAT_SECONDS = 1.0
# PostgreSQL ends a session that has been silent for so long. So a process that hangs, or whose machine is
# gone, loses its claims.
SILENT_SECONDS = 5
# How soon the listener notices that it is to stop.
LISTEN_SECONDS = 0.1

log = logging.getLogger(__name__)


class Session(ABC):
    """Keeps a connection open. `deliver` is called in the session's thread, with a topic and its values."""

    def __init__(self, address: Address, deliver: Callable[..., None]) -> None:
        self.connected = False
        self.tried = threading.Event()
        """Set once the first attempt to connect is over."""
        self._address = address
        self._deliver = deliver
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_open, name=type(self).__name__, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    @abstractmethod
    def _begin(self, connection: Connection) -> None:
        """Prepare a new connection."""

    @abstractmethod
    def _work(self, connection: Connection) -> None:
        """Use the connection for a short while."""

    def _wait_to_reconnect(self) -> None:
        self._stopping.wait(RECONNECT_SECONDS)

    def _keep_open(self) -> None:
        while not self._stopping.is_set():
            try:
                with contextlib.closing(self._address.connect()) as connection:
                    self._begin(connection)
                    self.connected = True
                    if self.tried.is_set():
                        log.warning("%s: the database is back.", self._thread.name)
                        self._deliver(RECONNECTED)
                    self.tried.set()
                    while not self._stopping.is_set():
                        self._work(connection)
            except psycopg.Error as failure:
                was_connected, self.connected = self.connected, False
                self.tried.set()
                if was_connected:
                    log.error("%s: the database is away: %s.", self._thread.name, cause_of(failure))
                else:
                    self._wait_to_reconnect()


class Listener(Session):
    """Receives the other processes' notifications. It is the first to notice that the database is away."""

    def __init__(
        self, address: Address, deliver: Callable[..., None], process: str, on_connect: Callable[[], None]
    ) -> None:
        super().__init__(address, deliver)
        self._process = process
        self._on_connect = on_connect

    def _begin(self, connection: Connection) -> None:
        self._on_connect()
        connection.execute(f"LISTEN {CHANNEL}")

    def _work(self, connection: Connection) -> None:
        for notification in connection.notifies(timeout=LISTEN_SECONDS):
            sender, _, message = notification.payload.partition(" ")
            if sender != self._process:
                # Anyone who can connect can write to the channel.
                with contextlib.suppress(ValueError, TypeError):
                    self._deliver(*json.loads(message.partition(" ")[2]))


class ClaimChange(NamedTuple):
    name: str
    claim: Claim
    wanted: bool
    done: Future[None]


class Sender(Session):
    """Sends notifications, and takes and releases advisory locks, in the order of the calls.

    A notification is sent after its transaction, as PostgreSQL commits those with one only one at a time.
    """

    def __init__(self, address: Address, deliver: Callable[..., None], process: str) -> None:
        super().__init__(address, deliver)
        self._process = process
        self._requests: queue.SimpleQueue[str | ClaimChange | None] = queue.SimpleQueue()
        self._claims: dict[str, Claim] = {}
        """Those that were granted and not released. After a new connection they are taken again."""

    def send(self, topic: str, *values: object) -> None:
        self._requests.put(json.dumps([topic, *values]))

    def change_claim(self, name: str, claim: Claim, wanted: bool) -> Future[None]:
        """Once the future is done, `claim.held` says whether the claim is this process's."""
        change = ClaimChange(name, claim, wanted, Future())
        change.done.set_running_or_notify_cancel()
        self._requests.put(change)
        return change.done

    def stop(self) -> None:
        self._requests.put(None)
        if self._thread.is_alive():
            self._thread.join()

    def _begin(self, connection: Connection) -> None:
        connection.execute(f"SET idle_session_timeout = '{SILENT_SECONDS}s'")
        self._take_lost_claims(connection)

    def _work(self, connection: Connection) -> None:
        requests = self._next_requests(HEARTBEAT_SECONDS)
        try:
            if self._take_lost_claims(connection):
                self._deliver(RECONNECTED)
            # The numbers keep PostgreSQL from dropping a message that repeats an earlier one.
            messages = [f"{self._process} {n} {each}" for n, each in enumerate(requests) if type(each) is str]
            if messages or not requests:
                connection.execute("SELECT pg_notify(%s, m) FROM unnest(%s::text[]) m", (CHANNEL, messages))
            for change in requests:
                if isinstance(change, ClaimChange):
                    self._apply(connection, change)
        except psycopg.Error:
            for claim in self._claims.values():
                claim.held = False
            self._give_up(requests)
            raise

    def _wait_to_reconnect(self) -> None:
        self._give_up(self._next_requests(RECONNECT_SECONDS))

    def _next_requests(self, seconds: float) -> list[str | ClaimChange]:
        requests = []
        with contextlib.suppress(queue.Empty):
            requests.append(self._requests.get(timeout=seconds))
            while True:
                requests.append(self._requests.get_nowait())
        if None in requests:
            self._stopping.set()
        return [request for request in requests if request is not None]

    def _apply(self, connection: Connection, change: ClaimChange) -> None:
        name, claim = change.name, change.claim
        # A session can take its own lock twice, so that has to be ruled out here.
        if change.wanted and name not in self._claims and _try_lock(connection, name):
            self._claims[name], claim.held = claim, True
        elif not change.wanted and claim.held:
            connection.execute("SELECT pg_advisory_unlock(%s)", (lock_key(name),))
        self._finish(change)

    def _give_up(self, requests: list[str | ClaimChange]) -> None:
        for change in requests:
            if isinstance(change, ClaimChange) and not change.done.done():
                self._finish(change)

    def _finish(self, change: ClaimChange) -> None:
        if not change.wanted and self._claims.get(change.name) is change.claim:
            del self._claims[change.name]
            change.claim.held = False
        change.done.set_result(None)

    def _take_lost_claims(self, connection: Connection) -> bool:
        """Returns whether any came back."""
        regained = [
            claim for name, claim in self._claims.items() if not claim.held and _try_lock(connection, name)
        ]
        for claim in regained:
            claim.held = True
        return bool(regained)


def _try_lock(connection: Connection, name: str) -> bool:
    return connection.execute("SELECT pg_try_advisory_lock(%s)", (lock_key(name),)).fetchone() == (True,)
