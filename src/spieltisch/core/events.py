"""Events say what happened and why. They feed the log, previews, animation and the score breakdown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Final

from spieltisch.core.i18n import N_

NOBODY: Final = -1
PUBLIC: Final = -1
# A game in which a turn's events concern other seats too opens each turn with an event of this kind.
TURN_STARTS: Final = "turn-starts"
# The sources of the scores that a game begins with, and their headings.
OPENING_SOURCES: Final = {"start": N_("Starting points"), "handicap": N_("Handicap")}


@dataclass(frozen=True, slots=True)
class Event:
    kind: str
    seat: int = NOBODY
    """The seat that the event concerns, and that gets its points."""
    points: int = 0
    facts: dict[str, Any] = field(default_factory=dict)
    """JSON data, named by the game. `source` groups points in the breakdown and defaults to `kind`;
    `final` marks the steps of the final scoring."""
    audience: int = PUBLIC
    """Who may see it: everyone, or the seats whose bits are set."""
    reveals: bool = False
    """Whether the event shows someone a secret, so that the move cannot be undone."""
    own_secret: bool = False
    """Whether the revealed secret is the actor's own, so that the actor learns nothing."""
    starts_turn: bool = False
    """Set by a game in which a seat may have two turns in a row, with no roll or draw between them."""

    def seen_by(self, seat: int | None) -> bool:
        return self.audience == PUBLIC or (seat is not None and bool(self.audience >> seat & 1))

    @property
    def source(self) -> str:
        return str(self.facts.get("source", self.kind))

    @property
    def final(self) -> bool:
        return bool(self.facts.get("final"))

    def as_json(self) -> dict[str, Any]:
        seat = None if self.seat == NOBODY else self.seat
        return {"kind": self.kind, "seat": seat, "points": self.points, "facts": self.facts}


def points_by_source(
    events: Iterable[Event], seats: int, start: Sequence[int] = (), handicap: Sequence[int] = ()
) -> dict[str, list[int]]:
    """Each source's points by seat, in the order in which the sources first scored.

    Scores that the game began with, if there are any, come first, as the source `start`. The players'
    `handicap` is a part of those scores, and is listed as a source of its own.
    """
    extra = [*handicap, *[0] * (seats - len(handicap))]
    opening = {
        "start": [score - points for score, points in zip(start, extra, strict=False)],
        "handicap": extra,
    }
    sources = {source: points for source, points in opening.items() if any(points)}
    for event in events:
        if event.points or event.final:
            sources.setdefault(event.source, [0] * seats)[event.seat] += event.points
    return sources
