"""What the viewer can choose, on the pieces or in the tray, and the ids of those elements."""

from dataclasses import dataclass, field

from markupsafe import Markup

from spieltisch.core.scene import Offer, Target


@dataclass(frozen=True)
class PieceTarget(Target):
    """A piece on the chart, the track or a board that can be chosen."""

    action: str = ""
    """What choosing it does, in a few words."""
    badge: str = ""
    """The number that decides, such as a price or a chance, shown on the piece."""


@dataclass(frozen=True)
class TrayTile:
    """One choice in the tray. A tile without moves cannot be chosen, and its `note` says why."""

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
    """A panel over the chart, for choices that have no piece to click on."""

    layout: str
    """`list`, `dice` or `cards`. The last covers most of the chart."""
    title: str
    tiles: list[TrayTile]
    picture: Markup = field(default_factory=Markup)


@dataclass
class PiratesOffer(Offer[PieceTarget]):
    """An offer that may also have choices in a tray."""

    tray: Tray | None = None


def piece_id(kind: str, key: object) -> str:
    return f"pi-{kind}-{key}"


def zoom_id(kind: str, key: str) -> str:
    """The id of the hidden element that holds a component's large face."""
    return f"pi-zoom-{kind}-{key}"
