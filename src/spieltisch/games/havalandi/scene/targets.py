"""What can be chosen on the board, and the ids by which previews find things."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from spieltisch.core.scene import Button


@dataclass(frozen=True)
class Target:
    """A hex that plays `moves`, or else sets `pick`."""

    look: str
    """A balloon to place, by its verb; `done`; or a `chosen` or `spare` balloon of the fleet."""
    label: str
    tip: str = ""
    moves: tuple[str, ...] = ()
    pick: str = ""
    preview: str = ""
    points: int | None = None
    launch: int = 0
    """The points of the launch that it would make possible."""


@dataclass
class Offer:
    """All that the viewer may do now."""

    prompt: str
    targets: dict[int, Target] = field(default_factory=dict)
    buttons: list[Button] = field(default_factory=list)
    refusals: dict[int, str] = field(default_factory=dict)
    """Why a site cannot be chosen."""
    specials: dict[str, str] = field(default_factory=dict)
    """For each special balloon in hand: why it cannot be picked, or nothing if it can."""
    in_hand: str = ""
    """The special balloon whose targets are shown."""
    fleet: frozenset[int] = frozenset()
    """The balloons chosen to go up."""


def preview_of(names: Iterable[str]) -> str:
    return " ".join(f"hv-hex-{name}" for name in dict.fromkeys(names))
