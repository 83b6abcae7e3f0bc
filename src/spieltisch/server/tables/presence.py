"""Who is connected to a table. It is not stored, and no part of a version."""

from collections.abc import Callable, Sequence

from typing_extensions import TypedDict

from spieltisch.server.tables.seats import Seat


class Present(TypedDict):
    seats: list[bool]
    watchers: int


class Presence:
    def __init__(self) -> None:
        self._sockets: dict[Callable[[], None], str | None] = {}

    def __len__(self) -> int:
        return len(self._sockets)

    def enter(self, stir: Callable[[], None], token_hash: str | None) -> None:
        """`stir` is called whenever a socket comes or goes."""
        self._sockets[stir] = token_hash
        self._stir_all()

    def leave(self, stir: Callable[[], None]) -> None:
        del self._sockets[stir]
        self._stir_all()

    def at(self, seats: Sequence[Seat]) -> Present:
        hashes = list(self._sockets.values())
        playing = {seat.token_hash for seat in seats if not seat.bot}
        return {
            "seats": [not seat.bot and seat.token_hash in hashes for seat in seats],
            "watchers": sum(token_hash not in playing for token_hash in hashes),
        }

    def _stir_all(self) -> None:
        for stir in self._sockets:
            stir()
