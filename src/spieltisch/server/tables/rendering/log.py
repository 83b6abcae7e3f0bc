"""The log as one viewer reads it, and the events that a scene marks as recent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from spieltisch.core.events import NOBODY, PUBLIC, TURN_STARTS, Event
from spieltisch.core.i18n import Translator
from spieltisch.core.seat_names import bot_labels
from spieltisch.server.roster import DEPUTY
from spieltisch.server.tables.changes import AGENT_BACK, AGENT_FAILED, AGENT_MISSING

MOST_RECENT = 200
AGENT_KINDS = (AGENT_FAILED, AGENT_MISSING, AGENT_BACK)
# What the host and the server do. No game knows these events.
HOST_KINDS = ("new-link", "hand-over", *AGENT_KINDS)


@dataclass(frozen=True)
class Line:
    key: str
    text: str
    points: int


@dataclass(frozen=True)
class Passage:
    """Consecutive lines about one seat, oldest first."""

    seat: int | None
    lines: list[Line] = field(default_factory=list)


@dataclass(frozen=True)
class Log:
    passages: list[Passage]
    """Newest first."""
    complete: bool


def log_of(seen: Sequence[Event], tell: Callable[[Event], str], lines: int) -> Log:
    """The newest passages of the events that a viewer has seen: whole ones, of about `lines` lines."""
    passages: list[Passage] = []
    for key, event in zip(reversed(_keys(seen)), reversed(seen), strict=True):
        text = tell(event)
        if not text:
            continue
        seat = None if event.seat == NOBODY else event.seat
        if not passages or passages[-1].seat != seat:
            if lines <= 0:
                return Log(passages, complete=False)
            passages.append(Passage(seat))
        passages[-1].lines.insert(0, Line(key, text, event.points))
        lines -= 1
    return Log(passages, complete=True)


def tell_host_event(event: Event, names: Sequence[str], _: Translator) -> str:
    """It names the seat by number too, since a hand-over changes what the seat is called."""
    if event.kind in AGENT_KINDS:
        return tell_of_agent(event.kind, event.facts["bot"], _)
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


def tell_of_agent(kind: str, bot: object, _: Translator) -> str:
    if kind == AGENT_FAILED:
        return _(
            "%(bot)s failed to choose, so a random move is made for it. The server’s log says why.", bot=bot
        )
    if kind == AGENT_MISSING:
        deputy = bot_labels(_.language)[DEPUTY]
        return _("This server no longer offers %(bot)s, so %(deputy)s plays for it.", bot=bot, deputy=deputy)
    return _("%(bot)s is back, and plays its seat again.", bot=bot)


def _keys(seen: Sequence[Event]) -> list[str]:
    """A public event has the same key for every viewer, and no key counts the secrets of others."""
    keys, public, secret = [], 0, 0
    for event in seen:
        public, secret = (public + 1, 0) if event.audience == PUBLIC else (public, secret + 1)
        keys.append(f"{public}-{secret}")
    return keys


def last_round(seen: Sequence[Event], seats: int) -> Sequence[Event]:
    """Back until every seat has had its say, and then one turn more, since the newest has only begun."""
    seen = seen[-MOST_RECENT:]
    if starts := [at for at, event in enumerate(seen) if event.kind == TURN_STARTS]:
        return seen[starts[-seats - 1] :] if len(starts) > seats else seen
    heard: set[int] = set()
    speaker, spare_turns = NOBODY, 1
    for at in reversed(range(len(seen))):
        seat = seen[at].seat
        if seat in (NOBODY, speaker):
            continue
        if len(heard) == seats:
            if not spare_turns:
                return seen[at + 1 :]
            spare_turns -= 1
        heard.add(seat)
        speaker = seat
    return seen
