"""Limits on the server's work, and the classes that enforce them.

Work beyond a limit is refused at once.
"""

import contextlib
import math
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spieltisch.core.util.files import MEGABYTE
from spieltisch.server import messages
from spieltisch.server.errors import TooManyRequests

MINUTE = 60.0


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 256 * 1024
    body_seconds: float = 30.0
    """How long a request's body may take to arrive."""
    tables_a_minute: int = 600
    """From one client address, rematches and refused requests included."""
    requests: int = 1000
    """HTTP requests under way at once."""
    sockets: int = 2000
    sockets_a_table: int = 100
    bot_tables: int = 100
    """While this many tables wait for a bot's move, no bot gets a new seat."""
    idle_seconds: float = 600.0
    """A table that nobody has requested for this long is evicted from memory."""
    idle_tables: int = 500
    """With more tables than this in memory, the least recently used are evicted sooner."""
    uploads_a_minute: int = 30
    """From one client address, refused ones included."""
    uploads_at_once: int = 8
    """Uploads that have arrived, and wait for their check or are being checked."""
    upload_bytes: int = 256 * MEGABYTE
    """All stored uploads together."""
    record_moves: int = 10_000
    """The most moves in an uploaded record, including those of chance."""
    record_seconds: float = 3.0
    """The processor time in which an upload must replay."""
    check_seconds: float = 30.0
    """After this long the check of an upload is stopped."""
    drafts_a_minute: int = 600
    """Checks and previews that the editors ask for, from one client address."""
    drafts_at_once: int = 6
    """Drafts that wait or run. They count as uploads too, so keep this below `uploads_at_once`."""
    packs: int = 200
    """Uploaded packs that are kept."""
    packs_a_minute: int = 30
    """Packs checked for one client address, refused ones included."""
    pack_seconds: float = 60.0
    """After this long the vetting of a pack is stopped."""
    reviews: int = 20
    """Reviews that wait or run."""
    review_seconds: float = 600.0
    review_iterations: int | None = None
    """The search's effort for each decision of a review. `None` means the review's default."""
    arriving_bodies: int = 250
    """Requests from one client address whose body is still arriving."""
    arriving_bytes: int = 64 * MEGABYTE
    """All bodies that are still arriving, together. One client address may have half of it."""
    check_bytes: int = 200 * MEGABYTE
    """The memory that checking uploads or drafts may add to a worker process. Only Linux enforces it."""
    socket_frames: int = 200
    """The messages, pings and pongs that one socket's client may send within `socket_seconds`."""
    socket_seconds: float = 10.0
    people: int = 10_000
    people_a_minute: int = 120
    """New people from one client address."""
    devices: int = 20
    """Of one person."""
    open_tables: int = 10
    """The tables with open seats that one person hosts."""
    all_open_tables: int = 1000
    passwords_a_minute: int = 10
    """Attempts at the club's password from one client address."""
    pack_versions: int = 30
    """The earlier versions that are kept of one pack. The oldest go first."""
    pack_version_bytes: int = 8 * MEGABYTE
    """The earlier versions of one pack together. The latest of them is always kept."""
    kept_drafts: int = 20
    """The unfinished drafts of one person."""
    kept_draft_bytes: int = 256 * MEGABYTE
    """All people's drafts together."""
    balance_reports: int = 10
    """Balance reports that wait or run."""
    balance_games: int = 1500
    """The most games in one balance report."""
    balance_seconds: float = 900.0
    """After this long a balance report is written on the games so far."""


DEFAULT_LIMITS = Limits()


class RateLimiter:
    """Allows each client address to do something at most `most` times within a minute."""

    def __init__(self, most: int, action: str = "asked for {} tables", *, deeds: str | None = None) -> None:
        """`action` completes "You have …", with {} for `most`. `deeds` is its earlier name."""
        self._action = (action if deeds is None else deeds).format(most)
        self._most = most
        self._times: dict[str, deque[float]] = {}

    def take(self, client: str) -> None:
        """Count one use by this client, or raise `TooManyRequests`."""
        now = time.monotonic()
        # Clients are ordered by their latest use, so those with none in the last minute come first.
        while self._times and self._times[first := next(iter(self._times))][-1] <= now - MINUTE:
            del self._times[first]
        times = self._times.get(client, deque())
        while times and times[0] <= now - MINUTE:
            times.popleft()
        if len(times) >= self._most:
            wait = math.ceil(times[0] + MINUTE - now) if times else int(MINUTE)
            raise TooManyRequests(messages.RATE_LIMIT(action=self._action, wait=wait), wait)
        times.append(now)
        self._times.pop(client, None)
        self._times[client] = times

    def give_back(self, client: str) -> None:
        """Stop counting the use that this client has just taken."""
        self._times[client].pop()
        if not self._times[client]:
            del self._times[client]


class Capacity:
    """A cap on the work of one kind that waits or runs at once. Beyond it, new work is refused with 429."""

    def __init__(self, most: int, message: str, retry_after: int = 10) -> None:
        self._most = most
        self._message = message
        self._retry_after = retry_after
        self._slots_taken = 0

    @property
    def taken(self) -> int:
        return self._slots_taken

    def check(self, under_way: int) -> None:
        """Raise `TooManyRequests` if `under_way` has reached the cap.

        For callers that count their own work.
        """
        if under_way >= self._most:
            raise TooManyRequests(self._message, self._retry_after)

    @contextlib.contextmanager
    def slot(self) -> Iterator[None]:
        """Count the work inside the `with` block, or refuse it."""
        self.check(self._slots_taken)
        self._slots_taken += 1
        try:
            yield
        finally:
            self._slots_taken -= 1


class SharedCapacity:
    """A cap on an amount that all clients hold at once, with a lower cap for each client address."""

    def __init__(self, most: int, most_each: int, message: str) -> None:
        self._most = most
        self._most_each = most_each
        self._message = message
        self._total = 0
        self._held: Counter[str] = Counter()

    @contextlib.contextmanager
    def share(self, client: str, amount: int = 1) -> Iterator[Callable[[int], None]]:
        """Hold `amount` inside the `with` block, which gets a function to hold more.

        Both raise `TooManyRequests` beyond a cap.
        """
        own = 0

        def hold(more: int) -> None:
            nonlocal own
            if self._total + more > self._most or self._held[client] + more > self._most_each:
                raise TooManyRequests(self._message, 1)
            own += more
            self._total += more
            self._held[client] += more

        try:
            hold(amount)
            yield hold
        finally:
            self._total -= own
            self._held[client] -= own
            if not self._held[client]:
                del self._held[client]
