"""How much the server takes on. What goes beyond is refused at once."""

import math
import time
from collections import deque
from dataclasses import dataclass

from spieltisch.server.errors import TooMuch

MINUTE = 60.0


@dataclass(frozen=True)
class Limits:
    body_bytes: int = 256 * 1024
    body_seconds: float = 30.0
    """How long a request's body may take to arrive."""
    tables_a_minute: int = 600
    """From one client address, rematches included."""
    requests: int = 1000
    """HTTP requests under way at once."""
    sockets: int = 2000
    sockets_a_table: int = 100
    bot_tables: int = 100
    """While this many tables wait for a bot's move, no bot gets a new seat."""
    idle_seconds: float = 600.0
    """A table that nobody has asked for leaves memory after this long."""
    idle_tables: int = 500
    """Beyond this many, those asked for longest ago leave memory sooner."""


GENEROUS = Limits()


class TableQuota:
    """The tables that each client has created in the last minute."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._times: dict[str, deque[float]] = {}

    def take(self, client: str) -> None:
        now = time.monotonic()
        # The clients stand in the order of their latest table, so the lapsed ones are in front.
        while self._times and self._times[first := next(iter(self._times))][-1] <= now - MINUTE:
            del self._times[first]
        times = self._times.get(client, deque())
        while times and times[0] <= now - MINUTE:
            times.popleft()
        if len(times) >= self._most:
            wait = math.ceil(times[0] + MINUTE - now) if times else int(MINUTE)
            raise TooMuch(
                f"You have created {self._most} tables within a minute. Try again in {wait} seconds.", wait
            )
        times.append(now)
        self._times.pop(client, None)
        self._times[client] = times
