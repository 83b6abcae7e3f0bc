"""Events as arrows and signs on the field, to show what a target would do and what others have done."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spieltisch.core.events import Event
from spieltisch.games.topoum.scene.previews import Line

MOVEMENTS = ("step", "move", "push", "retreat", "swap")

Mole = int | str


class Markings(NamedTuple):
    seat: int
    arrows: tuple[tuple[str, str], ...]
    moles: tuple[tuple[str, Mole], ...]
    signs: tuple[tuple[str, str], ...]
    """A hex, and what happens to it: `base`, `neutral`, `ice`, `remove`, `capture`, `destroy` or `notice`."""
    lines: tuple[Line, ...]
    gains: tuple[tuple[str, int, int], ...]
    """A hex, a seat and its points."""


def markings_of(seat: int, events: Iterable[Event]) -> Markings:
    arrows: list[tuple[str, str]] = []
    moles: list[tuple[str, Mole]] = []
    signs: list[tuple[str, str]] = []
    lines: list[Line] = []
    gains: list[tuple[str, int, int]] = []
    for event in events:
        kind, facts = event.kind, event.facts
        if kind in MOVEMENTS or kind in ("visitor", "ice"):
            start, end = facts["from"], facts["to"]
            if start not in (None, end):
                arrows.append((start, end))
            if kind == "ice":
                signs.append((end, "ice"))
            else:
                moles.append((end, facts["mole"]))
            if facts.get("other") is not None:
                arrows.append((end, start))
                moles.append((start, facts["other"]))
        elif kind == "enter":
            moles.append((facts["at"], event.seat))
        elif kind == "lay":
            signs = [sign for sign in signs if sign != (facts["at"], "destroy")]
            signs.append((facts["at"], "neutral" if facts["neutral"] else "base"))
        elif kind == "turn" and facts["owner"] is not None:
            signs.append((facts["at"], "neutral"))
        elif kind == "turn-back":
            signs.append((facts["at"], "base" if facts["owner"] == seat else "notice"))
        elif kind in ("remove", "capture", "destroy"):
            signs.append((facts["at"], kind))
        elif kind in ("line", "report"):
            lines.append((facts["from"], facts["to"], event.points))
        elif kind == "periscope":
            signs.append((facts["at"], "notice"))
        elif kind == "drain":
            gains.append((facts["at"], event.seat, event.points))
        elif kind == "score":
            gains += [(at, event.seat, event.points // len(facts["hexes"])) for at in facts["hexes"]]
    return Markings(seat, tuple(arrows), tuple(moles), tuple(signs), tuple(lines), tuple(gains))


def last_turns(recent: Sequence[Event], seats: int) -> tuple[Markings, ...]:
    """Each seat's latest turn, oldest first. The last is the one being played."""
    turns: list[tuple[int, list[Event]]] = []
    for event in recent:
        if event.kind == "turn-starts":
            turns.append((event.seat, []))
        elif turns:
            turns[-1][1].append(event)
    return tuple([markings_of(seat, events) for seat, events in turns[-seats:]])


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
