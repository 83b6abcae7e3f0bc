"""Events as arrows and signs on the field, to show what a target would do and what others have done."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from spieltisch.core.events import Event
from spieltisch.games.topoum.scene.previews import Line

MOVEMENTS = ("step", "move", "push", "retreat", "swap")

Mole = int | str


@dataclass
class Markings:
    seat: int
    arrows: list[tuple[str, str]] = field(default_factory=list)
    moles: list[tuple[str, Mole]] = field(default_factory=list)
    signs: list[tuple[str, str]] = field(default_factory=list)
    """A hex, and what happens to it: `base`, `neutral`, `ice`, `remove`, `capture`, `destroy` or `notice`."""
    lines: list[Line] = field(default_factory=list)
    gains: list[tuple[str, int, int]] = field(default_factory=list)
    """A hex, a seat and its points."""


def markings_of(seat: int, events: Iterable[Event]) -> Markings:
    markings = Markings(seat)
    for event in events:
        kind, facts = event.kind, event.facts
        if kind in MOVEMENTS or kind in ("visitor", "ice"):
            _mark_movement(markings, event)
        elif kind == "enter":
            markings.moles.append((facts["at"], event.seat))
        elif kind == "lay":
            markings.signs = [sign for sign in markings.signs if sign != (facts["at"], "destroy")]
            markings.signs.append((facts["at"], "neutral" if facts["neutral"] else "base"))
        elif kind == "turn" and facts["owner"] is not None:
            markings.signs.append((facts["at"], "neutral"))
        elif kind == "turn-back":
            markings.signs.append((facts["at"], "base" if facts["owner"] == seat else "notice"))
        elif kind in ("remove", "capture", "destroy"):
            markings.signs.append((facts["at"], kind))
        elif kind in ("line", "report"):
            markings.lines.append((facts["from"], facts["to"], event.points))
        elif kind == "periscope":
            markings.signs.append((facts["at"], "notice"))
        elif kind == "drain":
            markings.gains.append((facts["at"], event.seat, event.points))
        elif kind == "score":
            markings.gains += [(at, event.seat, event.points // len(facts["hexes"])) for at in facts["hexes"]]
    return markings


def _mark_movement(markings: Markings, event: Event) -> None:
    start, end = event.facts["from"], event.facts["to"]
    if start not in (None, end):
        markings.arrows.append((start, end))
    if event.kind == "ice":
        markings.signs.append((end, "ice"))
        return
    markings.moles.append((end, event.facts["mole"]))
    if event.facts.get("other") is not None:
        markings.arrows.append((end, start))
        markings.moles.append((start, event.facts["other"]))


def last_turns(recent: Sequence[Event], seats: int) -> list[Markings]:
    """Each seat's latest turn, oldest first. The last is the one being played."""
    turns: list[tuple[int, list[Event]]] = []
    for event in recent:
        if event.kind == "turn-starts":
            turns.append((event.seat, []))
        elif turns:
            turns[-1][1].append(event)
    return [markings_of(seat, events) for seat, events in turns[-seats:]]


def mole_origins(recent: Sequence[Event]) -> dict[str, str]:
    """For each hex, where its mole has just come from."""
    came: dict[str, str] = {}
    for event in recent:
        facts = event.facts
        if event.kind in MOVEMENTS or event.kind == "visitor":
            came.pop(facts["to"], None)
            if facts["from"] not in (None, facts["to"]):
                came[facts["to"]] = facts["from"]
            if facts.get("other") is not None:
                came[facts["from"]] = facts["to"]
        elif event.kind == "enter":
            came.pop(facts["at"], None)
    return came
