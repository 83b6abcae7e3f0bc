"""How the pages tell a game: its events in passages, each a turn or a part such as the set-up.

A passage has a summary, which opens to one line for each event. A big event also gets a moment on the table.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from spieltisch.core.events import NOBODY, Event
from spieltisch.core.i18n import N_, Translator, translator

MOST_DEEDS = 3
# Clockwise from the right.
OUTER_AREAS = (
    N_("on the right"),
    N_("at the lower right"),
    N_("at the bottom"),
    N_("at the lower left"),
    N_("on the left"),
    N_("at the upper left"),
    N_("at the top"),
    N_("at the upper right"),
)


@dataclass(frozen=True)
class Line:
    """What the log says of one event. Without `text`, the event gets no line."""

    text: str
    where: str = ""
    """A short sentence that lets a player find the place, if `text` does not name it."""
    places: tuple[str, ...] = ()
    """The ids of the stage's elements where it happened, the main one first. Every drawing has them."""


@dataclass(frozen=True)
class Moment:
    """A big event, which the table shows for a few seconds."""

    title: str
    text: str
    icon: str
    """An SVG path of strokes, in a square of 24 units."""
    seat: int | None = None
    """The seat whose success it is. It gives the moment its colour."""


class Narrator:
    """Tells the events that one viewer has seen. A scene subclasses it for summaries, places and moments.

    Its answers are cached, so they may depend only on the arguments and on how the game was set up.
    """

    def __init__(self, tell: Callable[[Event], str]) -> None:
        self.tell = tell
        """The plain sentence for an event, as `Scene.tell` gives it."""

    def opens_passage(self, event: Event, passage: Sequence[Event]) -> bool:
        """Whether the event ends `passage`, which is never empty, and is the first of the next."""
        return event.seat != passage[0].seat

    def mover(self, passage: Sequence[Event]) -> int | None:
        """The seat whose turn the passage is, if it is a turn."""
        return None if passage[0].seat == NOBODY else passage[0].seat

    def summary(self, passage: Sequence[Event]) -> str:
        """The passage so far in one line, without its points. If it is empty, the first line stands in."""
        return ""

    def line(self, event: Event, before: Sequence[Event]) -> Line:
        """`before` holds the earlier events of the same passage."""
        return Line(self.tell(event))

    def moment(self, event: Event, passage: Sequence[Event]) -> Moment | None:
        """The moment of an event that has a line, if it deserves one."""
        return None


def sum_up(_: Translator, name: str, deeds: Sequence[tuple[int, str]]) -> str:
    """A sentence of a turn's main deeds, in their order. Each is its weight and a phrase such as "raids"."""
    distinct = list(dict.fromkeys(deeds))
    main = sorted(distinct, key=lambda deed: -deed[0])[:MOST_DEEDS]
    return f"{name} {_.all_of([deed[1] for deed in distinct if deed in main])}." if main else ""


def board_area(language: str, x: float, y: float, middle: float) -> str:
    """Words such as "at the upper left" for a point that lies `x` right of a board's centre and `y` below it.

    `middle` is the radius of the area that counts as the middle.
    """
    _ = translator(__package__, language)
    if math.hypot(x, y) <= middle:
        return _("in the middle")
    return _(OUTER_AREAS[round(math.atan2(y, x) / math.tau * len(OUTER_AREAS)) % len(OUTER_AREAS)])
