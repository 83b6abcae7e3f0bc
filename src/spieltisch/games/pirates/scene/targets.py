"""What can be chosen: on the pieces, in the tray, or by a button."""

from dataclasses import dataclass, field

from markupsafe import Markup

from spieltisch.core.scene import Button


@dataclass(frozen=True)
class Target:
    moves: tuple[str, ...]
    action: str
    """What choosing it does, in a few words."""
    tip: str = ""
    badge: str = ""
    """The number that decides, such as a price or a chance, shown on the piece."""


@dataclass(frozen=True)
class Tile:
    """One choice in the tray. Without moves it is only shown, and its note says why."""

    key: str
    picture: Markup
    title: str
    lines: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    note: str = ""


@dataclass(frozen=True)
class Tray:
    look: str
    """`list`, `dice`, or `cards`, which covers most of the chart."""
    title: str
    tiles: list[Tile]
    picture: Markup = field(default_factory=Markup)


@dataclass
class Offer:
    """All that the viewer may do now. Pieces are named by their element ids."""

    prompt: str
    targets: dict[str, Target] = field(default_factory=dict)
    refusals: dict[str, str] = field(default_factory=dict)
    buttons: list[Button] = field(default_factory=list)
    tray: Tray | None = None


def piece_id(kind: str, key: object) -> str:
    return f"pi-{kind}-{key}"


def zoom_id(kind: str, key: str) -> str:
    return f"pi-zoom-{kind}-{key}"
