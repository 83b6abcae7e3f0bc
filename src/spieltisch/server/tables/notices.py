"""The entries that the server adds to a table's log. No game knows these events."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from spieltisch.core.events import Event
from spieltisch.core.records import Substitution

NEW_LINK, HAND_OVER = "new-link", "hand-over"
RESIGNED, LEFT, RETURNED = "seat-resigned", "seat-left", "seat-returned"
TIME_UP, TURN_MADE = "seat-time-up", "seat-turn-made"
OPENED = "seat-opened"
AGENT_FAILED, AGENT_MISSING, AGENT_BACK = AGENT_KINDS = ("agent-failed", "agent-missing", "agent-back")

Reason = Literal["host", "left", "resigned", "time"]
# The notices with which a bot takes a person's seat, and those with which the person gets it back.
TO_BOT: dict[str, Reason] = {HAND_OVER: "host", LEFT: "left", RESIGNED: "resigned", TIME_UP: "time"}
TO_PERSON: dict[str, Reason] = {NEW_LINK: "host", RETURNED: "left", TURN_MADE: "time"}
NOTICE_KINDS = frozenset((*TO_BOT, *TO_PERSON, OPENED, *AGENT_KINDS))


class Notice(NamedTuple):
    moves: int
    """How many moves came before it."""
    seat: int
    bot: str | None
    kind: str | None = None
    """`None` for the host's hand-over or new link."""

    def event(self) -> Event:
        kind = self.kind or (HAND_OVER if self.bot else NEW_LINK)
        return Event(kind, self.seat, facts={"bot": self.bot} if self.bot else {})

    @classmethod
    def of(cls, substitution: Substitution) -> "Notice":
        kinds = {reason: kind for kind, reason in (TO_BOT if substitution.bot else TO_PERSON).items()}
        return cls(
            substitution.at, substitution.seat, substitution.bot, kinds.get(substitution.reason, RETURNED)
        )


def bots_after(event: Event, before: frozenset[int]) -> frozenset[int]:
    """The people's seats that bots play after an event."""
    if event.kind in TO_BOT:
        return before | {event.seat}
    return before - {event.seat} if event.kind in TO_PERSON else before


def substitutions(notices: Iterable[Notice]) -> list[Substitution]:
    found, bots = [], frozenset[int]()
    for notice in notices:
        event = notice.event()
        if event.kind in TO_BOT or (event.kind in TO_PERSON and notice.seat in bots):
            reason = (TO_BOT | TO_PERSON)[event.kind]
            found.append(Substitution(at=notice.moves, seat=notice.seat, bot=notice.bot, reason=reason))
        bots = bots_after(event, bots)
    return found
