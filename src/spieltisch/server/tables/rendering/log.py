"""The log as one viewer reads it, and the events that a scene marks as recent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from spieltisch.core.events import NOBODY, PUBLIC, TURN_STARTS, Event
from spieltisch.core.i18n import Translator
from spieltisch.core.seat_names import bot_labels
from spieltisch.server.roster import FALLBACK_BOT
from spieltisch.server.tables.changes import AGENT_BACK, AGENT_FAILED, AGENT_MISSING

MOST_RECENT = 200
AGENT_KINDS = (AGENT_FAILED, AGENT_MISSING, AGENT_BACK)
# What the host and the server do. No game knows these events.
HOST_KINDS = ("new-link", "hand-over", *AGENT_KINDS)


@dataclass(frozen=True)
class LogLine:
    key: str
    text: str
    points: int


@dataclass(frozen=True)
class LogSegment:
    """Consecutive lines about one seat, oldest first."""

    seat: int | None
    lines: list[LogLine] = field(default_factory=list)


@dataclass(frozen=True)
class Log:
    segments: list[LogSegment]
    """Newest first."""
    complete: bool


def log_of(seen: Sequence[Event], tell: Callable[[Event], str], lines: int) -> Log:
    """The newest part of a viewer's log: about `lines` lines, without cutting a segment."""
    segments: list[LogSegment] = []
    for key, event in zip(reversed(_keys(seen)), reversed(seen), strict=True):
        text = tell(event)
        if not text:
            continue
        seat = None if event.seat == NOBODY else event.seat
        if not segments or segments[-1].seat != seat:
            if lines <= 0:
                return Log(segments, complete=False)
            segments.append(LogSegment(seat))
        segments[-1].lines.insert(0, LogLine(key, text, event.points))
        lines -= 1
    return Log(segments, complete=True)


def describe_host_event(event: Event, names: Sequence[str], _: Translator) -> str:
    """The log's line for a notice.

    It gives the seat's number too, since a hand-over changes the seat's name.
    """
    if event.kind in AGENT_KINDS:
        return describe_agent_event(event.kind, event.facts["bot"], _)
    number = event.seat + 1
    if event.kind == "new-link":
        return _(
            "The host has made a new link for seat %(number)d: %(name)s.",
            number=number,
            name=names[event.seat],
        )
    level = event.facts["bot"]
    return _(
        "The host has handed seat %(number)d to %(bot)s.",
        number=number,
        bot=bot_labels(_.language).get(level, level),
    )


def describe_agent_event(kind: str, bot: object, _: Translator) -> str:
    if kind == AGENT_FAILED:
        return _(
            "%(bot)s failed to choose, so a random move is made for it. The server’s log says why.", bot=bot
        )
    if kind == AGENT_MISSING:
        fallback = bot_labels(_.language)[FALLBACK_BOT]
        return _(
            "This server no longer offers %(bot)s, so %(fallback)s plays for it.", bot=bot, fallback=fallback
        )
    return _("%(bot)s is back, and plays its seat again.", bot=bot)


def _keys(seen: Sequence[Event]) -> list[str]:
    """An HTML id for each event.

    A public event's is the same for all viewers, and none reveals hidden events.
    """
    keys, public, secret = [], 0, 0
    for event in seen:
        public, secret = (public + 1, 0) if event.audience == PUBLIC else (public, secret + 1)
        keys.append(f"{public}-{secret}")
    return keys


def last_round(seen: Sequence[Event], seats: int) -> Sequence[Event]:
    """The events of the last full round, and of the turn that has just begun."""
    seen = seen[-MOST_RECENT:]
    if starts := [at for at, event in enumerate(seen) if event.kind == TURN_STARTS]:
        return seen[starts[-seats - 1] :] if len(starts) > seats else seen
    seats_seen: set[int] = set()
    current_seat, spare_turns = NOBODY, 1
    for at in reversed(range(len(seen))):
        seat = seen[at].seat
        if seat in (NOBODY, current_seat):
            continue
        if len(seats_seen) == seats:
            if not spare_turns:
                return seen[at + 1 :]
            spare_turns -= 1
        seats_seen.add(seat)
        current_seat = seat
    return seen
