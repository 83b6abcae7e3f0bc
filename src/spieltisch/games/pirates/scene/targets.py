"""What can be chosen: on the pieces, in the tray, or by a button."""

from dataclasses import dataclass, field

from markupsafe import Markup

from spieltisch.core.scene import Offer, Target


@dataclass(frozen=True)
class PieceTarget(Target):
    action: str = ""
    """What choosing it does, in a few words."""
    badge: str = ""
    """The number that decides, such as a price or a chance, shown on the piece."""


@dataclass(frozen=True)
class TrayTile:
    """One choice in the tray. Without moves it is only shown, and its note says why."""

    key: str
    picture: Markup
    title: str
    lines: tuple[str, ...] = ()
    moves: tuple[str, ...] = ()
    note: str = ""

    @property
    def target(self) -> Target:
        return Target(self.moves)


@dataclass(frozen=True)
class Tray:
    layout: str
    """`list`, `dice`, or `cards`, which covers most of the chart."""
    title: str
    tiles: list[TrayTile]
    picture: Markup = field(default_factory=Markup)


@dataclass
class PiratesOffer(Offer[PieceTarget]):
    """All that the viewer may do now. Pieces are named by their element ids."""

    tray: Tray | None = None


def piece_id(kind: str, key: object) -> str:
    return f"pi-{kind}-{key}"


def zoom_id(kind: str, key: str) -> str:
    return f"pi-zoom-{kind}-{key}"
