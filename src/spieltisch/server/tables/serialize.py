"""A table as JSON. All that a token learns of a table through the API is put together here."""

import weakref
from collections.abc import Sequence

from pydantic_core import to_json

from spieltisch.core.events import Event
from spieltisch.core.seat_names import NameStyle, seat_names
from spieltisch.core.state import OVER, State
from spieltisch.server.packs.origins import pack_in_play
from spieltisch.server.pages.catalogue import scene_of
from spieltisch.server.roster import FALLBACK_BOT
from spieltisch.server.tables.changes import AGENT_BACK, AGENT_FAILED, AGENT_MISSING
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tables.table import Table

LOG_PAGE = 50
REMEMBERED_ENTRIES = 3 * LOG_PAGE
AGENT_NEWS = {
    AGENT_FAILED: "{bot} failed to choose, so a random move is made for it.",
    AGENT_MISSING: "This server no longer offers {bot}, so the {fallback} bot plays for it.",
    AGENT_BACK: "{bot} is back, and plays its seat again.",
}


def serialize_table(table: Table, seats: tuple[int, ...], since: int | None = None) -> bytes:
    """The table as these seats see it: a `TableSeen`, encoded as JSON."""
    serializer = _serializers.get(table)
    if serializer is None or serializer.seats != table.seats:
        serializer = _serializers[table] = _TableSerializer(table)
    return serializer.latest(table, seats) if since is None else serializer.encode(table, seats, since)


def with_key(encoded: bytes, key: str, value: bytes) -> bytes:
    """Add a key and its encoded value to an encoded JSON object."""
    return b'%b,"%b":%b}' % (encoded[:-1], key.encode(), value)


class _TableSerializer:
    """Encodes one table.

    It caches the current version and recent log entries, which many responses repeat.
    """

    def __init__(self, table: Table) -> None:
        self.seats = table.seats
        self._game = table.game
        self._pack = pack_in_play(table.game)
        self._scene = scene_of(table.game.box)
        self._names = table.api_names()
        people = [Seat(seat.name) if seat.name else seat for seat in table.seats]
        self._people = seat_names(table.game, people, style=NameStyle.API)
        self._at: tuple[int, State] | None = None
        self._encoded: dict[tuple[int, ...], bytes] = {}
        # Events cannot be hashed. Each is kept beside its entry, so that no other takes its id.
        self._entries: dict[int, tuple[Event, bytes]] = {}

    def latest(self, table: Table, seats: tuple[int, ...]) -> bytes:
        if self._at != (table.version, table.state):
            self._at, self._encoded = (table.version, table.state), {}
        if seats not in self._encoded:
            self._encoded[seats] = self.encode(table, seats, None)
        return self._encoded[seats]

    def encode(self, table: Table, seats: tuple[int, ...], since: int | None) -> bytes:
        state, viewer = table.state, table.viewer(seats)
        seen = {
            "version": table.version,
            "game": table.game.name,
            "options": table.game.options,
            "pack": self._pack,
            "seats": [seat.as_json() for seat in table.seats],
            "you": seats,
            "actor": state.actor,
            "moves": (table.remaining_script[:1] or state.moves()) if table.may_move(seats) else [],
            "view": state.view(viewer),
            "scores": state.scores,
            "winners": state.winners,
            "over": state.actor == OVER,
            "hold": table.holds(seats),
            "held": table.held,
            "undo": table.may_undo(seats),
            "rematch": table.rematch,
            "hints": table.hints,
            "lesson": table.active_lesson and table.active_lesson.name,
        }
        return with_key(to_json(seen), "log", self._log_page(table.log(viewer), since))

    def _log_page(self, log: Sequence[Event], since: int | None) -> bytes:
        """Encode a page of the log.

        Only visible entries are numbered, so that no gap reveals a hidden one.
        """
        start = max(0, len(log) - LOG_PAGE) if since is None else since
        entries = [
            b'{"index":%d,%b' % (index, (self._entries.get(id(event)) or self._encode_entry(event))[1])
            for index, event in enumerate(log[start : start + LOG_PAGE], start + 1)
        ]
        return b"[%b]" % b",".join(entries)

    def _encode_entry(self, event: Event) -> tuple[Event, bytes]:
        if len(self._entries) >= REMEMBERED_ENTRIES:
            del self._entries[next(iter(self._entries))]
        self._entries[id(event)] = (event, to_json(event.as_json() | self._text(event))[1:])
        return self._entries[id(event)]

    def _text(self, event: Event) -> dict[str, str]:
        if event.kind == "new-link":
            return {"text": f"The host gives {self._people[event.seat]} a new link."}
        if event.kind == "hand-over":
            name, level = self._people[event.seat], event.facts["bot"]
            return {"text": f"The host hands the seat of {name} to the {level} bot."}
        if event.kind in AGENT_NEWS:
            return {"text": AGENT_NEWS[event.kind].format(bot=event.facts["bot"], fallback=FALLBACK_BOT)}
        return {"text": self._scene.tell(self._game, event, self._names, "en")} if self._scene else {}


_serializers: weakref.WeakKeyDictionary[Table, _TableSerializer] = weakref.WeakKeyDictionary()
