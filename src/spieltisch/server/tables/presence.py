"""Who is connected to a table. This is not stored, and does not change the table's version."""

from collections.abc import Callable, Sequence

from typing_extensions import TypedDict

from spieltisch.server.tables.seats import Seat


class PresenceStatus(TypedDict):
    seats: list[bool]
    watchers: int


class Presence:
    def __init__(self) -> None:
        self._sockets: dict[Callable[[], None], str | None] = {}

    def __len__(self) -> int:
        return len(self._sockets)

    def enter(self, notify: Callable[[], None], token_hash: str | None) -> None:
        """Add a socket. Its `notify` is called whenever any socket comes or goes."""
        self._sockets[notify] = token_hash
        self._notify_all()

    def leave(self, notify: Callable[[], None]) -> None:
        del self._sockets[notify]
        self._notify_all()

    def at(self, seats: Sequence[Seat]) -> PresenceStatus:
        """Which of these seats have a player connected, and how many spectators there are."""
        hashes = list(self._sockets.values())
        playing = {seat.token_hash for seat in seats if not seat.bot}
        return {
            "seats": [not seat.bot and seat.token_hash in hashes for seat in seats],
            "watchers": sum(token_hash not in playing for token_hash in hashes),
        }

    def _notify_all(self) -> None:
        for notify in self._sockets:
            notify()
