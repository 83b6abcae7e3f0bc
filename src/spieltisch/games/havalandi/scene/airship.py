"""The airship's way along its track, in a form that a fixed style sheet can animate.

A drawing may hold no style, so the way cannot be given to CSS. Instead the airship sits inside a nest of
groups, one for each leg. CSS slides each leg in turn by `LEG_UNIT` along its own x axis, and a transform
round it turns and stretches that axis to fit the leg.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final, NamedTuple

from spieltisch.core.events import Event
from spieltisch.core.render_cache import cached
from spieltisch.games.havalandi.scene.geometry import Layout, Point

LEGS: Final = 8
LEG_UNIT: Final = 100


class Leg(NamedTuple):
    """The SVG transforms into a leg's own axes and back out of them."""

    into: str
    back: str


@dataclass(frozen=True)
class AirshipMove:
    id: str
    kind: str
    shift: Point
    """The offset from the move's first space to its last."""
    legs: tuple[Leg, ...]


def airship_moves(layout: Layout, recent: Sequence[Event], airship: int) -> tuple[Point, list[AirshipMove]]:
    """Where the airship stood before the latest roll, and its moves since: the roll and any drift."""
    events: list[Event] = []
    for event in recent:
        if event.kind == "roll":
            events = [event]
        elif event.kind == "drift":
            events.append(event)
    if not events or events[-1].facts["to"] != airship:
        return layout.spaces[airship], []
    moved = [event for event in events if event.facts["from"] != event.facts["to"]]
    return layout.spaces[events[0].facts["from"]], [_airship_move(layout, event) for event in moved]


def _airship_move(layout: Layout, event: Event) -> AirshipMove:
    start, end, count = event.facts["from"], event.facts["to"], len(layout.spaces)
    route = [layout.spaces[(start + step) % count] for step in range((end - start) % count + 1)]
    return _move_along(f"hv-{event.kind}-{start}-{end}", event.kind, tuple(route))


@cached
def _move_along(element: str, kind: str, route: tuple[Point, ...]) -> AirshipMove:
    stops = [_point_along(route, _ease_in_out(leg / LEGS)) for leg in range(LEGS + 1)]
    return AirshipMove(
        id=element,
        kind=kind,
        shift=Point(route[-1].x - route[0].x, route[-1].y - route[0].y),
        legs=tuple(_leg(here, there) for here, there in pairwise(stops)),
    )


def _ease_in_out(time: float) -> float:
    return (time + time * time * (3 - 2 * time)) / 2


def _point_along(route: Sequence[Point], share: float) -> Point:
    steps = share * (len(route) - 1)
    step = min(int(steps), len(route) - 2)
    return route[step].towards(route[step + 1], steps - step)


def _leg(here: Point, there: Point) -> Leg:
    axis = complex(there.x - here.x, there.y - here.y) / LEG_UNIT
    return Leg(_matrix(axis), _matrix(1 / axis))


def _matrix(axis: complex) -> str:
    return f"matrix({axis.real:.5g} {axis.imag:.5g} {-axis.imag:.5g} {axis.real:.5g} 0 0)"
