"""A table as JSON. All that a token learns of a table through the API is put together here."""

import weakref
from collections.abc import Sequence

from pydantic_core import to_json

from spieltisch.core.events import Event
from spieltisch.core.real_table import key_of
from spieltisch.core.seat_names import NameStyle, seat_names
from spieltisch.core.state import OVER, State
from spieltisch.server.packs.origins import pack_in_play
from spieltisch.server.pages.catalogue import scene_of
from spieltisch.server.roster import FALLBACK_BOT
from spieltisch.server.tables import notices
from spieltisch.server.tables.real_table.changes import RealChange
from spieltisch.server.tables.real_table.instructions import instructions
from spieltisch.server.tables.rematches import match_at
from spieltisch.server.tables.schemas import RealTableSeen
from spieltisch.server.tables.seats import Seat
from spieltisch.server.tables.table import Table

LOG_PAGE = 50
REMEMBERED_ENTRIES = 3 * LOG_PAGE
NOTICE_TEXTS = {
    notices.NEW_LINK: "The host gives {name} a new link.",
    notices.HAND_OVER: "The host hands the seat of {name} to the {bot} bot.",
    notices.RESIGNED: "{name} resigns, and the {bot} bot plays the seat to the end.",
    notices.LEFT: "{name} hands the seat to the {bot} bot.",
    notices.RETURNED: "{name} is back.",
    notices.TIME_UP: "{name} has run out of time, so the {bot} bot makes this turn.",
    notices.TURN_MADE: "",
    notices.OPENED: "The host or another player has opened the seat of {name}.",
    notices.AGENT_FAILED: "{bot} failed to choose, so a random move is made for it.",
    notices.AGENT_MISSING: "This server no longer offers {bot}, so the {fallback} bot plays for it.",
    notices.AGENT_BACK: "{bot} is back, and plays its seat again.",
}


def serialize_table(
    table: Table, seats: tuple[int, ...], since: int | None = None, times: bool = False
) -> bytes:
    """The table as these seats see it: a `TableSeen`, encoded as JSON."""
    serializer = _serializers.get(table)
    if serializer is None or serializer.seats != table.seats:
        serializer = _serializers[table] = _TableSerializer(table)
    return (
        serializer.latest(table, seats)
        if since is None and not times
        else serializer.encode(table, seats, since, times)
    )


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
        self._people = seat_names(
            table.game, [seat.as_it_began() for seat in table.seats], style=NameStyle.API
        )
        self._at: tuple[int, State, int | None] | None = None
        self._encoded: dict[tuple[int, ...], bytes] = {}
        # Events cannot be hashed. Each is kept beside its entry, so that no other takes its id.
        self._entries: dict[int, tuple[Event, bytes]] = {}

    def latest(self, table: Table, seats: tuple[int, ...]) -> bytes:
        if self._at != (table.version, table.state, table.deadline):
            self._at, self._encoded = (table.version, table.state, table.deadline), {}
        if seats not in self._encoded:
            self._encoded[seats] = self.encode(table, seats, None)
        return self._encoded[seats]

    def encode(self, table: Table, seats: tuple[int, ...], since: int | None, times: bool = False) -> bytes:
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
            "winners": table.winners,
            "over": state.actor == OVER,
            "hold": table.holds(seats),
            "held": table.held,
            "undo": table.may_undo(seats),
            "rematch": table.rematch,
            "hints": table.hints,
            "lesson": table.active_lesson and table.active_lesson.name,
            "colours": table.colours[: len(table.seats)],
            "resigned": [number for number, seat in enumerate(table.seats) if seat.departure == "resigned"],
            "turn_seconds": table.options.turn_seconds,
            "deadline": table.deadline,
            "match": match_at(table),
        }
        if table.real:
            seen["real_table"] = _real_table(table, table.real, seats)
            if table.request and table.may_move(seats):
                seen["moves"] = table.request.moves
        return with_key(to_json(seen), "log", self._log_page(table, table.log(viewer), since, times))

    def _log_page(self, table: Table, log: Sequence[Event], since: int | None, times: bool) -> bytes:
        """Encode a page of the log.

        Only visible entries are numbered, so that no gap reveals a hidden one.
        """
        start = max(0, len(log) - LOG_PAGE) if since is None else since
        entries, bots = [], dict[int, str]()
        for event in log[:start] if table.has_notices else ():
            _follow_bots(event, bots)
        for index, event in enumerate(log[start : start + LOG_PAGE], start + 1):
            _follow_bots(event, bots)
            encoded = (self._entries.get(id(event)) or self._encode_entry(event, bots))[1]
            entry = b'{"index":%d,%b' % (index, encoded)
            entries.append(with_key(entry, "time", to_json(table.time_of(event))) if times else entry)
        return b"[%b]" % b",".join(entries)

    def _encode_entry(self, event: Event, bots: dict[int, str]) -> tuple[Event, bytes]:
        if len(self._entries) >= REMEMBERED_ENTRIES:
            del self._entries[next(iter(self._entries))]
        self._entries[id(event)] = (event, to_json(event.as_json() | self._text(event, bots))[1:])
        return self._entries[id(event)]

    def _text(self, event: Event, bots: dict[int, str]) -> dict[str, str]:
        """`bots` are those that played for people at the time, by seat."""
        if event.kind in NOTICE_TEXTS:
            values = {
                "name": self._people[event.seat],
                "bot": event.facts.get("bot"),
                "fallback": FALLBACK_BOT,
            }
            return {"text": NOTICE_TEXTS[event.kind].format(**values)}
        names = self._people
        if bots:
            then = [
                Seat(bot=bots[at]) if at in bots else seat.as_it_began() for at, seat in enumerate(self.seats)
            ]
            names = seat_names(self._game, then, style=NameStyle.API)
        return {"text": self._scene.tell(self._game, event, names, "en")} if self._scene else {}


def _real_table(table: Table, real: RealChange, seats: Sequence[int]) -> RealTableSeen:
    told = instructions(table, "en")
    return {
        "waits_for": table.request.kind if table.request else None,
        "seat": table.request.seat if table.request else None,
        "steps": list(told.steps) if told else [],
        "named": [[key_of(card) for card in real.hands.named(seat)] for seat in seats],
        "unnamed": [len(real.hands.unnamed(seat)) for seat in seats],
    }


def _follow_bots(event: Event, bots: dict[int, str]) -> None:
    if event.kind in notices.TO_BOT:
        bots[event.seat] = event.facts["bot"]
    elif event.kind in notices.TO_PERSON:
        bots.pop(event.seat, None)


_serializers: weakref.WeakKeyDictionary[Table, _TableSerializer] = weakref.WeakKeyDictionary()
